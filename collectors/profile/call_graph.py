"""The features that gprof gave the thesis, with instructions in place of time."""

from collections import Counter
from collections.abc import Hashable, Mapping
from statistics import pvariance


def call_graph_features(
    time: Mapping[Hashable, int], calls: Mapping[tuple[Hashable, Hashable], int]
) -> dict[str, float]:
    """From each own function's instructions, and the calls between functions."""
    if not time:
        return {"functions": 0, "calls": 0, "run_time": 0}
    received = dict.fromkeys(time, 0)
    for (_, callee), count in calls.items():
        if callee in time:
            received[callee] += count
    total_time, total_calls = sum(time.values()), sum(received.values())
    time_shares = [spent / total_time for spent in time.values()]
    call_shares = [count / max(total_calls, 1) for count in received.values()]
    between = [(caller, callee) for caller, callee in calls if caller != callee]
    callers = Counter(callee for _, callee in between if callee in time)
    callees = Counter(caller for caller, _ in between if caller in time)
    return {
        "functions": len(time),
        "calls": total_calls,
        "run_time": total_time,
        "max_time_share": max(time_shares),
        "max_call_share": max(call_shares),
        "time_variance": pvariance(time_shares),
        "call_variance": pvariance(call_shares),
        "max_callers": max(callers.values(), default=0),
        "max_callees": max(callees.values(), default=0),
        "recursive_calls": sum(calls.get((function, function), 0) for function in time),
    }
