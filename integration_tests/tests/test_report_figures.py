"""The report reads little from before its period, yet shows what the marts work out from the whole history."""

import hashlib
import random
from collections import Counter
from datetime import date, datetime, timedelta

import pytest

from harness import REPOSITORY
from harness.other_versions import released
from made_history import ago, clock_at_now, insert, invocation
from report_data import data_of, incidents_of, records

TEST_FIGURES = "test_name, model_name, owner, tags, broken_since, is_flaky, is_active"
MODEL_FIGURES = (
    "model_name, owner, broken_since, last_seconds, typical_seconds, is_slower_than_usual, is_tested,"
    " last_rows, typical_rows, has_unusual_rows"
)
INCIDENT_FIGURES = "test_name, owner, opened_at, resolved_at, broken_runs, seconds_to_resolve, model_code_changed"
OUTAGE_FIGURES = "model_name, owner, opened_at, resolved_at, broken_runs, seconds_to_resolve"


def long_history(generator, newest_day=0):
    """Half a year of nodes that run daily or seldom, and change their state often or hardly ever. Some stop or go."""
    nodes = [f"test.shop.t{number}" for number in range(24)] + [f"model.shop.m{number}" for number in range(10)]
    habits = {node: (generator.choice([1, 0.3, 0.05]), generator.choice([0.01, 0.05, 0.4])) for node in nodes}
    last_day = {node: generator.choice([0, 0, 0, 3, 20, 100]) for node in nodes}
    removed = [node for node in nodes if last_day[node] and generator.random() < 0.5]
    is_bad = {node: generator.random() < 0.3 for node in nodes}
    invocations = []
    # Runs can share a time.
    for day in sorted((generator.randrange(180) for _ in range(200)), reverse=True):
        graph = [node for node in nodes if node not in removed or day >= last_day[node]]
        statuses, details = {}, {}
        for node in graph:
            runs, changes = habits[node]
            if day >= last_day[node] and generator.random() < runs:
                is_bad[node] ^= generator.random() < changes
                good, bad = ("pass", "fail") if node.startswith("test") else ("success", "error")
                statuses[node] = "skipped" if generator.random() < 0.15 else (good, bad)[is_bad[node]]
                details[node] = {
                    "checksum": generator.choice("ab"),
                    "owner": generator.choice("xyz"),
                    "tags": generator.choice("pq"),
                    "execution_seconds": generator.randrange(1, 60),
                    "tested_unique_id": f"model.shop.m{node[-1]}" if node.startswith("test") else None,
                    "materialization": None if node.startswith("test") else "incremental",
                    "rows_affected": 1000 + day % 7 * 200,
                    "is_full_refresh": generator.random() < 0.2,
                    "category": "test_failure" if statuses[node] == bad else None,
                    "next_step": f"step {len(invocations)}" if statuses[node] == bad else None,
                }
        at = ago(days=newest_day + day, hours=3)
        is_partial = generator.random() < 0.05
        invocations.append(invocation(at, statuses, graph=graph, details=details, is_partial_data=is_partial))
    return invocations


def shown(rows, columns):
    def plain(column, value):
        is_time = value and column.endswith(("_at", "_since"))
        return datetime.fromisoformat(value).replace(tzinfo=None) if is_time else value

    return Counter(tuple(plain(name, row[name]) for name in columns.split()) for row in rows)


