"""Imports run one way."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "schema": set(),
    "collectors": {"schema"},
    "asc_data/store": {"schema"},
    "asc_data/publishing": {"schema", "store"},
    "asc_data/plots": {"schema", "store"},
    "asc_data/tasks": {"schema", "store"},
    "baselines": {"schema", "store", "tasks", "plots"},
    "asc_data/pipeline": {"schema", "store", "collectors"},
}
LAYERS = {Path(folder).name for folder in MAY_IMPORT} | {"cli", "api"}


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for package, layer, *_ in (f"{prefix}{a.name}.".split(".") for a in node.names):
                if package == "asc_data" and layer in LAYERS:
                    yield layer


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(folder):
    allowed = MAY_IMPORT[folder] | {Path(folder).name}
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    assert [
        (f.name, layer) for f in files for layer in imported_layers(f) if layer not in allowed
    ] == []
