"""Turns x86-64 machine code into INSTRUCTION records."""

import re
from functools import cache, lru_cache
from types import ModuleType

import iced_x86 as iced
import numpy as np

from asc_data.collectors.instruction import (
    FIRST_VECTOR,
    FLAGS,
    INSTRUCTION,
    MAX_ACCESSES,
    NO_REGISTER,
    X87,
    Flow,
    Operation,
    Quirk,
)


def constant_names(enumeration: ModuleType) -> dict[int, str]:
    return {value: name.lower() for name, value in vars(enumeration).items() if name.isupper()}


MNEMONICS = constant_names(iced.Mnemonic)

# The first pattern that matches a whole mnemonic decides. Anything else is INTEGER or VECTOR.
_OPERATIONS = (
    (Operation.NOTHING, r"nop|reservednop|endbr64|pause|prefetch.*|.fence|wait|fnop"),
    (Operation.FLOAT_ROOT, r"(r?sqrt|rcp)[sp][sd]|f(sqrt|sin.*|cos|pa?tan|yl2x.*|2xm1|scale)"),
    (Operation.FLOAT_DIVIDE, r"div[sp][sd]|fi?div.*|fprem1?"),
    (Operation.FLOAT_MULTIPLY, r"(mul|dp)[sp][sd]|fi?mul.*|pmul.*|pmadd.*"),
    (
        Operation.FLOAT_ADD,
        r"(h?add|h?sub|addsub|min|max|cmp|u?comi|round)[sp][sd]|cvt.*"
        r"|f(i?add|i?sub|[iu]?com|ild|ist|rndint|abs|chs|tst).*",
    ),
    (Operation.DIVIDE, r"i?div"),
    (Operation.MULTIPLY, r"i?mul"),
    (Operation.SCRAMBLE, r"xor|s[ah][lr]d?|r[oc][lr]|bswap|crc32"),
    (Operation.MOVE, r"mov.*|push.*|pop|popfq?|leave|lods.|stos.|lddqu|fld.*|fstp?|fxch"),
)
_STRING_COMPARISON = iced.Code.CMPSD_M32_M32  # shares its mnemonic with an SSE comparison
_ZEROING = {"xor", "sub", "pxor", "xorps", "xorpd"}
_FLOWS = {
    iced.FlowControl.CONDITIONAL_BRANCH: Flow.BRANCH,
    iced.FlowControl.UNCONDITIONAL_BRANCH: Flow.JUMP,
    iced.FlowControl.INDIRECT_BRANCH: Flow.INDIRECT_JUMP,
    iced.FlowControl.CALL: Flow.CALL,
    iced.FlowControl.INDIRECT_CALL: Flow.INDIRECT_CALL,
    iced.FlowControl.RETURN: Flow.RETURN,
}
_CF, _PF, _AF, _ZF, _SF, _OF = 0x1, 0x4, 0x10, 0x40, 0x80, 0x800
_FLAG_BITS = {
    iced.RflagsBits.CF: _CF,
    iced.RflagsBits.PF: _PF,
    iced.RflagsBits.AF: _AF,
    iced.RflagsBits.ZF: _ZF,
    iced.RflagsBits.SF: _SF,
    iced.RflagsBits.OF: _OF,
}
# Undefined, kept and set flags, where Unicorn differs from an AMD Zen 3 as measured.
_UNDEFINED_FLAGS = {
    **dict.fromkeys(("div", "idiv"), (_CF | _PF | _AF | _ZF | _SF | _OF, _CF | _OF, _AF)),
    **dict.fromkeys(("mul", "imul"), (_PF | _AF | _ZF | _SF, _PF | _AF | _ZF | _SF, 0)),
    **dict.fromkeys(("shl", "sal", "shr", "sar"), (_AF, 0, _AF)),
    **dict.fromkeys(("bsf", "bsr"), (_CF | _PF | _AF | _SF | _OF, _CF | _PF | _AF | _SF | _OF, 0)),
    **dict.fromkeys(("bt", "btc", "btr", "bts"), (_PF | _AF | _SF | _OF, _PF | _AF | _SF | _OF, 0)),
}
_Access = iced.OpAccess
_READS = {_Access.READ, _Access.COND_READ, _Access.READ_WRITE, _Access.READ_COND_WRITE}
_WRITES = {_Access.WRITE, _Access.COND_WRITE, _Access.READ_WRITE, _Access.READ_COND_WRITE}
_INFO = iced.InstructionInfoFactory()


def flow_of(instruction: iced.Instruction) -> Flow:
    if instruction.mnemonic == iced.Mnemonic.SYSCALL:
        return Flow.NEXT
    return _FLOWS.get(instruction.flow_control, Flow.NEXT)


