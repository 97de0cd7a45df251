"""The loops around an IP and what they do, followed across calls."""

from collections import defaultdict
from functools import cache

import iced_x86 as iced

from asc_data.collectors.static.contents import Contents, contents_of
from asc_data.collectors.static.flow import FunctionFlow, Region
from asc_data.collectors.static.image import Function, Image
from asc_data.schema.surroundings import CONTENTS

# These keep the work on a large binary in proportion to the IPs asked about.
_CALL_DEPTH = 3
_CALL_SITES = 16


class Structure:
    def __init__(self, image: Image) -> None:
        self.image = image
        self.flow = cache(FunctionFlow)
        self._contents = cache(contents_of)
        self._totals = cache(self._sum_with_callees)
        self._context = cache(self._loops_of_callers)
        self._reach = cache(self._functions_reached)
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
        loops = self._loops_around(function, address, _CALL_DEPTH)
        features: dict[str, float | None] = {
            "nest_depth": len(loops),
            "call_distance": loops[0][1] if loops else None,
            "call_sites": len(self._call_sites[function.start]),
            "is_recursive": int(self._is_recursive(function)),
            "pass_share": flow.innermost[block].pass_shares[block],
        }
        features |= self._named("function", flow.whole)
        for scope, (region, _) in zip(("loop", "outer"), loops, strict=False):
            features |= self._named(scope, region)
            features[f"{scope}_bound"] = _bound(region)
        return features

    def _named(self, scope: str, region: Region) -> dict[str, float | None]:
        totals = self._totals(region)
        return {f"{scope}_{name}": totals[name] for name in CONTENTS}

    def _loops_around(self, function: Function, at: int, depth: int) -> list[tuple[Region, int]]:
        """Innermost first, each with its distance in calls. Recursion counts as a loop."""
        flow = self.flow(function)
        own = flow.loops_around(flow.block_of[at])
        if self._is_recursive(function):
            own.append(flow.whole)
        return [(region, 0) for region in own] + self._context(function, depth)

    def _loops_of_callers(self, function: Function, depth: int) -> list[tuple[Region, int]]:
        """The deepest nest of loops from which the function is called."""
        nests = [
            self._loops_around(caller, site, depth - 1)
            for site in self._call_sites[function.start][: _CALL_SITES if depth else 0]
            if (caller := self.image.function_at(site)) and caller != function
        ]
        return [(region, calls + 1) for region, calls in max(nests, key=len, default=[])]

    def _is_recursive(self, function: Function) -> bool:
        return function in self._reach(function, _CALL_DEPTH)

    def _callees(self, targets: list[int]) -> list[Function]:
        functions = map(self.image.function_at, targets)
        return [f for f in functions if f and f.is_own and not f.is_stub]

    def _whole(self, function: Function) -> Contents:
        return self._contents(self.flow(function).whole)

    def _functions_reached(self, function: Function, depth: int) -> frozenset[Function]:
        return self._reached_from(self._whole(function).targets, depth)

    def _reached_from(self, targets: list[int], depth: int) -> frozenset[Function]:
        callees = frozenset(self._callees(targets))
        return callees.union(*(self._reach(callee, depth - 1) for callee in callees if depth > 1))

    def _sum_with_callees(self, region: Region) -> dict[str, int]:
        own = self._contents(region)
        reached = self._reached_from(own.targets, _CALL_DEPTH)
        looped = self._reached_from(own.looped_targets, _CALL_DEPTH)
        parts = [(own, False), *((self._whole(callee), callee in looped) for callee in reached)]
        totals, registers = dict.fromkeys(CONTENTS, 0), 0
        for part, is_looped in parts:
            for name, count in part.counts.items():
                totals[name] += count
            own_calls = len(self._callees(part.targets))
            totals["calls"] += own_calls
            totals["library_calls"] += len(part.targets) - own_calls
            if is_looped:
                totals["looped_stores"] += part.counts["stores"] - part.counts["looped_stores"]
            registers |= part.registers
        return totals | {"registers": registers.bit_count()}


def _bound(loop: Region) -> int | None:
    """The largest constant compared in a block that can leave the loop."""
    constants = [
        abs((instruction.immediate(1) + 2**31) % 2**32 - 2**31)
        for block in loop.blocks
        if any(successor not in loop.blocks for successor in loop.flow.graph[block])
        for instruction in loop.flow.blocks[block][-3:]
        if instruction.mnemonic == iced.Mnemonic.CMP
        and instruction.op1_kind not in (iced.OpKind.REGISTER, iced.OpKind.MEMORY)
    ]
    return max(constants, default=None)
