"""Traces of processor counters, an epoch a row."""

from asc_data.schema.model import Table, count, key, measure, note
from asc_data.schema.programs import SPLITS

SOURCES = ("simulated", "gem5", "perf", "champsim")
TRACE = key("trace", "string", "The trace's name.")

TRACES = Table(
    "traces",
    "a series of epochs, with its source and core configuration",
    "trace",
    None,
    (
        TRACE,
        note("program", "string", "The program that ran."),
        note("source", "string", "Our simulated core, or the imported tool.", choices=SOURCES),
        note("split", "string", "The trace's split, by program.", choices=SPLITS),
        note("core", "string", "The simulated core's name, or the source's name for the core."),
        note("core_config", "string", "The simulated core's parameters, as JSON."),
        note("boundaries", "string", "What ends an epoch."),
        note("arguments", "string", "The command line."),
        note("package", "string", "The Debian package of a third-party binary."),
        note("package_version", "string", "That package's version."),
        note("sha256", "string", "The SHA-256 of the binary, or of the imported file."),
        note("skipped_instructions", "int64", "Run before counting began.", "instructions"),
        note("epochs", "int64", "Epochs in the trace."),
        note("truncated", "bool", "Whether the imported file was cut off."),
    ),
)

# The thesis's 18 features, in its order.
COUNTERS = tuple(
    measure("profile", name, unit, meaning)
    for name, unit, meaning in (
        ("l1d_miss_rate", "share", "L1 data misses per access."),
        ("l2_miss_rate", "share", "L2 misses per access."),
        ("ilp", "instructions", "Mean members of a decode group that depend on no other in it."),
        ("dipc", "instructions/cycle", "Instructions committed per cycle in the epoch."),
        ("branch_miss_rate", "share", "Mispredictions per branch."),
        ("fetch_queue_occupancy", "entries", "Mean occupancy of the fetch queue."),
        ("issue_queue_occupancy", "entries", "Mean occupancy of the issue queue."),
        ("rob_occupancy", "entries", "Mean occupancy of the reorder buffer."),
        ("lsq_occupancy", "entries", "Mean occupancy of the load/store queue."),
        ("alu_occupancy", "units", "Mean busy integer ALUs."),
        ("ready_int", "entries", "Mean ready integer instructions in the issue queue."),
        ("ready_fp", "entries", "Mean ready floating-point instructions in the issue queue."),
        ("allocated_int_registers", "registers", "Mean allocated physical integer registers."),
        ("allocated_fp_registers", "registers", "Mean allocated physical FP registers."),
        ("written_int_registers", "registers", "Mean integer registers with a written value."),
        ("written_fp_registers", "registers", "Mean FP registers with a written value."),
        ("squashed_int", "instructions/cycle", "Integer instructions squashed per cycle."),
        ("squashed_fp", "instructions/cycle", "FP instructions squashed per cycle."),
    )
)

EPOCHS = Table(
    "epochs",
    "one epoch of a trace; a counter that the source lacks is null",
    "trace",
    "traces",
    (
        TRACE,
        key("epoch", "int64", "The epoch's place in the trace, from 0."),
        count("profile", "cycles", "cycles", "The epoch's length."),
        count("profile", "instructions", "instructions", "Instructions committed."),
        *COUNTERS,
        count("profile", "l1d_accesses", "accesses", "L1 data accesses."),
        count("profile", "l1d_misses", "misses", "L1 data misses."),
        count("profile", "l2_accesses", "accesses", "L2 accesses."),
        count("profile", "l2_misses", "misses", "L2 misses."),
        count("profile", "branches", "branches", "Branches, calls and returns."),
        count("profile", "branch_misses", "branches", "Those that were mispredicted."),
        count("profile", "decode_groups", "groups", "Cycles in which instructions dispatched."),
        count(
            "profile",
            "independent_instructions",
            "instructions",
            "Instructions that depend on no other in their decode group.",
        ),
    ),
)
