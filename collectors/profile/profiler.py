"""One ordinary run, watched by every profile at once."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.census import ELSEWHERE, Run
from asc_data.collectors.instruction import Flow
from asc_data.collectors.invocation import Limits
from asc_data.collectors.machine import Machine
from asc_data.collectors.profile.caches import CacheProfile
from asc_data.collectors.profile.transfers import TransferProfile
from asc_data.collectors.profile.visits import VisitProfile

Transfers = Counter[tuple[int, int, str]]
"""Counts by source ip, target ip and kind."""
_KINDS = {Flow.CALL: "call", Flow.INDIRECT_CALL: "call", Flow.RETURN: "return"}


@dataclass(frozen=True)
class Profile:
    cache_counts: NDArray[np.int64]
    transfers: Transfers
    samples: NDArray[np.void]
    spans: NDArray[np.int64]


def profile(run: Run, watches: NDArray[np.void], limits: Limits) -> Profile:
    machine = Machine(run.invocation, limits, run.code)
    caches, transfers = CacheProfile(), TransferProfile()
    visits = VisitProfile(watches, machine.windows)
    for events in machine.events():
        caches.consume(events)
        transfers.consume(events)
        visits.consume(events)
    code = machine.code.records[: machine.code.count]
    ips, flows = run.ips_of(code["address"]).tolist(), code["flow"].tolist()
    counts: Transfers = Counter()
    for source, target, count in transfers.finish(code):
        if ips[source] != ELSEWHERE or ips[target] != ELSEWHERE:
            counts[ips[source], ips[target], _KINDS.get(flows[source], "jump")] += count
    return Profile(caches.counts, counts, visits.samples, visits.spans)
