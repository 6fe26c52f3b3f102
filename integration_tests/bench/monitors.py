"""What a monitor costs."""

import statistics
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from bench.figures import seconds, show
from harness.project import Project

DAYS = 99


def watch(project: Project, kind: str | None, tests: dict[str, dict[str, Any]], **config: Any) -> None:
    """Puts monitors of one kind on the table events, each with its name and arguments."""
    test = f"hindsight.{kind}_anomalies" if kind else "hindsight.anomalies"
    entries = [{test: {"name": name, "arguments": arguments, "config": config}} for name, arguments in tests.items()]
    source = {"name": "raw", "schema": project.schema, "tables": [{"name": "events", "data_tests": entries}]}
    project.write({"models/sources.yml": {"sources": [source]}})


def seconds_of_test(project: Project, status: str) -> float:
    project.dbt("test")
    [result] = [result for result in project.artifact()["results"] if result["unique_id"].startswith("test.")]
    if result["status"] != status:
        raise SystemExit(f"The monitor should have ended with {status}: {result}")
    return float(result["execution_time"])


def measure_scans(project: Project) -> None:
    is_duckdb = project.warehouse.name == "duckdb"
    rows = 170_000_000 if is_duckdb else 10_000_000
    now = datetime.now(UTC).replace(tzinfo=None)
    start = now.date() - timedelta(days=DAYS)
    step = (now - datetime.combine(start, datetime.min.time())) // rows // timedelta(microseconds=1)
    time = f"timestamp '{start}' + number * {step} * interval '1 microsecond'"
    if is_duckdb:
        time = f"timestamp '{start}' + to_microseconds(number * {step})"
    project.query("create schema <dev>")
    project.query(
        f"create table <dev>.events as select {time} as happened_at, nullif(mod(number, 50), 0) as shop,"
        f" nullif(mod(number, 7), 0) as kind from generate_series(0, {rows}::bigint) as numbers (number)"
    )
    project.query("analyze <dev>.events")
    all_counts = "count(*), count(shop), count(kind)"
    for kind, counts, zone in [
        ("volume", "count(*)", "UTC"),
        ("freshness", "count(*)", "UTC"),
        (None, all_counts, "UTC"),
        (None, all_counts, "Europe/Berlin"),
    ]:
        by_day = (
            f"select cast(happened_at as date), {counts} from <dev>.events where happened_at >= '{start}' group by 1"
        )
        plain = seconds(partial(project.query, by_day))
        watch(project, kind, {"watched": {"timestamp_column": "happened_at", "time_zone": zone}})
        passing = statistics.median(seconds_of_test(project, "pass") for _ in range(3))
        show(f"{rows // 10**6} million rows: a plain {counts} by day", plain, "s")
        show(f"  a passing {kind or 'anomalies'} in {zone}, {passing:.2f} s, against that", passing / plain, "x", 1.5)


def measure(project: Project) -> None:
    measure_scans(project)
    if project.warehouse.name != "duckdb":
        return

    start = datetime.now(UTC).date() - timedelta(days=DAYS)
    project.query(
        "create or replace table <dev>.events as"
        f" select shop, date '{start}' + day::integer as day, 100 + shop % 7 as sold"
        f" from range(25000) as shops (shop), range({DAYS}) as days (day) where day < {DAYS - 1} or shop % 5 = 0"
    )
    arguments = {"timestamp_column": "day", "count_column": "sold", "group_by": "shop"}
    watch(project, "volume", {"shops": arguments}, store_failures=True)
    show("25,000 groups, of which 20,000 vanish", seconds_of_test(project, "warn"), "s")
    [stored] = project.values("select count(*) from <dev>_dbt_test__audit.shops")
    show("  failing groups that are not stored", 20_000 - stored, limit=0)
