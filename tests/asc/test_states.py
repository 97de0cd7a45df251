"""The replayed log against whole copies of memory, and the protocol's rules."""

from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from unicorn import x86_const

from asc_data.collectors.machine import Machine, hooks
from asc_data.collectors.machine.memory import PAGE, WRITE
from support.collectors import collect, compile_program, invocation_of

# Everything that changes state behind the registers' back: system calls, unmapping, rep, x87.
# A file mapped read-only is no part of the state.
BUSY = r"""
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#define LIBRARY "/lib/x86_64-linux-gnu/libc.so.6"
__thread long local;
char text[300];
__attribute__((noinline)) void visit(void) { asm volatile("cmp %rax, %rax; nop"); }
int main(int argc, char **argv) {
    long double x = atoi(argv[1]);
    char *page = 0, *mapped = 0;
    for (int i = 0; i < 12; i++) {
        visit();
        getrandom(text + i * 3, 5, 0);
        if (page) munmap(page, 4096), page = 0;
        else (page = mmap(0, 4096, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))[i] = i + 1;
        if (i == 5) mapped = mmap(0, 4096, PROT_READ, MAP_PRIVATE, open(LIBRARY, O_RDONLY), 0);
        if (i == 8 && munmap(mapped, 4096)) abort();
        char *to = text + 100; long n = i % 3 * 20;
        asm volatile("rep stosb" : "+D"(to), "+c"(n) : "a"(i) : "memory");
        strcpy(malloc(40 + i), argv[1]);
        local += 77; x = x * 1.1L + i;
    }
}
"""
REGISTERS = [
    *hooks.GENERAL_REGISTERS.tolist(),
    *(getattr(x86_const, f"UC_X86_REG_{n}") for n in ("RFLAGS", "MXCSR", "FPCW", "FPSW", "FPTAG")),
    *range(x86_const.UC_X86_REG_XMM0, x86_const.UC_X86_REG_XMM15 + 1),
]


def whole_states(invocation, ip):
    """Single-step, and at each visit copy the registers and every writable page."""
    machine, states = Machine(invocation), []
    executed, addresses = np.zeros(hooks.BATCH, np.int32), np.zeros(8, np.int64)
    cpu, uc = machine._cpu, machine._engine._uc
    cpu["executed"], cpu["addresses"] = executed.ctypes.data, addresses.ctypes.data
    while not machine.finished:
        if machine._next_address == ip:
            values = [uc.reg_read(register) for register in REGISTERS]
            for number in range(8):
                values += uc.reg_read(x86_const.UC_X86_REG_FP0 + number)
            state = dict(enumerate(values, -len(values)))
            for page in np.flatnonzero(machine.memory.pages & WRITE).tolist():
                state[page] = int.from_bytes(machine.memory.bytes[page * PAGE :][:PAGE].tobytes())
            states.append(state)
        cpu["executed_count"] = cpu["address_count"] = 0
        machine.observe(hooks.record_event, machine.context, 1)
    return states


def test_rounds_match_whole_copies_of_the_state(tmp_path):
    binary, inputs = compile_program(tmp_path, BUSY), ("3", "1234567890123456789")
    tables = collect(binary, *inputs)
    ip = tables["ips"].filter(function="visit", mnemonic="nop")["ip"][0]
    excited, expected, ones = {}, [], []
    for line in inputs:
        states = whole_states(invocation_of(binary, line), ip)
        for before, after in pairwise(states):
            flips = {key: before.get(key, 0) ^ after.get(key, 0) for key in before | after}
            excited = excited | {key: excited.get(key, 0) | bits for key, bits in flips.items()}
            expected.append(tuple(sum(map(int.bit_count, d.values())) for d in (flips, excited)))
            ones.append(
                sum((before.get(key, 0) & bits).bit_count() for key, bits in excited.items())
            )
    assert len(expected) == 22
    assert tables["rounds"].filter(ip=ip, series=1).select("hamming", "excited").rows() == expected
    features = tables["ip_features"].filter(ip=ip)
    assert features["excited_ones"].item() == pytest.approx(np.mean(ones), rel=1e-3)


COUNTING = r"""
#include <stdlib.h>
int main(int argc, char **argv) {
    int n = atoi(argv[1]), total = 0;
    for (int i = 0; i < n; i++)
        total ^= i;
    return 0;
}
"""


