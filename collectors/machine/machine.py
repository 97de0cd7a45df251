"""One run of one program: drives the engine and serves it whenever a hook pauses it."""

import ctypes
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import unicorn
from numpy.typing import NDArray
from unicorn import x86_const as x86

from asc_data.collectors.instruction import MAX_ACCESSES, Events, Operation
from asc_data.collectors.invocation import GuestError, Invocation, Limits, Outcome
from asc_data.collectors.jit import Record, callback, kernel
from asc_data.collectors.machine import hooks
from asc_data.collectors.machine.code import CAPACITY, Code, index_of
from asc_data.collectors.machine.engine import EMU_STOP, REG_READ, Engine
from asc_data.collectors.machine.hooks import BATCH, BLOCK, CODE_HOOK, CPU, Pause
from asc_data.collectors.machine.linux import Kernel
from asc_data.collectors.machine.loader import load
from asc_data.collectors.machine.memory import MAPPINGS_TOP, STACK_TOP, untouched_zeros

# Python gets a turn this often, so that Ctrl-C works and Unicorn can resize its TLB.
_TURN = 1 << 23
_RDTSCP = b"\x0f\x01\xf9"
_ARGUMENTS = tuple(
    getattr(x86, f"UC_X86_REG_{name}") for name in ("RAX", "RDI", "RSI", "RDX", "R10", "R8", "R9")
)
_INSTRUCTION_HOOK = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)


def run(invocation: Invocation, limits: Limits | None = None) -> Outcome:
    """Run a program to its end, as fast as the machine can."""
    machine = Machine(invocation, limits)
    machine.finish()
    return machine.outcome()


