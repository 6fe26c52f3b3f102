import random
import re
from collections import Counter
from datetime import timedelta

import pytest
import time_machine

from harness import REPOSITORY
from harness.other_versions import released
from made_history import ago, insert, invocation, real_now

ALL_TIME = {
    "evaluated_runs",
    "passed_runs",
    "warned_runs",
    "failed_runs",
    "errored_runs",
    "skipped_runs",
    "success_rate",
}
MARTS = ["test_success_rates", "model_health", "test_success_daily", "test_incidents", "model_incidents", "run_history"]


@pytest.mark.main_path
def test_prune_deletes_old_rows_of_this_project_and_environment_only(project):
    stuck, mended, removed = "test.shop.stuck", "test.shop.mended", "test.shop.removed"
    project.build_marts()
    insert(
        project,
        invocation(ago(days=70), {stuck: "pass"}),
        invocation(ago(days=60), {stuck: "pass", mended: "fail", removed: "fail"}),
        invocation(ago(days=50), {stuck: "fail", mended: "pass"}),
        invocation(ago(days=2), {stuck: "fail", mended: "pass"}, graph=[stuck, mended]),
        invocation(ago(days=60), {mended: "pass"}, environment="prod"),
        invocation(ago(days=60), {mended: "pass"}, project_name="other"),
    )

    assert "would delete 4 results" in project.operation("prune", {"keep_days": 30, "dry_run": "Yes"}).output
    assert project.stored("is_day_pruned") == [None] * 10
    output = project.operation("prune", {"keep_days": "30"}).output
    assert "deleted 4 results, 0 failure samples and 0 backups" in output
    assert "It keeps 2 older results" in output

    assert sorted(project.stored("project_name, environment, name, executed_at")) == [
        ("other", "dev", "mended", ago(days=60)),
        ("shop", "dev", "mended", ago(days=2)),
        ("shop", "dev", "stuck", ago(days=60)),
        ("shop", "dev", "stuck", ago(days=50)),
        ("shop", "dev", "stuck", ago(days=2)),
        ("shop", "prod", "mended", ago(days=60)),
    ]
    assert project.values("select opened_at from <marts>.test_incidents") == [ago(days=50)]
    assert project.values("select count(*) from <marts>.run_history") == [3]


def random_history(generator):
    """Nodes that run often or seldom, and change their state often or seldom. Some stop, leave, or are weekly."""
    nodes = [f"test.shop.t{number}" for number in range(24)] + [f"model.shop.m{number}" for number in range(8)]
    habits = {node: (generator.choice([0.9, 0.9, 0.1]), generator.choice([0.02, 0.1, 0.4])) for node in nodes}
    last_day = {node: generator.choice([0, 0, 0, 45, 70]) for node in nodes}
    weekly, removed = nodes[:4], [node for node in nodes if last_day[node] == 70]
    is_bad = dict.fromkeys(nodes, False)
    invocations = []
    # Runs can share a time. None is at the edge of a 7- or 30-day window.
    for hours in sorted((generator.randrange(400) * 6 + 3 for _ in range(130)), reverse=True):
        is_weekly = hours > 24 * 40 and generator.random() < 0.2
        graph = [n for n in nodes if (is_weekly or n not in weekly) and (hours > 24 * 70 or n not in removed)]
        statuses, details = {}, {}
        for node in generator.sample(graph, len(graph)):
            runs, changes = habits[node]
            if hours > 24 * last_day[node] and generator.random() < runs:
                is_bad[node] ^= generator.random() < changes
                good, bad = ("pass", "fail") if node.startswith("test") else ("success", "error")
                statuses[node] = "skipped" if generator.random() < 0.1 else (good, bad)[is_bad[node]]
                details[node] = {
                    "checksum": generator.choice("ab"),
                    "rows_affected": 1000 + hours % 7 * hours % 500 if node.startswith("model") else None,
                    "execution_seconds": generator.randrange(1, 60),
                    "is_switchable": node in weekly or None,
                    "materialization": "incremental",
                    "is_full_refresh": generator.random() < 0.2,
                    "tested_unique_id": f"model.shop.m{int(node[-1]) % 3}" if node.startswith("test") else None,
                }
        facts = {"is_partial_data": generator.random() < 0.05, "vars_key": "weekly" if is_weekly else None}
        recorded_at = ago(hours=hours - generator.choice([0, 2]))
        invocations.append(
            invocation(ago(hours=hours), statuses, graph=graph, details=details, recorded_at=recorded_at, **facts)
        )
    return invocations