def test_each_series_follows_the_protocol(tmp_path):
    tables = collect(compile_program(tmp_path, COUNTING), "2000", "4", "130", repeat_series=True)
    ip = tables["ips"].filter(mnemonic="xor")["ip"].item()
    rounds = tables["rounds"].filter(ip=ip)
    runs = rounds.group_by("series", "input_number", "run_number", maintain_order=True).agg(
        pl.min("round").alias("first"),
        pl.max("round"),
        pl.max("overall_round"),
        pl.max("gap_instructions"),
    )
    assert runs.rows() == [
        (1, 1, 1, 2, 50, 50, 6),
        (1, 3, 1, 2, 50, 100, 6),
        (2, 1, 1, 2, 20, 20, 6),
        (2, 1, 2, 2, 20, 40, 6),
        (3, 1, 1, 2, 30, 30, 192),
        (3, 3, 1, 2, 5, 35, 192),
    ]
    features = tables["ip_features"].filter(ip=ip).row(0, named=True)
    assert features["final_loss"] == pytest.approx(rounds.filter(series=1, round=50)["loss"].mean())
    late = rounds.filter((pl.col("round") > 20) | (pl.col("input_number") == 3), series=3)
    assert features["practical_loss"] == pytest.approx(late["loss_unseen"].mean(), rel=1e-5)
    assert features["label"] == "good"


def test_a_series_past_the_cap_is_too_large_and_the_others_are_whole(tmp_path):
    source = r"""
    #include <string.h>
    char block[20000];
    int main(void) {
        for (int i = 0; i < 9; i++) memset(block, i < 4 ? 0 : ~block[0], sizeof block);
        for (int i = 0; i < 9; i++) block[0] ^= i;
    }"""
    tables = collect(compile_program(tmp_path, source))
    outcomes = tables["ip_features"].select(
        "source_line", "truncated", pl.col("final_loss").is_null(), pl.col("label") == "too_large"
    )
    assert (5, True, True, True) in outcomes.rows()
    assert set(outcomes.filter(source_line=6).rows()) == {(6, False, False, False)}
    assert tables["rounds"]["excited"].max() <= 65_536


def test_a_series_past_the_cap_stops_filling_the_log(tmp_path, monkeypatch):
    source = r"""
    long cells[100000];
    int main(void) {
        for (int pass = 1; pass <= 20; pass++)
            for (int i = 0; i < 100000; i++) cells[i] = pass;
    }"""
    monkeypatch.setattr("asc_data.collectors.asc.recorder.MAX_ENTRIES", 500_000)
    rows = collect(compile_program(tmp_path, source))["ip_features"]
    assert set(rows.filter(source_line=4)["label"]) == {"too_large"}
    assert rows.filter(source_line=5, mnemonic="lea")["final_loss"].max() < 50


def test_an_ips_trace_is_the_same_whichever_others_are_traced(tmp_path):
    binary = compile_program(tmp_path, BUSY)
    whole, sample = collect(binary, "3", "40"), collect(binary, "3", "40", max_ips=7)
    assert sample["builds"].select("traced_ips", "sampled").row(0) == (7, True)
    assert sample["rounds"]["ip"].n_unique() == 7
    for table in ("rounds", "ip_features"):
        assert sample[table].equals(whole[table].join(sample[table], on="ip", how="semi"))


def test_features_are_the_same_without_the_learner(tmp_path):
    binary = compile_program(tmp_path, COUNTING)
    learned, unlearned = (collect(binary, "200", learn=learn) for learn in (True, False))
    targets = ("final_loss", "practical_loss", "label")
    assert unlearned["ip_features"].drop(targets).equals(learned["ip_features"].drop(targets))
    assert unlearned["rounds"].is_empty()


def test_a_program_without_loops_has_rows_but_no_traces(tmp_path):
    tables = collect(compile_program(tmp_path, "int main(void) { return 3; }"))
    assert tables["runs"]["exit_status"].to_list() == [3]
    assert [len(tables[name]) for name in ("ips", "ip_features", "rounds")] == [5, 0, 0]


def test_a_sweep_of_megabytes_between_rounds_is_too_large(tmp_path):
    source = r"""
    long words[1 << 19];
    int main(void) {
        for (int pass = 1; pass < 7; pass++)
            for (long i = 0; i < 1 << 19; i++) words[i] = i * pass;
    }"""
    features = collect(compile_program(tmp_path, source, "-O1"))["ip_features"]
    assert set(features.filter(executions=6)["label"]) == {"too_large"}
    assert not features.filter(executions=6 << 19)["truncated"].any()
