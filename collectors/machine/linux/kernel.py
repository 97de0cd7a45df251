"""Routes each system call to its handler, and refuses the ones that would reach outside."""

from functools import cache

from asc_data.collectors.invocation import GuestError, Invocation, Limits
from asc_data.collectors.machine.linux.calls import CallFailed, Errno, Handler
from asc_data.collectors.machine.linux.file_calls import FileCalls
from asc_data.collectors.machine.linux.memory_calls import MemoryCalls
from asc_data.collectors.machine.linux.process_calls import ProcessCalls
from asc_data.collectors.machine.memory import BadAddress, Memory

_FIXED_ANSWERS = {
    # sched_yield, alarm, fsync, fdatasync, fchmod, fchown, umask, sigaltstack, setrlimit,
    # fadvise64, set_robust_list, utimensat
    **dict.fromkeys((24, 37, 74, 75, 91, 93, 95, 131, 160, 221, 273, 280), 0),
    # statfs, fstatfs, statx, rseq: libc copes without them
    **dict.fromkeys((137, 138, 332, 334), -Errno.ENOSYS),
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


@cache
def _handlers(kind: type) -> dict[int, Handler]:
    methods = vars(kind).values()
    return {number: method for method in methods for number in getattr(method, "numbers", ())}


class Kernel:
    def __init__(
        self, invocation: Invocation, limits: Limits, memory: Memory, heap_start: int
    ) -> None:
        self._files = FileCalls(invocation, memory, limits.output)
        self._process = ProcessCalls(memory)
        mappings = MemoryCalls(memory, heap_start, self._files)
        self._servers = (self._files, mappings, self._process)
        self.code_biases = mappings.code_biases
        self.tick = self._process.tick
        # A call takes as long as thousands of instructions, so their limit alone would come late.
        self._call_limit = self._calls_left = max(limits.instructions // 2000, 10_000)

    @property
    def exit_status(self) -> int | None:
        return self._process.exit_status

    @property
    def thread_pointer(self) -> int:
        return self._process.thread_pointer

    def output(self) -> tuple[bytes, bytes]:
        return bytes(self._files.stdout.data), bytes(self._files.stderr.data)

    def call(self, number: int, arguments: list[int]) -> int:
        self._calls_left -= 1
        if self._calls_left < 0:
            raise GuestError(
                f"The program passed the limit of {self._call_limit:,} system calls. "
                "If it isn't an endless loop, raise the limit with --max-instructions."
            )
        for server in self._servers:
            if handler := _handlers(type(server)).get(number):
                try:
                    return handler(server, *arguments[: handler.__code__.co_argcount - 1])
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
