"""How a system call is declared and how it fails."""

from collections.abc import Callable
from enum import IntEnum
from typing import TypeVar

BOOT_TIME = 1_700_000_000
USER_ID = 1000

Handler = Callable[..., int]
_Handler = TypeVar("_Handler", bound=Handler)


class Errno(IntEnum):
    """Linux's numbers, which the host's `errno` module need not share."""

    EPERM = 1
    ENOENT = 2
    EBADF = 9
    EAGAIN = 11
    ENOMEM = 12
    EACCES = 13
    EFAULT = 14
    EEXIST = 17
    EXDEV = 18
    ENODEV = 19
    ENOTDIR = 20
    EISDIR = 21
    EINVAL = 22
    EMFILE = 24
    ENOTTY = 25
    ESPIPE = 29
    EROFS = 30
    ERANGE = 34
    ENAMETOOLONG = 36
    ENOSYS = 38
    ENOTEMPTY = 39
    ENOTSOCK = 88


class CallFailed(Exception):
    def __init__(self, errno: Errno) -> None:
        self.errno = errno


def system_call(*numbers: int) -> Callable[[_Handler], _Handler]:
    """Mark a method as serving these x86-64 system calls. It gets as many arguments as it names."""

    def mark(handler: _Handler) -> _Handler:
        handler.numbers = numbers  # type: ignore[attr-defined]
        return handler

    return mark


def signed(value: int, bits: int = 64) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)
