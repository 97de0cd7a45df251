"""Collectors take a program or a file and return Arrow tables. They never see the store."""
