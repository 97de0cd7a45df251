"""Cutting a run's events at exact instruction counts."""

from collections.abc import Iterable, Iterator

from asc_data.collectors.instruction import Events


class Stream:
    """A run's events, read in stretches of chosen lengths."""

    def __init__(self, events: Iterable[Events]) -> None:
        self._source = iter(events)
        self._unread: Events | None = None
        self.position = 0
        """Instructions given out so far."""

    def take(self, instructions: int | None = None) -> Iterator[Events]:
        """The next `instructions`, or as many as are left."""
        end = None if instructions is None else self.position + instructions
        while end is None or self.position < end:
            events, self._unread = self._unread or next(self._source, None), None
            if events is None:
                return
            if end is not None and self.position + len(events.executed) > end:
                events, self._unread = _cut(events, end - self.position)
            self.position += len(events.executed)
            if len(events.executed):
                yield events


def _cut(events: Events, length: int) -> tuple[Events, Events]:
    code, executed, addresses = events
    accesses = int(code["access_count"][executed[:length]].sum())
    return (
        Events(code, executed[:length], addresses[:accesses]),
        Events(code, executed[length:], addresses[accesses:]),
    )
