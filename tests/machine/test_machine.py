import random
import shutil
import struct
import subprocess
from io import BytesIO
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile

from asc_data.collectors.harvest import harvest
from asc_data.collectors.invocation import MIB, GuestError, Invocation, Limits
from asc_data.collectors.machine import Machine, run
from asc_data.collectors.subject import Subject
from support.collectors import compile_program, invocation_of

LIBRARY_TOUR = r"""
#include <cmath>
#include <cstdio>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
int main() {
    std::map<std::string, long double> sums;
    for (int i = 1; i < 500; i++) sums[std::to_string(i * i % 37)] += std::sqrt(i) / 3.0L;
    try { throw std::runtime_error("caught"); } catch (std::exception &e) { std::cout << e.what(); }
    for (auto &[key, sum] : sums) std::printf(" %s=%.15Lg", key.c_str(), sum);
    return 7;
}
"""
LIMITS = Limits(instructions=3_000_000, memory=64 * MIB, output=MIB)


def with_events(invocation, limits=None):
    machine = Machine(invocation, limits)
    assert sum(len(events.executed) for events in machine.events()) == machine.instructions
    return machine.outcome()


@pytest.mark.parametrize("static", [True, False])
def test_output_is_native_under_every_hook(tmp_path, static):
    binary = compile_program(tmp_path, LIBRARY_TOUR, "-O2", suffix=".cpp", static=static)
    native, invocation = subprocess.run([binary], capture_output=True), invocation_of(binary)
    outcome = run(invocation)
    assert (outcome.stdout, outcome.exit_status) == (native.stdout, 7)
    assert with_events(invocation) == outcome

    machine = Machine(invocation)
    machine.skip(100_000)
    skipped = machine.instructions
    assert 100_000 <= skipped < 100_600
    assert skipped + sum(len(e.executed) for e in machine.events()) == outcome.instructions
    assert machine.outcome() == outcome


@pytest.mark.parametrize(
    "command",
    [
        ("grep", "-n", "l", "one"),
        ("diff", "one", "two"),
        ("find", ".", "-name", "one"),
        ("cp", "one", "three"),
        ("bash", "-c", "echo $((1 + 2))"),
    ],
)
def test_everyday_tools_give_their_native_output(tmp_path, command):
    files = {"one": b"hello\nthere\n", "two": b"there\n"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    native = subprocess.run(command, cwd=tmp_path, capture_output=True, input=b"")
    binary = Path(shutil.which(command[0])).read_bytes()
    outcome = run(Invocation(binary, command[1:], files=files))
    assert (outcome.stdout, outcome.exit_status) == (native.stdout, native.returncode)


def test_clock_addresses_and_random_bytes_repeat(tmp_path):
    source = r"""#include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    #include <x86intrin.h>
    int main(int argc) {
        printf("%p %p %ld %llu %u", &argc, malloc(1 << 20), time(0), __rdtsc(), arc4random());
    }"""
    invocation = invocation_of(compile_program(tmp_path, source, static=False))
    assert run(invocation) == run(invocation) == with_events(invocation)


def test_code_mapped_over_earlier_code_is_decoded_afresh(tmp_path):
    source = r"""#include <string.h>
    #include <sys/mman.h>
    int call(char *page, const char *code) {
        mprotect(page, 4096, PROT_READ | PROT_WRITE);
        memcpy(page, code, 6);
        mprotect(page, 4096, PROT_READ | PROT_EXEC);
        return ((int (*)(void))page)();
    }
    int main(void) {
        char *page = mmap(0, 4096, 0, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        return call(page, "\xb8\5\0\0\0\xc3") + call(page, "\x31\xc0\xff\xc0\xc3");
    }"""
    invocation = invocation_of(compile_program(tmp_path, source))
    assert run(invocation).exit_status == 6
    assert with_events(invocation) == run(invocation)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("*(volatile int *)0 = 1;", "segmentation fault .* writing the page at 0x0"),
        ('*(char *)"text" = 1;', "segmentation fault .* writing"),
        ("((void (*)(void))0x1234)();", "jumping to 0x1234"),
        ("int f(void) { return argc; } int (*volatile g)() = f; g();", "executable stack"),
        ("return main(argc) + 1;", "stack overflow"),
        ("return 10 / (argc - 1) + 1 / argc;", "division by zero"),
        ("abort();", "SIGABRT"),
        ("__builtin_trap();", "illegal instruction ud2"),
        ('asm("hlt");', "illegal instruction hlt"),
        ('asm("vaddps %xmm0, %xmm1, %xmm2");', "vaddps needs AVX"),
        ('asm("lzcnt %eax, %eax");', "lzcnt needs LZCNT"),
        ('asm("int $0x80");', "32-bit system call"),
        ("syscall(999);", "Unsupported system call.* 999"),
        ("for (;;) {}", "limit of 3,000,000 instructions.*--max-instructions"),
        ("for (;;) malloc(1 << 20);", "memory limit of 64 MiB.*--max-memory"),
        ("for (;;) sbrk(1 << 20);", "memory limit of 64 MiB"),
        ("malloc(1ul << 44);", "memory limit of 64 MiB"),
        ("for (;;) write(1, main, 4096);", "output limit of 1 MiB.*--max-output"),
        ("char *p = mmap(0, 9, 7, 34, -1, 0); *p = 0xc3; ((int (*)())p)();", "Self-modifying"),
    ],
)
def test_a_failure_names_its_cause(tmp_path, body, message):
    headers = "".join(f"#include <{name}.h>\n" for name in ("stdlib", "unistd", "sys/mman"))
    source = f"{headers} int main(int argc) {{ {body} }}"
    invocation = invocation_of(compile_program(tmp_path, source))
    for runner in (run, with_events):
        with pytest.raises(GuestError, match=message):
            runner(invocation, LIMITS)


