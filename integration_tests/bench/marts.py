"""The marts over a long history of 1,000 nodes a run, each copied into a table."""

import json
from functools import partial

from bench.figures import seconds, show
from bench.history import DIALECTS, generate
from harness.project import Project

FILTERS = {
    "one test": "test_name = 'not_null_fct_orders_7_column_7'",
    "the last day": "executed_at >= {now} - interval '1' day",
}
MARTS = [
    "model_history",
    "run_history",
    "test_success_rates",
    "test_success_daily",
    "test_incidents",
    "model_incidents",
    "model_health",
    "failure_causes",
    "deadline_history",
]
DEADLINES = [
    [f"model.shop.{name}", name, "", "", f"build:model.shop.{name}", "UTC", "0123456", 7 * 3600, 0, 0, 0, 0, 0]
    for name in (f"fct_orders_{number}" for number in range(20))
]


def measure(project: Project) -> None:
    project.build_marts()
    runs, growth_limit = (10_000, 15) if project.warehouse.name == "duckdb" else (1_000, 20)
    dialect = DIALECTS[project.warehouse.name]
    filtered = [f"test_history where {condition.format(now=dialect.now)}" for condition in FILTERS.values()]
    sources = ["test_history", *filtered, *MARTS]

    def times(runs: int) -> list[float]:
        generate(project, runs, tests=800, models=200, minutes_apart=120)
        stored = f"deadlines = '{json.dumps(DEADLINES)}' where result_count is not null"
        project.query(f"update <marts>.hindsight_results set {stored}")
        project.query(dialect.tidy)
        statement = dialect.copy.format("select * from <marts>.")
        return [seconds(partial(project.query, statement + source)) for source in sources]

    small, large = times(runs // 10), times(runs)
    show(f"{runs * 1000:,} rows: all of test_history", large[0], "s")
    show("  against a tenth of the history", large[0] / small[0], "x", growth_limit)
    for name, before, after in zip([*FILTERS, *MARTS], small[1:], large[1:], strict=True):
        show(f"{name}, {after:.2f} s, against that full read", after / large[0], "x", 0.2 if name in FILTERS else 10)
        show("  against a tenth of the history", after / before, "x", growth_limit)
