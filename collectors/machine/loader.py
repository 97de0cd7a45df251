"""Does what Linux's execve does: maps an executable and its interpreter, and builds the stack."""

import struct
from dataclasses import dataclass

from asc_data.collectors.elf import Elf, read_elf
from asc_data.collectors.invocation import MIB, GuestError, Invocation
from asc_data.collectors.machine.linux.calls import USER_ID
from asc_data.collectors.machine.linux.files import HOME, read_library
from asc_data.collectors.machine.memory import (
    EXECUTE,
    MAPPED,
    PAGE,
    READ,
    STACK_SIZE,
    STACK_TOP,
    WRITE,
    BadAddress,
    Memory,
    page_ceiling,
    page_floor,
)

_PIE_BASE = 0x5555_5555_4000
_ENVIRONMENT = {"HOME": HOME, "LANG": "C", "PATH": "/usr/bin:/bin", "TZ": "UTC0"}
_MAX_ARGUMENT_BYTES = 2 * MIB


@dataclass(frozen=True)
class Process:
    memory: Memory
    entry: int
    stack_pointer: int
    heap_start: int
    bias: int
    """What was added to the executable's link-time addresses."""


def load(invocation: Invocation, memory_limit: int) -> Process:
    elf = read_elf(invocation.binary)
    if not any(s.executable and 0 <= elf.entry - s.address < s.size for s in elf.segments):
        raise GuestError("Not an x86-64 ELF executable: it has no entry point. Is it a library?")
    bias = _PIE_BASE - page_floor(elf.start) if elf.relocatable else 0
    memory = Memory(elf.start + bias, memory_limit)
    memory.map(STACK_TOP - STACK_SIZE, STACK_SIZE, READ | WRITE)
    _map_image(memory, elf, bias)
    entry, interpreter_bias = elf.entry + bias, 0
    if elf.interpreter is not None:
        library = read_library(elf.interpreter)
        if library is None:
            raise GuestError(f"The program needs the loader {elf.interpreter!r}, which is missing.")
        interpreter = read_elf(library)
        interpreter_bias = memory.find_room(interpreter.end)
        _map_image(memory, interpreter, interpreter_bias)
        entry = interpreter.entry + interpreter_bias
    first = elf.segments[0]
    auxiliary = {
        3: (first.address - first.offset + elf.header_offset + bias) % 2**64,  # AT_PHDR
        4: 56,  # AT_PHENT
        5: elf.header_count,  # AT_PHNUM
        6: PAGE,  # AT_PAGESZ
        7: interpreter_bias,  # AT_BASE
        9: elf.entry + bias,  # AT_ENTRY
        **dict.fromkeys((11, 12, 13, 14), USER_ID),  # AT_UID to AT_EGID
        17: 100,  # AT_CLKTCK
        23: 0,  # AT_SECURE
    }
    stack_pointer = _build_stack(memory, invocation, auxiliary)
    return Process(memory, entry, stack_pointer, page_ceiling(elf.end + bias), bias)


def _map_image(memory: Memory, elf: Elf, bias: int) -> None:
    start = page_floor(elf.start) + bias
    try:
        memory.map(start, elf.end + bias - start, 0)
    except BadAddress:
        raise GuestError("The ELF file is damaged: its segments overlap the stack.") from None
    for segment in elf.segments:
        memory.write(segment.address + bias, segment.data, MAPPED)
        rights = READ | WRITE * segment.writable | EXECUTE * segment.executable
        memory.rights(segment.address + bias, segment.size)[:] = rights | MAPPED


def _build_stack(memory: Memory, invocation: Invocation, auxiliary: dict[int, int]) -> int:
    arguments = (invocation.command, *invocation.arguments)
    variables = {**_ENVIRONMENT, **invocation.environment}
    texts = (*arguments, *(f"{name}={value}" for name, value in variables.items()))
    if any("\0" in text for text in texts):
        raise GuestError("An argument holds a NUL character, which no command line can.")
    strings = [text.encode(errors="surrogateescape") + b"\0" for text in texts]
    if sum(len(string) + 8 for string in strings) > _MAX_ARGUMENT_BYTES:
        raise GuestError(f"The command line is over {_MAX_ARGUMENT_BYTES // MIB} MiB long.")
    blob = b"".join(strings)
    position = STACK_TOP - 8 - len(blob)
    memory.write(position, blob)
    random_bytes = (position - 16) & -16
    memory.write(random_bytes, bytes.fromhex("9e3779b97f4a7c15f39cc0605cedc834"))
    pointers = []
    for string in strings:
        pointers.append(position)
        position += len(string)
    words = [len(arguments), *pointers[: len(arguments)], 0, *pointers[len(arguments) :], 0]
    for pair in {**auxiliary, 25: random_bytes, 0: 0}.items():  # AT_RANDOM, AT_NULL
        words += pair
    stack_pointer = (random_bytes - 8 * len(words)) & -16
    memory.write(stack_pointer, struct.pack(f"<{len(words)}Q", *words))
    return stack_pointer
