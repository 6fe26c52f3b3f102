import statistics
import time
from collections.abc import Callable


def seconds(action: Callable[[], object], repeats: int = 3) -> float:
    """The median wall time."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def show(label: str, value: float, unit: str = "", limit: float | None = None) -> None:
    verdict = "" if limit is None else f"  (goal {limit:g}: {'met' if value <= limit else 'MISSED'})"
    print(f"  {label:<66}{value:>9.3g} {unit}{verdict}", flush=True)
