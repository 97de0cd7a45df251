"""What a loop or a function does together with the functions that it calls."""

import re
from collections.abc import Iterable
from functools import cache

from asc_data.collectors.static.contents import Call, Contents, contents_of
from asc_data.collectors.static.flow import FunctionFlow, Region
from asc_data.collectors.static.image import Function, Image
from asc_data.schema.surroundings import CONTENTS

CALL_DEPTH = 3
"""Following calls no deeper keeps the work on a large binary in step with the IPs asked about."""
_LIBRARY_KINDS = {
    "heap_calls": re.compile(r"alloc|free|operator (new|delete)|push|emplace|insert|append|::~"),
    "print_calls": re.compile(r"printf|put[sc]|fwrite|ostream"),
}


class Totals:
    def __init__(self, image: Image) -> None:
        self._image = image
        self.flow = cache(FunctionFlow)
        self.of = cache(self._sum)
        self._contents = cache(contents_of)
        self._reach = cache(self._functions_reached)
        self._guesses = cache(self._guess_one_pass)

    def is_recursive(self, function: Function) -> bool:
        return function in self._reach(function, CALL_DEPTH)

    def _sum(self, region: Region) -> dict[str, float]:
        """Each function that can be reached counts once."""
        own = self._contents(region)
        reached = self._reached_from(own.calls, CALL_DEPTH)
        looped = self._reached_from((call for call in own.calls if call.depth), CALL_DEPTH)
        parts = [(own, False), *((self._whole(callee), callee in looped) for callee in reached)]
        totals, registers = dict.fromkeys(CONTENTS, 0), 0
        for part, is_looped in parts:
            for name, count in part.counts.items():
                totals[name] += count
            for call in part.calls:
                for kind in self._kinds_of(call):
                    totals[kind] += 1
            if is_looped:
                totals["looped_stores"] += part.counts["stores"] - part.counts["looped_stores"]
            registers |= part.registers
        return totals | {"registers": registers.bit_count()} | self._guesses(region, CALL_DEPTH)

    def _guess_one_pass(self, region: Region, depth: int) -> dict[str, float]:
        """Each call counts as often as it is guessed to be made."""
        own = self._contents(region)
        guesses = {**own.per_pass, "height": own.height}
        for call in own.calls if depth else ():
            if callee := self._own_callee(call):
                inner = self._guesses(self.flow(callee).whole, depth - 1)
                for name in own.per_pass:
                    guesses[name] += call.per_pass * inner[name]
                guesses["height"] = max(guesses["height"], call.depth + inner["height"])
        return guesses

    def _kinds_of(self, call: Call) -> list[str]:
        if self._own_callee(call):
            return ["calls"]
        callee = self._image.function_at(call.target)
        name = ((callee and callee.name) or "").partition("(")[0]
        return ["library_calls", *(k for k, names in _LIBRARY_KINDS.items() if names.search(name))]

    def _own_callee(self, call: Call) -> Function | None:
        callee = self._image.function_at(call.target)
        return callee if callee and callee.is_own and not callee.is_stub else None

    def _whole(self, function: Function) -> Contents:
        return self._contents(self.flow(function).whole)

    def _functions_reached(self, function: Function, depth: int) -> frozenset[Function]:
        return self._reached_from(self._whole(function).calls, depth)

    def _reached_from(self, calls: Iterable[Call], depth: int) -> frozenset[Function]:
        callees = frozenset(filter(None, map(self._own_callee, calls)))
        return callees.union(*(self._reach(callee, depth - 1) for callee in callees if depth > 1))
