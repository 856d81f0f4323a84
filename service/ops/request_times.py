"""How long requests take: a histogram by route, which is kept among the counters."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate

from prometheus_client.core import HistogramMetricFamily

from service.store.redis.heartbeats import Counts

NAME = "tapete_request_seconds"
BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0)
_BUCKETS = (*map(str, BOUNDS), "+Inf")


def count(counts: Counts, method: str, route: str, seconds: float) -> None:
    counts.add(NAME, f"{method} {route} {_BUCKETS[bisect_left(BOUNDS, seconds)]}")
    counts.add(NAME, f"{method} {route} sum", seconds)


def histogram(totals: Mapping[str, float]) -> HistogramMetricFamily:
    family = HistogramMetricFamily(
        NAME, "Time to the start of an answer.", labels=["method", "route"]
    )
    for key in sorted(each for each in totals if each.startswith(NAME) and each.endswith(" sum")):
        _, method, route = key.removesuffix(" sum").split(maxsplit=2)
        so_far = accumulate(totals.get(f"{NAME} {method} {route} {each}", 0) for each in _BUCKETS)
        family.add_metric([method, route], list(zip(_BUCKETS, so_far, strict=True)), totals[key])
    return family
