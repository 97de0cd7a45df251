import pytest

from asc_data import AscDataError
from support.importers import CYCLES, INSTRUCTIONS, PERF, column, perf_rows, read_text


@pytest.mark.parametrize(
    "form",
    [
        "{time},{value},{event}",
        "{time};{value};;{event};1000;100,00;0,5;insn per cycle",
        "{time},{value},,{event}:D,1000,50,00,0,insn per cycle",
        "{time}\t{value}\t\t{event}:u\t1000\t100.00",
        "{time}::{value}::::{event}::1000::100.00",
        "{time},CPU3,{value},,cpu/{event}/,1000,100.00\n{time},CPU3,,,,,0.5,stalls per insn",
        "{time},S0-D0-C1,2,{value},,{event},1000,100.00",
        "{time},(sd pam)-41,{value},,{event},1000,100.00",
        "{time},{value},,{event},user.slice,1000,100.00",
        '"     {time}","{value}","","{event}","1000"',
        "     {time}       {value:,}      {event}    #  0.50  insn per cycle  (50.00%)",
        "     {time} S0     8   {value:,}      {event}\n12 34 lines that the program printed",
        '{{"interval" : {time}, "cpu" : "0", "counter-value" : "{value},000000", '
        '"event" : "{event}", "pcnt-running" : 100,00}}',
    ],
)
def test_each_form_of_output(tmp_path, form):
    imported = read_text(tmp_path, perf_rows(form))
    assert column(imported, "cycles") == {"": CYCLES}
    assert column(imported, "instructions") == {"": INSTRUCTIONS}


@pytest.mark.parametrize(
    ("first", "second", "suffixes"),
    [
        ("CPU0,{value},,{event}", "CPU1,7,,{event}", ["CPU0", "CPU1"]),
        ("{value},,cpu_core/{event}/", "7,,cpu_atom/{event}/", ["cpu_core", "cpu_atom"]),
        ("{value},,{event}:u", "7,,{event}:k", ["u", "k"]),
    ],
)
def test_nothing_is_merged(tmp_path, first, second, suffixes):
    imported = read_text(tmp_path, perf_rows(f"{{time}},{first},9\n{{time}},{second},9"))
    assert column(imported, "cycles") == dict(zip(suffixes, [CYCLES, [7] * 3], strict=True))


def test_a_lost_line_is_reported(tmp_path):
    imported = read_text(tmp_path, PERF.replace("cycles", "cyc", 1))
    assert column(imported, "cycles") == {"": [None, 3400, 5600]}
    assert "lack the line" in imported.warnings[0]


def test_what_was_not_counted_is_null(tmp_path):
    imported = read_text(tmp_path, PERF.replace("3400", "<not counted>"))
    assert column(imported, "cycles") == {"": [1200, None, 5600]}
    assert column(imported, "dipc") == {"": [0.5, None, 0.25]}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (perf_rows("{time},<not supported>,,{event},0,100.00,,"), "<not supported>"),
        (perf_rows("{value},,{event},1000,100.00,,"), "perf stat -I"),
        (PERF.replace("cycles", "cycles:k"), "same privilege level"),
        (PERF.replace("3400", "3.4E+03"), "not a count"),
        (PERF.replace("3400", "34x0"), "no readable count"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(tmp_path, text, reason):
    with pytest.raises(AscDataError, match=reason):
        read_text(tmp_path, text)
