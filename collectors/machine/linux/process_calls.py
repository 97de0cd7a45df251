"""System calls about the process and its surroundings, all with fixed answers."""

import random
import struct

from asc_data.collectors.invocation import MIB, GuestError
from asc_data.collectors.machine.linux.calls import (
    BOOT_TIME,
    USER_ID,
    CallFailed,
    Errno,
    system_call,
)
from asc_data.collectors.machine.linux.descriptors import MAX_DESCRIPTORS
from asc_data.collectors.machine.memory import STACK_SIZE, Memory

_PROCESS_ID = 1000
_SECOND = 10**9
_MOST_RANDOM_BYTES = 4096
_SIGNALS = {4: "SIGILL", 6: "SIGABRT", 8: "SIGFPE", 9: "SIGKILL", 11: "SIGSEGV", 15: "SIGTERM"}


class ProcessCalls:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._random = random.Random(0)
        self._nanoseconds = 0
        self.exit_status: int | None = None
        self.thread_pointer = 0

    def tick(self) -> int:
        """Nanoseconds since the start. Only reading the clock, or sleeping, moves it."""
        self._nanoseconds += 1_000_000
        return self._nanoseconds

    @system_call(60, 231)
    def exit(self, status: int) -> int:
        self.exit_status = status & 0xFF
        return 0

    @system_call(62, 200)
    def kill(self, process: int, signal: int) -> int:
        if process not in (0, _PROCESS_ID):
            raise CallFailed(Errno.EPERM)
        if signal:
            name = _SIGNALS.get(signal, f"signal {signal}")
            action = "aborted" if name == "SIGABRT" else "sent itself a signal"
            raise GuestError(f"The program crashed: it {action} ({name}).")
        return 0

    @system_call(234)
    def tgkill(self, process: int, thread: int, signal: int) -> int:
        return self.kill(process, signal)

    @system_call(158)
    def arch_prctl(self, request: int, address: int) -> int:
        if request != 0x1002 or address >= 2**47:  # ARCH_SET_FS
            raise CallFailed(Errno.EINVAL)
        self.thread_pointer = address
        return 0

    @system_call(39, 110, 111, 186, 218)
    def getpid(self) -> int:
        return _PROCESS_ID

    @system_call(102, 104, 107, 108)
    def getuid(self) -> int:
        return USER_ID

    @system_call(13)
    def sigaction(self, signal: int, action: int, old: int) -> int:
        return self._fill(old, bytes(32))

    @system_call(14)
    def sigprocmask(self, how: int, signals: int, old: int) -> int:
        return self._fill(old, bytes(8))

    @system_call(202)
    def futex(self, address: int, operation: int) -> int:
        if operation & 0x7F in (0, 9):  # FUTEX_WAIT, FUTEX_WAIT_BITSET
            raise GuestError("The program waits for another thread. Threads are unsupported.")
        return 0

    @system_call(228)
    def clock_gettime(self, clock: int, buffer: int) -> int:
        seconds, nanoseconds = divmod(self.tick(), _SECOND)
        since = BOOT_TIME if clock in (0, 5) else 0  # the two real-time clocks
        return self._fill(buffer, struct.pack("<qq", since + seconds, nanoseconds))

    @system_call(229)
    def clock_getres(self, clock: int, buffer: int) -> int:
        return self._fill(buffer, struct.pack("<qq", 0, 1))

    @system_call(96)
    def gettimeofday(self, buffer: int) -> int:
        seconds, nanoseconds = divmod(self.tick(), _SECOND)
        return self._fill(buffer, struct.pack("<qq", BOOT_TIME + seconds, nanoseconds // 1000))

    @system_call(201)
    def time(self, buffer: int) -> int:
        now = BOOT_TIME + self.tick() // _SECOND
        self._fill(buffer, struct.pack("<q", now))
        return now

    @system_call(35)
    def nanosleep(self, duration: int) -> int:
        seconds, nanoseconds = struct.unpack("<I4xI4x", self._memory.read(duration, 16))
        self._nanoseconds += seconds * _SECOND + nanoseconds
        return 0

    @system_call(230)
    def clock_nanosleep(self, clock: int, flags: int, duration: int) -> int:
        return self.nanosleep(duration)

    @system_call(100)
    def times(self, buffer: int) -> int:
        self._fill(buffer, bytes(32))
        return self.tick() // 10**7

    @system_call(98)
    def getrusage(self, who: int, buffer: int) -> int:
        return self._fill(buffer, bytes(144))

    @system_call(97)
    def getrlimit(self, resource: int, buffer: int) -> int:
        limit = {3: STACK_SIZE, 7: MAX_DESCRIPTORS}.get(resource, -1)
        return self._fill(buffer, struct.pack("<qq", limit, limit))

    @system_call(302)
    def prlimit(self, process: int, resource: int, new: int, old: int) -> int:
        return self.getrlimit(resource, old)

    @system_call(99)
    def sysinfo(self, buffer: int) -> int:
        return self._fill(buffer, struct.pack("<32xQQ56xI4x", 8192 * MIB, 8192 * MIB, 1))

    @system_call(63)
    def uname(self, buffer: int) -> int:
        fields = (b"Linux", b"guest", b"6.1.0", b"#1", b"x86_64", b"")
        return self._fill(buffer, b"".join(field.ljust(65, b"\0") for field in fields))

    @system_call(204)
    def sched_getaffinity(self, process: int, size: int, buffer: int) -> int:
        self._fill(buffer, struct.pack("<Q", 1))
        return 8

    @system_call(318)
    def getrandom(self, buffer: int, size: int) -> int:
        data = self._random.randbytes(min(size, _MOST_RANDOM_BYTES))
        self._memory.write(buffer, data)
        return len(data)

    def _fill(self, buffer: int, data: bytes) -> int:
        if buffer:
            self._memory.write(buffer, data)
        return 0
