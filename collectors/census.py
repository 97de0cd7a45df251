"""A first, fast run of each input: whether it ends well, and which of its own code it executes."""

import posixpath
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.invocation import GuestError, Invocation, Limits, Outcome
from asc_data.collectors.machine import Machine
from asc_data.collectors.machine.code import Code
from asc_data.collectors.machine.linux.files import read_library
from asc_data.collectors.static.image import Function, Image
from asc_data.collectors.static.structure import Structure
from asc_data.collectors.subject import Subject

LIBRARY_STRIDE = 1 << 40
"""An `ip` is a link-time address plus this times the place of its module, the executable first."""
ELSEWHERE = -1


@dataclass(frozen=True)
class Run:
    invocation: Invocation
    outcome: Outcome
    code: Code = field(repr=False)
    spans: dict[int, tuple[int, range]]
    """For each module that was loaded, its bias and its link-time addresses."""
    executions: dict[int, int] = field(repr=False)
    """By ip, in those modules."""

    def ips_of(self, addresses: NDArray[np.int64]) -> NDArray[np.int64]:
        ips = np.full(len(addresses), ELSEWHERE)
        for module, (bias, span) in self.spans.items():
            inside = (addresses >= span.start + bias) & (addresses < span.stop + bias)
            ips[inside] = addresses[inside] - bias + module * LIBRARY_STRIDE
        return ips

    def address_of(self, ip: int) -> int:
        module, address = divmod(ip, LIBRARY_STRIDE)
        return address + self.spans[module][0] if module in self.spans else ELSEWHERE


class Census:
    def __init__(self, subject: Subject, limits: Limits) -> None:
        self._subject, self._limits = subject, limits
        self.modules = {0: Structure(Image(subject.runs[0].binary))}
        self.libraries: dict[int, str] = {}
        self.runs: list[Run] = []
        if self.modules[0].image.elf.end > LIBRARY_STRIDE:
            raise GuestError("The executable is linked above address 2^40, which is unsupported.")

    def take(self, invocation: Invocation) -> None:
        # Without a loader there are no libraries, so every input has the same code at an address.
        is_static = self.modules[0].image.elf.interpreter is None
        earlier = self.runs[-1].code if self.runs and is_static else None
        machine = Machine(invocation, self._limits, earlier)
        machine.finish()
        biases = {0: machine.bias} | self._find_libraries(machine)
        spans = {
            module: (bias, range(elf.start, elf.end))
            for module, bias in biases.items()
            for elf in [self.modules[module].image.elf]
        }
        run = Run(invocation, machine.outcome(), machine.code, spans, {})
        counts = machine.executions()
        ips = run.ips_of(machine.code.records["address"][: len(counts)])
        ran = (ips != ELSEWHERE) & (counts > 0)
        for ip, count in zip(ips[ran].tolist(), counts[ran].tolist(), strict=True):
            run.executions[ip] = run.executions.get(ip, 0) + count
        self.runs.append(run)

    def function_at(self, ip: int) -> tuple[int, Function] | None:
        """The module and the function that hold an ip."""
        module, address = divmod(ip, LIBRARY_STRIDE)
        function = None if ip == ELSEWHERE else self.modules[module].image.function_at(address)
        return (module, function) if function else None

    def _find_libraries(self, machine: Machine) -> dict[int, int]:
        biases = {}
        for module, prefix in enumerate(self._subject.own_libraries, 1):
            for path, file_bias in machine.kernel.code_biases.items():
                name = posixpath.basename(path)
                if name.startswith(prefix) and (binary := read_library(path)):
                    if module not in self.modules:
                        self.modules[module], self.libraries[module] = (
                            Structure(Image(binary)),
                            name,
                        )
                    text = next(s for s in self.modules[module].image.elf.segments if s.executable)
                    biases[module] = file_bias + text.offset - text.address
                    break
        return biases
