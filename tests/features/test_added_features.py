"""Features whose values can be worked out from the source."""

import random
from collections import Counter

import numpy as np
import polars as pl
import pytest

from asc_data.collectors.profile import footprint
from asc_data.collectors.sampling import sample_ips
from asc_data.schema import TABLES
from support.collectors import collect, compile_program

NEST = r"""int cells[64][10];
int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
double halve(double x) {
    return x / 2;
}
int main(void) {
    double x = 1e30;
    for (int i = 0; i < 64; i++) {
        x = halve(x);
        for (int j = 0; j < 10; j++)
            if (j & 1)
                cells[i][j] = i;
    }
    return fib(10) - 55;
}
"""


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    binary = compile_program(tmp_path_factory.mktemp("nest"), NEST)
    return collect(binary, sources={"nest.c": NEST.encode()})


def at_line(tables, line):
    return tables["ip_features"].filter(source_line=line).row(0, named=True)


def test_every_declared_feature_is_collected(tables):
    rows = tables["ip_features"]
    assert [n for n in TABLES["ip_features"].features("state") if rows[n].is_null().all()] == []


def test_loops_are_found_and_followed_into_callees(tables):
    inner, outer, callee = (at_line(tables, line) for line in (12, 9, 4))
    assert [row["loop_depth"] for row in (inner, outer, callee)] == [2, 1, 0]
    assert [row["nest_depth"] for row in (inner, outer, callee)] == [2, 1, 1]
    assert (inner["loop_bound"], inner["outer_bound"], inner["pass_share"]) == (9, 63, 0.5)
    assert (inner["loop_stores"], inner["loop_floats"], inner["outer_floats"]) == (1, 0, 1)
    assert (callee["call_distance"], callee["loop_loops"], callee["loop_looped_stores"]) == (
        1,
        1,
        1,
    )
    assert (inner["visits_per_outer_pass"], inner["outer_traffic"]) == (9 / 2, 9 / 2 * 4)
    assert (outer["loop_height"], outer["function_height"], callee["outermost_calls"]) == (1, 2, 1)
    assert (at_line(tables, 2)["is_recursive"], inner["is_recursive"]) == (1, 0)


def test_bytes_written_between_visits(tables):
    outer = at_line(tables, 9)
    # Five cells, i, j and x, and halve's return address, saved frame pointer and argument.
    assert outer["visit_written_max"] == 5 * 4 + 4 + 4 + 8 + 24
    assert outer["visit_footprint"] == 49 * 5 * 4 + 40
    assert (outer["visit_stack_bytes"], outer["visit_floats"], outer["visit_stores"]) == (40, 1, 5)
    assert (outer["visit_gap_spread"], outer["visit_growth_share"]) == (0, 1)
    assert outer["work_per_visit"] == outer["visit_gap_mean"]
    assert outer["stride_rounds"] is None


def test_call_graph(tables):
    build = tables["builds"].row(0, named=True)
    assert (build["functions"], build["calls"], build["recursive_calls"]) == (3, 1 + 64 + 177, 176)
    assert (build["max_callers"], build["max_callees"]) == (1, 2)
    assert build["run_time"] == tables["ips"]["executions"].sum()


def test_cpp_names_are_readable_and_system_templates_are_not_own_code(tmp_path):
    source = """#include <vector>
    struct Sum { int of(std::vector<int> v) { int t = 0; for (int x : v) t += x; return t; } };
    int main() { return Sum().of(std::vector<int>(9)); }"""
    ips = collect(compile_program(tmp_path, source, suffix=".cpp"))["ips"]
    assert {name.partition("(")[0] for name in ips["function"]} == {"main", "Sum::of"}


def test_a_position_independent_program_has_link_time_addresses(tmp_path, tables):
    ips = collect(compile_program(tmp_path, NEST, "-fPIE", "-pie", static=False))["ips"]
    assert ips["ip"].max() < 0x2000
    by_line = [t.group_by("source_line").agg(pl.max("executions")) for t in (ips, tables["ips"])]
    assert sorted(by_line[0].rows()) == sorted(by_line[1].rows())


def test_footprint_matches_a_dictionary_of_last_writes():
    generator, eras = random.Random(1), 60
    tracked, last_write = footprint.new_footprint(1 << 16, eras), {}
    for era in range(1, eras + 1):
        for _ in range(generator.randrange(6)):
            offset, size = generator.randrange(4000, 4200), generator.choice([1, 2, 4, 8, 16])
            is_float = generator.random() < 0.3
            footprint.note_write(tracked, offset, size, 2 * era + is_float, False)
            last_write |= dict.fromkeys(range(offset, offset + size), (era, is_float))
        since = generator.randint(1, era)
        recent = [is_float for written, is_float in last_write.values() if written >= since]
        assert footprint.bytes_since(tracked, since, footprint.ALL) == len(recent)
        assert footprint.bytes_since(tracked, since, footprint.FLOAT) == sum(recent)


def test_a_footprint_of_many_pages_is_counted_whole(tmp_path):
    source = """char big[5 << 20];
    int main(void) {
        for (int i = 0; i < 5; i++)
            for (int j = 0; j < 1 << 20; j += 1024) big[(i << 20) + j] = 0;
    }"""
    rows = collect(compile_program(tmp_path, source))["ip_features"]
    assert rows.filter(source_line=3)["visit_footprint"].max() == 5 * 1024 + 8


def test_a_sample_is_spread_over_blocks_and_counts():
    executions = {ip: 2 ** (ip // 100) for ip in range(1000)}
    blocks = {ip: ip // 10 for ip in executions}
    few, many = (sample_ips(executions, blocks, most, seed=1) for most in (20, 250))
    assert np.bincount(np.array(few) // 100).tolist() == [2] * 10
    assert len(many) == 250
    assert set(Counter(blocks[ip] for ip in many).values()) == {2, 3}
    assert sample_ips(executions, blocks, 5000, seed=1) == list(executions)
