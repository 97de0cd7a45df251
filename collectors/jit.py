"""How the project compiles with numba: cached on disk, and never in silence."""

import logging
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import event

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

Record = Any
"""One element of a structured array, whose fields numba reads as attributes."""


def kernel(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Compile a function that may allocate arrays."""
    compiled = numba.njit(cache=True, error_model="numpy")(function)
    return cast(Callable[_Parameters, _Result], compiled)


def step(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Compile a small part of a hot loop: inlined, allocating nothing, counting no references."""
    compiled = numba.njit(cache=True, error_model="numpy", forceinline=True, _nrt=False)(function)
    return cast(Callable[_Parameters, _Result], compiled)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, _: object) -> None:
        if not self.given:
            self.given = True
            logging.getLogger("asc_data").info("Compiling the collectors, once after an install...")

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _CompileNotice())
