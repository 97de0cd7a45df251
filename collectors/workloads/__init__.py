"""Third-party programs from Debian packages, run on generated inputs."""

from asc_data.collectors.workloads.model import Workload

__all__ = ["Workload"]
