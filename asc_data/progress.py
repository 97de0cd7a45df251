"""Progress on standard error: a bar on a terminal, an occasional line anywhere else."""

import logging
import sys
import time
from contextlib import ExitStack
from typing import Self

import rich.console
import rich.progress

_SECONDS_BETWEEN_LINES = 10

_log = logging.getLogger("asc_data")
_statuses = logging.getLogger("asc_data.status")
_statuses.propagate = False
_statuses.setLevel(logging.INFO)


def report(status: str) -> None:
    """Say what is being done now. From a job, this reaches the caller's `Progress` too."""
    _statuses.info("%s", status)


class Progress(logging.Handler):
    """While entered, shows the steps done and the latest `report`."""

    def __init__(self, title: str, total: int | None = None) -> None:
        super().__init__()
        self._title = title
        self._total = total
        self._done = 0
        self._last_line = time.monotonic()
        self._cleanup = ExitStack()
        self._bar = rich.progress.Progress(
            rich.progress.SpinnerColumn(),
            rich.progress.BarColumn(bar_width=20),
            rich.progress.TimeElapsedColumn(),
            rich.progress.TextColumn("{task.description}", markup=False),
            console=rich.console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            disable=not sys.stderr.isatty(),
        )
        self._task = self._bar.add_task(title, total=total)

    def __enter__(self) -> Self:
        if not self._bar.disable:
            terminal = sys.stderr
            self._cleanup.enter_context(self._bar)
            # rich has replaced sys.stderr with a stream that prints above the bar.
            for handler in _log.handlers:
                if isinstance(handler, logging.StreamHandler) and handler.stream is terminal:
                    self._cleanup.callback(handler.setStream, handler.setStream(sys.stderr))
        _statuses.addHandler(self)
        self._cleanup.callback(_statuses.removeHandler, self)
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def advance(self, message: str | None = None, steps: int = 1) -> None:
        """Count finished steps. A message stays on the screen."""
        self._done += steps
        self._bar.update(self._task, completed=self._done)
        if message is None:
            self._show("")
        else:
            self._write(self._counter() + message)

    def emit(self, record: logging.LogRecord) -> None:
        self._show(record.getMessage())

    def _show(self, status: str) -> None:
        line = f"{self._counter()}{self._title}: {status}".removesuffix(": ")
        self._bar.update(self._task, description=line)
        if self._bar.disable and time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._write(line)

    def _write(self, line: str) -> None:
        self._last_line = time.monotonic()
        _log.info("%s", line)

    def _counter(self) -> str:
        return f"[{self._done}/{self._total}] " if self._total and self._total > 1 else ""
