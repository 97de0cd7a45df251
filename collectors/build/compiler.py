"""Compiles, assembles and links a copy of a program's files."""

import os
import shlex
import tempfile
from pathlib import Path
from typing import NamedTuple

from asc_data.collectors.build import confinement
from asc_data.collectors.build.recipe import BUILDS, Recipe, language_of
from asc_data.collectors.build.toolchain import BuildError, excerpt, identify, run_tool


class Executable(NamedTuple):
    binary: bytes
    compiler: str
    libc: str | None
    flags: str


def compile_program(recipe: Recipe, build: str) -> Executable:
    compiler = recipe.compiler(build)
    toolchain = identify(compiler, recipe.language)
    flags = [BUILDS[build], "-g", *(flag for flag in recipe.flags if flag != "-lm")]
    linking = ["-static", "-no-pie", *(["-lstdc++"] if recipe.language == "c++" else []), "-lm"]
    if not recipe.trusted:
        confinement.check_text(recipe.files)
    with tempfile.TemporaryDirectory(prefix="asc-data-") as scratch:
        # The copy has a folder to itself: the assembler and the linker search their own.
        folder = Path(scratch).resolve()
        copy = folder / "source"
        for name, text in recipe.files.items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(text)
            os.utime(copy / name, (0, 0))  # for __TIMESTAMP__
        objects = []
        for number, source in enumerate(recipe.sources):
            assembly = folder / f"{number}.s"
            _compile(compiler, flags, copy, source, assembly, recipe.trusted)
            objects.append(_assemble(compiler, source, assembly, recipe.trusted))
        # With link-time optimisation, an object file could hand options to the compiler.
        linked = run_tool([*compiler, "-fno-lto", *objects, *linking, "-o", "program"], folder)
        if not linked.succeeded:
            raise BuildError(f"Linking failed:{excerpt(linked.output)}")
        binary = (folder / "program").read_bytes()
    options = [word for word in compiler if word.startswith("-")]
    return Executable(
        binary, toolchain.compiler, toolchain.libc, shlex.join([*options, *flags, *linking])
    )


def _compile(
    compiler: tuple[str, ...],
    flags: list[str],
    copy: Path,
    source: str,
    assembly: Path,
    trusted: bool,
) -> None:
    guards = () if trusted else confinement.COMPILER_FLAGS
    path = f"./{source}" if source.startswith(("-", "@")) else source
    mapping = f"-ffile-prefix-map={copy}=."
    step = run_tool([*compiler, *flags, *guards, mapping, "-S", path, "-o", str(assembly)], copy)
    if not trusted:
        toolchain = identify(compiler, language_of(source))
        confinement.check_includes(source, step.output, copy, toolchain)
    if not step.succeeded:
        raise BuildError(f"Compiling failed:{excerpt(step.output)}")


def _assemble(compiler: tuple[str, ...], source: str, assembly: Path, trusted: bool) -> str:
    output, dependencies = assembly.with_suffix(".o"), assembly.with_suffix(".d")
    guards = () if trusted else (f"-Wa,--MD,{dependencies.name}",)
    step = run_tool([*compiler, *guards, "-c", assembly.name, "-o", output.name], assembly.parent)
    if not trusted:
        confinement.check_assembly(source, assembly.name, dependencies if step.succeeded else None)
    if not step.succeeded:
        raise BuildError(f"Assembling {source} failed:{excerpt(step.output)}")
    return output.name
