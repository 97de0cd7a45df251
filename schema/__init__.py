"""Every table and column, declared once. Docs, card and validation are generated from these."""

from asc_data.schema.asc import IP_FEATURES, ROUNDS
from asc_data.schema.epochs import EPOCHS, TRACES
from asc_data.schema.instructions import EDGES, IPS
from asc_data.schema.programs import BUILDS, PROGRAMS, RUNS

TABLES = {
    table.name: table
    for table in (PROGRAMS, BUILDS, RUNS, IPS, EDGES, ROUNDS, IP_FEATURES, TRACES, EPOCHS)
}
