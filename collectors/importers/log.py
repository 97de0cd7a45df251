"""A text log of any size, read once, a block at a time."""

import bz2
import gzip
import hashlib
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from itertools import chain
from pathlib import Path

import polars as pl

from asc_data.collectors.importers.result import UnreadableError

OPENERS: dict[str, Callable[..., BufferedIOBase]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
BLOCK_BYTES = 1 << 20
"""Also the limit on a line's length, and how far into a file its format must show."""

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
# Between two digits, it is some locales' thousands separator.
_NO_BREAK_SPACE = re.compile(r"\xa0(?:(?!\d)|(?<!\d\xa0))")


class Log:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._digest = hashlib.sha256()
        self.open_line = ""
        """Once all is read: the last line, if nothing ends it."""
        self.archive_cut = False
        """Once all is read: whether a compressed file stopped before its end mark."""
        self._blocks = self._whole_lines()
        self.head = next(self._blocks, "")

    @property
    def sha256(self) -> str:
        """The hash of the uncompressed contents, once all is read."""
        return self._digest.hexdigest()

    def find(self, pattern: str) -> Iterator[str]:
        """Each line's match, in any letter case. Polars scans many times faster than `re` does."""
        for block in chain([self.head], self._blocks):
            lines = pl.Series([block]).str.split("\n")[0]
            found = lines.filter(lines.str.contains(f"(?i){pattern}"))
            yield from found.str.extract(f"(?i){pattern}", 0).to_list()

    def _whole_lines(self) -> Iterator[str]:
        rest = b""
        for block in self._bytes():
            self._digest.update(block)
            lines, end, rest = (rest + block.replace(b"\r", b"\n")).rpartition(b"\n")
            if len(rest) >= BLOCK_BYTES:
                raise UnreadableError(f"It has a line of over {BLOCK_BYTES >> 20} MB: not a log.")
            if end:
                yield _decode(lines)
        if rest.strip():
            self.open_line = _decode(rest)
            yield self.open_line

    def _bytes(self) -> Iterator[bytes]:
        block = bytearray()
        with OPENERS.get(self._path.suffix.lower(), open)(self._path, "rb") as stream:
            try:
                # read() would discard what it had unpacked when it met the cut.
                while piece := stream.read1(BLOCK_BYTES - len(block)):
                    block += piece
                    if len(block) == BLOCK_BYTES:
                        yield bytes(block)
                        block.clear()
            except EOFError:
                self.archive_cut = True
            except (OSError, zlib.error, lzma.LZMAError) as error:
                raise UnreadableError(f"It can't be read or unpacked: {error}.") from error
        yield bytes(block)


def _decode(lines: bytes) -> str:
    """The text as it looked in the terminal or web page that it may have been copied from."""
    text = _COLOUR_CODE.sub("", lines.decode("utf-8-sig", errors="replace"))
    return _NO_BREAK_SPACE.sub(" ", text)


def count_in(text: str, line: str) -> int:
    """`text` as a count that fits a table's column."""
    if not (text.isascii() and text.isdecimal() and len(text) <= 18):
        raise UnreadableError(f"{text[:40]!r} is not a count, in the line {excerpt(line)}.")
    return int(text)


def excerpt(line: str) -> str:
    return repr(" ".join(line.split())[:160])
