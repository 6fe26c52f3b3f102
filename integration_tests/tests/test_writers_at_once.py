"""Where each statement commits by itself, writers to one table can lose a race, and must try again."""

import json
from functools import partial

import pytest

from at_once import at_once
from harness.spark_server import TABLE_FORMAT

pytestmark = pytest.mark.only("trino", "spark", "databricks")


@pytest.mark.main_path
def test_eight_invocations_at_once_lose_nothing(project):
    names = [f"model_{number}" for number in range(8)]

    def build_all(column, meeting_points):
        project.write({f"models/{name}.sql": f"select {column} as id" for name in names})
        project.dbt("parse")
        commands = [partial(project.build, "--no-write-json", "--select", name, ok=None) for name in names]
        return at_once(project, commands, meeting_points)

    project.query("create schema <dev>")
    first = build_all("1", ["create table if not exists", "insert into"])
    second = build_all("missing", ["insert into", r"\*/ update "])

    assert all(run.ok for run in first)
    assert all("recorded 1 result" in run.output for run in first + second)
    assert sorted(project.stored("name, status, passed_at is not null")) == [
        (name, status, status == "error") for name in names for status in ("error", "success")
    ]
    # Spark's Iceberg repeats a commit by itself.
    if project.warehouse.name == "trino" or TABLE_FORMAT == "delta":
        assert sum("*/ update " in sql for run in second for sql in run.statements) > 8, "no commit met a conflict"


@pytest.mark.main_path
def test_alerts_at_once_tell_a_change_once(shop):
    shop.build(ok=False, vars={"nulls": True})
    call = partial(shop.operation, "alert", {"format": "json"}, ok=None)

    runs = at_once(shop, [call] * 4, ["insert into", r"\*/ (update|merge) "])

    assert all(run.ok for run in runs)
    [told] = [json.loads(run.output) for run in runs if run.output.strip()]
    assert [change["name"] for change in told["changes"]] == ["not_null_orders_id"]
