"""The loops around an IP, followed through its function's callers, and their features."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from asc_data.collectors.static.flow import Region
from asc_data.collectors.static.image import Function, Image
from asc_data.collectors.static.totals import CALL_DEPTH, Totals

_CALL_SITES = 16


class Around(NamedTuple):
    """A loop around an IP."""

    loop: Region
    calls: int
    """Between the loop and the IP."""
    visits: float
    """A guess at the IP's visits in one pass."""


class Structure:
    def __init__(self, image: Image) -> None:
        self.image = image
        self._totals = Totals(image)
        self.flow = self._totals.flow
        self._context = cache(self._loops_of_callers)
        self.jump_targets: set[int] = set()
        self._call_sites: dict[int, list[int]] = defaultdict(list)
        for function in image.functions:
            if function.is_own:
                for instruction in function.instructions():
                    if target := instruction.near_branch_target:
                        self.jump_targets.add(target)
                        if instruction.is_call_near:
                            self._call_sites[target].append(instruction.ip)

    def features(self, address: int) -> dict[str, float | None]:
        function = self.image.function_at(address)
        if function is None or address not in (flow := self.flow(function)).block_of:
            return {}
        block = flow.block_of[address]
        loops = self._loops_around(function, address, CALL_DEPTH)
        features: dict[str, float | None] = {
            "nest_depth": len(loops),
            "call_sites": len(self._call_sites[function.start]),
            "is_recursive": int(self._totals.is_recursive(function)),
            "pass_share": flow.innermost[block].pass_shares[block],
            "visits_per_call": flow.whole.runs_per_pass(block),
            "function_place": (address - function.start) / len(function.text),
        }
        scopes = {"function": flow.whole}
        if loops:
            nearest = loops[0]
            scopes |= {"loop": nearest.loop, "outermost": loops[-1].loop}
            features["call_distance"] = nearest.calls
            features["loop_bound"], features["loop_exits"] = (
                nearest.loop.bound,
                len(nearest.loop.exits),
            )
        if len(loops) > 1:
            scopes["outer"] = loops[1].loop
            features["outer_bound"] = loops[1].loop.bound
            features["visits_per_outer_pass"] = loops[1].visits
        for scope, region in scopes.items():
            features |= {f"{scope}_{name}": n for name, n in self._totals.of(region).items()}
        return features

    def _loops_around(self, function: Function, at: int, depth: int) -> list[Around]:
        """Innermost first. Recursion counts as a loop."""
        flow = self.flow(function)
        block = flow.block_of[at]
        own = flow.loops_around(block)
        if self._totals.is_recursive(function):
            own.append(flow.whole)
        per_call = flow.whole.runs_per_pass(block)
        return [Around(loop, 0, loop.runs_per_pass(block)) for loop in own] + [
            Around(loop, calls + 1, visits * per_call)
            for loop, calls, visits in self._context(function, depth)
        ]

    def _loops_of_callers(self, function: Function, depth: int) -> list[Around]:
        """The deepest nest of loops from which the function is called."""
        nests = [
            self._loops_around(caller, site, depth - 1)
            for site in self._call_sites[function.start][: _CALL_SITES if depth else 0]
            if (caller := self.image.function_at(site)) and caller != function
        ]
        return max(nests, key=len, default=[])
