"""The one path that runs jobs: in worker processes on this machine, or on a Dask cluster's."""

import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Generic, TypeVar

from asc_data.pipeline.worker import Message, Reply, Worker, request_for
from asc_data.schema.errors import AscDataError

Job = TypeVar("Job")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Finished(Generic[Job, Result]):
    """A job with its result, or with the reason why it has none."""

    job: Job
    result: Result | None
    error: str | None


def run_jobs(
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Generator[Finished[Job, Result], None, None]:
    """Yield `function(job)` for each job as it finishes. One job's failure stops no other.

    The function must be importable, and jobs and results picklable. `workers` defaults to the
    number of cores, and fewer jobs than that share the spare ones. Closing the generator stops
    the work.
    """
    waiting = deque(jobs)
    if workers is not None and workers < 1:
        raise AscDataError(f"--jobs must be at least 1, not {workers}.")
    if waiting and scheduler:
        yield from _on_cluster(function, waiting, scheduler)
    else:
        yield from _on_this_machine(function, waiting, workers or _cores())


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _on_this_machine(
    function: Callable[[Job], Result], waiting: deque[Job], size: int
) -> Iterator[Finished[Job, Result]]:
    count = min(size, len(waiting))
    pool = [Worker(cores=size // count) for _ in range(count)]
    running: dict[Worker, Job] = {}
    heard: set[Message] = set()

    def employ(worker: Worker) -> None:
        if waiting:
            running[worker] = waiting.popleft()
            worker.send(request_for(function, running[worker]))

    try:
        for worker in pool:
            employ(worker)
        while running:
            ready = wait([worker.connection for worker in running])
            for worker in [worker for worker in running if worker.connection in ready]:
                received = worker.receive()
                if isinstance(received, Reply):
                    job = running.pop(worker)
                    employ(worker)
                    yield Finished(job, *received)
                elif received not in heard:  # each worker gives the same notices
                    heard.add(received)
                    logging.getLogger(received.logger).log(received.level, "%s", received.text)
    finally:
        for worker in pool:
            worker.stop()


def _on_cluster(
    function: Callable[[Job], Result], jobs: Iterable[Job], scheduler: str
) -> Iterator[Finished[Job, Result]]:
    from distributed import Client, KilledWorker, as_completed
    from distributed.comm.addressing import get_address_host_port

    logging.getLogger("distributed.client").addFilter(_has_no_traceback)
    try:
        get_address_host_port(scheduler)  # a Client given a malformed address can't be closed
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AscDataError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    with client:
        if not client.nthreads():
            logging.getLogger("asc_data").info("Waiting for a worker to join %s...", scheduler)
        running = {
            client.submit(_run_in_child, request_for(function, job), pure=False): job
            for job in jobs
        }
        for future in as_completed(running, loop=client.loop):
            try:
                reply = future.result()
            except KilledWorker:
                reply = Reply(error="Every Dask worker that took it died.")
            except CancelledError as error:
                raise AscDataError(
                    f"Lost the Dask scheduler at {scheduler}. Run the command again to resume."
                ) from error
            except Exception as error:  # a job's own failures come back as replies
                raise AscDataError(
                    f"The cluster at {scheduler} can't run the jobs. Each of its machines needs "
                    f"this version of asc-data, with the cluster extra. One of them says: {error}"
                ) from error
            yield Finished(running.pop(future), *reply)
            future.release()


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs a lost scheduler at length. The error raised above says it in a line."""
    return not record.exc_info


_this_thread = threading.local()


def _run_in_child(request: bytes) -> Reply:
    """A Dask task. Its thread keeps the child process for the next one."""
    worker: Worker = vars(_this_thread).setdefault("worker", Worker())
    worker.send(request)
    while not isinstance(received := worker.receive(), Reply):
        pass
    return received
