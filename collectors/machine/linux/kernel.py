"""Routes each system call to its handler, and refuses the ones that would reach outside."""

from asc_data.collectors.invocation import GuestError, Invocation, Limits
from asc_data.collectors.machine.linux.budget import Budget
from asc_data.collectors.machine.linux.calls import CallFailed, Errno, Handler
from asc_data.collectors.machine.linux.descriptors import (
    READ_ONLY,
    WRITE_ONLY,
    Descriptors,
    OpenFile,
)
from asc_data.collectors.machine.linux.file_calls import FileCalls
from asc_data.collectors.machine.linux.files import FileSystem, Kind
from asc_data.collectors.machine.linux.memory_calls import MemoryCalls
from asc_data.collectors.machine.linux.path_calls import PathCalls
from asc_data.collectors.machine.linux.poll_calls import PollCalls
from asc_data.collectors.machine.linux.process_calls import ProcessCalls
from asc_data.collectors.machine.memory import BadAddress, Memory

_FIXED_ANSWERS = {
    # sched_yield, alarm, flock, fsync, fdatasync, fchmod, fchown, umask, sigaltstack
    **dict.fromkeys((24, 37, 73, 74, 75, 91, 93, 95, 131), 0),
    # setpriority, mlock, munlock, setrlimit, fadvise64, set_robust_list, utimensat
    **dict.fromkeys((141, 149, 150, 160, 221, 273, 280), 0),
    **dict.fromkeys((51, 52), -Errno.ENOTSOCK),  # getsockname, getpeername
    115: 0,  # getgroups: none
    140: 20,  # getpriority: nice 0
    157: -Errno.EINVAL,  # prctl
    # Libraries cope without statfs, fstatfs, set_mempolicy, get_mempolicy, copy_file_range,
    # statx and rseq.
    **dict.fromkeys((137, 138, 238, 239, 326, 332, 334), -Errno.ENOSYS),
}
# libc asks for one to reach the name cache on any user look-up, and copes with a refusal.
_LOCAL_SOCKET = (41, 1)
_CLOSED = {
    41: "socket",
    42: "connect",
    53: "socketpair",
    56: "clone (a fork or a thread)",
    57: "fork",
    58: "vfork",
    59: "execve",
    322: "execveat",
    435: "clone3 (a fork or a thread)",
}


def _handlers(*servers: object) -> dict[int, Handler]:
    return {
        number: getattr(server, name)
        for server in servers
        for name, method in vars(type(server)).items()
        for number in getattr(method, "numbers", ())
    }


class Kernel:
    def __init__(
        self, invocation: Invocation, limits: Limits, memory: Memory, heap_start: int
    ) -> None:
        files = FileSystem(invocation)
        self._stdout, self._stderr = files.new(Kind.PIPE), files.new(Kind.PIPE)
        descriptors = Descriptors(
            OpenFile(files.new(Kind.REGULAR, invocation.stdin), READ_ONLY),
            OpenFile(self._stdout, WRITE_ONLY),
            OpenFile(self._stderr, WRITE_ONLY),
        )
        self._budget = budget = Budget(limits)
        self._process = ProcessCalls(memory)
        mappings = MemoryCalls(memory, heap_start, descriptors, budget)
        self._handlers = _handlers(
            FileCalls(memory, files, descriptors, budget),
            PathCalls(memory, files, descriptors, budget),
            PollCalls(memory, descriptors, budget),
            mappings,
            self._process,
        )
        self.code_biases = mappings.code_biases
        self.tick = self._process.tick

    @property
    def exit_status(self) -> int | None:
        return self._process.exit_status

    @property
    def thread_pointer(self) -> int:
        return self._process.thread_pointer

    def output(self) -> tuple[bytes, bytes]:
        return bytes(self._stdout.data[:]), bytes(self._stderr.data[:])

    def call(self, number: int, arguments: list[int]) -> int:
        self._budget.call()
        if handler := self._handlers.get(number):
            try:
                return handler(*arguments[: handler.__code__.co_argcount - 1])
            except CallFailed as failure:
                return -failure.errno
            except BadAddress:
                return -Errno.EFAULT
        if number in _FIXED_ANSWERS:
            return _FIXED_ANSWERS[number]
        if (number, arguments[0]) == _LOCAL_SOCKET:
            return -Errno.EACCES
        if number in _CLOSED:
            raise GuestError(
                f"Unsupported system call {_CLOSED[number]}: "
                "the machine has no network, fork, exec or threads."
            )
        raise GuestError(f"Unsupported system call number {number}.")
