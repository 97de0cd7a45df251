"""Checks a store's hashes, keys, references and splits. Each problem is a sentence."""

from collections.abc import Iterator
from pathlib import Path

from asc_data.schema import TABLES
from asc_data.schema.model import Table
from asc_data.schema.programs import SPLITS
from asc_data.store.card import PRIVATE_SPLITS
from asc_data.store.errors import DamageError
from asc_data.store.manifest import (
    CARD,
    CROISSANT,
    STAGING,
    Blob,
    Manifest,
    list_versions,
    read_manifest,
)
from asc_data.store.read_only import quote
from asc_data.store.sql import Session, explaining_query_errors


def verify(root: Path, manifest: Manifest) -> list[str]:
    """Check the files of every version, and the rows of this one."""
    problems = list(_check_files(root))
    try:
        problems += check_rows(root, manifest)
    except DamageError:
        if not problems:  # otherwise the file has just been named
            raise
    return problems


def check_rows(root: Path, manifest: Manifest) -> Iterator[str]:
    session = Session(root, manifest)
    with explaining_query_errors():
        for table in TABLES.values():
            yield from _check_owners(root, manifest, session, table)
        for fault, query in _queries_for_faults():
            if found := session.run(f"from ({query}) order by all limit 1").fetchall():
                yield f"{fault}, such as {', '.join(map(str, found[0]))}."


def _check_files(root: Path) -> Iterator[str]:
    blobs: dict[Blob, None] = {}
    versions = list_versions(root)
    for version in versions:
        try:
            manifest = read_manifest(version)
        except DamageError as error:
            yield f"{error.path} {error.fault}."
            continue
        blobs.update(dict.fromkeys(manifest.blobs()))
        if version == versions[-1]:
            yield from _check_descriptions(root, manifest)
    for blob in blobs:
        try:
            blob.check(root)
        except DamageError as error:
            yield f"{error.path} {error.fault}."


def _check_descriptions(root: Path, newest: Manifest) -> Iterator[str]:
    for path in (root / CARD, root / CROISSANT):
        text = path.read_bytes() if path.is_file() else b""
        is_current = text and all(file.path.encode() in text for file in newest.files())
        if not is_current and not _is_being_written(root, newest):
            yield f"{path} is missing or out of date. The next write renews it."


def _is_being_written(root: Path, newest: Manifest) -> bool:
    return (root / STAGING).exists() or list_versions(root)[-1].number > newest.version


def _check_owners(root: Path, manifest: Manifest, session: Session, table: Table) -> Iterator[str]:
    """Each owner's rows are in its own split's files, and as many as the index says."""
    for split in SPLITS:
        packs = [p for p in manifest.packs if (p.unit, p.split) == (table.belongs_to, split)]
        entries = [item for pack in packs for item in pack.entries(root).items()]
        listed = {name: e.rows[table.name] for name, e in entries if table.name in e.rows}
        files = [file for file in manifest.files(table.name) if file.split == split]
        if not files and not listed:
            continue
        in_place = f"split = {quote(split)}" if "split" in table.by_name else "true"
        rows = session.run(
            f"select {table.belongs_to}, count(*), count(*) filter ({in_place}) "
            f"from ({session.scan(table.name, files)}) group by all"
        ).fetchall()
        held = {name: count for name, count, _ in rows}
        for name in sorted(held.keys() | listed.keys(), key=str):
            if (has := held.get(name, 0)) != (should_have := listed.get(name, 0)):
                yield f"{table.name} has {has} {split} rows of {name}, not {should_have}."
        for name, count, well_placed in rows:
            if well_placed < count:
                yield f"{table.name} has rows of {name} among the files of another split, {split}."


def _queries_for_faults() -> Iterator[tuple[str, str]]:
    for table in TABLES.values():
        name, key = table.name, ", ".join(table.key)
        is_null = " or ".join(f"{column} is null" for column in table.key)
        yield (
            f"{name} has a repeated or null key ({key})",
            f"select {key} from {name} group by all having count(*) > 1 or {is_null}",
        )
        if table.parent:
            link = ", ".join(TABLES[table.parent].key)
            yield (
                f"{name} has rows with no row in {table.parent}",
                f"select {link} from {name} anti join {table.parent} using ({link})",
            )
    yield (
        "ip_features and programs disagree on a program's family, split or fold",
        "select program from ip_features i join programs p using (program) "
        "where (i.family, i.split, i.fold) is distinct from (p.family, p.split, p.fold)",
    )
    standard = f"split not in ({', '.join(map(quote, PRIVATE_SPLITS))})"
    yield (
        "A family lies in more than one split or fold",
        f"select family from programs where {standard} and family is not null "
        "group by all having count(distinct (split, fold)) > 1",
    )
    yield (
        "A program's traces lie in more than one split",
        f"select program from traces where {standard} and program is not null "
        "group by all having count(distinct split) > 1",
    )
