"""Small logs of our own, in each tool's format."""

import os
from pathlib import Path

import pytest

from asc_data.collectors import importers


def samples():
    if not (folder := os.environ.get("ASC_DATA_SAMPLES")):
        pytest.skip("ASC_DATA_SAMPLES is not set")
    return Path(folder)


def read_text(folder, text, name="log.txt"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return importers.read(path)


def column(imported, name):
    """An epoch column of each trace, by the trace's suffix."""
    return {part.suffix: part.tables["epochs"][name] for part in imported.parts}


def truncated(imported):
    return imported.parts[0].tables["traces"]["truncated"][0]


def gem5_dump(ticks, final_tick, statistics):
    rows = {"simTicks": ticks, "finalTick": final_tick, **statistics}
    return (
        "\n---------- Begin Simulation Statistics ----------\n"
        + "".join(f"{name:50} {value:>12}  # What it is (Count)\n" for name, value in rows.items())
        + "\n---------- End Simulation Statistics   ----------\n"
    )


def gem5_core(name, cycles, instructions):
    return {f"{name}.numCycles": cycles, f"{name}.commitStats0.numInsts": instructions}


def heartbeat(cpu, instructions, cycles, event="Heartbeat"):
    return f"{event} CPU {cpu} instructions: {instructions} cycles: {cycles} cumulative IPC: 1\n"


def perf_rows(form, counts=((1200, 600), (3400, 5100), (5600, 1400))):
    """`form` filled in for cycles and instructions in each interval."""
    return "".join(
        form.format(time=f"{interval}.000123456", value=value, event=event) + "\n"
        for interval, values in enumerate(counts, 1)
        for event, value in zip(("cycles", "instructions"), values, strict=True)
    )


# Each of these holds the same three epochs.
CYCLES, INSTRUCTIONS = [1200, 3400, 5600], [600, 5100, 1400]
GEM5 = "".join(
    gem5_dump(50, 50 * (dump + 1), gem5_core("system.cpu", CYCLES[dump], INSTRUCTIONS[dump]))
    for dump in range(3)
)
PERF = "# started on Mon\n\n" + perf_rows("     {time},{value},,{event},1000,100.00,,")
PERF_JSON = perf_rows(
    '{{"interval" : {time}, "counter-value" : "{value}.000000", "unit" : "", "event" : "{event}"}}'
)
CHAMPSIM = (
    "*** ChampSim Multicore Out-of-Order Simulator ***\nWarmup Instructions: 0\n"
    + heartbeat(0, 600, 1200)
    + heartbeat(0, 5700, 4600)
    + heartbeat(0, 7100, 10200)
    + "ChampSim completed all CPUs\n"
)
LOGS = {"gem5": GEM5, "perf": PERF, "perf-json": PERF_JSON, "champsim": CHAMPSIM}


def asc_run(seed, run, losses):
    """A run of program 1 at 0x40a0b1, whose rounds from 2 on have these losses."""
    rows = [0.0, 0.0, *losses]
    return "".join(
        f"1,40a0b1,{seed},{run},{len(rows)},{round},{3 * round},0.5,{loss:.1f}\n"
        for round, loss in enumerate(rows)
    )


ASC_FILES = {
    "ascfeatures/1-40a0b1-1-asc.csv": asc_run(907, 1, [8, 10]) + asc_run(31, 1, [70, 60, 50]),
    "ascfeatures/1-40a0b1-2-asc.csv": asc_run(55, 1, [150]) + asc_run(55, 2, [4.5]),
    "hexdump_1gram_features.csv": "1," + ",".join(map(str, range(256))) + "\n",
    "program_text_features.csv": "1,10,20,300\n",
    "program_gprof_features.csv": "1,2,9,0.30,0.0,50.0,0.1,0.0,1,1,0\n",
    "program_callgrind_features.csv": "1,1000.0,200.0,100.0,10,4,6,5,2,3,0.01,50.0,16.7,2.0\n",
    "objdump_ip_features.csv": "1,40a0b1,0,0,1,0,0,0,0,0,0,0,0,4\n1,40a0b5" + ",0" * 12 + "\n",
    "callgrind_ir_features.csv": "1,40a0b1,250,25.0\n",
}


def write_asc(folder, files=ASC_FILES):
    (folder / "ascfeatures").mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder
