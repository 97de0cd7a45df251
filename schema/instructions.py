"""Executed instructions and the edges between them."""

from asc_data.schema.model import Table, count, flag, key, measure, note
from asc_data.schema.programs import BUILD, PROGRAM

OPCODE_GROUPS = ("jmp", "call", "mov", "lea", "cmp", "inc", "mul", "add", "or", "push")

IP = key(
    "ip",
    "int64",
    "The link-time address that objdump prints; in a workload's nth library, plus n × 2^40.",
)
WHEREABOUTS = (
    note("function", "string", "The enclosing function. Null where symbols are stripped."),
    note("source_file", "string", "The source file's name."),
    note("source_line", "int64", "The line in that file."),
    note("mnemonic", "string", "The mnemonic, in Intel syntax."),
)
ASSEMBLY = (
    *(flag(f"is_{group}", f"The mnemonic is of the {group} group.") for group in OPCODE_GROUPS),
    flag("is_jump_target", "A direct jump or call leads here."),
    count("static", "since_jump_target", "instructions", "Distance from the last jump target."),
)
INSTRUCTION_READS = (
    count("profile", "executions", "executions", "Times it ran, over all inputs."),
    measure("profile", "execution_share", "share", "Its share of all instructions run."),
)
POSITION = (
    count("static", "length", "bytes", "The instruction's length."),
    flag("reads_memory", "It reads memory."),
    flag("writes_memory", "It writes memory."),
    count("static", "block_instructions", "instructions", "The size of its basic block."),
    count("static", "loop_depth", "loops", "Loops around it in its function."),
    flag("is_loop_header", "Its block heads a loop."),
    flag("is_loop_latch", "Its block jumps back to a loop's header."),
)

IPS = Table(
    "ips",
    "an executed instruction of the program's own code",
    "program",
    "builds",
    (
        PROGRAM,
        BUILD,
        IP,
        note("library", "string", "The workload's library that holds it. Null in the executable."),
        *WHEREABOUTS,
        note("operands", "string", "The operands. Null for third-party binaries."),
        note("bytes", "binary", "The encoding. Null for third-party binaries."),
        *ASSEMBLY,
        *POSITION,
        *INSTRUCTION_READS,
    ),
)

EDGES = Table(
    "edges",
    "a control-flow edge or call from the program's own code, with its count",
    "program",
    "builds",
    (
        PROGRAM,
        BUILD,
        key("from_ip", "int64", "The last instruction of a block."),
        key("to_ip", "int64", "The next one run; -1 if that lies in a shared library."),
        note("kind", "string", "How control moved.", choices=("fall", "jump", "call", "return")),
        count("profile", "count", "transfers", "Times taken, over all inputs."),
    ),
)
