"""Logs how the machine's state changes, so that one run serves every traced IP.

The state is cut into 8-byte words: first the registers, then memory. At each round of any IP, the
log gains the words that differ from the round before. The change between any two rounds is then
the exclusive or of the entries between them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from unicorn import x86_const as x86

from asc_data.collectors.invocation import GuestError
from asc_data.collectors.jit import Record, step
from asc_data.collectors.machine import Machine
from asc_data.collectors.machine.code import CAPACITY, UNKNOWN
from asc_data.collectors.machine.hooks import (
    GENERAL_REGISTERS,
    Pause,
    address_of,
    admit,
    cpu_at,
    instruction_at,
    pause,
)
from asc_data.collectors.machine.memory import PAGE, WRITE, offset_of, untouched_zeros
from asc_data.collectors.native import array_at, call_reg_read
from asc_data.collectors.protocol import (
    MAX_EXCITED,
    PERIODS,
    UNWATCHED,
    WATCH,
    WINDOW_ROUNDS,
    round_at,
    watch_of,
)

_OTHER_REGISTERS = (
    *("RFLAGS", "MXCSR", "FPCW", "FPSW", "FPTAG"),
    *(f"XMM{number}" for number in range(16)),
    *(f"ST{number}" for number in range(8)),
)
_REGISTERS = np.array(
    [*GENERAL_REGISTERS, *(getattr(x86, f"UC_X86_REG_{name}") for name in _OTHER_REGISTERS)],
    np.int32,
)
REGISTER_WORDS = 2 * len(_REGISTERS)  # room for the widest
_FLAGS_WORD = 2 * len(GENERAL_REGISTERS)

ENTRY = np.dtype([("word", np.int64), ("before", np.int64), ("flips", np.int64)])
MARK = np.dtype([("position", np.int64), ("time", np.int64)])
"""A round: the log's length and the instructions run when its state was taken."""
MAX_ENTRIES = 1 << 26
_HEADROOM = 512  # more than one instruction and one round can add
_WINDOWS, _MOST_ROUNDS = len(PERIODS), max(WINDOW_ROUNDS)

_ARRAYS = ("self", "memory", "pending", "known", "watches", "marks", "log")
_RECORDER = np.dtype(
    [
        ("registers", np.int64, (REGISTER_WORDS,)),  # first, so that they lie at `self`
        ("previous_registers", np.int64, (REGISTER_WORDS,)),
        *((name, np.int64) for name in ("cpu", *_ARRAYS)),
        *((name, np.int64) for name in ("words", "watch_count", "rounds_left", "started")),
        *((name, np.int64) for name in ("capacity", "length", "settled")),
        *((name, np.int64) for name in ("undefined_flags", "their_values")),
    ]
)


@dataclass(frozen=True)
class StateLog:
    entries: NDArray[np.void]
    marks: NDArray[np.void]
    """By watch, window and round."""
    rounds: NDArray[np.int64]
    """By watch and window."""


