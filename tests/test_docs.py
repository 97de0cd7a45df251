"""Runs the manual's examples. Blocks that are slow or need another machine are `console` blocks."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from asc_data.cli.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
EXAMPLE = re.compile(r"^```(python|sh|sql)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
AS_PYTHON = {
    "python": "exec({!r})",
    "sh": "__import__('subprocess').run(['bash', '-eo', 'pipefail', '-c', {!r}], check=True)",
    "sql": "assert __import__('asc_data').open().sql({!r}).fetchall(), 'no rows'",
}


def name_of(page):
    return page.name


@pytest.mark.parametrize("page", [p for p in PAGES if EXAMPLE.search(p.read_text())], ids=name_of)
def test_a_pages_examples_run_in_order(page, tmp_path):
    for folder in ("programs", "asc-ip"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    examples = EXAMPLE.findall(page.read_text())
    script = "\n".join(AS_PYTHON[language].format(text) for language, text in examples)
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_OFFLINE": "1",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }
    finished = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr[-3000:]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_reference_is_current_and_every_command_has_an_example():
    assert (ROOT / "docs/commands.md").read_text() == reference()
    sections = reference().split("\n## ")[1:]
    assert len(sections) > 20
    assert [section.split()[0] for section in sections if "Example" not in section] == []
