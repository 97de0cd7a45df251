"""The dataset card, whose header makes a store's folder a Hugging Face dataset."""

import re
from pathlib import Path

from asc_data.schema import TABLES
from asc_data.schema.programs import SPLITS
from asc_data.store.manifest import CARD, Manifest

NAME = "asc-ip"
DEFAULT_TABLE = "ip_features"
SUMMARY = (
    "Features and run-time behaviour of x86-64 programs: how well the learner of ASC "
    "(Automatically Scalable Computation) predicts the machine's state at each instruction address "
    "(IP), and the counters of a simulated out-of-order core, epoch by epoch."
)
CAVEATS = (
    "The corpus programs are model-written. Split test_real holds measurements of third-party "
    "binaries, and none of their code.",
    "The loss comes from a re-implementation of ASC's learner, run in an emulator, not from the "
    "original ASC. Labels are thresholds on that loss.",
    "The epochs are simulated, by this project's timing model, on open-source programs. They are "
    "not hardware measurements, and not SPEC data or results.",
)
CREDIT = (
    "The IP features and targets follow Serena Wang's thesis (Harvard, 2016), and the epoch "
    "counters follow Göktuğ İnal's (Yeditepe, 2018)."
)
PRIVATE_SPLITS = ("user", "imported")


def render_card(manifest: Manifest) -> str:
    splits = [split for split in SPLITS if any(pack.split == split for pack in manifest.packs)]
    caveats = list(CAVEATS)
    if set(splits) & set(PRIVATE_SPLITS):
        caveats.append(
            "Splits user and imported were added by this store's owner. The statements above and "
            "the licence below don't cover them."
        )
    return "\n".join(
        (
            *_header(manifest),
            "",
            f"# {NAME}, {f'release {manifest.release}' if manifest.release else 'unreleased'}",
            "",
            SUMMARY,
            "",
            "```python",
            "from datasets import load_dataset",
            "",
            f'ips = load_dataset("{NAME}")  # this folder, or OWNER/{NAME} on the Hub',
            f'rounds = load_dataset("{NAME}", "rounds", split="train")',
            "```",
            "",
            "## Where the numbers come from",
            "",
            *(f"- {caveat}" for caveat in caveats),
            "",
            "## Tables and their rows",
            "",
            f"Each table is a config; `{DEFAULT_TABLE}` is the default. `croissant.json` and "
            "`asc-data describe TABLE` explain every column. An unknown value is null, never 0. "
            "A family of related programs lies in one split; traces are split by program.",
            "",
            *_row_counts(manifest, splits),
            "",
            "## Licence and credit",
            "",
            f"The data is CC-BY-4.0, and the corpus's source code is Apache-2.0. {CREDIT}",
            "",
            "asc-data writes this card again with each version.",
            "",
        )
    )


def card_version(root: Path) -> int | None:
    """The version that the folder's card describes, if it has one of ours."""
    card = root / CARD
    match = card.is_file() and re.match(rb"---\s+store_version: (\d{1,18})", card.read_bytes())
    return int(match[1]) if match else None


def _header(manifest: Manifest) -> list[str]:
    """The YAML is all that `datasets` hashes for its cache, so it names every file."""
    lines = [
        "---",
        f"store_version: {manifest.version}",
        f"pretty_name: {NAME}",
        "license: cc-by-4.0",
        "task_categories: [tabular-regression, tabular-classification, time-series-forecasting]",
        "tags: [program-analysis, computer-architecture, x86-64]",
        "configs:" if manifest.packs else "configs: []",
    ]
    for table in TABLES:
        # A config or a split with no rows would break loading.
        if files := manifest.files(table):
            lines += [f"- config_name: {table}", f"  version: {manifest.version}.0.0"]
            if table == DEFAULT_TABLE:
                lines.append("  default: true")
            lines.append("  data_files:")
            for split in SPLITS:
                if paths := [f"    - {file.path}" for file in files if file.split == split]:
                    lines += [f"  - split: {split}", "    path:", *paths]
    return [*lines, "---"]


def _row_counts(manifest: Manifest, splits: list[str]) -> list[str]:
    rows = [
        ["Table", "A row is", "Columns", *splits],
        ["---", "---", *["--:"] * (1 + len(splits))],
    ]
    for table in TABLES.values():
        files = manifest.files(table.name)
        counts = (sum(file.rows for file in files if file.split == split) for split in splits)
        rows.append(
            [f"`{table.name}`", table.row, *(f"{n:,}" for n in (len(table.columns), *counts))]
        )
    return [f"| {' | '.join(row)} |" for row in rows]