def figures(project):
    """Each mart's rows, without the counts over all time."""
    shown = {}
    for mart in MARTS:
        left_out = ALL_TIME if mart in MARTS[:2] else set()
        rows = project.query(f"select * from <marts>.{mart}")
        shown[mart] = Counter(tuple(item for item in row.items() if item[0] not in left_out) for row in rows)
    return shown


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.same_sql
def test_no_figure_changes(project, seed):
    project.build_marts()
    insert(project, *random_history(random.Random(seed)))
    before = figures(project)

    for keep_days in (60, 7):
        count = len(project.stored("name"))
        project.operation("prune", {"keep_days": keep_days})
        boundary = real_now() - timedelta(days=keep_days)
        after = figures(project)

        assert len(project.stored("name")) < count
        for mart in MARTS:
            assert not after[mart] - before[mart], mart
            for row in map(dict, before[mart] - after[mart]):
                last_seen = row.get("finished_at") or row.get("resolved_at") or row.get("last_run_at")
                assert not last_seen or last_seen < boundary
                assert row.get("day", ago(days=99).date()) < boundary.date()
                assert not row.get("broken_since")
    assert "deleted 0 results" in project.operation("prune", {"keep_days": 7}).output


@pytest.mark.only("duckdb", "postgres")
def test_a_model_that_has_long_been_broken_is_not_news_after_a_prune_that_follows_an_upgrade(project, tmp_path):
    project.install(released(tmp_path))
    project.build_marts()
    statuses = {120: "success", 110: "error", 100: "success", 90: "error", 40: "error", 1: "error"}
    insert(project, *(invocation(ago(days=days), {"model.shop.m": status}) for days, status in statuses.items()))
    project.install(REPOSITORY)

    assert "would delete 2 results" in project.operation("prune", {"keep_days": 30, "dry_run": True}).output
    project.operation("prune", {"keep_days": 30})

    assert project.values("select broken_since, evaluated_runs from <marts>.model_health") == [(ago(days=90), 4)]
    assert project.operation("alert", {"since": ago(days=2).isoformat()}).output == ""


@pytest.mark.only("duckdb")
def test_bad_arguments_delete_nothing(project):
    project.build_marts()
    insert(project, invocation(ago(days=60), {"test.shop.old": "pass"}))

    for arguments in ({}, {"keep_days": 0}, {"keep_days": -1}, {"keep_days": "soon"}, {"keep_days": True}):
        assert "keep_days takes a whole number from 1" in project.operation("prune", arguments, ok=False).output
    assert "dry_run takes true" in project.operation("prune", {"keep_days": 1, "dry_run": "maybe"}, ok=False).output
    unknown = project.operation("prune", {"keep_days": 1, "environment": "prd"}, ok=False)
    assert "Set environment to one of: dev" in unknown.output
    assert project.stored("name") == ["old"]


def test_prune_drops_only_its_own_old_backups_and_samples(project):
    project.guard_types()
    project.write(
        {
            "models/orders.sql": "{{ config(materialized='incremental', on_schema_change='append_new_columns') }}"
            " select {{ var('value', 1) }} as amount",
            "tests/always.sql": "{{ config(store_failures=true, meta={'hindsight_sample_rows': 1}) }} select 1 as n",
        }
    )
    drift = {"value": 1.5}
    project.build(ok=False)
    with time_machine.travel(ago(days=40)):
        project.build(ok=False, vars=drift)
        project.build(ok=False, vars={**drift, "hindsight_environment": "other"})
    project.build(ok=False, vars=drift)
    project.query("create table <private>.mine__dbt_tmp_backup_20200101_000000 as select 1 as n")
    old, others, recent = (
        name.split(".")[-1].strip('"`').lower() for name in project.stored("backup_relation") if name
    )

    assert "1 failure sample and 1 backup" in project.operation("prune", {"keep_days": 30}).output
    kept = {others, recent, "mine__dbt_tmp_backup_20200101_000000", "test_failure_samples"}
    assert set(project.warehouse.tables(project.private)) == kept
    assert old not in kept
    assert sorted(project.values("select environment from <private>.test_failure_samples")) == ["dev", "dev", "other"]


@pytest.mark.thorough
@pytest.mark.only("duckdb")
def test_no_query_grows_large_where_each_use_of_a_cte_is_expanded(project):
    """BigQuery does that, and refuses a query that is then too complex. The emulator cannot show it."""
    import sqlglot
    from sqlglot import exp

    def reads(node, ctes):
        if isinstance(node, exp.Table):
            return ctes.get(node.name, node.name == "hindsight_results")
        ctes = dict(ctes)
        for cte in getattr(node, "ctes", []):
            ctes[cte.alias] = reads(cte.this, ctes)
        return sum(reads(child, ctes) for child in node.iter_expressions() if not isinstance(child, exp.With))

    project.build_marts()
    insert(project, invocation(ago(days=60), {"test.shop.old": "pass"}))
    scripts = project.operation("prune", {"keep_days": 30}).statements
    statements = [sql for script in scripts for sql in re.split(r";\n", script) if "node_key" in sql]

    assert [reads(sqlglot.parse_one(sql, "duckdb"), {}) for sql in statements] == [7, 8, 8]
