"""Programs, their builds and their runs."""

from asc_data.schema.model import Table, count, key, measure, note

SPLITS = ("train", "validation", "test", "test_real", "user", "imported")
ORIGINS = ("corpus", "package", "imported", "user")

PROGRAM = key("program", "string", "The program's name.")
BUILD = key("build", "string", "The build's name, such as O0, O2 or diet.")
PLACEMENT = (
    note("family", "string", "The group of related programs that shares one split."),
    note("split", "string", "The split of the program's family.", choices=SPLITS),
    note("fold", "int64", "The family's fold under family-cv, 0 to 4. Null outside it."),
)

PROGRAMS = Table(
    "programs",
    "a program, with its source, licence and origin",
    "program",
    None,
    (
        PROGRAM,
        *PLACEMENT,
        note("origin", "string", "Where the program came from.", choices=ORIGINS),
        note("description", "string", "What it computes."),
        note("language", "string", "c or c++. Null without source."),
        note("license", "string", "The SPDX name of its licence."),
        note("authorship", "string", "Who or what wrote it, such as model-written."),
        note("source", "string", "Its source files, joined. Null for a binary."),
        note("package", "string", "The Debian package of a third-party binary."),
        note("package_version", "string", "That package's version."),
    ),
)

BYTE_COUNTS = tuple(
    count("static", f"byte_{value:02x}", "bytes", f"Bytes equal to 0x{value:02x} in the segments.")
    for value in range(256)
)
SOURCE_SIZE = tuple(
    count("static", f"source_{unit}", unit, f"Source {unit}, as wc counts. Null without source.")
    for unit in ("lines", "words", "bytes")
)
CALL_GRAPH = (
    count("profile", "functions", "functions", "Own functions that ran."),
    count("profile", "calls", "calls", "Calls of own functions."),
    measure("profile", "run_time", "instructions", "Time spent in own functions."),
    measure("profile", "max_time_share", "share", "The largest share of it in one function."),
    measure("profile", "max_call_share", "share", "The largest share of calls to one function."),
    measure("profile", "time_variance", "share²", "Variance of the functions' shares of time."),
    measure("profile", "call_variance", "share²", "Variance of the functions' shares of calls."),
    count("profile", "max_callers", "functions", "The most callers that an own function has."),
    count("profile", "max_callees", "functions", "The most callees that an own function has."),
    count("profile", "recursive_calls", "calls", "Calls from an own function to itself."),
)
CACHE = (
    count("profile", "instructions", "instructions", "Instructions run, libraries included."),
    count("profile", "data_reads", "accesses", "Data reads."),
    count("profile", "data_writes", "accesses", "Data writes."),
    *(
        count(
            "profile", f"{level}_{access}_misses", "misses", f"Simulated {cache} {access} misses."
        )
        for level, cache in (("l1", "L1"), ("ll", "last-level"))
        for access in ("instruction", "read", "write")
    ),
    *(
        measure("profile", f"l1_{access}_miss_rate", "share", f"L1 misses per {access}.")
        for access in ("instruction", "read", "write")
    ),
    measure("profile", "ll_miss_rate", "share", "Last-level misses per last-level access."),
)
BUILD_FEATURES = (*BYTE_COUNTS, *SOURCE_SIZE, *CALL_GRAPH, *CACHE)

BUILDS = Table(
    "builds",
    "one binary, with its byte, call-graph and cache features; counts are sums over the inputs",
    "program",
    "programs",
    (
        PROGRAM,
        BUILD,
        note("sha256", "string", "The binary's SHA-256."),
        note("compiler", "string", "The compiler and its version."),
        note("libc", "string", "The C library and its version."),
        note("flags", "string", "The compiler's flags."),
        note("traceable_ips", "int64", "Own instructions with enough visits for a trace."),
        note("traced_ips", "int64", "How many of those were traced."),
        note("sampled", "bool", "Whether the traced IPs are a sample of the traceable ones."),
        *BUILD_FEATURES,
    ),
)

RUNS = Table(
    "runs",
    "one execution on one input",
    "program",
    "builds",
    (
        PROGRAM,
        BUILD,
        key("input_number", "int64", "The input's place in the program's list, from 1."),
        note("arguments", "string", "The command line, quoted as a shell would need."),
        count("profile", "instructions", "instructions", "Instructions run, libraries included."),
        note("exit_status", "int64", "The program's exit status."),
        note("stdout_bytes", "int64", "The size of its standard output.", "bytes"),
        note("stdout_sha256", "string", "The SHA-256 of its standard output."),
    ),
)
