"""Executed instructions as ChampSim's trace records."""

import gzip
import lzma
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.core.plans import awaited_writes, lowest_registers
from asc_data.collectors.instruction import FLAGS, MAX_ACCESSES, REGISTERS, RSP, Events, Flow

RECORD = np.dtype(
    [
        ("ip", "<u8"),
        ("is_branch", "u1"),
        ("taken", "u1"),
        ("destinations", "u1", (2,)),
        ("sources", "u1", (4,)),
        ("stores", "<u8", (2,)),
        ("loads", "<u8", (4,)),
    ]
)
_STACK_POINTER, _FLAGS, _IP = 6, 25, 26
_FIRST_OTHER = 32
_NO_REGISTER = _FIRST_OTHER + REGISTERS  # never written: stands for a target that is in memory

# ChampSim tells a branch's kind by the special registers that it reads and writes, and by whether
# it reads any other. For each kind: its special sources, its destinations, whether it has others.
_SIGNATURES = {
    Flow.BRANCH: ((_IP,), (_IP, 0), True),
    Flow.JUMP: ((), (_IP, 0), False),
    Flow.INDIRECT_JUMP: ((), (_IP, 0), True),
    Flow.CALL: ((_IP, _STACK_POINTER), (_IP, _STACK_POINTER), False),
    Flow.INDIRECT_CALL: ((_IP, _STACK_POINTER), (_IP, _STACK_POINTER), True),
    Flow.RETURN: ((_STACK_POINTER,), (_IP, _STACK_POINTER), False),
}


def open_trace(path: Path) -> BufferedIOBase:
    """Open a file for writing, compressed as its suffix says. Fast levels: traces are large."""
    if path.suffix == ".gz":
        return gzip.open(path, "wb", compresslevel=3)
    return lzma.open(path, "wb", preset=1) if path.suffix == ".xz" else path.open("wb")


def records(stretches: Iterable[Events]) -> Iterator[NDArray[np.void]]:
    """A record for each instruction. A conditional branch that comes last is given as not taken."""
    templates = np.zeros(0, RECORD)
    held, falls_to = np.zeros(0, RECORD), np.zeros(0, np.int64)
    for events in stretches:
        if len(events.code) > len(templates):
            templates = np.concatenate([templates, _templates(events.code[len(templates) :])])
        code = events.code[events.executed]
        fresh = templates[events.executed]
        _add_addresses(fresh, code, events.addresses)
        # A branch's direction shows in the next instruction, so the last record waits for that.
        batch = np.concatenate([held, fresh])
        falls_to = np.concatenate([falls_to, code["address"] + code["length"]])
        batch["taken"][:-1] |= batch["is_branch"][:-1] & (batch["ip"][1:] != falls_to[:-1])
        held, falls_to = batch[-1:], falls_to[-1:]
        yield batch[:-1]
    yield held


def _templates(code: NDArray[np.void]) -> NDArray[np.void]:
    """What each instruction's records have in common."""
    flow = code["flow"]
    templates = np.zeros(len(code), RECORD)
    templates["ip"] = code["address"]
    templates["is_branch"] = flow != Flow.NEXT
    templates["taken"] = (flow != Flow.NEXT) & (flow != Flow.BRANCH)
    reads = code["reads"] | code["address_reads"]
    writes = np.where(code["repeats"], awaited_writes(code), code["writes"])
    templates["sources"] = _numbered(reads, 4)
    templates["destinations"] = _numbered(writes, 2)
    for kind, (special, destinations, has_others) in _SIGNATURES.items():
        chosen = flow == kind
        misleading = 1 << RSP if kind == Flow.BRANCH else 1 << RSP | 1 << FLAGS
        others = _numbered(reads[chosen] & ~misleading, 4 - len(special))
        others[others[:, 0] == 0, 0] = _NO_REGISTER
        sources = np.hstack(
            [np.tile(np.array(special, np.uint8), (len(others), 1)), others * has_others]
        )
        templates["sources"][chosen] = sources
        templates["destinations"][chosen] = destinations
    return templates


def _numbered(masks: NDArray[np.int64], count: int) -> NDArray[np.uint8]:
    """The first registers of each mask by ChampSim's numbers, padded with 0."""
    numbers = np.arange(_FIRST_OTHER, _FIRST_OTHER + REGISTERS + 1, dtype=np.uint8)
    numbers[[RSP, FLAGS, REGISTERS]] = _STACK_POINTER, _FLAGS, 0
    return numbers[lowest_registers(masks, count, REGISTERS)]


def _add_addresses(
    batch: NDArray[np.void], code: NDArray[np.void], addresses: NDArray[np.int64]
) -> None:
    counts = code["access_count"].astype(np.int64)
    starts = counts.cumsum() - counts
    for place in range(MAX_ACCESSES):
        for kind, field in (("reads", "loads"), ("writes", "stores")):
            chosen = (counts > place) & code["accesses"][kind][:, place]
            slot = place if kind == "reads" else 0  # reads come first, and one access writes
            batch[field][chosen, slot] = addresses[starts[chosen] + place]
