"""Prometheus metrics, under controller-runtime's names so that existing dashboards work."""

import time
from collections.abc import Callable, Collection
from typing import Any, TypeVar, cast

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    PlatformCollector,
    ProcessCollector,
)

M = TypeVar("M", Counter, Gauge, Histogram)

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 900, 3600)
RESULTS = ("success", "error", "requeue", "requeue_after")


class Metrics:
    """A registry of its own, so that two managers can share a process."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        PlatformCollector(registry=self.registry)
        self._families: dict[str, Counter | Gauge | Histogram] = {}

    def counter(self, metric: str, about: str, **labels: str) -> Counter:
        return self._labelled(Counter, metric, about, labels)

    def gauge(self, metric: str, about: str, **labels: str) -> Gauge:
        return self._labelled(Gauge, metric, about, labels)

    def histogram(self, metric: str, about: str, **labels: str) -> Histogram:
        return self._labelled(Histogram, metric, about, labels, buckets=_SECONDS)

    def _labelled(
        self, family: type[M], metric: str, about: str, labels: dict[str, str], **options: Any
    ) -> M:
        if metric not in self._families:
            self._families[metric] = family(
                metric, about, list(labels), registry=self.registry, **options
            )
        return cast(M, self._families[metric].labels(**labels))


class ControllerMetrics:
    def __init__(self, metrics: Metrics, controller: str) -> None:
        self._metrics = metrics
        self._own = own = {"controller": controller}
        self._queue = queue = {"name": controller, "controller": controller}
        counter, histogram = metrics.counter, metrics.histogram
        self.passes = {
            result: counter("controller_runtime_reconcile", "Passes.", **own, result=result)
            for result in RESULTS
        }
        self.errors = counter("controller_runtime_reconcile_errors", "Failed passes.", **own)
        self.stalls = counter(
            "controller_runtime_terminal_reconcile_errors", "Passes that stalled.", **own
        )
        self.timeouts = counter(
            "controller_runtime_reconcile_timeouts", "Passes that timed out.", **own
        )
        self.pass_time = histogram(
            "controller_runtime_reconcile_time_seconds", "How long a pass took.", **own
        )
        self.adds = counter("workqueue_adds", "Objects queued.", **queue)
        self.retries = counter("workqueue_retries", "Objects queued to try again.", **queue)
        self.queue_time = histogram(
            "workqueue_queue_duration_seconds", "How long an object waited for its pass.", **queue
        )
        self.work_time = histogram(
            "workqueue_work_duration_seconds", "How long an object was worked on.", **queue
        )
        self.settle_time = histogram(
            "kubesettle_settle_seconds", "From seeing a new generation to settling it.", **own
        )

    def report(
        self,
        *,
        concurrency: int,
        depth: Callable[[], int],
        starts: Callable[[], Collection[float]],
        lags: Callable[[], Collection[int]],
    ) -> None:
        """These are worked out when Prometheus asks, and cost a pass nothing."""

        def ages() -> list[float]:
            return [time.monotonic() - start for start in starts()]

        own, queue = self._own, self._queue
        gauges: list[tuple[str, str, dict[str, str], Callable[[], float]]] = [
            ("controller_runtime_max_concurrent_reconciles", "Workers.", own, lambda: concurrency),
            ("controller_runtime_active_workers", "Passes under way.", own, lambda: len(starts())),
            ("workqueue_depth", "Objects waiting for a pass.", queue, depth),
            (
                "workqueue_unfinished_work_seconds",
                "The summed age of the passes under way.",
                queue,
                lambda: sum(ages()),
            ),
            (
                "workqueue_longest_running_processor_seconds",
                "The age of the oldest pass under way.",
                queue,
                lambda: max(ages(), default=0),
            ),
            (
                "kubesettle_unobserved_objects",
                "Objects whose observedGeneration is behind.",
                own,
                lambda: len(lags()),
            ),
            (
                "kubesettle_generation_lag",
                "The most generations that any object's status is behind.",
                own,
                lambda: max(lags(), default=0),
            ),
        ]
        for metric, about, labels, read in gauges:
            self._metrics.gauge(metric, about, **labels).set_function(read)
