"""The ASC thesis's data of 2016: a folder of feature files and of loss traces."""

import hashlib
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

from asc_data.collectors.importers.asc_files import read_rows
from asc_data.collectors.importers.result import Imported, Part, UnreadableError, columns_of, share
from asc_data.schema.asc import label_of
from asc_data.schema.instructions import ASSEMBLY, INSTRUCTION_READS
from asc_data.schema.programs import BYTE_COUNTS, CACHE, CALL_GRAPH, SOURCE_SIZE

Row = dict[str, Any]

BUILD = "2016"
TRACE_FOLDER = "ascfeatures"
TRACE_FILE = re.compile(r"(\d+)-([0-9a-f]{1,15})-([12])-asc\.csv", re.IGNORECASE)
_TRACE_COLUMNS = ("program", "ip", "seed", "run_number", "rows", "round", "hamming", "mips", "loss")
_PROGRAM_FILES = {
    "hexdump_1gram_features.csv": BYTE_COUNTS,
    "program_text_features.csv": SOURCE_SIZE,
    "program_gprof_features.csv": CALL_GRAPH,
    "program_callgrind_features.csv": CACHE,
}
_IP_FILES = {"objdump_ip_features.csv": ASSEMBLY, "callgrind_ir_features.csv": INSTRUCTION_READS}
FEATURE_FILES = {**_PROGRAM_FILES, **_IP_FILES}


def trace_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*/*") if _is_trace_file(path))


def _is_trace_file(path: Path) -> bool:
    return path.parent.name.lower() == TRACE_FOLDER and bool(TRACE_FILE.fullmatch(path.name))


def read(folder: Path) -> Imported:
    warnings: list[str] = []
    features = _read_features(folder, warnings)
    rounds: dict[int, list[Row]] = defaultdict(list)
    targets: dict[int, dict[int, Row]] = defaultdict(dict)
    for path in trace_files(folder):
        program, ip, series = _identity(path)
        rows, complete = _read_series(path)
        rounds[program] += rows
        target = targets[program].setdefault(ip, {})
        if not complete:
            warnings.append(f"{path} is cut off. Its complete rounds were read.")
        elif series == 1 and rows:
            last = [row["loss"] for row in rows if row["round"] == row["rounds_allowed"]]
            target.update(final_loss=fmean(last), label=label_of(fmean(last)), truncated=False)
    parts = [
        _part(program, features[program], rounds[program], targets[program])
        for program in sorted(rounds)
        if rounds[program]
    ]
    if not parts:
        raise UnreadableError(f"{folder / TRACE_FOLDER} holds no round with a loss.")
    return Imported("2016 ASC data", "program", parts, warnings)


def _read_features(folder: Path, warnings: list[str]) -> dict[int, dict[int | None, Row]]:
    """Features by program, then by IP, with the build's own under None."""
    features: dict[int, dict[int | None, Row]] = defaultdict(lambda: defaultdict(dict))
    present = {path.name.lower(): path for path in folder.iterdir()}
    for name, columns in FEATURE_FILES.items():
        if name not in present:
            warnings.append(f"{folder / name} is missing, so its features are null.")
            continue
        key = ["program", "ip"] if name in _IP_FILES else ["program"]
        rows, cut = read_rows(present[name], key + [column.name for column in columns])
        if cut:
            warnings.append(f"{present[name]} is cut off. The features that it lacks are null.")
        for row in rows:  # program 6 was profiled twice: the later row counts
            features[row.pop("program")][row.pop("ip", None)].update(row)
    return features


def _identity(path: Path) -> tuple[int, int, int]:
    program, ip, series, _ = path.name.split("-")
    return int(program), int(ip, 16), int(series)


def _read_series(path: Path) -> tuple[list[Row], bool]:
    """Rounds 2 and up, and whether the last run is whole. A run opens with a round 0."""
    program, ip, series = _identity(path)
    rows, cut = read_rows(path, _TRACE_COLUMNS)
    rounds = []
    inputs: dict[int, int] = {}  # each series drew its own seeds, which it numbers in order
    overall_round = expected = 0
    for place, row in enumerate(rows, 1):
        if (row["program"], row["ip"]) != (program, ip):
            raise UnreadableError(f"{path}, row {place}: the program or IP is not the file name's.")
        if row["round"] != expected or expected >= row["rows"]:
            raise UnreadableError(
                f"{path}, row {place}: found round {row['round']} of a run of {row['rows']} "
                f"rows, where round {expected} was due."
            )
        expected = (expected + 1) % row["rows"]
        overall_round += row["round"] > 0
        input_number = inputs.setdefault(row["seed"], len(inputs) + 1)
        if row["round"] >= 2:
            rounds.append(
                {name: row[name] for name in ("ip", "run_number", "round", "hamming", "loss")}
                | {"series": series, "overall_round": overall_round, "input_number": input_number}
                | {"rounds_allowed": row["rows"] - 1}
            )
    return rounds, not cut and expected == 0


def _part(
    program: int, features: dict[int | None, Row], rounds: list[Row], targets: dict[int, Row]
) -> Part:
    build = _in_our_units(features.pop(None, {}))
    executed = {ip for ip, row in features.items() if ip is not None and "executions" in row}
    ips = {ip: features.get(ip, {}) for ip in executed | targets.keys()}
    for row in ips.values():
        row["execution_share"] = share(row.get("execution_share"), 100)
    of_build: dict[str, list[Row]] = {
        "builds": [build | {"traced_ips": len(targets)}],
        "ips": [{"ip": ip} | ips[ip] for ip in sorted(ips)],
        "ip_features": [{"ip": ip} | ips[ip] | build | targets[ip] for ip in sorted(targets)],
        "rounds": rounds,
    }
    tables = {
        table: {"build": [BUILD] * len(rows), **columns_of(rows)}
        for table, rows in of_build.items()
    }
    credit = {
        "origin": "imported",
        "description": f"Program {program} of the ASC thesis (Serena Wang, Harvard, 2016).",
    }
    fingerprint = hashlib.sha256(repr((program, tables)).encode()).hexdigest()
    return Part(str(program), fingerprint, {"programs": columns_of([credit]), **tables})


def _in_our_units(build: Row) -> Row:
    """Convert what can be converted, and drop what measures something else than our column."""
    # These are in seconds, or vary over seconds and calls where ours vary over shares.
    ours = build | dict.fromkeys(("run_time", "time_variance", "call_variance"))
    for name in ("max_time_share", "max_call_share"):
        ours[name] = share(build.get(name) or None, 100)  # 0% means that gprof saw nothing
    if "instructions" in build:
        # Three of the file's four rates are upside down, so all come from its counts.
        accesses = {"instruction": "instructions", "read": "data_reads", "write": "data_writes"}
        for kind, total in accesses.items():
            ours[f"l1_{kind}_miss_rate"] = share(build[f"l1_{kind}_misses"], build[total])
        ours["ll_miss_rate"] = share(
            sum(build[f"ll_{kind}_misses"] for kind in accesses),
            sum(build[f"l1_{kind}_misses"] for kind in accesses),
        )
    return ours
