"""Collects programs into a store."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from asc_data.collectors.invocation import MIB, Limits
from asc_data.collectors.subject import DEFAULT_MAX_IPS
from asc_data.pipeline.collecting import Collection, collect
from asc_data.pipeline.intake import Intake, Report
from asc_data.pipeline.programs import Program, is_collection, load_programs
from asc_data.schema.errors import AscDataError
from asc_data.store import RowSet, Store

_log = logging.getLogger("asc_data")


def add(
    store: Store,
    path: str | PathLike[str] | Sequence[str | PathLike[str]],
    inputs: Sequence[str] = (),
    *,
    name: str | None = None,
    family: str | None = None,
    cc: str | None = None,
    builds: Sequence[str] = (),
    max_ips: int = DEFAULT_MAX_IPS,
    max_instructions: int | None = None,
    max_memory: int | None = None,
    max_output: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Report:
    """Collect a C or C++ file, an ELF file, a program folder, a folder of those, or several.

    Each input is one command line. Memory and output limits are in MiB. One program's failure
    is raised; among many it is listed in the report, and the others are kept.
    """
    limits = limits_from(max_instructions, max_memory, max_output)
    check_range("--max-ips", max_ips)
    paths = [path] if isinstance(path, str | PathLike) else list(path)
    if len(paths) > 1 and (inputs or name or family):
        raise AscDataError("--input, --name and --family are for one program, not for several.")
    intake = Intake[Collection](
        store, "program", of_many=len(paths) > 1 or any(map(is_collection, paths))
    )
    programs = [
        program
        for each in paths
        for program in load_programs(
            each,
            inputs=inputs,
            name=name,
            family=family,
            cc=cc,
            builds=builds,
            on_error=intake.fail,
        )
    ]
    for twice, count in Counter(program.name for program in programs).items():
        if count > 1:
            raise AscDataError(f"{count} programs are named {twice}. Add each with its own --name.")
    origins = dict(store.sql("select program, origin from programs").fetchall())
    for program in programs:
        if program.workload and not program.workload.traced:
            _log.info("%s has only an input for `asc-data simulate`.", program.name)
            continue
        if name is None:
            program = _under_free_name(program, origins)
        if _may_replace(program, origins):
            intake.offer(Collection(program, max_ips, limits))
        else:
            intake.refuse_namesake(program.name, f"with origin {origins[program.name]}")
    return intake.run(collect, _summary, jobs, scheduler)


def limits_from(instructions: int | None, memory_mib: int | None, output_mib: int | None) -> Limits:
    """The limits that the --max- options ask for."""
    check_range("--max-instructions", instructions)
    check_range("--max-memory", memory_mib)
    check_range("--max-output", output_mib)
    return Limits(
        instructions or Limits.instructions,
        memory_mib * MIB if memory_mib else Limits.memory,
        output_mib * MIB if output_mib else Limits.output,
    )


def check_range(option: str, value: int | None, least: int = 1) -> None:
    if value is not None and not least <= value < 1 << 42:
        raise AscDataError(f"{option} must be between {least} and 2^42, not {value}.")


def _may_replace(program: Program, origins: dict[str, str]) -> bool:
    return origins.get(program.name, "user") in ("user", program.origin)


def _under_free_name(program: Program, origins: dict[str, str]) -> Program:
    """A user's file never displaces one of the benchmark's programs that shares its name."""
    if program.origin != "user" or _may_replace(program, origins):
        return program
    name = f"{program.name}_user"
    _log.warning(
        "The store already has %s, with origin %s, so yours is %s. --name chooses another name.",
        program.name,
        origins[program.name],
        name,
    )
    return replace(program, name=name)


def _summary(rows: RowSet) -> str:
    traced, rounds = (len(rows.tables.get(table, ())) for table in ("ip_features", "rounds"))
    line = f"{rows.name}: {traced:,} traced IPs and {rounds:,} rounds, in split {rows.split}."
    if not traced:
        line += " None of its instructions ran often enough to be traced."
    return line
