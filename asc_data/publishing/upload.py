"""Uploads a release as one commit and tags it last, so a tag always names a whole release."""

import logging
import re
from collections.abc import Collection
from pathlib import Path

import pyarrow as pa

from asc_data.store import Store, StoreError
from asc_data.store.card import PRIVATE_SPLITS, render_card
from asc_data.store.croissant import render_croissant
from asc_data.store.errors import suggestion
from asc_data.store.hub import REPOSITORY, explaining_hub_errors
from asc_data.store.manifest import CARD, CROISSANT, Manifest, is_store_file, list_versions

log = logging.getLogger("asc_data")

_PRIVATE_OWNERS = """
    select program from programs where origin in ('user', 'imported')
    union select trace from traces where source <> 'simulated'
"""


def publish(
    store: Store,
    repository: str,
    *,
    include: Collection[str] = (),
    private: bool = False,
    dry_run: bool = False,
) -> pa.Table:
    """Publish the release that `store` is open at, and return its files' paths and sizes."""
    if not re.fullmatch(REPOSITORY, repository):
        raise StoreError(f"{repository!r} should read OWNER/NAME, such as alice/asc-ip.")
    manifest = store.manifest
    if manifest.release is None:
        names = ", ".join(v.release for v in list_versions(store.path) if v.release) or "none yet"
        raise StoreError(
            f"Version {store.version} is not a release. Make one with `asc-data release NAME`, "
            f"or choose one with --version ({names})."
        )
    _require_consent(store, include)
    # The folder's own card may describe a later version.
    files: dict[str, Path | bytes] = {
        **{blob.path: blob.check(store.path) for blob in manifest.blobs()},
        manifest.path: manifest.encode(),
        CARD: render_card(manifest).encode(),
        CROISSANT: render_croissant(manifest),
    }
    if dry_run:
        log.info("Would send these files to %s and tag them %s.", repository, manifest.release)
    else:
        _upload(manifest, files, repository, private)
    sizes = [len(f) if isinstance(f, bytes) else f.stat().st_size for f in files.values()]
    return pa.table({"path": list(files), "bytes": sizes})


def _require_consent(store: Store, include: Collection[str]) -> None:
    splits = store.manifest.splits(store.path)
    guarded = {name for (_, name), split in splits.items() if split in PRIVATE_SPLITS}
    guarded.update(name for (name,) in store.sql(_PRIVATE_OWNERS).fetchall())
    if unknown := sorted(set(include) - {name for _, name in splits}):
        near = suggestion(unknown[0], guarded)
        raise StoreError(f"The release has no program or trace named {unknown[0]}.{near}")
    if unasked := sorted(guarded - set(include)):
        raise StoreError(
            f"The release holds your own programs or imported rows: {', '.join(unasked)}. "
            "Publishing gives away their rows and any source code. Agree to each with "
            "--include NAME, or `asc-data remove` them and release again."
        )


def _upload(
    manifest: Manifest, files: dict[str, Path | bytes], repository: str, private: bool
) -> None:
    tag = str(manifest.release)
    with explaining_hub_errors(f"Can't publish to {repository}"):
        from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi

        hub = HfApi()
        hub.create_repo(repository, repo_type="dataset", private=private, exist_ok=True)
        if tag in (ref.name for ref in hub.list_repo_refs(repository, repo_type="dataset").tags):
            tagged = hub.list_repo_files(repository, repo_type="dataset", revision=tag)
            if {*filter(is_store_file, tagged)} != {*filter(is_store_file, files)}:
                raise StoreError(f"its tag {tag} names other data. Release under a new name.")
            log.info("%s has release %s already.", repository, tag)
            return
        # Earlier releases stay under their tags.
        present = hub.list_repo_files(repository, repo_type="dataset")
        stale = [path for path in present if is_store_file(path) and path not in files]
        commit = hub.create_commit(
            repository,
            [
                *(CommitOperationAdd(path, content) for path, content in files.items()),
                *(CommitOperationDelete(path) for path in stale),
            ],
            commit_message=f"Release {tag}",
            repo_type="dataset",
        )
        hub.create_tag(repository, tag=tag, revision=commit.oid, repo_type="dataset")
    log.info("Published. Read it with --store hf://%s@%s", repository, tag)