def check_against_marts(project, days):
    """Returns how many rows were compared."""
    data = data_of(project.operation("report", {"days": days}).output)
    start = f"cast('{data['first_day']} 00:00:00' as {project.warehouse.type('timestamp')})"
    in_period = f"select test_unique_id from <marts>.test_history where executed_at >= {start} and not is_partial_data"

    tests = project.values(
        f"select {TEST_FIGURES} from <marts>.test_success_rates where is_broken or test_unique_id in ({in_period})"
    )
    assert shown(records(data, "tests"), "name model owner tags broken_since is_flaky is_active") == Counter(tests)

    models = project.values(f"select {MODEL_FIGURES} from <marts>.model_health where is_active")
    built = [model for model in records(data, "models") if model["is_active"] and model["has_run"]]
    assert shown(built, MODEL_FIGURES.replace(",", "").replace("model_", "")) == Counter(models)

    is_shown = f"resolved_at >= {start} or (resolved_at is null and is_active)"
    incidents = project.values(f"select {INCIDENT_FIGURES} from <marts>.test_incidents where {is_shown}")
    of_tests = [incident for incident in incidents_of(data) if incident["name"].startswith("t")]
    assert shown(of_tests, INCIDENT_FIGURES.replace(",", "").replace("test_", "")) == Counter(incidents)

    outages = project.values(f"select {OUTAGE_FIGURES} from <marts>.model_incidents where {is_shown}")
    of_models = [incident for incident in incidents_of(data) if incident["name"].startswith("m")]
    assert shown(of_models, OUTAGE_FIGURES.replace(",", "").replace("model_", "")) == Counter(outages)

    daily = project.values(
        "select sum(passed_runs), sum(evaluated_runs) from <marts>.test_success_daily"
        f" where day >= date '{date.fromisoformat(data['first_day']) - timedelta(days=days)}' group by day"
    )
    whole_days = [day for day in records(data, "trend") if not day["is_pruned"]]
    tested_days = [day for day in whole_days if day["evaluated"] or day["skipped"]]
    assert shown(tested_days, "passed evaluated") == Counter(daily)

    # A filter adds up the nodes, and must come to the same.
    nodes = records(data, "tests") + records(data, "models") + records(data, "only_compared")
    runs_before = sum(day["evaluated"] + day["builds"] for day in whole_days if day["day_number"] < 0)
    assert sum(node["evaluated_before"] or 0 for node in nodes) == runs_before

    causes = project.values(
        "select unique_id, next_step from <marts>.failure_causes"
        " where not is_partial_data order by executed_at, invocation_id"
    )
    steps = {hashlib.md5(unique_id.encode()).hexdigest()[:10]: step for unique_id, step in causes}
    broken = {node["id"] for node in records(data, "tests") + records(data, "models") if node["broken_since"]}
    latest = {cause["id"]: cause["next_step"] for cause in records(data, "causes") if cause["is_latest"]}
    assert {key: latest.get(key) for key in broken} == {key: steps.get(key) for key in broken}
    return len(tests) + len(models) + len(incidents)


@pytest.mark.parametrize(("seed", "idle_days"), [(1, 0), (2, 0), (3, 365)])
@pytest.mark.same_sql
def test_random_histories_before_and_after_a_prune(project, seed, idle_days):
    project.build_marts()
    insert(project, *long_history(random.Random(seed), idle_days))

    for days in (1, 7, 30):
        assert check_against_marts(project, days) > 10
    project.operation("prune", {"keep_days": 30})
    assert check_against_marts(project, 90) > 5


@pytest.mark.only("duckdb", "postgres")
@pytest.mark.main_path
def test_a_history_from_the_first_release(project, tmp_path):
    project.install(released(tmp_path))
    project.build_marts()
    insert(project, *long_history(random.Random(4)))
    project.install(REPOSITORY)
    with clock_at_now():
        before_the_upgrade = data_of(project.operation("report").output)
    project.build_marts()

    assert check_against_marts(project, 30) > 10
    with clock_at_now():
        after = data_of(project.operation("report").output)
    assert sorted(map(str, incidents_of(before_the_upgrade))) == sorted(map(str, incidents_of(after)))
    assert before_the_upgrade["models"] == after["models"]


@pytest.mark.only("duckdb", "postgres")
def test_more_old_and_removed_nodes_than_a_statement_can_name(project):
    kept, removed = ([f"test.shop.{kind}_{number}_{'x' * 200}" for number in range(300)] for kind in ("kept", "gone"))
    project.build_marts()
    insert(
        project,
        invocation(ago(days=200), dict.fromkeys(kept + removed, "fail")),
        invocation(ago(days=2), dict.fromkeys(removed, "fail")),
        invocation(ago(days=1), dict.fromkeys(kept, "fail"), graph=kept),
    )
    run = project.operation("report")

    expected = {(True, ago(days=200)): 300, (False, None): 300}
    assert shown(records(data_of(run.output), "tests"), "is_active broken_since") == expected
    assert not any(unique_id in "".join(run.statements) for unique_id in kept + removed)
