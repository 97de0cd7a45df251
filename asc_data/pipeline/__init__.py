"""Joins the collectors to the store: programs in, jobs run, rows committed."""
