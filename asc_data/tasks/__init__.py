"""The benchmark's tasks. Importing this package needs no extra, so that `features` works bare."""

from typing import TYPE_CHECKING

from asc_data.store import Store

if TYPE_CHECKING:
    from asc_data.tasks.posed import Task


def task(
    store: Store,
    name: str,
    *,
    tier: str | None = None,
    protocol: str | None = None,
    data: str | None = None,
) -> "Task":
    """Pose the task `name` on this store. Each option defaults to the task's standard setting."""
    from asc_data.tasks.catalog import pose

    return pose(store, name, tier, protocol, data)
