"""The compiled callbacks that Unicorn calls while the guest runs.

There is no memory hook: Unicorn's costs several times as much as reading the registers that an
instruction's addresses are made of. A hook that needs Python pauses the engine, which then stands
before the instruction or block that it was called for.
"""

from enum import IntEnum

import numpy as np
from unicorn import UC_MEM_FETCH, UC_MEM_WRITE, x86_const

from asc_data.collectors.instruction import INSTRUCTION, MAX_ACCESSES, NO_REGISTER, RCX, Quirk
from asc_data.collectors.jit import Record, step
from asc_data.collectors.machine.code import CAPACITY, SLOTS, UNKNOWN, index_of
from asc_data.collectors.machine.memory import EXECUTE, PAGE, READ, WINDOWS, WRITE, offset_of
from asc_data.collectors.native import array_at, call_emu_stop, call_reg_read

BATCH = 1 << 15
GENERAL_REGISTERS = np.array(
    [
        getattr(x86_const, f"UC_X86_REG_R{name}")
        for name in ("AX", "CX", "DX", "BX", "SP", "BP", "SI", "DI", *range(8, 16))
    ],
    np.int32,
)


class Pause(IntEnum):
    NONE = 0
    UNDECODED = 1
    SYSTEM_CALL = 2
    YIELD = 3
    BAD_READ = 4
    BAD_WRITE = 5
    BAD_FETCH = 6


_POINTERS = ("engine", "reg_read", "emu_stop", "code", "slots", "pages", "blocks")
CPU = np.dtype(
    [
        ("register", np.int64),  # first, so that the record's own address receives a register
        *((name, np.int64) for name in ("self", *_POINTERS, "executed", "addresses")),
        ("windows", WINDOWS),
        ("thread_pointer", np.int64),
        ("pause", np.int64),
        ("pause_address", np.int64),
        ("instructions", np.int64),
        ("yield_at", np.int64),
        ("executed_count", np.int64),
        ("address_count", np.int64),
    ]
)
BLOCK = np.dtype(
    [("size", np.int32), ("length", np.int32), ("runs", np.int64), ("total", np.int64)]
)
"""By instruction: the block that starts there, its runs, and the instruction's settled total."""
_TLB_ENTRY = np.dtype([("offset", np.int64), ("rights", np.int32)])

CODE_HOOK = "void(int64, int64, uint32, int64)"


@step
def cpu_at(address: int) -> Record:
    return array_at(address, 1, CPU)[0]


@step
def instruction_at(cpu: Record, index: int) -> Record:
    return array_at(cpu.code, CAPACITY, INSTRUCTION)[index]


@step
def pause(cpu: Record, reason: Pause, address: int) -> None:
    cpu.pause = reason.value
    cpu.pause_address = address
    call_emu_stop(cpu.emu_stop, cpu.engine)


@step
def _lookup(cpu: Record, address: int) -> int:
    code = array_at(cpu.code, CAPACITY, INSTRUCTION)
    index = index_of(code, array_at(cpu.slots, SLOTS, np.int32), address)
    if index == UNKNOWN:
        pause(cpu, Pause.UNDECODED, address)
    return index


@step
def admit(cpu: Record, address: int) -> int:
    """The index of the instruction about to run, or UNKNOWN after pausing the engine."""
    if cpu.instructions >= cpu.yield_at:
        pause(cpu, Pause.YIELD, address)
        return UNKNOWN
    return _lookup(cpu, address)


@step
def _register(cpu: Record, number: int) -> int:
    call_reg_read(cpu.reg_read, cpu.engine, GENERAL_REGISTERS[number], cpu.self)
    return int(cpu.register)


@step
def address_of(cpu: Record, instruction: Record, access: Record) -> int:
    """The address that the instruction about to run will access, or 0 if it won't."""
    address: int = access.displacement
    if access.base != NO_REGISTER:
        address += _register(cpu, access.base)
    if access.index != NO_REGISTER:
        address += _register(cpu, access.index) * access.scale
    if access.quirks:
        if access.quirks & Quirk.IP_RELATIVE.value:
            address += instruction.address
        if access.quirks & Quirk.SHORT_ADDRESS.value:
            address &= 0xFFFF_FFFF
        if access.quirks & Quirk.THREAD_LOCAL.value:
            address += cpu.thread_pointer
        if access.quirks & Quirk.REPEATED.value and _register(cpu, RCX) == 0:
            return 0
    return address


def record_event(engine: int, address: int, size: int, context: int) -> None:
    cpu = cpu_at(context)
    index = admit(cpu, address)
    if index == UNKNOWN:
        return
    cpu.instructions += 1
    array_at(cpu.executed, BATCH, np.int32)[cpu.executed_count] = index
    cpu.executed_count += 1
    instruction = instruction_at(cpu, index)
    addresses = array_at(cpu.addresses, BATCH * MAX_ACCESSES, np.int64)
    for number in range(instruction.access_count):
        addresses[cpu.address_count] = address_of(cpu, instruction, instruction.accesses[number])
        cpu.address_count += 1


@step
def settle(cpu: Record, first: int) -> None:
    """Credit a block's runs to its instructions."""
    blocks = array_at(cpu.blocks, CAPACITY, BLOCK)
    address = instruction_at(cpu, first).address
    for _ in range(blocks[first].length):
        index = _lookup(cpu, address)
        blocks[index].total += blocks[first].runs
        address += instruction_at(cpu, index).length
    blocks[first].runs = 0


def count_block(engine: int, address: int, size: int, context: int) -> None:
    cpu = cpu_at(context)
    first = admit(cpu, address)
    if first == UNKNOWN:
        return
    block = array_at(cpu.blocks, CAPACITY, BLOCK)[first]
    if block.size != size:
        length, position = 0, address
        while position < address + size:
            index = _lookup(cpu, position)
            if index == UNKNOWN:
                return
            length += 1
            position += instruction_at(cpu, index).length
        settle(cpu, first)
        block.size, block.length = size, length
    block.runs += 1
    cpu.instructions += block.length


def request_system_call(engine: int, context: int) -> None:
    pause(cpu_at(context), Pause.SYSTEM_CALL, 0)


def translate(engine: int, address: int, kind: int, entry_address: int, context: int) -> bool:
    """Fill Unicorn's TLB. Data pages never get EXECUTE there, which would slow every store."""
    cpu = cpu_at(context)
    if kind == UC_MEM_FETCH:
        needs, grants, failure = EXECUTE, READ | EXECUTE, Pause.BAD_FETCH
    elif kind == UC_MEM_WRITE:
        needs, grants, failure = WRITE, READ | WRITE, Pause.BAD_WRITE
    else:
        needs, grants, failure = READ, READ | WRITE, Pause.BAD_READ
    offset = offset_of(cpu.windows, address)
    pages = array_at(cpu.pages, cpu.windows.size // PAGE, np.uint8)
    if offset < 0 or not pages[offset // PAGE] & needs:
        cpu.pause, cpu.pause_address = failure.value, address
        return False
    entry = array_at(entry_address, 1, _TLB_ENTRY)[0]
    entry.offset, entry.rights = offset, pages[offset // PAGE] & grants
    return True
