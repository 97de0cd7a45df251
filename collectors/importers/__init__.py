"""Readers of other tools' output. A new counter format is a module with a FORMAT, listed here."""

from pathlib import Path

from asc_data.collectors.importers import asc, champsim, gem5, perf
from asc_data.collectors.importers.log import OPENERS, Log
from asc_data.collectors.importers.result import Imported, UnreadableError
from asc_data.collectors.importers.traces import parts_of

VERSION = 1
FORMATS = (gem5.FORMAT, champsim.FORMAT, perf.FORMAT)


def read(path: Path) -> Imported:
    """Recognise what `path` holds and read it."""
    try:
        if not path.exists():
            raise UnreadableError("There is no such file or folder.")
        return _read_folder(path) if path.is_dir() else _read_log(path)
    except (UnreadableError, OSError) as error:
        raise UnreadableError(f"Can't import {path}. {error}") from error


def default_name(path: Path) -> str:
    path = path.resolve()
    if path.is_dir():
        return (path.parent if path.name.lower() == asc.TRACE_FOLDER else path).name
    stem = (path.with_suffix("") if path.suffix.lower() in OPENERS else path).stem
    # gem5 gives every run's file the same name, so the folder says more.
    return path.parent.name if stem == "stats" and path.parent.name else stem


def _read_folder(folder: Path) -> Imported:
    if folder.resolve().name.lower() == asc.TRACE_FOLDER:
        folder = folder.resolve().parent
    if asc.trace_files(folder):
        return asc.read(folder)
    for suffix in ("", *OPENERS):
        if (stats := folder / f"stats.txt{suffix}").is_file():
            return _read_log(stats)
    raise UnreadableError(
        f"The folder has neither gem5's stats.txt nor the 2016 ASC data's {asc.TRACE_FOLDER}/. "
        "Import other logs one at a time."
    )


def _read_log(path: Path) -> Imported:
    if asc.TRACE_FILE.fullmatch(path.name) or path.name.lower() in asc.FEATURE_FILES:
        raise UnreadableError(
            "It is one file of the 2016 ASC data. "
            f"Give the folder that holds {asc.TRACE_FOLDER}/ and the feature files."
        )
    log = Log(path)
    format = next((format for format in FORMATS if format.recognises(log.head)), None)
    if format is None:
        raise UnreadableError(_why_unknown(log))
    reading = format.read(log)
    reading.truncated |= log.archive_cut
    if reading.truncated:
        reading.warnings.append(f"{path} is cut off. Its complete epochs were read, not the rest.")
    return Imported(format.title, "trace", parts_of(reading, format, log.sha256), reading.warnings)


def _why_unknown(log: Log) -> str:
    if not log.head.strip():
        return "It is cut off before its first line ends." if log.archive_cut else "It is empty."
    if "\0" in log.head:
        return (
            "It is not UTF-8 text. Save a UTF-16 file as UTF-8; "
            f"a compressed log's name must end in {' or '.join(OPENERS)}."
        )
    return f"It is none of: {', '.join(format.title for format in FORMATS)}, the 2016 ASC data."
