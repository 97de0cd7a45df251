"""Commands that pose tasks, score predictions and run the baselines."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import asc_data
from asc_data.cli.options import (
    BuildsOption,
    CcOption,
    Format,
    FormatOption,
    InputsOption,
    JobsOption,
    MaxInstructionsOption,
    MaxIpsOption,
    MibOption,
    StoreOption,
    VersionOption,
)
from asc_data.cli.output import print_rows
from asc_data.collectors.invocation import MIB, Limits
from asc_data.collectors.subject import DEFAULT_MAX_IPS

if TYPE_CHECKING:
    from asc_data.tasks.posed import Task

app = typer.Typer()

TaskArgument = Annotated[
    str,
    typer.Argument(
        metavar="TASK",
        help="ip-loss, ip-practical, ip-curve, ip-class, ip-rank, round-loss, "
        "dipc-trend or dipc-value.",
    ),
]
TierOption = Annotated[
    str | None, typer.Option(metavar="T", help="For IP tasks: static, profile (default) or state.")
]
ProtocolOption = Annotated[
    str | None,
    typer.Option(
        metavar="P",
        help="standard (default), family-cv, leave-one-program-out, random-10-fold, one-ip, "
        "later-epochs, first-20 or last-20.",
    ),
]
DataOption = Annotated[
    str | None,
    typer.Option(
        metavar="D",
        help="For round-loss and ip-curve: reduced, full, 2016-reduced or 2016-full. "
        "For DIPC tasks: own, your simulated and imported traces.",
    ),
]
SplitsOption = Annotated[
    list[str] | None, typer.Option("--split", metavar="S", help="Only this split. Repeat for more.")
]
PageOption = Annotated[
    Path,
    typer.Option(
        metavar="FILE", dir_okay=False, help="The page. Its figures go in figures/ beside it."
    ),
]


@app.command()
def task(
    name: TaskArgument,
    splits: SplitsOption = None,
    tier: TierOption = None,
    protocol: ProtocolOption = None,
    data: DataOption = None,
    format: FormatOption = Format.csv,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the rows here.")] = None,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Describe a task or, with --split, print its keys, features and target.

    Example: asc-data task ip-loss --split train --out train.csv
    """
    posed = asc_data.open(store, version).task(name, tier=tier, protocol=protocol, data=data)
    if splits:
        print_rows(posed.frame(*splits).to_arrow(), format, out)
    elif out:
        raise asc_data.AscDataError("--out needs a --split to write.")
    else:
        print(posed)


@app.command()
def evaluate(
    name: TaskArgument,
    predictions: Annotated[Path, typer.Argument(help="CSV or Parquet: the keys, and prediction.")],
    splits: SplitsOption = None,
    protocol: ProtocolOption = None,
    data: DataOption = None,
    tier: TierOption = None,
    format: FormatOption = Format.table,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Score predictions, in any order, on each held-out split that they have rows of.

    Example: asc-data evaluate ip-loss predictions.csv --split validation
    """
    posed = asc_data.open(store, version).task(name, tier=tier, protocol=protocol, data=data)
    _print_scores(posed, posed.evaluate_by_key(predictions, splits), format)


@app.command()
def baseline(
    name: TaskArgument,
    model: Annotated[
        str | None, typer.Option(metavar="M", help="Such as ridge or mean. Default: the strongest.")
    ] = None,
    tier: TierOption = None,
    protocol: ProtocolOption = None,
    data: DataOption = None,
    splits: SplitsOption = None,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, max=2**31 - 1, help="For random models.")
    ] = 0,
    explain: Annotated[
        bool, typer.Option("--explain", help="Also show ridge's weights, or the rule list.")
    ] = False,
    format: FormatOption = Format.table,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Train a reference model and score it on each held-out split.

    Example: asc-data baseline ip-loss --tier static --protocol family-cv
    """
    posed = asc_data.open(store, version).task(name, tier=tier, protocol=protocol, data=data)
    from asc_data.baselines import catalog, explaining, running

    chosen = catalog.baseline(posed, model)
    run = running.run(posed, chosen, seed, splits or ())
    _print_scores(posed, [{"model": chosen.name} | score for score in run.scores.values()], format)
    if explain:
        logging.getLogger("asc_data").info("\n%s", explaining.explain(run.estimator))


@app.command()
def leaderboard(
    out: PageOption = Path("leaderboard.md"),
    seeds: Annotated[int, typer.Option(metavar="N", min=1, help="Runs of each random model.")] = 5,
    jobs: JobsOption = None,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Score every baseline on every task, and write the leaderboard with its figures.

    Example: asc-data leaderboard --out docs/leaderboard.md
    """
    from asc_data.baselines.reports.leaderboard import write_leaderboard

    write_leaderboard(asc_data.open(store, version), out, seeds, jobs)
    print(f"Wrote {out}.")


@app.command()
def theses(
    out: PageOption = Path("theses.md"),
    jobs: JobsOption = None,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Repeat both theses' sweeps and protocols, and write a page with their figures.

    Example: asc-data theses --out docs/theses.md
    """
    from asc_data.baselines.reports.theses import write_theses

    write_theses(asc_data.open(store, version), out, jobs)
    print(f"Wrote {out}.")


@app.command()
def predict(
    path: Annotated[Path, typer.Argument(help="A C or C++ file, ELF file, or program folder.")],
    inputs: InputsOption = None,
    cc: CcOption = None,
    builds: BuildsOption = None,
    max_ips: MaxIpsOption = DEFAULT_MAX_IPS,
    max_instructions: MaxInstructionsOption = Limits.instructions,
    max_memory: MibOption = Limits.memory // MIB,
    max_output: MibOption = Limits.output // MIB,
    format: FormatOption = Format.table,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Rank a new program's IPs by predicted loss, best first, and say whether it suits ASC.

    Example: asc-data predict collatz.c --input 27 --input 97
    """
    from asc_data.baselines import advice
    from asc_data.pipeline.add import limits_from
    from asc_data.pipeline.predict import unlearned_features

    limits = limits_from(max_instructions, max_memory, max_output)
    training = advice.training_rows(asc_data.open(store, version))
    ips = unlearned_features(
        path, inputs or (), cc=cc, builds=builds or (), max_ips=max_ips, limits=limits
    )
    ranked = advice.rank(training, ips)
    print_rows(ranked.to_arrow(), format)
    logging.getLogger("asc_data").info("%s", advice.verdict(ranked))


def _print_scores(posed: "Task", scores: Sequence[dict[str, Any]], format: Format) -> None:
    import pyarrow as pa

    table = pa.Table.from_pylist(scores)
    if format == Format.table:  # For people, only the headline's interval fits on a line.
        ends = ("low", "high")
        table = table.drop_columns([f"{name}_{end}" for name in posed.metrics[1:] for end in ends])
    print_rows(table, format)
