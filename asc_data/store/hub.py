"""Reads a published dataset through huggingface_hub's cache."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from asc_data.extras import explaining_missing_extras
from asc_data.store.errors import StoreError
from asc_data.store.manifest import (
    CARD,
    CROISSANT,
    DATA,
    INDEXES,
    RELEASE_NAME,
    VERSIONS,
    list_versions,
)

REPOSITORY = r"\w[\w.-]*/\w[\w.-]*"
_ADDRESS = re.compile(rf"hf://(?:datasets/)?({REPOSITORY})(?:@(.+))?")


def download(address: str, version: str | int | None) -> Path:
    """Return the cached folder of hf://OWNER/NAME[@REVISION]. A release's name is its tag."""
    if not (match := _ADDRESS.fullmatch(address)):
        raise StoreError(f"{address} should read hf://OWNER/NAME or hf://OWNER/NAME@REVISION.")
    repository, revision = match.groups()
    if revision is None and re.fullmatch(RELEASE_NAME, str(version)):
        revision = str(version)
    with explaining_hub_errors(f"Can't read {address}"):
        from huggingface_hub import snapshot_download

        ours = [CARD, CROISSANT, f"{VERSIONS}/*.json", f"{INDEXES}/*.json", f"{DATA}/*.parquet"]
        folder = Path(
            snapshot_download(
                repository, repo_type="dataset", revision=revision, allow_patterns=ours
            )
        )
    if not list_versions(folder):
        raise StoreError(f"{address} is not an asc-data store: it has no manifest.")
    return folder


@contextmanager
def explaining_hub_errors(what: str) -> Iterator[None]:
    with explaining_missing_extras():
        from huggingface_hub import errors
    try:
        yield
    except errors.RevisionNotFoundError as error:
        raise StoreError(f"{what}: it has no such release or revision.") from error
    except errors.RepositoryNotFoundError as error:
        raise StoreError(
            f"{what}: there is no such dataset, or it needs a login (`hf auth login`)."
        ) from error
    except Exception as error:
        # The HTTP library's errors come through as they are, and it changes between versions.
        raise StoreError(f"{what}: {error}") from error
