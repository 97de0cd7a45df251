"""Says of a program what a reviewer would."""

from collections.abc import Iterator
from contextlib import closing, suppress
from os import PathLike
from pathlib import Path

from asc_data.collectors.invocation import Limits
from asc_data.collectors.manifest import MANIFEST
from asc_data.pipeline.executors import run_jobs
from asc_data.pipeline.programs import Program, is_collection, load_programs
from asc_data.pipeline.similarity import NEAR_COPY, Text, nearest, phrases
from asc_data.pipeline.trial import Finding, Trial, try_out
from asc_data.progress import Progress
from asc_data.schema.errors import AscDataError
from asc_data.store import Store

MIN_INPUTS = 3
LICENCES = (
    *("Apache-2.0", "MIT", "BSD-2-Clause", "BSD-3-Clause"),
    *("ISC", "Zlib", "0BSD", "CC0-1.0", "Unlicense"),
)


def check(
    path: str | PathLike[str],
    store: Store | None = None,
    *,
    quick: bool = False,
    limits: Limits | None = None,
    jobs: int | None = None,
) -> list[Finding]:
    """Check a program folder, or a folder of them.

    Near-copies are sought among the folders beside it and in `store`. `quick` leaves out
    determinism, dependence on input and traceable IPs, and runs no third-party program.
    """
    path = Path(path).parent if Path(path).name == MANIFEST else Path(path)
    if not path.is_dir():
        raise AscDataError(f"{path} is not a program's folder. `asc-data new NAME` starts one.")
    findings = []
    programs = load_programs(
        path, on_error=lambda name, error: findings.append(Finding(name, "manifest", False, error))
    )
    known = _known_texts(programs if is_collection(path) else _neighbours(path), store)
    for program in programs:
        findings += (Finding(program.name, *answer) for answer in _on_paper(program, known))
    trials = [
        Trial(program, limits or Limits(), quick)
        for program in programs
        if program.workload is None or (program.workload.traced and not quick)
    ]
    results = run_jobs(try_out, trials, workers=jobs)
    with closing(results), Progress("Checking", len(trials)) as progress:
        for finished in results:
            name = finished.job.program.name
            findings += finished.result or [Finding(name, "ends", False, str(finished.error))]
            progress.advance()
    return sorted(findings, key=lambda finding: finding.program)


def _neighbours(folder: Path) -> list[Program]:
    with suppress(AscDataError, OSError):
        return load_programs(folder.resolve().parent, on_error=lambda name, error: None)
    return []


def _known_texts(programs: list[Program], store: Store | None) -> list[Text]:
    sources = {}
    if store is not None:
        query = "select program, split, source from programs where origin = 'corpus'"
        sources = {name: (split, source) for name, split, source in store.sql(query).fetchall()}
    sources |= {program.name: (program.split, program.source) for program in programs}
    return [Text(name, split, phrases(text)) for name, (split, text) in sources.items() if text]


def _on_paper(program: Program, known: list[Text]) -> Iterator[tuple[str, bool, str]]:
    if not program.description:
        yield "manifest", False, "It needs a description."
    elif program.recipe and len(program.runs) < MIN_INPUTS:
        yield "manifest", False, f"It needs at least {MIN_INPUTS} inputs."
    else:
        fold = "" if program.fold is None else f", fold {program.fold}"
        yield "manifest", True, f"Family {program.family}, in split {program.split}{fold}."

    if program.license in LICENCES or (program.workload and program.license):
        yield "licence", True, str(program.license)
    else:
        yield "licence", False, f"Set `license` to one of {', '.join(LICENCES)}."

    if program.source is None:
        return
    closest = nearest(Text(program.name, program.split, phrases(program.source)), known)
    if closest is None:
        yield "no near-copy", True, "There is no program in another split to compare it with."
        return
    share, other = closest
    detail = f"The nearest in another split is {other.program} ({other.split}): {share:.0%} alike."
    if share >= NEAR_COPY:
        detail += " Put it in that program's family, or write a different one."
    yield "no near-copy", share < NEAR_COPY, detail
