"""Whether the same work takes longer when there is ten times the history before its period."""

import time
from collections.abc import Callable
from typing import Any

from bench.figures import show
from bench.history import generate
from bench.recorder import latest_run
from harness.project import Project

PERIOD_DAYS = 30
EARLIER_DAYS = (30, 300)
LIMITS = {"triage": 1.5, "the hook, a green run": 1.5, "the hook, a failing run": 1.5, "the report": 3}


def operation_seconds(project: Project, name: str) -> float:
    """From the operation's first statement to its last output, which leaves out dbt's start-up and parsing."""
    times: list[float] = []

    def watch(event: Any) -> None:
        is_own_statement = event.info.name == "SQLQuery" and "/* hindsight */" in event.data.sql
        if is_own_statement or (times and event.info.name in ("SQLQueryStatus", "PrintEvent")):
            times.append(time.perf_counter())

    project.listeners = [watch]
    project.operation(name)
    return times[-1] - times[0]


def hook_seconds(project: Project, value: str) -> float:
    project.build(ok=value != "missing", env={"VALUE": value})
    return latest_run(project).recorder


def best(action: Callable[[], float], repeats: int) -> float:
    """The times are short, so the median would show the machine's other work."""
    return min(action() for _ in range(repeats))


def times(project: Project, earlier_days: int) -> dict[str, float]:
    runs_a_day = 8 if project.warehouse.name == "duckdb" else 2
    runs = (PERIOD_DAYS + earlier_days) * runs_a_day
    # One invocation for each few nodes, as under Cosmos, and a test that has never passed.
    generate(project, runs, tests=800, models=200, minutes_apart=24 * 60 // runs_a_day, parts=100, always_broken=7)
    # The operations come first, while the latest run is a generated one.
    return {
        "triage": best(lambda: operation_seconds(project, "triage"), 5),
        "the report": best(lambda: operation_seconds(project, "report"), 2),
        "the hook, a green run": best(lambda: hook_seconds(project, "1"), 5),
        "the hook, a failing run": best(lambda: hook_seconds(project, "missing"), 5),
    }


def measure(project: Project) -> None:
    # The generated history has a model of this name, so a failing run finds earlier runs to read.
    project.write({"models/fct_orders_7.sql": "select {{ env_var('VALUE', '1') }} as id"})
    project.build_marts()
    young, old = (times(project, days) for days in EARLIER_DAYS)
    for name, limit in LIMITS.items():
        show(f"{name}: {young[name]:.3f} s, then {old[name]:.3f} s", old[name] / young[name], "x", limit)
