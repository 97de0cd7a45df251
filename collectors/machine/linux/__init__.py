"""The Linux system calls that the guest may make, served without touching the host."""

from asc_data.collectors.machine.linux.kernel import Kernel

__all__ = ["Kernel"]
