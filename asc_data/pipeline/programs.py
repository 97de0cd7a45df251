"""From a user's path to programs. Nothing is compiled or run here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from asc_data.collectors.build import LANGUAGES, Recipe
from asc_data.collectors.invocation import Invocation
from asc_data.collectors.manifest import (
    MANIFEST,
    Input,
    SourceManifest,
    WorkloadManifest,
    check_family,
    parse_manifest,
    split_arguments,
)
from asc_data.collectors.workloads import packages
from asc_data.pipeline import files
from asc_data.pipeline.files import Folder
from asc_data.pipeline.program import Program, Run
from asc_data.schema.errors import AscDataError
from asc_data.splits import place_family

__all__ = ["Program", "is_collection", "load_programs"]

_MAX_NAME = 100


def is_collection(path: str | PathLike[str]) -> bool:
    """Whether `path` is a folder of program folders."""
    return Path(path).is_dir() and not _has_manifest(Path(path))


def load_programs(
    path: str | PathLike[str],
    *,
    inputs: Sequence[str] = (),
    name: str | None = None,
    family: str | None = None,
    cc: str | None = None,
    builds: Sequence[str] = (),
    on_error: Callable[[str, str], None] | None = None,
) -> list[Program]:
    """Load a C or C++ file, an ELF file, a program folder or a folder of program folders.

    In a folder of folders, `on_error` is given the name and fault of each that can't be loaded.
    Without it, the first fault is raised.
    """
    path = Path(path)
    inputs = [inputs] if isinstance(inputs, str) else inputs
    if not is_collection(path):
        program = (
            _from_folder(path, name)
            if path.is_dir() or path.name == MANIFEST
            else _from_file(path, name)
        )
        return [_adjusted(program, inputs, family, cc, builds)]
    if inputs or name or family:
        raise AscDataError(f"--input, --name and --family are for one program; {path} is many.")
    folders = sorted(filter(_has_manifest, path.iterdir()))
    if not folders:
        raise AscDataError(f"Neither {path} nor any folder directly in it has a {MANIFEST}.")
    programs = []
    for folder in folders:
        try:
            if folder.is_symlink():
                raise AscDataError(f"{folder} is a link. To follow it, name it by itself.")
            program = _from_folder(folder, None)
            programs.append(_adjusted(program, (), None, cc, builds) if program.recipe else program)
        except (AscDataError, OSError) as error:
            if on_error is None:
                raise
            on_error(folder.name, str(error))
    return programs


def _has_manifest(folder: Path) -> bool:
    return (folder / MANIFEST).is_symlink() or (folder / MANIFEST).exists()


def _checked_name(name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= _MAX_NAME):
        raise AscDataError(
            f"{name[: 2 * _MAX_NAME]!r} can't be a program's name, which is 1 to {_MAX_NAME} "
            "printable characters. Give another with --name."
        )
    return name


def _from_file(path: Path, name: str | None) -> Program:
    if path.suffix in LANGUAGES:
        name = _checked_name(path.stem if name is None else name)
        source, texts = files.source_with_headers(path)
        run = Run(Invocation(b""))
        return Program(name, recipe=Recipe(texts, (source,), trusted=True), runs=(run,))
    binary = files.read_file(path)
    if not binary.startswith(b"\x7fELF"):
        raise AscDataError(f"{path} is not an x86-64 ELF executable, nor a .c or .cpp file.")
    package = files.owning_package(binary)
    return Program(
        _checked_name(path.name if name is None else name),
        binary=binary,
        runs=(Run(Invocation(b"", command=path.name)),),
        package=package,
        package_version=package and packages.version(package),
        third_party=package is not None or files.in_system_folder(path),
    )


def _from_folder(path: Path, name: str | None) -> Program:
    folder = Folder(path if path.is_dir() else path.parent)
    manifest = parse_manifest(folder.read(MANIFEST), str(folder.path / MANIFEST))
    program = Program(
        _checked_name(folder.path.resolve().name if name is None else name),
        description=manifest.description,
        license=manifest.license,
        authorship=manifest.authorship,
    )
    if isinstance(manifest, WorkloadManifest):
        return _with_workload(program, manifest, folder)
    return _with_sources(program, manifest, folder)


def _with_sources(program: Program, manifest: SourceManifest, folder: Folder) -> Program:
    sources = {name: folder.read(name) for name in manifest.sources}
    recipe = Recipe(
        files.with_headers(sources, folder.find),
        tuple(sources),
        tuple(dict.fromkeys(manifest.builds)),
        tuple(manifest.flags),
    )
    runs = tuple(_declared_run(given, folder) for given in manifest.inputs)
    program = replace(program, recipe=recipe, runs=runs, repeat_series=manifest.repeat_series)
    return _in_family(replace(program, origin="corpus"), manifest.family)


def _declared_run(given: Input, folder: Folder) -> Run:
    invocation = Invocation(
        b"",
        tuple(split_arguments(given.args)),
        stdin=folder.read(given.stdin_file) if given.stdin_file else (given.stdin or "").encode(),
        files={name: folder.read(name) for name in given.files},
    )
    return Run(
        invocation, None if given.stdout is None else given.stdout.encode(), given.exit_status
    )


def _with_workload(program: Program, manifest: WorkloadManifest, folder: Folder) -> Program:
    workload = manifest.workload
    own_files = {
        content.file: folder.read(content.file)
        for given in (*workload.inputs, workload.long)
        if given is not None
        for content in (given.stdin, *given.files.values())
        if content.file
    }
    return replace(
        program,
        origin="package",
        family=program.name,
        split="test_real",
        workload=workload.with_folder(own_files),
        workload_files=own_files,
        package=workload.package,
        package_version=packages.version(workload.package),
        third_party=True,
    )


def _in_family(program: Program, family: str) -> Program:
    split, fold = place_family(family) if program.origin == "corpus" else (program.split, None)
    return replace(program, family=family, split=split, fold=fold)


def _adjusted(
    program: Program,
    inputs: Sequence[str],
    family: str | None,
    cc: str | None,
    builds: Sequence[str],
) -> Program:
    """Apply the command line's options."""
    if cc or builds:
        if program.recipe is None:
            raise AscDataError(f"--cc and --build are for source code; {program.name} is a binary.")
        chosen = tuple(dict.fromkeys(builds)) or program.recipe.builds
        program = replace(program, recipe=replace(program.recipe, cc=cc, builds=chosen))
    if inputs:
        if program.workload is not None:
            raise AscDataError(f"For other inputs, give the path {program.workload.binary} itself.")
        # On other inputs it is no longer the program that its manifest describes.
        runs = tuple(_given_run(program.runs[0].invocation.command, line) for line in inputs)
        program = replace(program, runs=runs, origin="user", family=None, split="user", fold=None)
    if family is not None:
        try:
            program = _in_family(program, check_family(family))
        except ValueError as error:
            raise AscDataError(f"--family: {error}.") from error
    return program


def _given_run(command: str, line: str) -> Run:
    try:
        line.encode()
        arguments = tuple(split_arguments(line))
    except ValueError as error:
        raise AscDataError(f"--input {line[:200]!r} is not a command line: {error}.") from error
    return Run(Invocation(b"", arguments, command, files=files.named_files(arguments)))
