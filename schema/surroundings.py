"""The features added to the thesis's: what lies around an IP, and what happens between visits."""

from asc_data.schema.model import count, flag, measure

SCOPES = {
    "loop": "the nearest loop around the IP, in its function or a caller",
    "outer": "the loop around that one",
    "outermost": "the outermost loop around the IP",
    "function": "the IP's function",
}
CONTENTS = {
    "instructions": "Instructions",
    "loads": "Loads through a pointer or index",
    "stores": "Stores through a pointer or index",
    "store_bytes": "Bytes that those stores write, each counted once",
    "vector_store_bytes": "Those of the bytes that come from vector registers",
    "slot_bytes": "Bytes of stack slots and globals written",
    "registers": "Registers written",
    "branches": "Conditional branches",
    "calls": "Calls of own functions",
    "library_calls": "Other calls",
    "heap_calls": "Calls, by name, of allocators and of containers' insertions",
    "print_calls": "Calls, by name, of output functions",
    "wide_constants": "Constants of over 24 bits",
    "floats": "Floating-point operations",
    "multiplies": "Integer multiplies and divides",
    "scrambles": "Shifts, rotations and exclusive ors",
    "loops": "Inner loops",
    "height": "The deepest nest of inner loops",
    "looped_stores": "Pointer or index stores inside inner loops",
}
GUESSES = {
    "work": ("instructions", "work"),
    "traffic": ("bytes", "bytes stored through a pointer or index"),
    "vector_traffic": ("bytes", "such bytes from vector registers"),
}
STRUCTURE = (
    count("static", "nest_depth", "loops", "Loops around it, counting those of callers."),
    count("static", "call_distance", "calls", "Calls between the nearest loop and the IP."),
    count("static", "call_sites", "calls", "Direct calls of its function."),
    flag("is_recursive", "Its function can call itself."),
    measure("static", "pass_share", "share", "Its share of the loop's passes at even branches."),
    *(
        column
        for scope, where in SCOPES.items()
        for column in (
            count("static", f"{scope}_{name}", "", f"{what} in {where}, callees included.")
            for name, what in CONTENTS.items()
        )
    ),
    *(
        measure("static", f"{scope}_{name}", unit, f"A guess at the {what} in a pass of {where}.")
        for scope, where in SCOPES.items()
        for name, (unit, what) in GUESSES.items()
    ),
    measure("static", "visits_per_outer_pass", "visits", "A guess at its visits in an outer pass."),
    measure(
        "static", "visits_per_call", "visits", "A guess at its visits in a call of its function."
    ),
    measure("static", "function_place", "share", "How far into its function it lies."),
    count("static", "loop_exits", "blocks", "Blocks that can leave the loop."),
    count("static", "loop_bound", "", "The constant that the loop's exit test compares with."),
    count("static", "outer_bound", "", "The same for the loop around it."),
)

# The horizon of the features below: the visits at which series 1 or series 3 has a round.
WINDOWS = {"visit": "series 1's rounds", "stride": "series 3's rounds"}

VISITS = (
    measure("profile", "work_per_visit", "instructions", "Mean work between any two visits."),
    *(
        measure("profile", f"{window}_{name}", unit, f"{meaning}, over {rounds}.")
        for window, rounds in WINDOWS.items()
        for name, unit, meaning in (
            ("runs", "runs", "Runs with enough visits"),
            ("rounds", "rounds", "Mean rounds in a run"),
            *(
                (f"{quantity}_{statistic}", unit, f"{word} {what} between visits")
                for quantity, unit, what in (
                    ("gap", "instructions", "work"),
                    ("written", "bytes", "distinct bytes written"),
                )
                for statistic, word in (
                    ("mean", "Mean"),
                    ("median", "Median"),
                    ("max", "Greatest"),
                    ("spread", "Standard deviation of"),
                )
            ),
            ("footprint", "bytes", "Distinct bytes written in a run from the first visit on"),
            ("footprint_mean", "bytes", "Mean of that footprint so far"),
            ("footprint_max", "bytes", "The largest run's footprint"),
            ("growth_share", "share", "Share of visits at which the footprint grew"),
            ("stack_bytes", "bytes", "The part of the footprint that lies on the stack"),
            (
                "float_bytes",
                "bytes",
                "The part last written from floating-point or vector registers",
            ),
            ("registers", "registers", "Mean general registers written between visits"),
            ("vectors", "registers", "Mean vector and x87 registers written between visits"),
            ("registers_ever", "registers", "General registers written in a run"),
            ("vectors_ever", "registers", "Vector and x87 registers written in a run"),
            ("floats", "instructions", "Mean floating-point operations between visits"),
            ("multiplies", "instructions", "Mean integer multiplies and divides between visits"),
            ("scrambles", "instructions", "Mean shifts, rotations and xors between visits"),
            ("loads", "accesses", "Mean loads off the stack between visits"),
            ("stores", "accesses", "Mean stores off the stack between visits"),
            ("path_changes", "share", "Share of gaps that differ in length from the one before"),
        )
    ),
)

STATE_CHANGES = tuple(
    measure("state", f"{prefix}{name}", unit, f"{meaning}, over {WINDOWS[window]}.")
    for window, prefix in (("visit", ""), ("stride", "stride_"))
    for name, unit, meaning in (
        ("hamming_mean", "bits", "Mean Hamming distance"),
        ("hamming_median", "bits", "Median Hamming distance"),
        ("hamming_max", "bits", "Greatest Hamming distance"),
        ("hamming_spread", "bits", "Standard deviation of the Hamming distance"),
        ("hamming_growth", "bits", "Mean of the later half's distances less the earlier half's"),
        ("excited", "bits", "Final size of the excited set"),
        ("excited_first", "bits", "Size of the excited set at the first round"),
        ("excited_mean", "bits", "Mean size of the excited set"),
        ("excited_growth", "share", "Share of rounds at which the excited set grew"),
        ("excited_ones", "bits", "Mean excited bits that are set"),
        ("settled_rounds", "rounds", "Mean rounds since the excited set last grew"),
        ("settled_excited", "bits", "Mean size of the set, as 0 in rounds at which it grew"),
        ("flip_entropy", "bits", "Entropy of each excited bit's flips, summed"),
        ("flip_change", "bits", "Mean bits whose flip differs from the previous round's"),
        ("settled_flip_change", "bits", "The same, as 0 in rounds at which the set grew"),
    )
)