def record_states(
    machine: Machine, watches: NDArray[np.void], earlier_words: NDArray[np.int64]
) -> StateLog:
    """Run until the last round.

    The log ends with the values of `earlier_words`, which earlier runs changed: the learner reads
    them even if this run never writes them.
    """
    planned, watches = watches["rounds"], watches.copy()
    marks = np.zeros((len(watches), _WINDOWS, _MOST_ROUNDS), MARK)
    memory = machine.memory.bytes.view(np.int64)
    pending, known = untouched_zeros(len(memory)), untouched_zeros(CAPACITY * 4)
    log = np.empty(1 << 14, ENTRY)

    holder = np.zeros(1, _RECORDER)
    recorder = holder[0]
    arrays: tuple[np.ndarray, ...] = (holder, memory, pending, known, watches, marks, log)
    for name, array in zip(_ARRAYS, arrays, strict=True):
        recorder[name] = array.ctypes.data
    recorder["cpu"], recorder["words"], recorder["capacity"] = (
        machine.context,
        len(memory),
        len(log),
    )
    recorder["watch_count"], recorder["rounds_left"] = len(watches), watches["rounds"].sum()

    def make_room(entries: int) -> None:
        nonlocal log
        needed = int(recorder["length"]) + entries + _HEADROOM
        if needed > MAX_ENTRIES:
            raise GuestError(
                f"The program changes over {MAX_ENTRIES:,} words of memory between its rounds. "
                "Give it a smaller input, or lower --max-ips."
            )
        if needed >= len(log):
            log, old = np.empty(2 * needed, ENTRY), log[: recorder["length"]]
            log[: len(old)] = old
            recorder["log"], recorder["capacity"] = log.ctypes.data, len(log)

    def before_system_write(words: NDArray[np.int64]) -> None:
        if recorder["started"]:
            writable = words[machine.memory.pages[words * 8 // PAGE] & WRITE != 0]
            make_room(len(writable))
            _note_words(recorder, writable)

    machine.memory.before_write = before_system_write
    while recorder["rounds_left"] and not machine.finished:
        make_room(0)
        machine.observe(_before_instruction, int(recorder["self"]))
    machine.memory.before_write = None

    values = np.zeros(len(earlier_words), ENTRY)
    values["word"] = earlier_words
    is_register = earlier_words < REGISTER_WORDS
    values["before"][is_register] = recorder["registers"][earlier_words[is_register]]
    values["before"][~is_register] = memory[earlier_words[~is_register] - REGISTER_WORDS]
    return StateLog(np.concatenate([log[: recorder["settled"]], values]), marks, planned)


@step
def _append(recorder: Record, word: int, before: int, flips: int) -> None:
    entry = array_at(recorder.log, recorder.capacity, ENTRY)[recorder.length]
    entry.word, entry.before, entry.flips = word, before, flips
    recorder.length += 1


@step
def _note_word(recorder: Record, word: int) -> None:
    """Keep a memory word's value before its first write since the last round."""
    pending = array_at(recorder.pending, recorder.words, np.uint8)
    if not pending[word]:
        pending[word] = 1
        before = array_at(recorder.memory, recorder.words, np.int64)[word]
        _append(recorder, word + REGISTER_WORDS, before, 0)


@step
def _note_words(recorder: Record, words: NDArray[np.int64]) -> None:
    for word in words:
        _note_word(recorder, word)


@step
def _flags(recorder: Record, cpu: Record) -> int:
    """RFLAGS as real hardware has them: the undefined ones are part of ASC's state too."""
    call_reg_read(cpu.reg_read, cpu.engine, x86.UC_X86_REG_RFLAGS, cpu.self)
    return int(cpu.register & ~recorder.undefined_flags | recorder.their_values)


@step
def _follow_flags(recorder: Record, cpu: Record, effects: Record) -> None:
    written = np.int64(effects.written)
    kept = _flags(recorder, cpu) & effects.kept if effects.kept else 0
    recorder.their_values = recorder.their_values & ~written | kept | effects.set
    recorder.undefined_flags = recorder.undefined_flags & ~written | effects.undefined


@step
def _take_state(recorder: Record, cpu: Record) -> None:
    """Keep, of the words written since the last round, those that changed; then the registers."""
    log = array_at(recorder.log, recorder.capacity, ENTRY)
    memory = array_at(recorder.memory, recorder.words, np.int64)
    pending = array_at(recorder.pending, recorder.words, np.uint8)
    end, recorder.length = recorder.length, recorder.settled
    for position in range(recorder.settled, end):
        word, before = log[position].word, log[position].before
        pending[word - REGISTER_WORDS] = 0
        flips = before ^ memory[word - REGISTER_WORDS]
        if flips:
            _append(recorder, word, before, flips)
    for number in range(len(_REGISTERS)):
        call_reg_read(cpu.reg_read, cpu.engine, _REGISTERS[number], recorder.self + 16 * number)
    recorder.registers[_FLAGS_WORD] = _flags(recorder, cpu)
    for word in range(REGISTER_WORDS):
        before = recorder.previous_registers[word]
        flips = before ^ recorder.registers[word]
        if flips:
            _append(recorder, word, before, flips)
            recorder.previous_registers[word] = recorder.registers[word]
    recorder.settled, recorder.started = recorder.length, 1


@step
def _surely_passes_cap(recorder: Record, start: int) -> bool:
    """Whether more memory words have changed since a place in the log than bits may be excited."""
    if recorder.settled - start <= MAX_EXCITED:
        return False
    log = array_at(recorder.log, recorder.capacity, ENTRY)
    # `pending` is all zero now. Each word's flips are folded into its byte there, then counted.
    folded = array_at(recorder.pending, recorder.words, np.uint8)
    for position in range(start, recorder.settled):
        if log[position].word >= REGISTER_WORDS:
            for shift in range(0, 64, 8):
                folded[log[position].word - REGISTER_WORDS] ^= log[position].flips >> shift & 0xFF
    changed = 0
    for position in range(start, recorder.settled):
        if log[position].word >= REGISTER_WORDS:
            changed += folded[log[position].word - REGISTER_WORDS] != 0
            folded[log[position].word - REGISTER_WORDS] = 0
    return changed > MAX_EXCITED


@step
def _visit(recorder: Record, cpu: Record, number: int, watch: Record) -> None:
    marks = array_at(recorder.marks, recorder.watch_count * _WINDOWS * _MOST_ROUNDS, MARK)
    for window in range(_WINDOWS):
        due = round_at(watch, window)
        if due:
            _take_state(recorder, cpu)
            place = (number * _WINDOWS + window) * _MOST_ROUNDS + due - 1
            marks[place].position, marks[place].time = recorder.settled, cpu.instructions
            recorder.rounds_left -= 1
            if due > 1 and _surely_passes_cap(recorder, marks[place - 1].position):
                # Its series ends here, and further rounds would only swell the log.
                recorder.rounds_left -= watch.rounds[window] - due
                watch.rounds[window] = due
    watch.visits += 1


def _before_instruction(engine: int, address: int, size: int, context: int) -> None:
    recorder = array_at(context, 1, _RECORDER)[0]
    cpu = cpu_at(recorder.cpu)
    if recorder.length + _HEADROOM > recorder.capacity:
        pause(cpu, Pause.YIELD, address)
        return
    index = admit(cpu, address)
    if index == UNKNOWN:
        return
    watches = array_at(recorder.watches, recorder.watch_count, WATCH)
    watch = watch_of(array_at(recorder.known, CAPACITY, np.int32), index, address, watches)
    if watch != UNWATCHED:
        _visit(recorder, cpu, watch, watches[watch])
        if recorder.rounds_left == 0:
            pause(cpu, Pause.YIELD, address)
            return
    cpu.instructions += 1
    instruction = instruction_at(cpu, index)
    _follow_flags(recorder, cpu, instruction.flags)
    for number in range(instruction.access_count if recorder.started else 0):
        access = instruction.accesses[number]
        if access.writes:
            start = offset_of(cpu.windows, address_of(cpu, instruction, access))
            if start >= 0:
                for word in range(start // 8, min((start + access.size + 7) // 8, recorder.words)):
                    _note_word(recorder, word)
