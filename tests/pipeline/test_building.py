import shutil
import subprocess

import pytest

from asc_data import AscDataError
from asc_data.collectors.build import toolchain
from asc_data.pipeline.programs import load_programs
from support.pipeline import SUM, write_folder

SECRET = "swordfish"
MAIN = "\nint main(void) { return 0; }\n"


def build(path, **options):
    (program,) = load_programs(path, **options)
    return program.subjects()


def run_natively(subject, tmp_path):
    executable = tmp_path / "executable"
    executable.write_bytes(subject.runs[0].binary)
    executable.chmod(0o755)
    return subprocess.check_output([executable, *subject.runs[0].arguments], text=True)


def test_a_build_does_not_depend_on_its_folder_or_the_time(tmp_path):
    source = SUM + "const char *stamp = __FILE__ __DATE__ __TIME__ __TIMESTAMP__;"
    first, second = (
        build(write_folder(tmp_path / parent / "sum", source, builds=["O0", "O2"]))
        for parent in ("a", "café au lait/deeper")
    )
    assert first == second
    assert first[0].runs[0].binary != first[1].runs[0].binary
    assert b"main.cJan  1 197000:00:00" in first[0].runs[0].binary
    version = subprocess.check_output(["x86_64-linux-gnu-gcc", "-dumpfullversion"], text=True)
    assert first[0].compiler == f"gcc {version.strip()}"
    assert first[0].libc == subprocess.getoutput("getconf GNU_LIBC_VERSION")


def test_a_bare_file_brings_its_headers_and_gets_libm(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "shared.h").write_text("#include <math.h>\n#include <stdio.h>\n")
    (tmp_path / "src/own.h").write_text('#include "../shared.h"\n')
    source = tmp_path / "src/my cosine é.c"
    source.write_text('\ufeff#include "own.h"\r\nint main(int n) { printf("%.2f", cos(n)); }\r\n')
    (subject,) = build(source)
    assert (subject.build, run_natively(subject, tmp_path)) == ("O0", "0.54")


def test_c_and_cpp_sources_link_together(tmp_path):
    files = {
        "lib/seven.h": 'extern "C" int seven();',
        "show.cpp": '#include <iostream>\n#include <memory>\n#include "lib/seven.h"\n'
        "int main() { std::cout << *std::make_shared<int>(seven()); }",
    }
    source = "int seven(void) { return SEVEN; }"
    folder = write_folder(
        tmp_path / "p", source, files=files, sources=["main.c", "show.cpp"], flags=["-DSEVEN=7"]
    )
    assert run_natively(build(folder)[0], tmp_path) == "7"


@pytest.mark.skipif(not shutil.which("diet"), reason="needs dietlibc-dev")
def test_the_diet_build_uses_dietlibc(tmp_path):
    (subject,) = build(write_folder(tmp_path / "p", builds=["diet"]))
    assert subject.libc.startswith("dietlibc 0.")
    assert len(subject.runs[0].binary) < 100_000
    assert run_natively(subject, tmp_path) == "55\n"


REACHES = {
    "absolute": '#include "PATH"',
    "relative": '#include "../../../../../../../..PATH"',
    "from the system's headers": "#include <../../../../../../../..PATH>",
    "built by a macro": "#define Q(x) #x\n#define S(x) Q(x)\n#include S(PATH)",
    "spliced": '#inc\\\nlude "PATH"',
    "digraph": '%:include "PATH"',
    "include_next": "#include_next <PATH>",
    "through proc": "#include </proc/self/rootPATH>",
    "valid C": "#include <PATH.h>",
    "quoted by a later error": "#include <PATH.h>\n#include WORD",
    "has_include": "#if __has_include(<PATH>)\n#endif",
    "embed": 'char text[] = {\n#embed "PATH"\n};',
    "line": '#line 1 "PATH"\nint broken = ;',
    "line after a comment": '/*\n*/ # /* */ line 1 "PATH"\nint broken = ;',
    "line marker": '# 1 "PATH"\nint broken = ;',
    "incbin": r'asm(".incbin \"PATH\"");',
    "include": r'asm(".include \"PATH\"");',
    "pasted incbin": r'asm(".INC" "BIN \"PATH\"");',
    "assembler macro": r'asm(".macro m a b\n.\\a\\b \"PATH\"\n.endm\nm inc bin");',
    "assembler loop": r'asm(".irp x,lude\n.inc\\x \"PATH\"\n.endr");',
    "section name": r'int x __attribute__((section(".data\n.incbin \"PATH\"\n#"))) = 1;',
}


