import subprocess
from hashlib import sha256
from xml.etree import ElementTree

import pytest

from asc_data.collectors.workloads.generators import GENERATORS, generate

# Released rows were collected on these bytes: a change here changes the dataset.
PINNED = {
    "prose": (20000, "d8aae40f2c918877"),
    "server_log": (20000, "d801a08027bcaf79"),
    "catalogue": (30, "5c76007d22deed8d"),
    "archive": (50000, "e89c1753d6204948"),
    "c_source": (20, "8998d753f2120875"),
    "picture": (64, "bf9c8aeef4c1b3a8"),
    "video": (14, "065f18f917603820"),
    "speech": (12, "35c787b53180d310"),
    "protein_models": (3, "567ed234edf55500"),
    "flow_network": (100, "18d06f4fe1ff2eb0"),
}


@pytest.mark.parametrize("name", GENERATORS)
def test_a_generator_is_stable_and_follows_its_seed(name):
    size, digest = PINNED[name]
    content = generate(name, size, 1)
    assert sha256(content).hexdigest()[:16] == digest
    assert generate(name, size, 2) != content


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize("size", [1, 2, 7])
def test_a_generator_takes_its_smallest_sizes(name, size):
    assert len(generate(name, size, 1)) >= size


@pytest.mark.parametrize("name", ["prose", "server_log", "archive"])
def test_a_size_in_bytes_is_exact(name):
    assert len(generate(name, 54_321, 3)) == 54_321


def test_a_catalogue_is_xml_whose_references_lead_somewhere():
    books = ElementTree.fromstring(generate("catalogue", 50, 1))
    cited = {reference.get("book") for reference in books.iter("cites")}
    assert len(books) == 50
    assert cited
    assert cited <= {book.get("id") for book in books}


def test_generated_c_compiles():
    command = ["x86_64-linux-gnu-gcc", "-fsyntax-only", "-Werror", "-xc", "-"]
    subprocess.run(command, input=generate("c_source", 200, 5), check=True)
