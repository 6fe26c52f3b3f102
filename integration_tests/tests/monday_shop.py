"""A project with 31 days of made history, for the questions of a weekly review."""

import json
from datetime import timedelta

from made_history import ago, insert, invocation
from messy_shop import failure, on

EMAIL = "revenue.operations.emea@a-rather-long-company-name.example.com"
CHILDREN = [f"child_{number:02}" for number in range(12)]
OPEN_TESTS = [f"test.shop.open_{number:02}" for number in range(70)]
BASE, SLOW, FINAL, GUARDED = (f"model.shop.{name}" for name in ("base", "slow", "final", "guarded"))
GROWS, MIXED, GONE, NAGS = (f"test.shop.{name}" for name in ("grows", "mixed", "gone", "nags"))
SOURCE = "source.shop.raw.late"
RULE = ["UTC", "0123456", 7 * 3600, 0, 0, 0, 0, 0]
DEADLINES = json.dumps([["exposure.shop.daily", "daily", "Board", "", f"build:{FINAL}", *RULE]])

METRIC = {"timestamp_column": "day", "metric": "avg(rate)", "group_by": ["country"]}
FILES = {
    "models/base.sql": "select 1 as id",
    "models/slow.sql": "select 1 as id",
    "models/quick.sql": "select 1 as id",
    "models/final.sql": "select * from {{ ref('slow') }}, {{ ref('quick') }}",
    "models/healthy.sql": "select 1 as id",
    **{f"models/{name}.sql": "select * from {{ ref('base') }}, {{ ref('healthy') }}" for name in CHILDREN},
    "models/shop.yml": {
        "sources": [{"name": "raw", "tables": [{"name": "late"}, {"name": "unwatched"}]}],
        "models": [
            {
                "name": "final",
                "columns": [{"name": "id"}, {"name": "amount"}],
                "data_tests": [{"hindsight.metric_anomalies": {"name": "rates", "arguments": METRIC}}],
            }
        ],
        "exposures": [
            {"name": name, "type": "dashboard", "owner": {"name": "Board"}, "depends_on": [f"ref('{model}')"]}
            for name, model in [("daily", "final"), ("weekly", "child_00")]
        ],
    },
}


def morning(day):
    """Of the day before, so that it has always passed."""
    return ago(days=day + 1).replace(hour=6, minute=0, second=0)


def results(day, rates):
    def built(seconds, **more):
        return {"status": "success", "execution_seconds": seconds, **more}

    yield BASE, failure("database", "No such table", status="error", blocked_count=12) if day < 4 else built(1)
    for name in CHILDREN:
        yield f"model.shop.{name}", {"status": "skipped", "blocked_by": BASE} if day < 4 else built(1)
    yield "model.shop.healthy", built(1, bytes_processed=2 * 10**9)
    yield "model.shop.quick", built(1, bytes_processed=10**6)
    yield SLOW, built(5000 if day == 0 else 600)
    if day == 6:
        yield FINAL, failure("database", "Out of memory", status="error")
    else:
        yield FINAL, built(60, executed_at=morning(day) + timedelta(seconds=5000 if day == 0 else 600))
    stop = failure("type_drift", f"hindsight: guarded would change; {day} rows", status="error")
    yield GUARDED, stop if day < 5 else built(1)

    yield GROWS, {**on("final", EMAIL), "column_name": "id"}
    yield NAGS, {**on("quick", "growth"), "status": "warn"}
    if day >= 9:
        yield GONE, {**on("quick", "growth"), **(failure("test_failure", "Got 1", failures=1) if day == 9 else {})}
    for test in OPEN_TESTS:
        yield test, {**on("quick", "billing"), **(failure("test_failure", "Got 1", failures=1) if day < 2 else {})}
    age = 3 * 86400 if day == 0 else 3600
    freshness = {"model_name": None, "source_name": "raw.late", "tested_unique_id": SOURCE, "age_seconds": age}
    yield SOURCE, {**freshness, "status": "error" if day == 0 else "pass"}

    monitor = {**on("quick", "growth"), "is_monitor": True}
    changed = {"status": "warn", "failures": 2} if day == 3 else {}
    yield "test.shop.columns", {**monitor, "generic_name": "schema_changes", **changed}
    band = {"expected_low": 0.00001, "expected_high": 0.00003} if day < 15 else {}
    value = {0: 0.00004, 5: 0.002}.get(day, 0.00002)
    said = {"message": "avg(rate) was 0.00002 on Monday for one country; still learning"} if day == 20 else {}
    reading = {"observed_value": value, "status": "warn" if day in (0, 5) else "pass", **band, **said}
    yield rates, {**monitor, "name": "rates", "generic_name": "metric_anomalies", **reading}


def later_runs():
    def run(day, hours, test, **result):
        details = {test: {**on("final", EMAIL), **result}}
        return invocation(morning(day) + timedelta(hours=hours), {test: "pass"}, details=details)

    yield run(2, 3, GROWS, **failure("test_failure", "Got 3 results", failures=3))
    yield run(2, 9, GROWS, **failure("test_failure", "Got 40 results", failures=40))
    yield run(1, 3, MIXED)
    yield run(1, 4, MIXED, **failure("test_failure", "Got 10 results", failures=10))
    yield run(1, 5, MIXED, **failure("database", "Connection lost", status="error"))
    yield run(1, 6, MIXED)


def write_monday_shop(project):
    project.write(FILES)
    project.build_marts()
    [rates] = (name for name in project.artifact("manifest")["nodes"] if name.startswith("test.shop.rates"))
    runs = list(later_runs())
    for day in range(30):
        details = dict(results(day, rates))
        graph = [*details, MIXED]
        # On one day, the job did not run.
        if day != 10:
            runs.append(invocation(morning(day), dict.fromkeys(details, "pass"), details=details, graph=graph))
    for rows in runs:
        rows[0]["deadlines"] = DEADLINES
    insert(project, *runs)