@lru_cache(maxsize=1 << 18)
def describe(encoding: bytes) -> bytes:
    """The INSTRUCTION record of one instruction as if it lay at address 0."""
    instruction = iced.Decoder(64, encoding).decode()
    info = _INFO.info(instruction)
    used = [memory for memory in info.used_memory() if memory.access != _Access.NO_MEM_ACCESS]
    used.sort(key=lambda memory: memory.access not in _READS)
    repeats = instruction.is_string_instruction and (
        instruction.has_rep_prefix or instruction.has_repne_prefix
    )
    accesses = [_access(instruction, memory, repeats) for memory in used[:MAX_ACCESSES]]
    address_reads = 0
    for memory in used:
        address_reads |= _mask(memory.base) | _mask(memory.index)
    reads, writes = _registers(instruction, info, address_reads)
    stack_step = instruction.stack_pointer_increment
    unused = (0, 0, NO_REGISTER, NO_REGISTER, 0, False, False, 0)
    fields = (
        0,
        reads,
        address_reads,
        writes,
        instruction.len,
        _operation(instruction, reads, writes),
        flow_of(instruction),
        len(accesses),
        stack_step if abs(stack_step) <= 8 else 0,
        repeats,
        _flag_effects(instruction),
        accesses + [unused] * (MAX_ACCESSES - len(accesses)),
    )
    return np.array(fields, INSTRUCTION).tobytes()


def _flag_effects(instruction: iced.Instruction) -> tuple[int, ...]:
    written = sum(bit for flag, bit in _FLAG_BITS.items() if instruction.rflags_modified & flag)
    return written, *_UNDEFINED_FLAGS.get(MNEMONICS[instruction.mnemonic], (0, 0, 0))


def _access(
    instruction: iced.Instruction, memory: iced.UsedMemory, repeats: bool
) -> tuple[int, ...]:
    base, index = _number(memory.base), _number(memory.index)
    quirks = Quirk.REPEATED if repeats else 0
    if memory.segment == iced.Register.FS:
        quirks |= Quirk.THREAD_LOCAL
    if memory.address_size == iced.CodeSize.CODE32:
        quirks |= Quirk.SHORT_ADDRESS
    if instruction.is_ip_rel_memory_operand and base == NO_REGISTER:
        quirks |= Quirk.IP_RELATIVE
    size = iced.MemorySizeExt.size(memory.memory_size or instruction.memory_size) or 1
    reads, writes = memory.access in _READS, memory.access in _WRITES
    return memory.displacement_i64, size, base, index, memory.scale, reads, writes, quirks


def _registers(
    instruction: iced.Instruction, info: iced.InstructionInfo, address_reads: int
) -> tuple[int, int]:
    reads = writes = 0
    for used in info.used_registers():
        if used.access in _READS or used.access == _Access.COND_WRITE:
            reads |= _mask(used.register)
        if used.access in _WRITES:
            writes |= _mask(used.register)
    reads &= ~address_reads
    for operand in range(instruction.op_count):
        is_register = instruction.op_kind(operand) == iced.OpKind.REGISTER
        if is_register and info.op_access(operand) in _READS:
            reads |= _mask(instruction.op_register(operand))
    if instruction.rflags_read:
        reads |= 1 << FLAGS
    if instruction.rflags_modified:
        writes |= 1 << FLAGS
    if instruction.fpu_stack_increment_info().writes_top:
        writes |= 1 << X87
    return reads, writes


def _operation(instruction: iced.Instruction, reads: int, writes: int) -> Operation:
    mnemonic = MNEMONICS[instruction.mnemonic]
    on_vectors = bool((reads | writes) >> FIRST_VECTOR & ~(1 << FLAGS - FIRST_VECTOR))
    operation = _operation_named(mnemonic)
    if mnemonic in _ZEROING and not reads and instruction.op1_kind == iced.OpKind.REGISTER:
        operation = Operation.MOVE
    if instruction.code == _STRING_COMPARISON:
        operation = Operation.INTEGER
    if on_vectors and operation == Operation.MOVE:
        return Operation.VECTOR_MOVE
    if on_vectors and operation == Operation.INTEGER:
        return Operation.VECTOR
    return operation


@cache
def _operation_named(mnemonic: str) -> Operation:
    matches = (operation for operation, names in _OPERATIONS if re.fullmatch(names, mnemonic))
    return next(matches, Operation.INTEGER)


@cache
def _number(register: iced.Register) -> int:  # type: ignore[valid-type]
    about = iced.RegisterExt
    if about.is_gpr(register):
        return about.number(about.full_register(register))
    if about.is_vector_register(register):
        return FIRST_VECTOR + about.number(register) % 16
    return X87 if about.is_st(register) or about.is_mm(register) else NO_REGISTER


def _mask(register: iced.Register) -> int:  # type: ignore[valid-type]
    number = _number(register)
    return 0 if number == NO_REGISTER else 1 << number