class Machine:
    def __init__(
        self, invocation: Invocation, limits: Limits | None = None, code: Code | None = None
    ) -> None:
        """`code` saves decoding, if it is from a run that had the same code at each address."""
        self._limits = limits or Limits()
        process = load(invocation, self._limits.memory)
        self.memory, self.bias = process.memory, process.bias
        self.code = code if code and code.reusable else Code()
        self.kernel = Kernel(invocation, self._limits, process.memory, process.heap_start)
        self._engine = engine = Engine(self.memory)
        self._blocks = untouched_zeros(CAPACITY * BLOCK.itemsize).view(BLOCK)
        self._next_address = process.entry
        self._next_turn = _TURN
        self._hook: tuple[tuple[object, int], int] | None = None

        self._cpu_array = np.zeros(1, CPU)
        self._cpu = cpu = self._cpu_array[0]
        self.context = cpu["self"] = self._cpu_array.ctypes.data
        """The address of the CPU record, for hooks."""
        cpu["engine"], cpu["reg_read"], cpu["emu_stop"] = engine.handle, REG_READ, EMU_STOP
        cpu["code"], cpu["slots"] = self.code.records.ctypes.data, self.code.slots.ctypes.data
        cpu["pages"], cpu["blocks"] = self.memory.pages.ctypes.data, self._blocks.ctypes.data
        cpu["windows"] = self.memory.windows

        engine.write(x86.UC_X86_REG_RSP, process.stack_pointer)
        translate = callback(hooks.translate, "boolean(int64, int64, int32, int64, int64)")
        engine.attach(unicorn.UC_HOOK_TLB_FILL, translate.address, self.context)
        request = callback(hooks.request_system_call, "void(int64, int64)")
        engine.attach(unicorn.UC_HOOK_INSN, request.address, self.context, x86.UC_X86_INS_SYSCALL)
        machine = weakref.proxy(self)
        self._rdtsc = _INSTRUCTION_HOOK(lambda *_: machine._read_time_stamp())
        engine.attach(unicorn.UC_HOOK_INSN, self._rdtsc, 0, x86.UC_X86_INS_RDTSC)

    @property
    def instructions(self) -> int:
        return int(self._cpu["instructions"])

    @property
    def windows(self) -> Record:
        return self._cpu["windows"]

    @property
    def finished(self) -> bool:
        return self.kernel.exit_status is not None

    def outcome(self) -> Outcome:
        assert self.kernel.exit_status is not None
        return Outcome(self.kernel.exit_status, *self.kernel.output(), self.instructions)

    def skip(self, instructions: int) -> None:
        """Fast-forward, past the count by at most a block."""
        self._use(unicorn.UC_HOOK_BLOCK, hooks.count_block, self.context)
        end = self.instructions + instructions
        while not self.finished and self.instructions < end:
            self._advance(end)

    def finish(self) -> None:
        self.skip(self._limits.instructions + 1)

    def executions(self) -> NDArray[np.int64]:
        """How often each instruction of `code` ran while fast-forwarding."""
        _settle_all(self._cpu_array, self._blocks[: self.code.count])
        return self._blocks["total"][: self.code.count].copy()

    def events(self) -> Iterator[Events]:
        """Run on, giving every instruction and the addresses that it accesses."""
        cpu = self._cpu
        executed, addresses = np.empty(BATCH, np.int32), np.empty(BATCH * MAX_ACCESSES, np.int64)
        while not self.finished:
            cpu["executed"], cpu["addresses"] = executed.ctypes.data, addresses.ctypes.data
            cpu["executed_count"] = cpu["address_count"] = 0
            self.observe(hooks.record_event, self.context, BATCH)
            yield Events(
                self.code.records[: self.code.count],
                executed[: cpu["executed_count"]],
                addresses[: cpu["address_count"]],
            )

    def observe(self, hook: Callable[..., Any], context: int, instructions: int = _TURN) -> None:
        """Call `hook` before each instruction, until it yields or has seen that many."""
        self._use(unicorn.UC_HOOK_CODE, hook, context)
        self._advance(self.instructions + instructions)

    def _use(self, kind: int, hook: Callable[..., Any], context: int) -> None:
        if self._hook is not None:
            if self._hook[0] == (hook, context):
                return
            self._engine.detach(self._hook[1])
        handle = self._engine.attach(kind, callback(hook, CODE_HOOK).address, context)
        self._hook = (hook, context), handle

    def _advance(self, end: int) -> None:
        cpu, engine = self._cpu, self._engine
        if self.instructions >= self._next_turn:
            self._next_turn = self.instructions + _TURN
            engine.flush_tlb()
        cpu["yield_at"] = min(end, self._next_turn, self._limits.instructions)
        while not self.finished:
            if self.instructions >= self._limits.instructions:
                raise GuestError(
                    f"The program passed the limit of {self._limits.instructions:,} instructions. "
                    "If it isn't an endless loop, raise the limit with --max-instructions."
                )
            cpu["pause"] = Pause.NONE
            paused = engine.resume(self._next_address)
            self._next_address = engine.read(x86.UC_X86_REG_RIP)
            reason = int(cpu["pause"])
            if paused and reason == Pause.UNDECODED:
                self.code.decode_from(int(cpu["pause_address"]), self.memory)
            elif paused and reason == Pause.SYSTEM_CALL:
                self._system_call()
            elif not paused and reason == Pause.NONE and self._is_at(_RDTSCP):
                # The processor model lacks it, yet Debian's GROMACS uses it without asking.
                self._read_time_stamp()
                engine.write(x86.UC_X86_REG_RCX, 0)
                self._next_address += len(_RDTSCP)
            elif not paused or reason != Pause.YIELD:
                raise GuestError(f"The program crashed: {self._fault(reason)}.")
            elif self.instructions < self._limits.instructions:
                return

    def _system_call(self) -> None:
        engine, memory = self._engine, self.memory
        number, *arguments = map(engine.read, _ARGUMENTS)
        result = self.kernel.call(number, arguments)
        engine.write(x86.UC_X86_REG_RAX, result)
        engine.write(x86.UC_X86_REG_RCX, self._next_address)
        engine.write(x86.UC_X86_REG_R11, engine.read(x86.UC_X86_REG_RFLAGS))
        if self.kernel.thread_pointer != self._cpu["thread_pointer"]:
            self._cpu["thread_pointer"] = self.kernel.thread_pointer
            engine.write(x86.UC_X86_REG_FS_BASE, self.kernel.thread_pointer)
        if memory.rights_withdrawn:
            engine.flush_tlb()
        if memory.code_withdrawn and self.code.holds(memory.code_withdrawn):
            self.executions()
            self.code.forget()
            engine.flush_translations()
        memory.rights_withdrawn, memory.code_withdrawn = False, []

    def _is_at(self, instruction: bytes) -> bool:
        start = self.memory.offset(self._next_address)
        return self.memory.bytes[start : start + len(instruction)].tobytes() == instruction

    def _read_time_stamp(self) -> int:
        """Serve rdtsc from the kernel's clock; Unicorn would read the host's."""
        high, low = divmod(self.kernel.tick(), 2**32)
        self._engine.write(x86.UC_X86_REG_RAX, low)
        self._engine.write(x86.UC_X86_REG_RDX, high % 2**32)
        return 1

    def _fault(self, reason: int) -> str:
        page, at = int(self._cpu["pause_address"]) % 2**64, f"at {self._next_address:#x}"
        if reason == Pause.BAD_FETCH and MAPPINGS_TOP <= page < STACK_TOP:
            return (
                f"segmentation fault, jumping into the stack {at} (SIGSEGV). "
                "An executable stack, which a pointer to a nested function needs, is unsupported"
            )
        if reason == Pause.BAD_FETCH:
            return f"segmentation fault, jumping to {self._next_address:#x} (SIGSEGV)"
        if reason in (Pause.BAD_READ, Pause.BAD_WRITE):
            if MAPPINGS_TOP <= page < STACK_TOP:
                return f"segmentation fault from a stack overflow {at} (SIGSEGV)"
            action = "reading" if reason == Pause.BAD_READ else "writing"
            return f"segmentation fault {at}, {action} the page at {page:#x} (SIGSEGV)"
        index = index_of(self.code.records, self.code.slots, self._next_address % 2**63)
        if self.code.records[index]["operation"] == Operation.DIVIDE:
            return f"division by zero or overflow {at} (SIGFPE)"
        return f"a processor exception {at}"


@kernel
def _settle_all(cpu: NDArray[np.void], blocks: NDArray[np.void]) -> None:
    for first in range(len(blocks)):
        if blocks[first].runs:
            hooks.settle(cpu[0], first)
