import gzip
import lzma
import struct
from typing import NamedTuple

import pytest

from asc_data import AscDataError
from asc_data.collectors.invocation import Invocation
from asc_data.collectors.machine import run
from asc_data.pipeline.simulate import export_champsim
from support.core import assemble, loop

SP, FLAGS, IP = 6, 25, 26


class Record(NamedTuple):
    ip: int
    is_branch: int
    taken: int
    writes: set
    reads: set
    stores: set
    loads: set


def exported(folder, text, **options):
    export_champsim(assemble(folder, text), folder / "trace", **options)
    return [
        Record(*fields[:3], *({*fields[a:b]} - {0} for a, b in ((3, 5), (5, 9), (9, 11), (11, 15))))
        for fields in struct.iter_unpack("<Q2B2B4B2Q4Q", (folder / "trace").read_bytes())
    ]


def kind(record):
    """The kind of branch that ChampSim infers."""
    if IP not in record.writes:
        return None
    reads = (record.reads & {SP, FLAGS, IP}, bool(record.reads - {SP, FLAGS, IP}))
    if SP in record.writes:
        known = {"call": ({SP, IP}, False), "indirect call": ({SP, IP}, True)}
        known["return"] = ({SP}, False)
    elif reads in (({IP, FLAGS}, False), ({IP, FLAGS}, True), ({IP}, True)):
        return "conditional"
    else:
        known = {"jump": (set(), False), "indirect jump": (set(), True)}
    return next((name for name, signature in known.items() if signature == reads), "other")


def test_each_kind_of_branch_is_recognisable(tmp_path):
    text = """
        jmp 1f
        leaf: ret
        1: call leaf
        lea rax, leaf
        call rax
        push rax
        call [rsp]
        mov [rip + data], rax
        call [rip + data]
        lea rax, 2f
        mov [rsp], rax
        jmp [rsp]
        2: lea rax, 3f
        jmp rax
        3: xor ecx, ecx
        jnz 4f
        jrcxz 4f
        nop
        4:"""
    records = exported(tmp_path, text)
    assert all(record.is_branch == (kind(record) is not None) for record in records)
    assert [(kind(record), record.taken) for record in records if record.is_branch] == [
        ("jump", 1),
        ("call", 1),
        ("return", 1),
        *[("indirect call", 1), ("return", 1)] * 3,
        *[("indirect jump", 1)] * 2,
        ("conditional", 0),
        ("conditional", 1),
    ]


def test_records_hold_addresses_and_dependences(tmp_path):
    text = "lea rsi, data\nlea rdi, [rsi + 64]\nadd [rsi + 8], rdi\nmovsq\ncmpsb"
    first, second, add, move, compare = exported(tmp_path, text)[:5]
    (data,) = move.loads
    assert (add.loads, add.stores, move.stores) == ({data + 8}, {data + 8}, {data + 64})
    assert (compare.loads, compare.stores) == ({data + 8, data + 72}, set())
    assert (add.reads, add.writes) == (first.writes | second.writes, {FLAGS})


def test_directions_are_right_across_the_machines_batches(tmp_path):
    records = exported(tmp_path, loop("nop", 1, 40_000), skip=3, instructions=200_000)
    assert len(records) == run(Invocation((tmp_path / "kernel").read_bytes())).instructions - 3
    assert [record.taken for record in records if record.is_branch] == [1] * 39_999 + [0]


def test_the_suffix_chooses_the_compression(tmp_path):
    binary = assemble(tmp_path, loop("nop", 1, 100))
    for name in ("trace", "trace.gz", "trace.xz"):
        assert export_champsim(binary, tmp_path / name, instructions=50) == 50
    plain = (tmp_path / "trace").read_bytes()
    assert len(plain) == 50 * 64
    assert gzip.decompress((tmp_path / "trace.gz").read_bytes()) == plain
    assert lzma.decompress((tmp_path / "trace.xz").read_bytes()) == plain


def test_a_failed_export_leaves_no_file_and_none_is_overwritten(tmp_path):
    binary = assemble(tmp_path, loop("nop", 1, 40_000) + "\nmov eax, [0]")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(AscDataError, match="segmentation fault"):
        export_champsim(binary, tmp_path / "trace")
    with pytest.raises(AscDataError, match="exists already"):
        export_champsim(binary, binary, instructions=1)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
