"""The store's format: what a version consists of, and how that is written down.

A store may have been downloaded, so a manifest is untrusted. It holds no paths: they are derived
from checked table names, split names and hashes.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

from asc_data.schema import TABLES
from asc_data.schema.model import Unit
from asc_data.schema.programs import SPLITS
from asc_data.store.errors import DamageError, StoreError, suggestion

FORMAT = 1
VERSIONS, DATA, INDEXES = "versions", "data", "row_sets"
CARD, CROISSANT = "README.md", "croissant.json"
LOCK, STAGING = ".asc-lock", ".asc-staging"
RELEASE_NAME = r"[0-9]{1,9}\.[0-9]{1,9}\.[0-9]{1,9}(?:-[0-9A-Za-z]{1,30})?"
_MANIFEST_NAME = re.compile(rf"([0-9]{{6}}|[1-9][0-9]{{6,}})(?:-({RELEASE_NAME}))?\.json")
_BLOB_PATH = re.compile(rf"({DATA}/\w+/\w+|{INDEXES})/[0-9a-f]{{32}}\.(parquet|json)")

Owner = tuple[Unit, str]


@dataclass(frozen=True)
class Blob:
    """An immutable file, named by its content."""

    sha256: str
    bytes: int

    @property
    def path(self) -> str:
        return f"{INDEXES}/{self.sha256[:32]}.json"

    def check(self, root: Path) -> Path:
        """Return the file's path, having made sure that it holds what was written."""
        path = root / self.path
        if not path.is_file():
            raise DamageError(path, "is missing")
        if (size := path.stat().st_size) != self.bytes:
            raise DamageError(path, f"is damaged: it has {size:,} bytes, not {self.bytes:,}")
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != self.sha256:
                raise DamageError(path, "is damaged: its content doesn't match its hash")
        return path


@dataclass(frozen=True)
class DataFile(Blob):
    table: str
    split: str
    rows: int

    @property
    def path(self) -> str:
        return f"{DATA}/{self.table}/{self.split}/{self.sha256[:32]}.parquet"


class Entry(NamedTuple):
    """What a pack's index says of one row set."""

    fingerprint: str
    collector_version: int
    version: int
    """The version that wrote the rows. Compaction leaves it alone."""
    rows: dict[str, int]


@dataclass(frozen=True)
class Pack:
    """Row sets of one unit and split that share their files.

    Their names are in an index file, so that a manifest stays small however many there are.
    """

    unit: Unit
    split: str
    index: Blob
    files: tuple[DataFile, ...]

    def names(self, root: Path) -> set[str]:
        with _parsing(self.index.check(root)) as index:
            return set(index.keys())

    def entries(self, root: Path) -> dict[str, Entry]:
        with _parsing(self.index.check(root)) as index:
            return {
                name: Entry(
                    _text(entry["fingerprint"]),
                    _number(entry["collector_version"]),
                    _number(entry["version"]),
                    {_one_of(table, TABLES): _number(n) for table, n in entry["rows"].items()},
                )
                for name, entry in index.items()
            }


@dataclass(frozen=True)
class Manifest:
    version: int
    release: str | None
    created: str
    message: str
    schema: str
    """The `schema_digest` of the code that wrote this version. All its files have those columns."""
    packs: tuple[Pack, ...]

    @property
    def path(self) -> str:
        return _manifest_path(self.version, self.release)

    def files(self, table: str | None = None) -> list[DataFile]:
        return [file for pack in self.packs for file in pack.files if table in (None, file.table)]

    def rows(self, table: str | None = None) -> int:
        return sum(file.rows for file in self.files(table))

    def blobs(self) -> list[Blob]:
        return [*self.files(), *(pack.index for pack in self.packs)]

    def size(self, table: str | None = None) -> int:
        return sum(file.bytes for file in self.files(table))

    def entries(self, root: Path, unit: Unit | None = None) -> dict[Owner, Entry]:
        packs = (pack for pack in self.packs if unit in (None, pack.unit))
        return {(pack.unit, name): e for pack in packs for name, e in pack.entries(root).items()}

    def splits(self, root: Path) -> dict[Owner, str]:
        return {(pack.unit, name): pack.split for pack in self.packs for name in pack.names(root)}

    def encode(self) -> bytes:
        content = {"format": FORMAT, **asdict(self)}
        return encode_json({**content, "sha256": _digest(content)})


