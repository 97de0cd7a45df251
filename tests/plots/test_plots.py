import pytest
from typer.testing import CliRunner

import asc_data
from asc_data.cli import app
from asc_data.plots import plot_loss, plot_trace, save
from support.importers import ASC_FILES, GEM5, PERF, asc_run, write_asc

ODD_NAME = "../$x^$ <b>"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plots")
    store = asc_data.init(folder / "store", empty=True)
    for name, text in (("measured", PERF), (ODD_NAME, GEM5)):
        (folder / "log").write_text(text)
        store.import_path(folder / "log", name)
    store.import_path(write_asc(folder / "thesis"))
    return store


def curves(axes):
    return [list(line.get_ydata()) for line in axes.lines if line.get_linestyle() == "-"]


def test_a_trace_shows_its_dipc_and_chosen_counters(store):
    figure = plot_trace(store, "measured", ["cycles"])
    assert [curves(axes) for axes in figure.axes] == [[[0.5, 1.5, 0.25]], [[1200, 3400, 5600]]]


def test_simulated_counters_are_titled_simulated(store):
    assert "simulated" in plot_trace(store, ODD_NAME).get_suptitle()
    assert "simulated" not in plot_trace(store, "measured").get_suptitle()


@pytest.mark.parametrize("ip", [0x40A0B1, "0x40a0b1", "40A0B1", str(0x40A0B1)])
def test_loss_has_a_panel_a_series_and_a_line_a_run(store, ip):
    figure = plot_loss(store, "thesis-1", ip)
    assert [curves(axes) for axes in figure.axes] == [[[8, 10], [70, 60, 50]], [[150], [4.5]]]


@pytest.mark.parametrize(
    ("draw", "arguments", "advice"),
    [
        (plot_trace, ["mesured"], "Did you mean measured"),
        (plot_trace, ["thesis-1"], "is a program"),
        (plot_trace, ["measured", ["cycle"]], "Did you mean cycles"),
        (plot_trace, ["measured", ["ilp"]], "has no ilp"),
        (plot_loss, ["thesis", 1], "Did you mean thesis-1"),
        (plot_loss, ["thesis-1", "0x40a0b2"], "nearest are 0x40a0b1"),
        (plot_loss, ["thesis-1", "main"], "not an address"),
        (plot_loss, ["thesis-1", 1, "O2"], "There are 2016"),
    ],
)
def test_errors_say_what_there_is(store, draw, arguments, advice):
    with pytest.raises(asc_data.AscDataError, match=advice):
        draw(store, *arguments)


def test_a_name_stays_text_in_the_title_and_the_file_name(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["plot", ODD_NAME, "--store", str(store.path)])
    assert result.stdout == "x_b_.png\n"
    assert (tmp_path / "x_b_.png").read_bytes().startswith(b"\x89PNG")


def test_an_older_version_lacks_a_later_trace(store):
    arguments = ["plot", ODD_NAME, "--store", str(store.path), "--version", str(store.version - 2)]
    assert "There is no trace" in str(CliRunner().invoke(app, arguments).exception)


def test_the_file_name_picks_the_format(store, tmp_path):
    figure = plot_loss(store, "thesis-1", 0x40A0B1)
    save(figure, tmp_path / "loss.SVG")
    assert "<svg" in (tmp_path / "loss.SVG").read_text()
    for name, reason in (("loss.csv", "must end in"), ("absent/loss.pdf", "No such file")):
        with pytest.raises(asc_data.AscDataError, match=reason):
            save(figure, tmp_path / name)


def test_a_program_alone_gives_its_best_ip(tmp_path, monkeypatch):
    files = {
        **ASC_FILES,
        "ascfeatures/1-40a0b5-1-asc.csv": asc_run(7, 1, [9, 2]).replace("a0b1", "a0b5"),
    }
    store = asc_data.init(tmp_path / "asc-ip", empty=True)
    store.import_path(write_asc(tmp_path / "thesis", files))
    assert "at 0x40a0b5: final loss 2.0" in plot_loss(store, "thesis-1").get_suptitle()
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(app, ["plot", "thesis-1"]).stdout == "thesis-1.png\n"
