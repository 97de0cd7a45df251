"""One line of `perf stat -I`, in its plain, CSV (-x) or JSON (-j) form."""

import re
from typing import NamedTuple


class Row(NamedTuple):
    time: float
    place: str
    """The CPU, core, socket or thread, and the cgroup. Empty for the whole system or command."""
    value: str
    event: str


_TIME_AND_SEPARATOR = re.compile(r"\s*(\d+[.,]\d+|\d+(?![\d.,]))( ?[;|]|([^\w\s<])\3*|\s)")
EXACT_TIME = re.compile(r'[\s"]*\d+[.,]\d{9}\b')
_NO_COUNT = re.compile("<not ", re.IGNORECASE)
_VALUE = re.compile(r"<not_\w+>|\d[\d.,'\u2019]*(e\+?\d+)?", re.IGNORECASE)
_NUMBER = re.compile(r"[(\[]?[\d.,]*%?[)\]]?")
_GROUP_OF_CPUS = re.compile(r"[SN]\d+(-[A-Z]+\d+)*", re.IGNORECASE)
# A locale with decimal commas makes perf's JSON invalid, so it is not parsed as JSON.
_JSON_FIELD = re.compile(r'"([\w-]+)" *: *(?:"([^"]*)"|([\d.]+))')
_JSON_PLACES = ("cpu", "core", "cluster", "cache", "die", "socket", "node", "thread", "cgroup")


def parse(line: str) -> Row | None:
    """The line's count, or None for a comment, a derived metric or the program's own output."""
    return _json(line) if line.lstrip().startswith("{") else _separated(line)


def _json(line: str) -> Row | None:
    fields = {name.lower(): text or number for name, text, number in _JSON_FIELD.findall(line)}
    if "cpu" in fields:
        fields["cpu"] = f"CPU{fields['cpu']}"
    place = ".".join(fields[name] for name in _JSON_PLACES if fields.get(name))
    try:
        whole = re.sub(r"[.,]\d{6}$", "", fields["counter-value"])
        return Row(float(fields["interval"]), place, whole, fields["event"])
    except (KeyError, ValueError):
        return None


def _separated(line: str) -> Row | None:
    line = line.replace('"', "").replace("\u202f", "").replace("\xa0", "")
    start = _TIME_AND_SEPARATOR.match(line)
    if not start:
        return None
    rest = _NO_COUNT.sub("<not_", line[start.end() :])
    if separator := start[2].strip():
        fields = [field.strip() for field in rest.split(separator)]
    else:
        fields = rest.partition("#")[0].split()
    # A spreadsheet shortens the time, but keeps all the columns.
    if not EXACT_TIME.match(line) and (len(fields) < 5 or start[2] == " "):
        return None
    return _row(float(start[1].replace(",", ".")), fields)


def _row(time: float, fields: list[str]) -> Row | None:
    """The fields are: [place, [its CPUs]], value, [unit], event, [cgroup], and more numbers."""
    at = next((at for at, field in enumerate(fields) if not field or _VALUE.fullmatch(field)), 0)
    place = " ".join(fields[:at])
    if _GROUP_OF_CPUS.fullmatch(place) and _VALUE.fullmatch("".join(fields[at + 1 : at + 2])):
        at += 1  # the number of CPUs in the group
    end = at + 1
    while end < len(fields) and fields[end].isdecimal():
        end += 1  # a decimal comma split the value
    after = [field for field in fields[end:] if field]
    if not after or not _VALUE.fullmatch(fields[at]):
        return None
    # A cgroup follows the event. A unit is taken for the event, but none that we read has one.
    if len(after) > 1 and not _NUMBER.fullmatch(after[1]):
        place = f"{place}.{after[1]}".lstrip(".")
    return Row(time, place, ",".join(fields[at:end]), after[0])
