"""Turns a missing optional library into the command that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from asc_data.schema.errors import AscDataError

_LIBRARIES = {
    "collect": (
        "elftools",
        "iced_x86",
        "lief",
        "networkx",
        "numba",
        "llvmlite",
        "pydantic",
        "unicorn",
    ),
    "baselines": ("lightgbm", "scipy", "sklearn", "joblib", "threadpoolctl"),
    "hub": ("datasets", "huggingface_hub", "mlcroissant"),
    "cluster": ("dask", "distributed"),
    "all": ("matplotlib", "numpy"),
}


@contextmanager
def explaining_missing_extras() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        for extra, libraries in _LIBRARIES.items():
            if library in libraries:
                raise AscDataError(
                    f"This needs {library}, from the {extra} extra. "
                    f'In a clone of asc-data, run: pip install ".[{extra}]"'
                ) from error
        raise
