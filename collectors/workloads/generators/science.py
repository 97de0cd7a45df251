"""Protein profiles and flow networks."""

from collections.abc import Iterable

from asc_data.collectors.workloads.generators.dice import Dice

AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"
TRANSITIONS = ("m->m", "m->i", "m->d", "i->m", "i->i", "d->m", "d->d", "b->m", "m->e")
NEVER = "*"


def _row(label: object, scores: Iterable[object]) -> str:
    return f"{label:<6}" + "".join(f"{score:>7}" for score in scores) + "\n"


def _profile(dice: Dice, number: int) -> str:
    """Scores are thousandths of a bit. HMMER normalises them as it reads."""
    length = dice.choice((40, 60, 100, 160, 260, 420, 700)) if number else 30
    conservation, gap = dice.between(1000, 6000), dice.between(2500, 8000)
    text = (
        f"HMMER2.0\nNAME  family{number}\nLENG  {length}\nALPH  Amino\nRF    no\nCS    no\n"
        "MAP   no\nNSEQ  20\nXT    -8455 -4 -1000 -1000 -8455 -4 -8455 -4\nNULT  -4 -8455\n"
    )
    text += _row("NULE", [0] * 20) + _row("HMM", AMINO_ACIDS) + _row("", TRANSITIONS)
    text += _row("", (-20, NEVER, -6000))
    for node in range(1, length + 1):
        matches = -dice.array(conservation, 20)
        matches[dice.between(0, 19)] = 3000
        text += _row(node, matches)
        if node < length:
            opening = (-30, -gap - dice.between(0, 3000), -gap - dice.between(0, 3000))
            entry = -20 if node == 1 else NEVER
            text += _row("-", dice.array(600, 20) - 300)
            text += _row("-", (*opening, -900, -1100, -700, -1400, entry, NEVER))
    return text + _row("-", NEVER * 20) + _row("-", NEVER * 8 + "0") + "//\n"


def protein_models(dice: Dice, size: int) -> bytes:
    """Profile hidden Markov models in HMMER 2's text format, short and long."""
    return "".join(_profile(dice, number) for number in range(size)).encode()


def flow_network(dice: Dice, size: int) -> bytes:
    """A DIMACS minimum-cost flow problem. A dear ring through all nodes keeps it feasible."""
    depots = size // 8
    supplies = dice.array(1000, depots) + 1
    lines = []
    for depot, supply in enumerate(supplies):
        lines += [f"n {1 + depot} {supply}", f"n {size - depot} {-supply}"]
    for tail in range(size):
        lines.append(f"a {tail + 1} {(tail + 1) % size + 1} 0 {supplies.sum()} 10000")
        for reach in (20, 20, 20, 400, 400, size, size):
            head = (tail + dice.between(1, reach)) % size
            capacity, cost = dice.between(1, 1000), dice.between(1, 10_000)
            lines.append(f"a {tail + 1} {head + 1} 0 {capacity} {cost}")
    return "\n".join([f"p min {size} {8 * size}", *lines, ""]).encode()
