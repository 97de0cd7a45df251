"""The instructions that a run has reached, each decoded once."""

import iced_x86 as iced
import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.decode import MNEMONICS, constant_names, describe, flow_of
from asc_data.collectors.instruction import INSTRUCTION, Flow
from asc_data.collectors.invocation import GuestError
from asc_data.collectors.jit import kernel, step
from asc_data.collectors.machine.memory import EXECUTE, PAGE, WRITE, Memory, untouched_zeros

CAPACITY = 1 << 20
SLOTS = 1 << 22
UNKNOWN = 0
"""The index of no instruction."""
_READ_AHEAD = 512
_RUN_ENDS = (Flow.JUMP, Flow.INDIRECT_JUMP, Flow.RETURN)

# x86-64-v2, which is what the machine's CPUID reports, and extensions that are no-ops on it.
_FEATURES = constant_names(iced.CpuidFeature)
_SUPPORTED = frozenset(
    """intel8086 intel186 intel286 intel386 intel486 x64 cmov cx8 cmpxchg16b cpuid fpu fpu287
    fpu387 fxsr mmx sse sse2 sse3 ssse3 sse4_1 sse4_2 popcnt multibytenop pause syscall tsc clfsh
    cet_ibt prefetchw rdtscp""".split()  # noqa: SIM905
)
# Compilers emit these for every processor, knowing that older ones run them as bsf and nop.
_HARMLESS = ("tzcnt", "rdsspq", "rdsspd")
_TRAPS = (iced.FlowControl.INTERRUPT, iced.FlowControl.EXCEPTION)


@step
def _slot_of(code: NDArray[np.void], slots: NDArray[np.int32], address: int) -> int:
    slot = address & (SLOTS - 1)
    while slots[slot] != UNKNOWN and code[slots[slot]].address != address:
        slot = (slot + 0x9E377) & (SLOTS - 1)
    return slot


@step
def index_of(code: NDArray[np.void], slots: NDArray[np.int32], address: int) -> int:
    return int(slots[_slot_of(code, slots, address)])


@kernel
def _enter(
    code: NDArray[np.void], slots: NDArray[np.int32], first: int, end: int, address: int
) -> int:
    """Give consecutive records their addresses, up to one that is known. Return the new count."""
    for index in range(first, end):
        slot = _slot_of(code, slots, address)
        if slots[slot] != UNKNOWN:
            return index
        slots[slot] = index
        code[index].address = address
        address += code[index].length
    return end


class Code:
    def __init__(self) -> None:
        self.records = untouched_zeros(CAPACITY * INSTRUCTION.itemsize).view(INSTRUCTION)
        self.slots = untouched_zeros(SLOTS * 4).view(np.int32)
        self.count = UNKNOWN + 1
        self.reusable = True
        """Whether every address has only ever held one instruction."""

    def decode_from(self, address: int, memory: Memory) -> None:
        """Decode the instruction at `address`, and those that may follow without a jump."""
        text = _executable_bytes(address, memory)
        records: list[bytes] = []
        position = 0
        for instruction in iced.Decoder(64, text, ip=address):
            if refusal := _refusal(instruction):
                if not records:
                    raise GuestError(refusal)
                break
            records.append(describe(text[position : position + instruction.len]))
            position += instruction.len
            if flow_of(instruction) in _RUN_ENDS:
                break
        end = self.count + len(records)
        if end > CAPACITY:
            raise GuestError(f"The program reaches over {CAPACITY:,} distinct instructions.")
        self.records[self.count : end] = np.frombuffer(b"".join(records), INSTRUCTION)
        self.count = _enter(self.records, self.slots, self.count, end, address)

    def holds(self, ranges: list[range]) -> bool:
        addresses = self.records["address"][: self.count]
        return any(((addresses >= r.start) & (addresses < r.stop)).any() for r in ranges)

    def forget(self) -> None:
        """Decode everything afresh, because code was unmapped."""
        self.slots[:] = UNKNOWN
        self.reusable = False


def _executable_bytes(address: int, memory: Memory) -> bytes:
    start = memory.offset(address)
    page = start // PAGE
    if memory.pages[page] & WRITE:
        raise GuestError(
            f"The program runs code in writable memory at {address:#x}. "
            "Self-modifying code is unsupported."
        )
    following = memory.pages[page + 1 : page + 2] & (EXECUTE | WRITE)
    end = (page + 1 + int((following == EXECUTE).sum())) * PAGE
    return memory.bytes[start : min(start + _READ_AHEAD, end)].tobytes()


def _refusal(instruction: iced.Instruction) -> str | None:
    """Unicorn would run some of these wrongly, and the privileged ones as the kernel."""
    if instruction.code in _accepted:
        return None
    mnemonic, where = MNEMONICS[instruction.mnemonic], f"at {instruction.ip:#x}"
    if instruction.is_invalid:
        return f"The program crashed: an invalid instruction {where} (SIGILL)."
    if mnemonic == "int" and instruction.immediate8 == 0x80:
        return f"Unsupported instruction {where}: int 0x80, a 32-bit system call."
    if instruction.flow_control in _TRAPS or instruction.is_privileged:
        return f"The program crashed: it ran the illegal instruction {mnemonic} {where}."
    needs = {_FEATURES[feature] for feature in instruction.cpuid_features()} - _SUPPORTED
    if needs and mnemonic not in _HARMLESS:
        return (
            f"Unsupported instruction {where}: {mnemonic} needs {min(needs).upper()}. "
            "The machine is x86-64-v2; build without -march or -mavx flags."
        )
    _accepted.add(instruction.code)
    return None


_accepted: set[int] = set()
