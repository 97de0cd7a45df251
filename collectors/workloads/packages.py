"""What installed Debian packages hold. This is a manifest's only way to a file of the host."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from asc_data.schema.errors import AscDataError


class MissingPackageError(AscDataError):
    """A workload needs a package that is not installed."""


def _query(*arguments: str) -> str:
    try:
        answer = subprocess.run(["dpkg-query", *arguments], capture_output=True, check=False)
    except FileNotFoundError:
        return ""
    return answer.stdout.decode(errors="surrogateescape")


def version(package: str) -> str | None:
    """The installed version, or None."""
    listing = _query("--show", "--showformat=${db:Status-Status} ${Version}\n", package)
    for line in listing.splitlines():
        status, _, number = line.partition(" ")
        if status == "installed":
            return number
    return None


def require(packages: Sequence[str]) -> None:
    if missing := " ".join(package for package in packages if version(package) is None):
        raise MissingPackageError(
            f"This workload needs Debian packages that are not installed. "
            f"Run: sudo apt-get install --no-install-recommends {missing}"
        )


def public_files(package: str) -> set[str]:
    """The package's world-readable files under /usr. A link counts as the file that it leads to."""
    listed = (Path(line) for line in _query("--listfiles", package).splitlines())
    return {
        str(name)
        for path in listed
        if path.is_absolute() and _is_public(target := path.resolve())
        for name in (path, target)
    }


def _is_public(path: Path) -> bool:
    return path.is_relative_to("/usr") and path.is_file() and bool(path.stat().st_mode & 0o004)


def read_binary(package: str, path: str) -> bytes:
    if path not in public_files(package):
        raise AscDataError(
            f"{path} is not a file of the package {package} under /usr. "
            f"`dpkg --listfiles {package}` shows its files."
        )
    return Path(path).read_bytes()
