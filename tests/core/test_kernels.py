"""Programs whose IPC and counters follow from the core's parameters."""

import pytest

from asc_data.collectors.core.config import load_core
from asc_data.collectors.core.run import simulate_run
from asc_data.collectors.invocation import Invocation, Limits
from support.core import assemble, loop

FOREVER = 2_000_000_000


def each(template, registers):
    return "\n".join(template.format(register) for register in registers)


def ring(lines):
    """Link that many cache lines in a circle, and point rax at one."""
    return f"""
        lea rax, data
        mov ecx, {lines - 1}
        link: lea rdx, [rax + 64]
        mov [rax], rdx
        mov rax, rdx
        loop link
        lea rdx, data
        mov [rax], rdx"""


INDEPENDENT = ("eax", "ebx", "ecx", "edx", "esi", "edi", "r8d", "r9d")
VECTORS = [f"xmm{number}" for number in range(8)]
CHASE = "mov rax, [rax]"
# Each: the loop's body, its set-up, and the body's cycles on msim4 and on wide8.
KERNELS = {
    "dependent adds": ("add eax, 1", "", 1, 1),
    "independent adds": (each("add {}, 1", INDEPENDENT), "", 8 / 4, 8 / 6),
    "dependent multiplies": ("imul eax, eax", "", 3, 3),
    "independent multiplies": (each("imul {0}, {0}", INDEPENDENT), "", 8, 8 / 2),
    "divisions": ("mov eax, 99\nxor edx, edx\ndiv ebx", "mov ebx, 7", 20, 12 / 2),
    "dependent FP adds": ("addsd xmm0, xmm1", "", 2, 2),
    "dependent FP multiplies": ("mulsd xmm0, xmm1", "", 4, 4),
    "independent FP divisions": (each("divsd {}, xmm9", VECTORS), "", 8 * 12, 8 * 13 / 2),
    "dependent roots": ("sqrtsd xmm0, xmm0", "", 24, 18),
    "independent loads": (each("mov {}, [rsp]", INDEPENDENT), "", 8 / 2, 8 / 4),
    "a counter in memory": ("add dword ptr [rsp], 1", "", 1 + 2 + 1, 1 + 4 + 1),
    "chase in L1": (CHASE, ring(64), 2, 4),
    "chase in L2": (CHASE, ring(4096), 2 + 6, 4 + 11),
    "chase past L2": (CHASE, ring(65536), 2 + 6 + 100, 4 + 11 + 35),
    "taken jumps": ("jmp 1f\nnop\n1:", "", 1, 1),
}
REPEATS = 200


def steady_epoch(folder, text, core="msim4"):
    invocation = Invocation(assemble(folder, text).read_bytes())
    run = simulate_run(invocation, load_core(core), Limits(), skip=400_000, epochs=1)
    (epoch,) = run.epochs.to_pylist()
    assert epoch["cycles"] == 1_000_000
    return epoch


@pytest.mark.parametrize("core", ["msim4", "wide8"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_ipc_has_its_closed_form(tmp_path, kernel, core):
    body, setup, *cycles = KERNELS[kernel]
    instructions = 1 if kernel == "taken jumps" else len(body.splitlines())
    epoch = steady_epoch(tmp_path, loop(body, REPEATS, FOREVER, setup), core)
    assert epoch["dipc"] == pytest.approx(instructions / cycles[core == "wide8"], rel=0.02)


def test_a_random_branch_costs_the_front_end_half_the_time(tmp_path):
    # The branch follows the top bit of a multiplicative generator.
    body = "imul rax, rbx\ntest rax, rax\njs 1f\nnop\n1:"
    setup = "mov eax, 1\nmovabs rbx, 6364136223846793005"
    epoch = steady_epoch(tmp_path, loop(body, REPEATS, FOREVER, setup))
    assert epoch["branch_miss_rate"] == pytest.approx(0.5, rel=0.02)
    # A right guess leaves the multiplication's 3 cycles. After a wrong one: the redirect, the
    # front end, a cycle to issue, then the multiplication, the test and the branch.
    cycles = (3 + (3 + 4 + 1 + 3 + 1 + 1)) / 2
    assert epoch["dipc"] == pytest.approx(3.5 / cycles, rel=0.02)
    assert epoch["squashed_int"] > 0 == epoch["squashed_fp"]


def test_misses_overlap_as_far_as_the_load_store_queue_allows(tmp_path):
    body = "\n".join(f"mov edx, [data + rax + {64 * line}]" for line in range(256))
    text = loop(f"{body}\nadd eax, 256 * 64\nand eax, (1 << 22) - 1", 1, FOREVER)
    epoch = steady_epoch(tmp_path, text)
    assert epoch["l1d_miss_rate"] == epoch["l2_miss_rate"] == 1
    assert epoch["lsq_occupancy"] == pytest.approx(48, rel=0.01)
    assert epoch["dipc"] == pytest.approx(48 / (1 + 108 + 1), rel=0.02)


@pytest.mark.parametrize(("core", "ipc"), [("msim4", 8 / (6 + 2)), ("wide8", 6)])
def test_instruction_misses_stall_fetch_unless_it_runs_ahead(tmp_path, core, ipc):
    # 128 KiB of 8-byte instructions: eight a line, and every line comes from L2.
    body = each("lea {}, [rsp + 1000]", ("rax", "rbx"))
    epoch = steady_epoch(tmp_path, loop(body, 8192, FOREVER, ".balign 64"), core)
    assert epoch["l2_accesses"] == pytest.approx(epoch["instructions"] / 8, rel=0.01)
    assert epoch["dipc"] == pytest.approx(ipc, rel=0.02)


def test_a_dependent_chain_fills_the_queues_behind_it(tmp_path):
    epoch = steady_epoch(tmp_path, loop("mulsd xmm0, xmm1", 2000, FOREVER))
    expected = {
        "ilp": 1,
        "fetch_queue_occupancy": 16,
        "issue_queue_occupancy": 32,
        "rob_occupancy": 32 + (4 + 1) / 4,
        "ready_fp": 1 / 4,
        "allocated_fp_registers": 16 + 32 + (4 + 1) / 4,
        "written_fp_registers": 16 + 1 / 4,
        "allocated_int_registers": 16,
    }
    assert {name: epoch[name] for name in expected} == pytest.approx(expected, rel=0.01)


def test_independent_adds_keep_every_alu_busy(tmp_path):
    epoch = steady_epoch(tmp_path, loop(KERNELS["independent adds"][0], REPEATS, FOREVER))
    assert (epoch["alu_occupancy"], epoch["ilp"]) == pytest.approx((4, 4), rel=0.01)
    assert epoch["lsq_occupancy"] == epoch["l1d_accesses"] == epoch["l1d_miss_rate"] == 0


@pytest.mark.parametrize(("depth", "missed"), [(8, 0), (12, 4)])
def test_returns_are_predicted_to_the_depth_of_the_return_stack(tmp_path, depth, missed):
    calls = "\n".join(f"f{level}: call f{level + 1}\nret" for level in range(1, depth))
    setup = f"jmp 1f\n{calls}\nf{depth}: ret\n1:"
    epoch = steady_epoch(tmp_path, loop("call f1", 1, FOREVER, setup))
    assert epoch["branch_miss_rate"] == pytest.approx(missed / (2 * depth + 1), abs=0.001)