class Version(NamedTuple):
    """A version, as far as its manifest's file name tells."""

    number: int
    release: str | None
    root: Path

    @property
    def path(self) -> Path:
        return self.root / _manifest_path(self.number, self.release)


def new_manifest(
    version: int, message: str, packs: Iterable[Pack] = (), release: str | None = None
) -> Manifest:
    created = datetime.now(UTC).isoformat(timespec="seconds")
    return Manifest(version, release, created, str(message), schema_digest(), tuple(packs))


def empty_manifest() -> Manifest:
    return new_manifest(0, "Start an empty store")


def is_store_file(path: str) -> bool:
    """Whether `path`, within a store, is named as a manifest, index or data file is."""
    folder, _, name = path.partition("/")
    return bool(
        _MANIFEST_NAME.fullmatch(name) if folder == VERSIONS else _BLOB_PATH.fullmatch(path)
    )


def list_versions(root: Path) -> list[Version]:
    """The store's versions, oldest first. A folder that is no store has none."""
    folder = root / VERSIONS
    # Every command lists these, and there may be thousands: no Path is made for each.
    names = os.listdir(folder) if folder.is_dir() else ()  # noqa: PTH208
    versions = [Version(int(m[1]), m[2], root) for m in map(_MANIFEST_NAME.fullmatch, names) if m]
    return sorted(versions, key=lambda version: version.number)


def find_version(root: Path, wanted: str | int) -> Version:
    versions = list_versions(root)
    for version in versions:
        if str(wanted) in (str(version.number), version.release):
            return version
    near = suggestion(str(wanted), (version.release for version in versions if version.release))
    raise StoreError(
        f"{root} has no version {wanted}.{near} `asc-data log` lists those that it has."
    )


def read_manifest(version: Version) -> Manifest:
    with _parsing(version.path) as content:
        if _number(content["format"]) > FORMAT:
            raise StoreError(
                f"{version.path} has format {content['format']}, and this asc-data reads formats "
                f"up to {FORMAT}. Upgrade asc-data to open it."
            )
        if content.pop("sha256") != _digest(content):
            raise ValueError("its content doesn't match its hash")
        if (content["version"], content["release"]) != (version.number, version.release):
            raise ValueError("it describes another version")
        return Manifest(
            version.number,
            version.release,
            _text(content["created"], r"[0-9T:+-]+"),
            _text(content["message"]),
            _text(content["schema"]),
            tuple(map(_pack, content["packs"])),
        )


@cache
def schema_digest() -> str:
    tables = TABLES.values()
    return _digest({t.name: [(c.name, c.type) for c in t.columns] for t in tables})[:16]


def encode_json(content: object) -> bytes:
    """With no line end, which git could convert and so change the hash."""
    return json.dumps(content, separators=(",", ":")).encode()


def _manifest_path(version: int, release: str | None) -> str:
    return f"{VERSIONS}/{version:06}{f'-{release}' if release else ''}.json"


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


@contextmanager
def _parsing(path: Path) -> Iterator[Any]:
    if not path.is_file():
        raise DamageError(path, "is missing")
    try:
        yield json.loads(path.read_bytes())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise DamageError(path, f"is damaged: {cause}") from error


def _pack(pack: Any) -> Pack:
    split = _one_of(pack["split"], SPLITS)
    files = tuple(
        DataFile(
            *_hash_and_size(file),
            _one_of(file["table"], TABLES),
            _one_of(file["split"], [split]),
            _number(file["rows"]),
        )
        for file in pack["files"]
    )
    unit = _one_of(pack["unit"], get_args(Unit))
    return Pack(unit, split, Blob(*_hash_and_size(pack["index"])), files)


def _hash_and_size(blob: Any) -> tuple[str, int]:
    return _text(blob["sha256"], "[0-9a-f]{64}"), _number(blob["bytes"])


def _text(value: object, pattern: str = "(?s).*") -> str:
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise ValueError(f"{value!r:.80} is out of place")
    return value


def _number(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**63:
        raise ValueError(f"{value!r:.80} is not a count")
    return value


def _one_of(value: Any, choices: Any) -> Any:
    if value not in choices:
        raise ValueError(f"{value!r:.80} is not one of {', '.join(choices)}")
    return value
