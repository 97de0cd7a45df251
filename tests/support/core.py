"""Assembly programs for the core's tests."""

import random
import subprocess

from asc_data.collectors.core.config import load_core
from asc_data.collectors.core.model import Model
from asc_data.collectors.invocation import Invocation
from asc_data.collectors.machine import Machine


def assemble(folder, text):
    """A static executable that runs `text`, in Intel syntax, and exits."""
    source, binary = folder / "kernel.s", folder / "kernel"
    source.write_text(
        f".intel_syntax noprefix\n.globl _start\n_start:\n{text}\n"
        "mov eax, 60\nxor edi, edi\nsyscall\n.bss\n.balign 4096\ndata: .skip 1 << 22\n"
    )
    subprocess.run(
        ["x86_64-linux-gnu-gcc", "-nostdlib", "-static", "-no-pie", source, "-o", binary],
        check=True,
    )
    return binary


def loop(body, repeats, passes, setup=""):
    """`passes` times: `repeats` copies of `body`, then two instructions that count and branch."""
    lines = (setup, f"mov r15d, {passes}", "again:", f".rept {repeats}", body, ".endr")
    return "\n".join((*lines, "dec r15d", "jnz again"))


def modelled(binary, core=None, epoch_cycles=1_000_000):
    """The model and the machine, after a whole run."""
    model = Model(core or load_core(), epoch_cycles)
    machine = Machine(Invocation(binary.read_bytes()))
    for events in machine.events():
        model.run(events)
    return model, machine


def random_program(seed, passes=300):
    """A loop of randomly chosen work: arithmetic, scattered accesses, calls and random branches."""
    choose = random.Random(seed)
    scatter = "imul r14, r13\nmov r12, r14\nshr r12, 42\nand r12, -16\n"
    pieces = (
        "add {a}, {b}",
        "imul {a}, {b}",
        "xor edx, edx\ndiv r13",
        "addsd {x}, {y}",
        "mulsd {x}, [rsp]",
        "sqrtsd {x}, {y}",
        "push {a}\npop {b}",
        scatter + "mov {a}, [data + r12]",
        scatter + "add [data + r12], {a}",
        scatter + "movaps [data + r12], {x}",
        scatter + "test r14, r14\njs 1f\ninc {a}\n1:",
        "call leaf",
        "lea rsi, data\nlea rdi, data + 4096\nmov ecx, 5\nrep movsq",
    )
    body = [
        choose.choice(pieces).format(
            **{name: choose.choice(("rax", "rbx", "r8", "r9", "r10")) for name in "ab"},
            **{name: f"xmm{choose.randrange(4)}" for name in "xy"},
        )
        for _ in range(60)
    ]
    setup = "mov r14d, 1\nmovabs r13, 6364136223846793005\njmp 1f\nleaf: ret\n1:"
    return loop("\n".join(body), 1, passes, setup)
