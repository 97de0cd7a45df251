import random
import re

import numpy as np
import polars as pl
import pytest

from asc_data import AscDataError


@pytest.fixture(scope="module")
def answers(ip_loss):
    y = ip_loss.split("test")[1]
    return ip_loss.keys("test").with_columns(prediction=np.round(y + np.sin(y), 4))


@pytest.fixture(scope="module")
def score(ip_loss, answers):
    return ip_loss.evaluate(answers["prediction"].to_numpy(), "test")


def in_hex(text):
    return re.sub(r",(\d{7}),", lambda match: f",{int(match[1]):#x},", text)


AS_PEOPLE_SAVE_THEM = {
    "clean": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", ", "),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda text: re.sub(r"(-?\d+)\.(\d+)", r'"\1,\2"', text),
    "quoted": lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n,,,\n", 5) + "\n\n",
    "title": lambda text: 'My "best" run, résumé\nsep=,\n\n' + text,
    "hex": in_hex,
    "upper case": lambda text: in_hex(text).upper(),
    "float addresses": lambda text: re.sub(r",(\d{7}),", r",\1.0,", text),
    "grouped addresses": lambda text: re.sub(r",(\d)(\d{3})(\d{3}),", r',"\1,\2,\3",', text),
    "index column": lambda text: "," + text.rstrip().replace("\n", "\n7,"),
    "other name": lambda text: text.replace("prediction", "my guess"),
}


@pytest.mark.parametrize("save", AS_PEOPLE_SAVE_THEM.values(), ids=AS_PEOPLE_SAVE_THEM)
def test_csv_as_people_save_it(ip_loss, answers, score, tmp_path, save):
    path = tmp_path / "mes prédictions [1].csv"
    path.write_bytes(save(answers.sample(fraction=1, shuffle=True, seed=0).write_csv()).encode())
    assert ip_loss.evaluate(path, "test") == score


def test_frames_and_parquet_in_any_order(ip_loss, answers, score, tmp_path):
    backwards = answers.reverse()
    backwards.write_parquet(tmp_path / "p")
    for given in (backwards, backwards.to_pandas(), backwards.to_arrow(), str(tmp_path / "p")):
        assert ip_loss.evaluate(given, "test") == score


def test_the_splits_are_those_that_the_file_covers(ip_loss, answers):
    others = pl.concat([ip_loss.keys("train"), ip_loss.keys("test_real")])
    given = pl.concat([answers, others.with_columns(prediction=1.0)])
    assert [score["split"] for score in ip_loss.evaluate_by_key(given)] == ["test", "test_real"]


def test_curves_labels_and_booleans_from_files(made_up, tmp_path):
    for name, rewrite in (
        ("ip-curve", str),
        ("ip-class", lambda text: text.replace("super_bad", "Super Bad")),
        ("dipc-trend", lambda text: text.replace(",1\n", ",TRUE\n").replace(",0\n", ",False\n")),
    ):
        task = made_up.task(name)
        rows = task.frame("test").select(*task.examples.keys, "^target.*$")
        (tmp_path / "p.csv").write_text(rewrite(rows.write_csv().replace("target", "prediction")))
        assert task.evaluate(tmp_path / "p.csv", "test")[task.metrics[0]] == 1


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("", "missing for 1 row: program='test_13' build='O0' ip=0x401004"),
        ("test_13,O0,0x401004,1\ntest_13,O0,4198404,1", "duplicate .* 1 row: .* ip=0x401004"),
        ("test_13,O0,0x401004,nan", "finite .* ip=0x401004. The first is 'nan'"),
        ("test_13,O0,0x401004,-inf", "finite .* ip=0x401004"),
        ("test_13,O0,0x401004,", "ip=0x401004. The first is empty"),
        ("test_13,OO,0x401004,1", "missing .* lacks the keys given in 1 row: .* build='OO'"),
        ("test_13,O0,0x401004,#DIV/0!", "#DIV/0!"),
        ("test_13,O0,40100c,1", "'40100c' is not a whole number"),
        ("test_13,O0,4.2E+06,1", "not a whole number"),
        (",O0,0x401004,1", "program is empty"),
        ('test_13,O0,0x401004,"1,234"', "decimals or thousands"),
        ("test_13,O0,0x401004,1,5", "more fields"),
    ],
)
def test_bad_rows_are_named(ip_loss, answers, tmp_path, row, message):
    (tmp_path / "p.csv").write_text(answers[1:].write_csv() + row + "\n")
    with pytest.raises(AscDataError, match=message):
        ip_loss.evaluate(tmp_path / "p.csv", "test")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no header line"),
        (b"program,build,ip,prediction\n", "no row of the splits"),
        (b"program,build,ip,a,b\n", "no columns named 'prediction'"),
        ("program,build,ip,prediction".encode("utf-16"), "UTF-8"),
        (b"PAR1", "Parquet"),
    ],
)
def test_bad_files_are_refused(ip_loss, tmp_path, content, message):
    (tmp_path / "p").write_bytes(content)
    with pytest.raises(AscDataError, match=message):
        ip_loss.evaluate_by_key(tmp_path / "p")


def test_bad_arrays_are_refused(made_up, ip_loss):
    with pytest.raises(AscDataError, match=r"shape \(2,\), but test needs \(69,\)"):
        ip_loss.evaluate([1, 2], "test")
    with pytest.raises(AscDataError, match="69 rows"):
        ip_loss.evaluate(np.full(69, np.nan), "test")
    trend = made_up.task("dipc-trend")
    with pytest.raises(AscDataError, match="from 0 to 1"):
        trend.evaluate(made_up.task("dipc-value").split("test")[1], "test")


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_mutated_files_give_a_score_or_a_message(ip_loss, answers, tmp_path, format):
    path = tmp_path / "p"
    getattr(answers, f"write_{format}")(path)
    clean, chance, refused = path.read_bytes(), random.Random(0), 0
    for attempt in range(200):
        damaged = bytearray(clean[: chance.randrange(1, len(clean))] if attempt < 30 else clean)
        for _ in range(chance.randint(1, 4)):
            damaged[chance.randrange(len(damaged))] = chance.choice(
                [chance.randrange(256), *b'",\n\0']
            )
        path.write_bytes(damaged)
        try:
            assert ip_loss.evaluate(path, "test")["rows"] == len(answers)
        except AscDataError as error:
            assert str(path) in str(error)
            refused += 1
    assert refused > 100
