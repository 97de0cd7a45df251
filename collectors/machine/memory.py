"""The guest's address space.

Addresses look like Linux's with randomisation off, since pointers are part of the state that ASC
learns. Two windows of them are backed by one flat array: the executable with its heap, and the
mappings with the stack. An `address` is the guest's; an `offset` is a place in the array.
"""

import mmap
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.invocation import MIB, GuestError
from asc_data.collectors.jit import Record, step

PAGE = 4096
READ, WRITE, EXECUTE, MAPPED = 1, 2, 4, 8
STACK_TOP = 0x7FFF_FFFF_F000
STACK_SIZE = 8 * MIB
MAPPINGS_TOP = 0x7FFF_F7FF_F000
_NO_RESERVE = 0x4000

WINDOWS = np.dtype([(name, np.int64) for name in ("low", "low_size", "high", "size")])


class BadAddress(Exception):
    """A system call was given memory that it may not use."""


@step
def offset_of(windows: Record, address: int) -> int:
    """Where an address lies in the flat array, or -1."""
    if 0 <= address - windows.low < windows.low_size:
        return int(address - windows.low)
    if windows.high <= address < STACK_TOP:
        return int(address - windows.high + windows.low_size)
    return -1


def page_floor(address: int) -> int:
    return address & -PAGE


def page_ceiling(address: int) -> int:
    return page_floor(address + PAGE - 1)


def untouched_zeros(size: int) -> NDArray[np.uint8]:
    """Bytes that cost memory only once they are written."""
    return np.frombuffer(mmap.mmap(-1, size, mmap.MAP_PRIVATE | _NO_RESERVE), np.uint8)


class Memory:
    def __init__(self, image_start: int, limit: int) -> None:
        self.limit = page_ceiling(limit)
        self._low = page_floor(image_start)
        self._high = MAPPINGS_TOP - self.limit - self.limit // 2 // PAGE * PAGE
        size = self.limit + STACK_TOP - self._high
        self.windows = (self._low, self.limit, self._high, size)
        self.bytes = untouched_zeros(size)
        self.pages = untouched_zeros(size // PAGE)
        self._mapped = 0
        self.before_write: Callable[[NDArray[np.int64]], None] | None = None
        """Told the indexes of the 8-byte words that a system call is about to change."""
        self.rights_withdrawn = False
        self.code_withdrawn: list[range] = []

    def offset(self, address: int, size: int = 1) -> int:
        if self._low <= address <= self._low + self.limit - size:
            return address - self._low
        if self._high <= address <= STACK_TOP - size:
            return address - self._high + self.limit
        raise BadAddress

    def rights(self, address: int, size: int = 1) -> NDArray[np.uint8]:
        """The rights of each page in a range, as a view."""
        start = self.offset(address, size)
        return self.pages[start // PAGE : page_ceiling(start + size) // PAGE]

    def is_free(self, address: int, size: int) -> bool:
        try:
            return not self.rights(address, size).any()
        except BadAddress:
            return False

    def find_room(self, size: int) -> int:
        """The highest free place for a mapping, as Linux picks it."""
        pages = self.rights(self._high, MAPPINGS_TOP - self._high)
        wanted = page_ceiling(size) // PAGE
        if wanted > len(pages):
            raise self._over_limit()
        found = pages.tobytes().rfind(bytes(wanted))
        if found < 0:
            raise self._over_limit()
        return self._high + found * PAGE

    def map(self, address: int, size: int, rights: int) -> None:
        """Map whole pages of zeros, in place of whatever was there."""
        if size > self.limit or self._low <= address < self._low + self.limit < address + size:
            raise self._over_limit()
        self.unmap(address, size)
        pages = self.rights(address, size)
        self._mapped += len(pages) * PAGE
        if self._mapped > self.limit:
            raise self._over_limit()
        pages[:] = rights | MAPPED

    def unmap(self, address: int, size: int) -> None:
        pages = self.rights(address, size)
        if mapped := np.count_nonzero(pages):
            self.zero(page_floor(address), len(pages) * PAGE)
            self._mapped -= int(mapped) * PAGE
            self._set_rights(address, pages, 0)

    def protect(self, address: int, size: int, rights: int) -> None:
        pages = self.rights(address, size)
        if not pages.all():
            raise BadAddress
        self._set_rights(address, pages, rights | MAPPED)

    def zero(self, address: int, size: int) -> None:
        """Clear whole pages, leaving untouched ones untouched."""
        words = self.bytes.view(np.uint64)
        first = self.offset(address, size) // 8
        end = first + size // 8
        for start in range(first, end, MIB):
            used = start + np.flatnonzero(words[start : min(start + MIB, end)])
            if self.before_write:
                self.before_write(used)
            words[used] = 0

    def read(self, address: int, size: int) -> bytes:
        start = self._usable(address, size, READ)
        return self.bytes[start : start + size].tobytes()

    def read_string(self, address: int, longest: int = PAGE) -> bytes:
        text = b""
        while b"\0" not in text and len(text) < longest:
            text += self.read(address + len(text), PAGE - (address + len(text)) % PAGE)
        return text.partition(b"\0")[0]

    def write(self, address: int, data: bytes | memoryview, needs: int = WRITE) -> None:
        start = self._usable(address, len(data), needs)
        if self.before_write:
            self.before_write(np.arange(start // 8, (start + len(data) + 7) // 8))
        self.bytes[start : start + len(data)] = np.frombuffer(data, np.uint8)

    def _usable(self, address: int, size: int, needs: int) -> int:
        if size == 0:
            return 0
        if not (self.rights(address, size) & needs).all():
            raise BadAddress
        return self.offset(address, size)

    def _set_rights(self, address: int, pages: NDArray[np.uint8], rights: int) -> None:
        self.rights_withdrawn = True
        if (pages & EXECUTE).any() and (rights & WRITE or not rights & EXECUTE):
            self.code_withdrawn.append(range(address, address + len(pages) * PAGE))
        pages[:] = rights

    def _over_limit(self) -> GuestError:
        return GuestError(
            f"The program passed the memory limit of {self.limit // MIB:,} MiB. "
            "Raise it with --max-memory."
        )
