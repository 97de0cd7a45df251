"""Which IPs are traced when a build has more than can be."""

import random
from collections import Counter
from collections.abc import Mapping


def sample_ips(
    executions: Mapping[int, int], blocks: Mapping[int, int], most: int, seed: int
) -> list[int]:
    """Neighbours have nearly the same trace, so every block gives one IP before any gives two.

    Of the last, partial helping, take IPs evenly spaced in the order of their execution counts.
    """
    generator = random.Random(seed)
    luck = {ip: generator.random() for ip in sorted(executions)}
    taken: Counter[int] = Counter()
    helpings: dict[int, list[int]] = {}
    for ip in sorted(luck, key=luck.__getitem__):
        helpings.setdefault(taken[blocks[ip]], []).append(ip)
        taken[blocks[ip]] += 1
    chosen: list[int] = []
    for helping in helpings.values():
        room = min(most - len(chosen), len(helping))
        helping.sort(key=executions.__getitem__)
        chosen += [helping[(2 * place + 1) * len(helping) // (2 * room)] for place in range(room)]
    return sorted(chosen)
