"""The look that all our figures share, and how they are saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.figure import Figure

from asc_data.schema.errors import AscDataError

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
GREY = "#666666"
FORMATS = ("png", "svg", "pdf")

_STYLE: dict[Any, Any] = {
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.prop_cycle": cycler(color=COLORS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.1,
    "font.size": 9,
    "grid.color": "#E8E8E8",
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "text.usetex": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
}


@contextmanager
def drawing(title: str, width: float, height: float) -> Iterator[Figure]:
    """A figure of this size in inches. Draw on it inside the block, where the style holds."""
    with mpl.rc_context(_STYLE):
        figure = Figure(figsize=(width, height), layout="constrained")
        figure.suptitle(title, x=0.01, ha="left", size=13, weight="bold", parse_math=False)
        yield figure


def shortened(text: str, length: int = 48) -> str:
    """A user's text, fit for a title."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text if len(text) <= length else f"{text[: length - 1]}…"


def save(figure: Figure, path: str | PathLike[str]) -> None:
    """Write `figure` in the format that the file's name ends in."""
    target = Path(path).expanduser()
    format = target.suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise AscDataError(f"Can't write {target}: its name must end in .{' or .'.join(FORMATS)}.")
    image = BytesIO()  # drawn first, so that a failure leaves an earlier file whole
    with mpl.rc_context(_STYLE):
        figure.savefig(image, format=format, dpi=150)
    try:
        target.write_bytes(image.getvalue())
    except OSError as error:
        raise AscDataError(f"Can't write {target}: {error.strerror}.") from error
