"""Built-in input generators. A name, a size and a seed give the same bytes on every host."""

from importlib import import_module
from typing import NamedTuple


class Generator(NamedTuple):
    module: str
    """The module whose function of the generator's name makes the bytes. Loaded on first use."""
    unit: str
    largest: int


GENERATORS = {
    "prose": Generator("text", "bytes", 64_000_000),
    "server_log": Generator("text", "bytes", 64_000_000),
    "catalogue": Generator("text", "books", 100_000),
    "archive": Generator("archives", "bytes", 128_000_000),
    "c_source": Generator("code", "functions", 5_000),
    "picture": Generator("media", "pixels a side", 2_048),
    "video": Generator("media", "frames", 2_000),
    "speech": Generator("media", "syllables", 2_000),
    "protein_models": Generator("science", "models", 200),
    "flow_network": Generator("science", "nodes", 200_000),
}


def generate(name: str, size: int, seed: int) -> bytes:
    from asc_data.collectors.workloads.generators.dice import Dice

    make = getattr(import_module(f"{__name__}.{GENERATORS[name].module}"), name)
    content: bytes = make(Dice(f"{name} {seed}"), size)
    return content
