"""The features against callgrind, objdump, addr2line and wc."""

import os
import re
import shutil
import subprocess
from collections import Counter

import pytest

from support.collectors import collect, compile_program

MIXED = r"""
#include <stdio.h>
#include <stdlib.h>
static int grid[400][400];
static int depth(int n) { return n < 2 ? n : depth(n - 1) + depth(n - 2); }
static int compare(const void *a, const void *b) { return *(int *)a - *(int *)b; }
int main(int argc, char **argv) {
    unsigned seed = atoi(argv[1]);
    long total = depth(18);
    int *keys = malloc(sizeof(int) * 3000);
    for (int pass = 0; pass < 6; pass++)
        for (int j = 0; j < 400; j++)
            for (int i = 0; i < 400; i++) {
                seed = seed * 1103515245 + 12345;
                switch (seed >> 29) {
                case 0: grid[i][j] += 3; break;
                case 1: total += grid[j][i]; break;
                case 2: total ^= seed; break;
                case 3: grid[j][i] = i; break;
                case 4: keys[seed % 3000] = j; break;
                default: total += grid[i][j] / 7;
                }
            }
    qsort(keys, 3000, sizeof(int), compare);
    printf("%ld %d\n", total, keys[1500]);
}
"""
GEOMETRY = ("--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64")
# glibc picks its string and math functions by the processor, and the machine has no AVX.
NO_AVX = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX,-AVX2,-AVX_Fast_Unaligned_Load,-FMA,-ERMS"}


def output_of(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module", params=["-O0", "-O2"])
def built(request, tmp_path_factory):
    binary = compile_program(tmp_path_factory.mktemp("mixed"), MIXED, request.param)
    return binary, collect(binary, "7", sources={"program.c": MIXED.encode()}, max_ips=5)


@pytest.fixture(scope="module")
def callgrind(built):
    if not shutil.which("valgrind"):
        pytest.skip("valgrind is not installed")
    report = built[0].with_name("callgrind.out")
    options = ("--dump-instr=yes", "--dump-line=no", "--compress-pos=no", "--skip-plt=no")
    tool = ("valgrind", "--tool=callgrind", "--cache-sim=yes", f"--callgrind-out-file={report}")
    output_of(*tool, *GEOMETRY, *options, built[0], "7", env={"PATH": os.environ["PATH"], **NO_AVX})
    text = report.read_text()
    executions = Counter()
    for address, count in re.findall(r"^(0x\w+) (\d+)", re.sub(r"calls=.*\n.*", "", text), re.M):
        executions[int(address, 16)] += int(count)
    names, totals = (
        re.search(rf"^{key}: (.*)", text, re.M)[1].split() for key in ("events", "totals")
    )
    return executions, dict(zip(names, map(int, totals), strict=True))


def test_executions_equal_callgrinds(built, callgrind):
    ours = dict(built[1]["ips"].select("ip", "executions").rows())
    assert len(ours) > 100
    assert ours == {ip: callgrind[0][ip] for ip in ours}


@pytest.mark.parametrize(
    ("column", "event", "tolerance"),
    [
        ("instructions", "Ir", 0.01),
        ("data_reads", "Dr", 0.01),
        ("data_writes", "Dw", 0.01),
        ("l1_read_misses", "D1mr", 0.05),
        ("l1_write_misses", "D1mw", 0.05),
        ("ll_read_misses", "DLmr", 0.05),
    ],
)
def test_totals_are_close_to_callgrinds(built, callgrind, column, event, tolerance):
    assert callgrind[1]["Ir"] > 10_000_000
    assert built[1]["builds"][column].item() == pytest.approx(callgrind[1][event], rel=tolerance)


def test_instructions_are_objdumps(built):
    listing = output_of("objdump", "-d", "-M", "intel", "--insn-width=16", built[0])
    theirs = {
        int(address, 16): (bytes.fromhex(encoding), text.split())
        for address, encoding, text in re.findall(r"^ +(\w+):\t([\w ]+)\t(.*)", listing, re.M)
    }
    for ip, encoding, mnemonic in built[1]["ips"].select("ip", "bytes", "mnemonic").rows():
        assert encoding == theirs[ip][0]
        assert mnemonic in theirs[ip][1] or "movabs" in theirs[ip][1]


def test_lines_are_addr2lines(built):
    ips = built[1]["ips"]
    places = output_of("addr2line", "-s", "-e", built[0], *map(hex, ips["ip"])).splitlines()
    ours = [f"{file}:{line}" for file, line in ips.select("source_file", "source_line").rows()]
    assert ours == [place.split()[0] for place in places]
    assert set(ips["function"]) == {"main", "depth", "compare"}


def test_source_size_is_wcs(built):
    counts = tuple(map(int, output_of("wc", input=MIXED).split()))
    assert (
        built[1]["builds"].select("source_lines", "source_words", "source_bytes").row(0) == counts
    )


def test_edges_leaving_an_instruction_add_up_to_its_executions(built):
    executions = dict(built[1]["ips"].select("ip", "executions").rows())
    leaving = Counter()
    for source, count in built[1]["edges"].select("from_ip", "count").rows():
        leaving[source] += count
    assert set(built[1]["edges"]["kind"]) == {"fall", "jump", "call", "return"}
    assert leaving == {ip: executions[ip] for ip in leaving}


def test_edges_to_the_very_next_instruction_keep_their_kind(tmp_path):
    source = r"""void _start(void) {
        asm("jmp 1f; 1: call 2f; 2: pop %rdi; lea -64(%rsp), %rdi; mov $3, %ecx; rep stosb;"
            "mov $60, %eax; xor %edi, %edi; syscall");
    }"""
    tables = collect(compile_program(tmp_path, source, "-nostdlib"))
    edges = tables["edges"].join(tables["ips"], left_on="from_ip", right_on="ip")
    assert sorted(edges.select("mnemonic", "kind", "count").rows()) == [
        ("call", "call", 1),
        ("jmp", "jump", 1),
        ("stosb", "fall", 1),
        ("stosb", "jump", 3),
    ]