@pytest.fixture(scope="module")
def small_binary(tmp_path_factory):
    source = """void _start(void) {
        volatile int total = 0;
        for (int i = 0; i < 20; i++) total += i;
        asm("mov $60, %eax; xor %edi, %edi; syscall");
    }"""
    flags = ("-nostdlib", "-Wl,-z,noseparate-code")
    return compile_program(tmp_path_factory.mktemp("small"), source, *flags).read_bytes()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda _: b"#!/bin/sh\n", "Not an x86-64 ELF"),
        (lambda elf: elf[:18] + b"\xb7" + elf[19:], "for 64-bit AArch64"),
        (lambda elf: elf[:16] + b"\x01" + elf[17:], "ET_REL"),
        (lambda elf: elf[:40], "damaged or cut short"),
        (lambda elf: elf[:300], "cut short"),
    ],
)
def test_other_files_are_refused(small_binary, change, message):
    with pytest.raises(GuestError, match=message):
        run(Invocation(change(small_binary)))


@pytest.mark.parametrize("name", [".debug_str", ".eh_frame"])
def test_a_debug_section_cannot_claim_more_memory_than_the_file_explains(small_binary, name):
    file, mutant = ELFFile(BytesIO(small_binary)), bytearray(small_binary)
    header = file["e_shoff"] + file["e_shentsize"] * file.get_section_index(name)
    struct.pack_into("<I", mutant, header + 4, 8)  # SHT_NOBITS
    struct.pack_into("<Q", mutant, header + 32, 100 * MIB)
    with pytest.raises(GuestError, match="impossible size"):
        harvest(Subject("mutant", "O0", (Invocation(bytes(mutant)),)))


def test_a_mutated_binary_is_collected_or_refused(small_binary):
    generator, refused = random.Random(0), 0
    for _ in range(150):
        mutant = bytearray(small_binary)
        for _ in range(generator.choice([1, 3, 20])):
            place = generator.randrange(generator.choice([400, len(mutant)]))
            mutant[place] = generator.choice([0, 0x7F, 0x80, 0xFF, generator.randrange(256)])
        try:
            harvest(Subject("mutant", "O0", (Invocation(bytes(mutant)),)), limits=LIMITS)
        except GuestError:
            refused += 1
    assert 20 < refused < 140
