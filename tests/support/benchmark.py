"""Small made-up stores whose targets follow known formulas of their features."""

import numpy as np
import pyarrow as pa

import asc_data
from asc_data.schema.asc import label_of
from asc_data.schema.epochs import COUNTERS
from asc_data.store import RowSet

SPLITS = ["train"] * 10 + ["validation"] * 3 + ["test"] * 3 + ["test_real", "user", "imported"]
IPS = 24
ROUNDS = 12
EPOCHS = 160


def program(number, split, *, shuffled=False):
    """log(1 + final_loss) is log(1 + excited); loop_store_bytes is a noisy sign of that."""
    random = np.random.default_rng(number)
    name = f"{split}_{number}"
    excited = np.exp(random.uniform(1, 10, IPS)).astype(int)
    excited[0] = 1 << 20
    loss = excited.astype(float)
    if shuffled:
        np.random.default_rng(1000 + number).shuffle(loss[1:])
    addresses = 0x401000 + 4 * np.arange(IPS)
    fold = number % 5 if split in ("train", "validation") else None
    placed = {"program": name, "family": f"family_{number}", "fold": fold}
    ips = [
        placed
        | {
            "build": "O0",
            "ip": int(addresses[n]),
            "truncated": n == 0,
            "final_loss": loss[n] if n else None,
            "practical_loss": 2 * loss[n] if n > 1 else None,
            "label": label_of(loss[n]) if n else "too_large",
            "excited": float(excited[n]),
            "loop_store_bytes": int(excited[n] * random.uniform(0.5, 2)),
            "executions": 100 * number + n,
            "work_per_visit": 5000.0 if n % 2 else 10.0,
        }
        for n in range(IPS)
    ]
    ip, round = (grid.ravel() for grid in np.indices((IPS, ROUNDS)))
    rounds = {
        "program": [name] * len(ip),
        "build": ["O0"] * len(ip),
        "ip": addresses[ip],
        "series": np.ones(len(ip), int),
        "overall_round": round + 2,
        "round": round + 2,
        "hamming": excited[ip] // 2 + round,
        "excited": excited[ip],
        "loss": loss[ip] * (round + 1) / ROUNDS,
    }
    tables = {
        "programs": pa.Table.from_pylist([placed]),
        "builds": pa.table({"program": [name], "build": ["O0"]}),
        "ip_features": pa.Table.from_pylist(ips),
        "rounds": pa.table(rounds),
    }
    return RowSet("program", name, split, name, 1, tables)


def trace(name, split, dipc, seed=0):
    random = np.random.default_rng(seed)
    epochs = {column.name: random.uniform(0.5, 0.6, len(dipc)) for column in COUNTERS}
    epochs |= {"trace": [name] * len(dipc), "epoch": np.arange(len(dipc)), "dipc": dipc}
    tables = {"traces": pa.table({"trace": [name], "program": [name]}), "epochs": pa.table(epochs)}
    return RowSet("trace", name, split, name, 1, tables)


def periodic_dipc(number):
    random = np.random.default_rng(number)
    period = random.uniform(0.5, 3, 5 + number % 4)
    return np.resize(period, EPOCHS) * random.uniform(0.995, 1.005, EPOCHS)


def store_of(path, row_sets):
    store = asc_data.init(path, empty=True)
    store.commit("Add made-up rows", row_sets)
    return store


def made_up_rows(*, shuffled=False):
    programs = [program(n, split, shuffled=shuffled) for n, split in enumerate(SPLITS)]
    splits = ["train"] * 4 + ["validation"] * 2 + ["test"] * 2 + ["user"]
    return programs + [
        trace(f"trace_{n}", split, periodic_dipc(n), n) for n, split in enumerate(splits)
    ]
