"""A Markdown page with its figures."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from asc_data.plots.style import save
from asc_data.store import Store


def number(value: float | None) -> str:
    if value is None:
        return "–"
    if abs(value) >= 1e6:
        return f"{value:.2g}"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.{2 if abs(value) >= 10 else 3}f}"


def dataset_version(store: Store) -> str:
    if store.manifest.release:
        return f"asc-ip {store.manifest.release}"
    return f"an unreleased store, at version {store.version}"


class Page:
    """Figures go in the folder `figures` beside the page. Nothing is written before `write`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._blocks: list[str] = []
        self._figures: dict[str, Figure] = {}
        (path.parent / "figures").mkdir(parents=True, exist_ok=True)

    def text(self, *blocks: str) -> None:
        self._blocks += blocks

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        lines = [header, ["---"] * len(header), *rows]
        self.text("\n".join(f"| {' | '.join(cells)} |" for cells in lines))

    def figure(self, name: str, figure: Figure) -> None:
        self._figures[name] = figure
        self.text(f"![{figure.get_suptitle()}](figures/{name}.png)")

    def write(self) -> None:
        for name, figure in self._figures.items():
            save(figure, self._path.parent / "figures" / f"{name}.png")
        self._path.write_text("\n\n".join(self._blocks) + "\n", encoding="utf-8")
