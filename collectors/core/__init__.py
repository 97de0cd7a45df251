"""The out-of-order core: a timing model that turns executed instructions into epoch counters."""

CORE_VERSION = 1
"""Raised whenever a change alters the counters that the model gives."""
DEFAULT_CORE = "msim4"
EPOCH_CYCLES = 1_000_000
MAX_INSTRUCTIONS = 100_000_000_000
"""The default limit on a simulated run, skipped instructions included."""
