import random
import shutil
from pathlib import Path

import pytest

from asc_data import AscDataError
from asc_data.collectors.manifest import parse_manifest
from asc_data.pipeline.programs import load_programs
from asc_data.splits import place_family
from support.pipeline import SUM, write_folder


def load(path, **options):
    (program,) = load_programs(path, **options)
    return program


def test_a_manifest_gives_the_inputs_and_the_place(tmp_path):
    inputs = [
        {"args": "-n 'two words'", "stdin": "typed", "exit_status": 3},
        {"args": ["a b"], "stdin_file": "data/in.txt", "files": ["data/in.txt"], "stdout": ""},
    ]
    program = load(write_folder(tmp_path / "p", files={"data/in.txt": "kept"}, inputs=inputs))
    first, second = program.runs
    assert (program.origin, program.split, program.fold) == ("corpus", *place_family("sorting"))
    assert (first.invocation.arguments, first.invocation.stdin) == (("-n", "two words"), b"typed")
    assert (first.stdout, first.exit_status, second.stdout, second.exit_status) == (None, 3, b"", 0)
    assert (second.invocation.arguments, second.invocation.stdin) == (("a b",), b"kept")
    assert second.invocation.files == {"data/in.txt": b"kept"}


def test_only_the_command_line_makes_a_named_file_readable(tmp_path):
    data = tmp_path / "data.txt"
    data.write_text("mine")
    folder = write_folder(tmp_path / "p", inputs=[{"args": str(data)}])
    assert load(folder).runs[0].invocation.files == {}
    for line in (f"-x {data}", f"--data={data} {'x' * 5000}"):
        program = load(folder, inputs=[line])
        assert (program.split, program.runs[0].invocation.files) == ("user", {str(data): b"mine"})


@pytest.mark.parametrize(
    "flag",
    [
        *("-fplugin=x.so", "-wrapper", "-B.", "-specs=x", "@x", "-I/etc", "-include", "-Wl,-T,x"),
        *("-Wa,x", "-Wp,-MD,x", "-o", "-L.", "-l:x", "-DX=1 -B.", "-DX=1\n", "-U__has_include"),
    ],
)
def test_flags_come_from_an_allow_list(tmp_path, flag):
    with pytest.raises(AscDataError, match=r"flags\[1\]: .* is not allowed"):
        load(write_folder(tmp_path / "p", flags=[flag]))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"sources": ["../main.c"]}, "inside the program's folder"),
        ({"sources": ["/tmp/main.c"]}, "inside the program's folder"),
        ({"sources": ["@main.c"]}, "inside the program's folder"),
        ({"sources": ["a.h.gch/main.c"]}, "precompiled header"),
        ({"sources": ["main.s"]}, "not a C or C"),
        ({"sources": ["other.c"]}, "has no file other.c"),
        ({"inputs": [{"files": ["../x"]}]}, "inside the program's folder"),
        ({"inputs": [{"stdin_file": "/x"}]}, "inside the program's folder"),
        ({"inputs": [{"args": "'open"}]}, r"inputs\[1\]: No closing quotation"),
        ({"inputs": []}, "inputs is missing"),
        ({"cc": "sh"}, "unknown key 'cc'"),
        ({"Family": "sorting", "family": None}, "unknown key 'Family'"),
        ({"family": "Sorting"}, "lower-case"),
        ({"builds": ["o2"]}, "not one of O0"),
    ],
)
def test_a_bad_manifest_names_its_fault(tmp_path, keys, cause):
    with pytest.raises(AscDataError, match=cause):
        load(write_folder(tmp_path / "p", **keys))


def test_a_manifest_as_windows_saves_it_is_the_same_program(tmp_path):
    clean = write_folder(tmp_path / "p")
    saved = write_folder(tmp_path / "Mes données (2)" / "p")
    text = (clean / "program.toml").read_text()
    (saved / "program.toml").write_text(f"\n{text}\n\n", encoding="utf-8-sig", newline="\r\n")
    assert load(saved).fingerprint == load(clean).fingerprint
    (saved / "program.toml").write_text(text, encoding="utf-16")
    with pytest.raises(AscDataError, match="Save it as UTF-8"):
        load(saved)


def test_damaged_manifests_load_or_give_a_clear_error(tmp_path):
    manifest = write_folder(tmp_path / "p", flags=["-lm"]) / "program.toml"
    clean, dice, refused = manifest.read_bytes(), random.Random(1), 0
    damaged = [clean[:length] for length in range(len(clean))] + [b"a = " + b"[" * 100_000]
    for _ in range(600):
        at = dice.randrange(len(clean))
        damaged.append(clean[:at] + dice.randbytes(1) + clean[at + dice.randrange(3) :])
    for content in damaged:
        manifest.write_bytes(content)
        try:
            load(manifest.parent)
        except AscDataError as error:
            assert str(manifest.parent) in str(error)
            refused += 1
    assert len(damaged) / 2 < refused < len(damaged)


def test_the_fingerprint_follows_everything_that_shapes_the_rows(tmp_path):
    base = {"source": '#include "a.h"\n' + SUM, "files": {"a.h": ""}}
    changes = [
        {},
        {"source": SUM},
        {"files": {"a.h": " "}},
        {"flags": ["-fwrapv"]},
        {"builds": ["O2"]},
        {"inputs": [10]},
        {"family": "graphs"},
        {"repeat_series": True},
    ]
    folders = [write_folder(tmp_path / str(n) / "p", **base | c) for n, c in enumerate(changes)]
    assert len({load(folder).fingerprint for folder in folders}) == len(changes)


def test_one_bad_folder_hides_no_other(tmp_path):
    write_folder(tmp_path / "good")
    write_folder(tmp_path / "bad", flags=["-B."])
    (tmp_path / "link").symlink_to(tmp_path / "good")
    faults = {}
    assert load(tmp_path, on_error=faults.__setitem__).name == "good"
    assert faults.keys() == {"bad", "link"}


@pytest.mark.skipif(not shutil.which("dpkg"), reason="needs Debian")
def test_a_packaged_binary_is_known_wherever_it_is_copied(tmp_path):
    binary = Path(shutil.which("dpkg")).read_bytes()
    (tmp_path / "tool").write_bytes(binary)
    (tmp_path / "own").write_bytes(binary + b"x")
    copied = load(tmp_path / "tool", name="other")
    assert (copied.package, copied.third_party, copied.split) == ("dpkg", True, "user")
    assert copied.runs[0].invocation.command == "tool"
    assert not load(tmp_path / "own").third_party


def test_a_syntax_error_shows_an_invisible_character():
    with pytest.raises(AscDataError, match=r"""reads 'family =\\xa0"sorting"'"""):
        parse_manifest('# Mine\rfamily =\xa0"sorting"\r'.encode(), "program.toml")
