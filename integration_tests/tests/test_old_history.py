"""Old history costs little to keep, and still counts where it must."""

import json
import re

import pytest

from made_history import NOW, ago, insert, invocation
from report_data import data_of, incidents_of, records

STUCK, FINE, GONE, YEARLY = (f"test.shop.{name}" for name in ("stuck", "fine", "gone", "yearly"))
FAILURE = {"category": "test_failure", "next_step": "Look.", "blocked_count": 0, "rerun_selector": "stuck"}
NARROW_COLUMNS = {
    *("project_name", "environment", "invocation_id", "job_id", "vars_key", "result_count"),
    *("started_at", "executed_at", "recorded_at", "stored_at", "is_partial_data", "is_inferred", "is_switchable"),
    *("unique_id", "tested_unique_id", "resource_type", "status"),
    *("execution_seconds", "materialization", "is_full_refresh"),
    *("rows_affected", "severity", "warn_if", "error_if", "age_seconds", "is_day_pruned"),
}


def daily_runs(days):
    """STUCK has been broken for 200 days."""
    return [
        invocation(
            ago(days=day),
            {STUCK: "fail" if day <= 200 else "pass", FINE: "pass", "model.shop.orders": "success"},
            graph=[STUCK, FINE, "model.shop.orders"],
            details={STUCK: FAILURE if day <= 200 else {}},
            execution_seconds=1,
        )
        for day in days
    ]


@pytest.fixture
def partitioned(shop):
    """Postgres skips a partition on the same terms as BigQuery, and its plans name each column that a scan reads."""
    shop.build()
    table = "<marts>.hindsight_results"
    shop.query(f"alter table {table} rename to plain")
    shop.query(f"create table {table} (like <marts>.plain) partition by range (executed_at)")
    for name, (first, last) in {"old": (400, 210), "incident": (210, 190), "earlier": (190, 45)}.items():
        bounds = f"from ('{ago(days=first)}') to ('{ago(days=last)}')"
        shop.query(f"create table <marts>.{name} partition of {table} for values {bounds}")
    shop.query(f"create table <marts>.recent partition of {table} default")
    shop.build_marts()
    insert(shop, *daily_runs(range(300, 0, -1)))
    return shop


def scans(project, sql, options="verbose"):
    def walk(step):
        yield from [step] if "Relation Name" in step else []
        for child in step.get("Plans", []):
            yield from walk(child)

    return list(walk(project.values(f"explain ({options}, format json) {sql}")[0][0]["Plan"]))


def columns_read(project, run):
    """By partition, for all the queries that a run sent."""
    read = {}
    for sql in run.statements:
        if re.search(r'from "\w+"\."\w+"\."hindsight_results"', sql):
            for scan in scans(project, re.sub(r"set local \w+ = off;", "", sql)):
                text = json.dumps([scan.get("Output"), scan.get("Filter")])
                read.setdefault(scan["Relation Name"], set()).update(re.findall(rf"\b{scan['Alias']}\.(\w+)", text))
    return read


@pytest.mark.only("postgres")
def test_triage_and_a_failing_hook_read_only_recent_partitions(partitioned):
    triage = partitioned.operation("triage")
    assert "or earlier" in triage.output
    assert set(columns_read(partitioned, triage)) == {"recent"}

    assert set(columns_read(partitioned, partitioned.build(ok=False, vars={"nulls": True}))) == {"recent"}


@pytest.mark.only("postgres")
def test_the_report_reads_narrow_columns_of_old_partitions(partitioned):
    run = partitioned.operation("report")
    read = columns_read(partitioned, run)

    [incident] = incidents_of(data_of(run.output))
    assert (incident["name"], incident["opened_at"], incident["broken_runs"]) == ("stuck", str(ago(days=200)), 200)
    assert read["old"] | read["earlier"] <= NARROW_COLUMNS
    assert "checksum" in read["incident"]
    assert "project_nodes" not in read["incident"]
    assert {"message", "project_nodes"} <= read["recent"]


