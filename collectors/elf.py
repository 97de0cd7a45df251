"""Reads and checks the headers of an x86-64 Linux executable or shared library."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO

from elftools.elf.elffile import ELFFile

from asc_data.collectors.invocation import GuestError

MAGIC = b"\x7fELF"
MAX_SEGMENTS = 128
_USER_SPACE = 0x7F00_0000_0000


@dataclass(frozen=True)
class Segment:
    address: int
    size: int
    offset: int
    data: memoryview = field(repr=False)
    writable: bool
    executable: bool


@dataclass(frozen=True)
class Elf:
    segments: tuple[Segment, ...]
    entry: int
    relocatable: bool
    interpreter: str | None
    header_offset: int
    header_count: int

    @property
    def start(self) -> int:
        return min(segment.address for segment in self.segments)

    @property
    def end(self) -> int:
        return max(segment.address + segment.size for segment in self.segments)


@contextmanager
def parsing(what: str, advice: str = "") -> Iterator[None]:
    """pyelftools meets damaged input with exceptions of almost every type."""
    try:
        yield
    except GuestError:
        raise
    except Exception as error:
        message = f"The ELF file is damaged or cut short: can't read its {what}.{advice}"
        raise GuestError(message) from error


@lru_cache(maxsize=4)
def read_elf(binary: bytes) -> Elf:
    if not binary.startswith(MAGIC):
        raise GuestError("Not an x86-64 ELF file: it lacks the ELF header.")
    with parsing("headers"):
        file = ELFFile(BytesIO(binary))
        if file["e_machine"] != "EM_X86_64" or file.elfclass != 64 or not file.little_endian:
            found = f"{file.elfclass}-bit {file.get_machine_arch()}"
            raise GuestError(f"Not an x86-64 ELF file: it is for {found}.")
        if file["e_type"] not in ("ET_EXEC", "ET_DYN"):
            raise GuestError(f"Not an x86-64 ELF executable: its type is {file['e_type']}.")
        if file["e_phnum"] > MAX_SEGMENTS:
            raise GuestError(f"The ELF file is damaged: it has over {MAX_SEGMENTS} segments.")
        # iter_segments would also walk the section headers, which a loader has no need of.
        file.stream.seek(file["e_phoff"])
        headers = [file.structs.Elf_Phdr.parse_stream(file.stream) for _ in range(file["e_phnum"])]
    segments, interpreter = [], None
    for header in headers:
        data = memoryview(binary)[header.p_offset : header.p_offset + header.p_filesz]
        if header.p_type == "PT_INTERP":
            interpreter = bytes(data).partition(b"\0")[0].decode(errors="replace")
        elif header.p_type == "PT_LOAD" and header.p_memsz:
            if len(data) < header.p_filesz:
                raise GuestError("The ELF file is cut short: a segment lies past its end.")
            if len(data) > header.p_memsz or header.p_vaddr + header.p_memsz > _USER_SPACE:
                raise GuestError("The ELF file is damaged: a segment has an impossible size.")
            flags = bool(header.p_flags & 2), bool(header.p_flags & 1)
            segments.append(Segment(header.p_vaddr, header.p_memsz, header.p_offset, data, *flags))
    entry = file["e_entry"]
    if not segments or entry > _USER_SPACE:
        raise GuestError("The ELF file is damaged: it has nothing to load or to start at.")
    relocatable = file["e_type"] == "ET_DYN"
    return Elf(tuple(segments), entry, relocatable, interpreter, file["e_phoff"], len(headers))