@pytest.mark.parametrize("source", REACHES.values(), ids=REACHES)
def test_a_folder_can_neither_read_nor_quote_a_file_outside(tmp_path, source):
    outside = tmp_path / "outside"
    outside.write_text(f"{SECRET} is the word\n#error {SECRET}\n")
    (tmp_path / "outside.h").write_text(f'#define WORD "{SECRET}"\n')
    folder = write_folder(tmp_path / "p", source.replace("PATH", str(outside)) + MAIN)
    with pytest.raises(AscDataError, match="the program's folder") as refusal:
        build(folder)
    assert SECRET not in str(refusal.value)


def test_a_pasted_probe_learns_nothing(tmp_path):
    source = (
        "#define JOIN(a, b) a##b\n#include <stdio.h>\nint main(void) {\n"
        f'#if JOIN(__has_in, clude)("{tmp_path}/p/main.c")\nputs("it exists");\n#endif\n}}'
    )
    assert run_natively(build(write_folder(tmp_path / "p", source))[0], tmp_path) == ""


def test_harmless_assembly_and_strings_are_accepted(tmp_path):
    source = '#include <stdio.h>\nint main(void) { asm("nop"); puts(".incbin #line"); }'
    folder = write_folder(tmp_path / "p", files={"src/a.c": source}, sources=["src/a.c"])
    assert run_natively(build(folder)[0], tmp_path) == ".incbin #line\n"


@pytest.mark.parametrize("name", ["program.toml", "main.c", "own.h", "data.txt"])
def test_a_link_out_of_the_folder_is_refused(tmp_path, name):
    files = {"own.h": "", "data.txt": ""}
    inputs = [{"files": ["data.txt"]}]
    folder = write_folder(tmp_path / "p", '#include "own.h"' + MAIN, files=files, inputs=inputs)
    (folder / name).rename(tmp_path / name)
    (folder / name).symlink_to(tmp_path / name)
    with pytest.raises(AscDataError, match="link that leads outside"):
        load_programs(folder)


DOUBLING = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))


@pytest.mark.parametrize(
    ("limit", "value", "source", "cause"),
    [
        ("MAX_SECONDS", 1, f"#define M0\n{DOUBLING}M40", "time limit"),
        ("MAX_MEMORY_MIB", 200, f"#define M0 1,\n{DOUBLING}int a[] = {{M40}};", "memory limit"),
        ("MAX_FILE_MIB", 1, "char big[1 << 22] = {1};", "output limit"),
    ],
    ids=["time", "memory", "output"],
)
def test_compiling_has_limits(tmp_path, monkeypatch, limit, value, source, cause):
    toolchain.identify(("x86_64-linux-gnu-gcc",), "c")
    monkeypatch.setattr(toolchain, limit, value)
    with pytest.raises(AscDataError, match=cause):
        build(write_folder(tmp_path / "p", source + MAIN))


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("int main(void) { return x; }", {}, "main.c:1:25: error: 'x' undeclared"),
        ("int f(void); int main(void) { return f(); }", {}, "undefined reference to `f'"),
        (MAIN, {"cc": "no-such-cc"}, "no-such-cc is not installed"),
        (MAIN, {"cc": "gcc -O3"}, "--build"),
        (MAIN, {"builds": ["O9"]}, "no build 'O9'"),
    ],
)
def test_a_failed_build_names_its_cause(tmp_path, source, options, cause):
    (tmp_path / "main.c").write_text(source)
    with pytest.raises(AscDataError, match=cause):
        build(tmp_path / "main.c", **options)
