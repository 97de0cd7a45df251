"""A deterministic x86-64 Linux machine on Unicorn, closed to the host."""

from asc_data.collectors.machine.machine import Machine, run

__all__ = ["Machine", "run"]
