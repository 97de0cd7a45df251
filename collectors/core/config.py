"""A core's parameters, read from a TOML file and checked."""

from os import PathLike
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from asc_data.collectors.core import DEFAULT_CORE
from asc_data.collectors.toml_text import parse_toml
from asc_data.schema.errors import AscDataError

PRESETS = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
ARCHITECTURAL_REGISTERS = 16
"""In each register file: they hold committed values, so renaming can't use them."""
MAX_ENTRIES = 1024
MAX_UNITS = 31
MAX_FILE_BYTES = 1 << 20


def _power_of_two(value: int) -> int:
    if value.bit_count() != 1:
        raise ValueError(f"{value} is not a power of two")
    return value


Count = Annotated[int, Field(ge=1, le=MAX_UNITS)]
Entries = Annotated[int, Field(ge=1, le=MAX_ENTRIES)]
Registers = Annotated[int, Field(gt=ARCHITECTURAL_REGISTERS, le=MAX_ENTRIES)]
Cycles = Annotated[int, Field(ge=1, le=1000)]
Ways = Annotated[int, Field(ge=1, le=64)]
PowerOfTwo = AfterValidator(_power_of_two)


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Units(_Section):
    alu: Count
    multiplier: Count
    memory_port: Count
    fp_adder: Count
    fp_multiplier: Count


class Latencies(_Section):
    alu: Cycles
    multiply: Cycles
    divide: Cycles
    address: Cycles
    forward: Cycles
    vector: Cycles
    fp_add: Cycles
    fp_multiply: Cycles
    fp_divide: Cycles
    fp_root: Cycles
    memory: Cycles


class Geometry(_Section):
    kib: Annotated[int, Field(ge=1, le=256 * 1024)]
    ways: Ways

    def lines(self, line_bytes: int) -> int:
        return self.kib * 1024 // line_bytes


class Level(Geometry):
    latency: Cycles


class Caches(_Section):
    line_bytes: Annotated[int, Field(ge=32, le=1024), PowerOfTwo]
    l1i: Geometry
    l1d: Level
    l2: Level
    l3: Level | None = None

    @model_validator(mode="after")
    def _sets_are_powers_of_two(self) -> Self:
        for name, cache in self:
            if isinstance(cache, Geometry):
                sets, spare = divmod(cache.lines(self.line_bytes), cache.ways)
                if spare or sets.bit_count() != 1:
                    raise ValueError(
                        f"{name}'s {cache.kib} KiB in {cache.ways} ways "
                        "don't make a number of sets that is a power of two"
                    )
        return self


class Branches(_Section):
    counters: Annotated[int, Field(ge=1, le=1 << 24), PowerOfTwo]
    history_bits: Annotated[int, Field(ge=0, le=24)]
    btb_sets: Annotated[int, Field(ge=1, le=1 << 16), PowerOfTwo]
    btb_ways: Ways
    return_stack: Entries
    redirect: Annotated[int, Field(ge=0, le=1000)]


class Core(_Section):
    """msim4.toml explains each field."""

    name: Annotated[str, Field(min_length=1, max_length=100)]
    width: Count
    issue_width: Count
    front_end_depth: Cycles
    fetch_ahead: bool
    fetch_queue: Entries
    issue_queue: Entries
    reorder_buffer: Entries
    load_store_queue: Entries
    int_registers: Registers
    fp_registers: Registers
    units: Units
    latencies: Latencies
    caches: Caches
    branches: Branches


def load_core(core: str | PathLike[str] = DEFAULT_CORE) -> Core:
    """Read a preset, by name, or a TOML file. A core is named after its file unless it says."""
    path = PRESETS.get(str(core), Path(core))
    if not path.is_file():
        raise AscDataError(
            f"There is no core {str(core)!r}. Give {', '.join(PRESETS)} or a TOML file's path."
        )
    if path.stat().st_size > MAX_FILE_BYTES:
        raise AscDataError(f"{path} is over 1 MiB, too large for a core file.")
    try:
        return Core.model_validate({"name": path.stem, **parse_toml(path.read_bytes())})
    except ValidationError as error:
        faults = "".join(
            f"\n  {'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise AscDataError(
            f"{path} is not a valid core:{faults}\nFor a complete one, see {PRESETS[DEFAULT_CORE]}"
        ) from error
    except ValueError as error:
        raise AscDataError(f"The core file {path} {error}") from error
