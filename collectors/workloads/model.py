"""The `[workload]` table of a manifest. It is untrusted data: it names things and runs nothing."""

import shlex
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, field_validator, model_validator

from asc_data.collectors.build import Recipe, compile_program
from asc_data.collectors.build.recipe import DEFAULT_COMPILER
from asc_data.collectors.invocation import Invocation
from asc_data.collectors.subject import Subject
from asc_data.collectors.workloads import packages
from asc_data.collectors.workloads.generators import GENERATORS, generate
from asc_data.schema.errors import AscDataError

BUILD = "debian"

Package = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9+.-]+$", max_length=100)]
FileName = Annotated[str, Field(pattern=r"^\.?\w[\w.+-]*$", max_length=100)]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=65_536)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Content(_Table):
    """A file's bytes: literal text, a file of the program's folder, or a generator's output."""

    text: Text | None = None
    file: FileName | None = None
    generator: str | None = None
    size: int = 0
    seed: int = 1

    @model_validator(mode="after")
    def _check(self) -> Self:
        if [self.text, self.file, self.generator].count(None) != 2:
            raise ValueError("give exactly one of text, file and generator")
        if self.generator is not None:
            if self.generator not in GENERATORS:
                raise ValueError(f"generator must be one of {', '.join(GENERATORS)}")
            generator = GENERATORS[self.generator]
            if not 1 <= self.size <= generator.largest:
                raise ValueError(
                    f"{self.generator} needs a size of 1 to {generator.largest:,} {generator.unit}"
                )
        return self

    def read(self, folder: Mapping[str, bytes]) -> bytes:
        if self.generator is not None:
            return generate(self.generator, self.size, self.seed)
        if self.file is None:
            return (self.text or "").encode()
        if self.file not in folder:
            raise AscDataError(f"The manifest names {self.file}, which is not in its folder.")
        return folder[self.file]


class Input(_Table):
    """One command line, with what it reads."""

    args: Text = ""
    stdin: Content = Content(text="")
    files: dict[FileName, Content] = Field(default={}, max_length=8)

    @field_validator("args")
    @classmethod
    def _must_split(cls, args: str) -> str:
        shlex.split(args)
        return args


class Simulation(Input):
    """The long input, and the part of its run that becomes epochs."""

    skip: int = Field(default=0, ge=0, le=10**11)
    epochs: int = Field(ge=1, le=100_000)
    driver: FileName | None = None
    """Which of `files` is the C program to link with a `binary` that is a static library."""

    @model_validator(mode="after")
    def _driver_is_given(self) -> Self:
        if self.driver is not None and self.driver not in self.files:
            raise ValueError(f"the driver {self.driver} must be one of files")
        return self


class Workload(_Table):
    """An installed package's binary, and the inputs to run it on."""

    package: Package
    binary: Text
    data_packages: tuple[Package, ...] = Field(default=(), max_length=16)
    own_libraries: tuple[FileName, ...] = Field(default=(), max_length=16)
    environment: dict[FileName, Text] = Field(default={}, max_length=16)
    max_ips: int = Field(default=120, ge=1, le=100_000)
    inputs: tuple[Input, ...] = Field(default=(), max_length=16)
    long: Simulation | None = None

    _folder: Mapping[str, bytes] = PrivateAttr(default={})

    @model_validator(mode="after")
    def _check(self) -> Self:
        inputs = [given for given in (*self.inputs, self.long) if given]
        if not inputs:
            raise ValueError("give [[workload.inputs]], [workload.long] or both")
        contents = (content for given in inputs for content in (given.stdin, *given.files.values()))
        shares = (c.size / GENERATORS[c.generator].largest for c in contents if c.generator)
        if sum(shares) > 1:
            raise ValueError("the generated inputs together pass their generators' largest size")
        return self

    @property
    def traced(self) -> bool:
        """Whether `add` takes it."""
        return bool(self.inputs)

    @property
    def simulated(self) -> bool:
        """Whether `simulate` takes it."""
        return self.long is not None

    @property
    def skip(self) -> int:
        """Instructions to run before the first epoch."""
        return self._long().skip

    @property
    def epochs(self) -> int:
        return self._long().epochs

    @property
    def packages(self) -> tuple[str, ...]:
        """All that must be installed."""
        return tuple(dict.fromkeys((self.package, *self.data_packages)))

    def with_folder(self, files: Mapping[str, bytes]) -> Self:
        """A copy that carries the files of its program's folder, by name."""
        copy = self.model_copy()
        copy._folder = dict(files)
        return copy

    def package_version(self) -> str:
        packages.require(self.packages)
        return str(packages.version(self.package))

    def subject(self, program: str) -> Subject:
        """The small inputs, for ASC."""
        if not self.traced:
            raise AscDataError(f"{program} has no [[workload.inputs]]; use `asc-data simulate`.")
        return Subject(
            program,
            BUILD,
            self._invocations(self.inputs),
            own_libraries=self.own_libraries,
            third_party=True,
        )

    def simulation(self) -> Invocation:
        """The long input, for epochs."""
        long = self._long()
        (invocation,) = self._invocations((long,))
        if long.driver is None:
            return invocation
        return replace(invocation, binary=_link(invocation.files[long.driver], self.binary))

    def _long(self) -> Simulation:
        if self.long is None:
            raise AscDataError(f"The {self.package} workload has no [workload.long] to simulate.")
        return self.long

    def _invocations(self, inputs: tuple[Input, ...]) -> tuple[Invocation, ...]:
        packages.require(self.packages)
        binary = packages.read_binary(self.package, self.binary)
        data = frozenset().union(*map(packages.public_files, self.data_packages))
        return tuple(
            Invocation(
                binary,
                tuple(shlex.split(given.args)),
                command=PurePosixPath(self.binary).name,
                stdin=given.stdin.read(self._folder),
                files={name: content.read(self._folder) for name, content in given.files.items()},
                package_files=data,
                environment=self.environment,
            )
            for given in inputs
        )


def _link(driver: bytes, library: str) -> bytes:
    # The library precedes the driver on the command line, so the linker must take all of it.
    archive = f"-Wl,--whole-archive,{library},--no-whole-archive"
    cc = shlex.join([DEFAULT_COMPILER, "-fopenmp", archive])
    return compile_program(Recipe({"driver.c": driver}, ("driver.c",), cc=cc), "O2").binary
