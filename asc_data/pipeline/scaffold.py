"""Writes a new program's folder."""

import re
from os import PathLike
from pathlib import Path

from asc_data.collectors.manifest import MANIFEST, check_family
from asc_data.schema.errors import AscDataError

_SOURCE = """\
/* Counts the numbers up to N whose binary digits read the same backwards. */
#include <stdio.h>
#include <stdlib.h>

static long mirrored(long value) {
    long result = 0;
    for (; value > 0; value >>= 1)
        result = result << 1 | (value & 1);
    return result;
}

int main(int argc, char **argv) {
    long limit = argc > 1 ? atol(argv[1]) : 100;
    long found = 0;
    for (long value = 1; value <= limit; value++)
        found += value == mirrored(value);
    printf("%ld\\n", found);
    return 0;
}
"""

_MANIFEST = """\
family = "{family}"  # related programs share a family, and so a split
description = "Counts the numbers up to N whose binary digits read the same backwards."
license = "Apache-2.0"
# authorship = "human-written"  # or "model-written"
sources = ["{name}.c"]

# At least three inputs that take different paths, each with the output that it must give.
[[inputs]]
args = "100"
stdout = "19\\n"

[[inputs]]
args = "1000"
stdout = "61\\n"

[[inputs]]
args = "4096"
stdout = "126\\n"
"""


def new_program(path: str | PathLike[str], family: str | None = None) -> Path:
    """Create a folder that passes `check` as it stands. The family defaults to its name."""
    folder = Path(path)
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", folder.name):
        raise AscDataError(
            f"{folder.name!r} can't name a new program. Use a letter, then letters, digits, _ or -."
        )
    try:
        family = check_family(family or folder.name.lower().replace("-", "_"))
    except ValueError as error:
        raise AscDataError(f"--family: {error}.") from error
    if folder.exists():
        raise AscDataError(f"{folder} already exists. Choose another name.")
    folder.mkdir(parents=True)
    (folder / f"{folder.name}.c").write_text(_SOURCE)
    (folder / MANIFEST).write_text(_MANIFEST.format(name=folder.name, family=family))
    return folder
