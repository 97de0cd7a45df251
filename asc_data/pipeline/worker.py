"""A child process that runs jobs, so that a crash in native code costs one job.

It is a fresh interpreter that never imports the caller's main module, as multiprocessing would.
"""

import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, NamedTuple

from asc_data.extras import explaining_missing_extras
from asc_data.schema.errors import AscDataError

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_START = "import sys; from asc_data.pipeline.worker import serve; serve(int(sys.argv[1]))"


class Reply(NamedTuple):
    result: Any = None
    error: str | None = None


class Message(NamedTuple):
    """What a job logged."""

    logger: str
    level: int
    text: str


def request_for(function: Callable[[Any], Any], job: object) -> bytes:
    """A job as bytes, so that only the child that runs it needs its libraries."""
    return pickle.dumps((function, job))


class Worker:
    """The parent's end. The process starts with the first job, and again after a crash."""

    connection: Connection

    def __init__(self, cores: int = 1) -> None:
        self._threads = _ONE_THREAD | {"NUMBA_NUM_THREADS": str(cores)}
        self._process: subprocess.Popen[bytes] | None = None

    def send(self, request: bytes) -> None:
        if self._process is None or self._process.poll() is not None:
            self._start()
        with suppress(ConnectionError):  # `receive` reports the death
            self.connection.send_bytes(request)

    def receive(self) -> Message | Reply:
        """A missing library is raised, since every other job would fail of it too."""
        try:
            received: Message | Reply | ModuleNotFoundError = self.connection.recv()
        except (EOFError, OSError):
            assert self._process is not None
            return Reply(error=_obituary(self._process.wait()))
        if isinstance(received, ModuleNotFoundError):
            with explaining_missing_extras():
                raise received
        return received

    def stop(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self.connection.close()

    def _start(self) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, str(theirs.fileno())],
                env={**os.environ, **self._threads, "PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is the parent's to handle
            )


def _obituary(status: int) -> str:
    if status == -signal.SIGKILL:
        return "Its worker was killed, perhaps for lack of memory. Try again with fewer --jobs."
    cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return f"The emulator or its worker process crashed ({cause})."


class _Forwarder(logging.Handler):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection

    def emit(self, record: logging.LogRecord) -> None:
        self._connection.send(Message(record.name, record.levelno, record.getMessage()))


def serve(descriptor: int) -> None:
    """The child's main function."""
    connection = Connection(descriptor)
    for name in ("asc_data", "asc_data.status"):
        logging.getLogger(name).addHandler(_Forwarder(connection))
        logging.getLogger(name).setLevel(logging.INFO)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(connection, requests), daemon=True).start()
    with suppress(ConnectionError):
        while True:
            connection.send(_answer(requests.get()))


def _listen(connection: Connection, requests: queue.SimpleQueue[bytes]) -> None:
    """Listening even during a job is how the child notices that its parent has died."""
    try:
        while True:
            requests.put(connection.recv_bytes())
    finally:
        os._exit(0)


def _answer(request: bytes) -> Reply | ModuleNotFoundError:
    try:
        function, job = pickle.loads(request)
        return Reply(function(job))
    except ModuleNotFoundError as error:
        return error
    except (AscDataError, OSError) as error:
        return Reply(error=str(error))
    except MemoryError:
        return Reply(error="The host ran out of memory. Try again with fewer --jobs.")
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return Reply(
            error=f"A fault in asc-data: {error!r:.500} at {place.filename}:{place.lineno}."
        )
