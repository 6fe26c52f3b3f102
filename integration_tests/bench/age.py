"""Whether the same work takes longer when there is ten times the history before its period."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from bench.figures import show
from bench.history import generate
from bench.recorder import latest_run
from harness.project import Project

PERIOD_DAYS = 30


def operation_seconds(project: Project, name: str, arguments: dict[str, str] | None = None) -> float:
    """From the operation's first statement to its last output, which leaves out dbt's start-up and parsing."""
    times: list[float] = []

    def watch(event: Any) -> None:
        is_own_statement = event.info.name == "SQLQuery" and "/* hindsight */" in event.data.sql
        if is_own_statement or (times and event.info.name in ("SQLQueryStatus", "PrintEvent")):
            times.append(time.perf_counter())

    project.listeners = [watch]
    project.operation(name, arguments)
    return times[-1] - times[0]


def hook_seconds(project: Project, value: str) -> float:
    project.build(ok=value != "missing", env={"VALUE": value})
    return latest_run(project).recorder


def write_history(project: Project, earlier_days: int) -> None:
    """One invocation for each few nodes, as under Cosmos, and a test that has never passed."""
    # The generated history has a model of this name, so a failing run finds earlier runs to read.
    project.write({"models/fct_orders_7.sql": "select {{ env_var('VALUE', '1') }} as id"})
    project.build_marts()
    runs_a_day = 4 if project.warehouse.name == "duckdb" else 2
    runs = (PERIOD_DAYS + earlier_days) * runs_a_day
    generate(project, runs, tests=800, models=200, minutes_apart=24 * 60 // runs_a_day, parts=100, always_broken=7)


def measure(young: Project) -> None:
    old = Project(young.folder.with_name("old_shop"), young.warehouse)
    write_history(young, 30)
    write_history(old, 300)

    def compare(name: str, action: Callable[[Project], float], repeats: int, limit: float) -> None:
        """In turns, and the best of each, so that the machine's other work falls on both alike."""
        pairs = [(action(young), action(old)) for _ in range(repeats)]
        before, after = map(min, zip(*pairs, strict=True))
        show(f"{name}: {before:.3f} s, then {after:.3f} s", after / before, "x", limit)

    # The operations come first, while the latest run is a generated one.
    compare("triage", partial(operation_seconds, name="triage"), 4, 1.5)
    compare("the report", partial(operation_seconds, name="report"), 2, 3)
    for project in (young, old):
        project.operation("alert")  # Only a channel's first call reads all history.
    compare("alert", partial(operation_seconds, name="alert"), 3, 1.5)
    compare("the hook, a green run", partial(hook_seconds, value="1"), 4, 1.5)
    compare("the hook, a failing run", partial(hook_seconds, value="missing"), 4, 1.5)
