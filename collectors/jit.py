"""How the project compiles with numba: cached on disk, and never in silence."""

import logging
import re
import sys
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

_Function = TypeVar("_Function", bound=Callable[..., Any])

Record = Any
"""One element of a structured array, whose fields numba reads as attributes."""


def kernel(function: _Function) -> _Function:
    """Compile a function that may allocate arrays."""
    return _compile(function)


def routine(function: _Function) -> _Function:
    """Compile a function that allocates nothing, and so needn't count references."""
    return _compile(function, _nrt=False)


def step(function: _Function) -> _Function:
    """Compile a routine that is a small part of a hot loop, to be inlined there."""
    return _compile(function, _nrt=False, forceinline=True)


def _compile(function: _Function, **options: bool) -> _Function:
    compile_lazily = numba.njit(cache=True, nogil=True, error_model="numpy", **options)
    return cast(_Function, compile_lazily(_named_for_cache(function)))


@cache
def callback(function: Callable[..., Any], signature: str) -> Any:
    """Compile a routine now, as a C function."""
    compile_now = numba.cfunc(signature, cache=True, error_model="numpy", _nrt=False)
    return compile_now(_named_for_cache(function))


def _named_for_cache(function: _Function) -> _Function:
    """numba misses changes in the files that a function inlines, so its cache is named by them."""
    function.__qualname__ = f"{function.__name__}_{_digest(function.__module__):08x}"
    return function


@cache
def _digest(module: str) -> int:
    path = getattr(sys.modules.get(module), "__file__", None)
    source = Path(path).read_bytes() if path else b""
    digest = zlib.crc32(source)
    if b"asc_data.collectors.jit" in source:
        for imported in re.findall(
            rb"^from (asc_data\.collectors\S*) import", source, re.MULTILINE
        ):
            digest = zlib.crc32(_digest(imported.decode()).to_bytes(4), digest)
    return digest


class _CompileNotice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, _: object) -> None:
        if not self.given:
            self.given = True
            logging.getLogger("asc_data").info("Compiling the collectors, once after an install...")

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _CompileNotice())