@pytest.mark.only("postgres")
def test_the_marts_fetch_only_the_graph_that_decides(project):
    project.build_marts()
    insert(project, *daily_runs(range(1000, 0, -1)))
    project.query("analyze <marts>.hindsight_results")

    for mart in ("test_success_rates", "test_incidents", "model_health"):
        steps = scans(project, f"select * from <marts>.{mart}", "verbose, analyze")
        graph_scans = [scan for scan in steps if "executed_at" in scan.get("Index Cond", "")]
        graph_scans = [scan for scan in graph_scans if "result_count" in scan.get("Filter", "")]
        assert [scan["Actual Rows"] * scan["Actual Loops"] for scan in graph_scans] == [1]


@pytest.mark.only("postgres")
@pytest.mark.parametrize(
    ("mart", "column"),
    [("run_history", "finished_on"), ("run_history", "finished_at"), ("test_success_daily", "day")],
)
def test_a_date_filter_reaches_the_history_table(project, mart, column):
    project.build_marts()

    [scan] = scans(project, f"select * from <marts>.{mart} where {column} >= '2026-03-01'")
    assert "2026-03-01" in scan.get("Filter", "") + scan.get("Index Cond", "")


def test_a_run_that_crosses_midnight_is_whole_on_the_day_that_it_finished(project):
    start = ago(days=3).replace(hour=23, minute=50)
    end = ago(days=2).replace(hour=0, minute=10)
    project.build_marts()
    late = {STUCK: {"executed_at": end, **FAILURE}}
    insert(project, invocation(start, {FINE: "pass", STUCK: "fail"}, details=late, recorded_at=end))

    runs = "select finished_on, tests_passed, tests_failed from <marts>.run_history"
    assert project.values(f"{runs} where finished_on >= date '{end.date()}'") == [(end.date(), 1, 1)]
    assert project.values(f"{runs} where finished_on < date '{end.date()}'") == []
    days = "select day, passed_runs, tests_broken from <marts>.test_success_daily"
    assert project.values(f"{days} order by 1") == [(start.date(), 1, 0), (end.date(), 0, 1)]
    assert "1. stuck on orders [test_failure] new" in project.operation("triage").output


@pytest.mark.same_sql
def test_an_idle_environment_and_a_rare_job_keep_their_states(project):
    yearly = {"job_id": "yearly", "details": {YEARLY: {"is_switchable": True}}}
    project.build_marts()
    for environment, idle_days in {"dev": 0, "idle": 365, "ancient": 900}.items():
        runs = [
            invocation(ago(days=idle_days + 300), {YEARLY: "fail"}, graph=[YEARLY, STUCK, GONE], **yearly),
            invocation(ago(days=idle_days + 9), {STUCK: "fail", GONE: "fail"}, graph=[STUCK, GONE], **FAILURE),
            invocation(ago(days=idle_days + 1), {FINE: "pass"}, graph=[STUCK, FINE]),
        ]
        insert(project, *([{**row, "environment": environment} for row in run] for run in runs))
        expected = {"yearly": ago(days=idle_days + 300), "stuck": ago(days=idle_days + 9)}

        broken = "select test_name, broken_since from <marts>.test_success_rates where is_broken"
        assert dict(project.values(f"{broken} and environment = '{environment}'")) == expected
        data = data_of(project.operation("report", {"environment": environment}).output)
        reported = {test["name"]: test["broken_since"][:19] for test in records(data, "tests") if test["broken_since"]}
        assert reported == {name: str(time) for name, time in expected.items()}
        assert data["last_run_at"][:19] == str(ago(days=idle_days + 1))


@pytest.mark.only("duckdb", "postgres")
def test_the_latest_run_is_the_last_to_finish_and_any_run_is_found_by_its_id(project):
    project.build_marts()
    ancient = invocation(ago(days=900), {STUCK: "fail"}, **FAILURE)
    backfill = invocation(ago(days=5), {FINE: "pass"}, recorded_at=NOW)
    insert(project, ancient, backfill, invocation(ago(hours=1), {FINE: "pass"}))

    assert backfill[0]["invocation_id"] in project.operation("triage", {"environment": "DEV"}).output
    assert backfill[0]["invocation_id"] in project.operation("triage").output
    assert "1. stuck" in project.operation("triage", {"invocation_id": ancient[0]["invocation_id"]}).output
