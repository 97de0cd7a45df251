"""Keeps an untrusted program's build to its own files and the system's headers.

Macros can spell any path or directive, so reading the source would prove nothing. The compiler and
the assembler list what they opened instead, and each list is judged before any of their output
is used or shown.
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from asc_data.collectors.build.toolchain import BuildError, Toolchain

COMPILER_FLAGS = (
    "-H",
    "-w",
    "-fno-diagnostics-show-caret",  # or an error quotes whichever file a line marker names
    # These probe for a file without listing it.
    *(f"-D{probe}(x)=0" for probe in ("__has_include", "__has_include_next", "__has_embed")),
)

_SPLICE = re.compile(rb"(?:\\|\?\?/)[ \t\f\v\0]*(?:\r\n?|\n)")
# No macro can make a directive, so these can be found in the text. A comment could hide the name.
_UNLISTED = re.compile(
    rb"(?:^(?:\xef\xbb\xbf)?|[\r\n]|\*/)[ \t\f\v\0]*+(?:#|%:|\?\?=)[ \t\f\v\0]*+"
    rb"(?:embed\b|line\b|\d|/\*)|__has_(?:include|embed)|\bGCC[ \t]++dependency"
)


def check_text(files: Mapping[str, bytes]) -> None:
    """Refuse the constructs that name a file which the compiler would not list."""
    for name, text in files.items():
        if found := _UNLISTED.search(_SPLICE.sub(b"", text)):
            construct = found[0].decode(errors="replace").strip()
            raise BuildError(
                f"{name} uses {construct!r}, which can reach outside the program's folder. "
                "#embed, #line, __has_include and #pragma GCC dependency are not allowed."
            )


def check_includes(source: str, output: str, folder: Path, toolchain: Toolchain) -> None:
    """Judge the list that -H prints, which is there even when compiling fails."""
    allowed = (folder, *toolchain.header_folders)
    for name in dict.fromkeys(re.findall(r"(?m)^[.!x]+ (.*)$", output)):
        # Both readings of the path, since a link such as /proc/self/cwd differs by process.
        for path in (Path(os.path.normpath(folder / name)), (folder / name).resolve()):
            if not any(path.is_relative_to(root) for root in allowed):
                raise BuildError(
                    f"{source} includes {name!r}, which is outside the program's folder "
                    "and the system's headers."
                )


def check_assembly(source: str, assembly: str, dependencies: Path | None) -> None:
    """Judge the make rule that the assembler's --MD wrote. There is none when it failed."""
    if dependencies is None:
        raise BuildError(
            f"The assembler rejected {source}. Its message could quote a file outside the "
            "program's folder, so compile the source yourself to see it."
        )
    opened = dependencies.read_text(errors="replace").partition(":")[2].replace("\\\n", " ").split()
    if set(opened) - {assembly, Path(source).name}:
        raise BuildError(
            f"{source} has an assembler directive that reads a file (.incbin or .include), "
            "which can reach outside the program's folder."
        )
