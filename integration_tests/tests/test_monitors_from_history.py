"""What is judged against recorded runs: whole tables, columns, and every table's size."""

import pytest

from made_history import ago, insert, invocation
from test_alert import news
from test_dbt_versions import use

ORDERS = """{{ config(materialized='table') }}
    select {{ env_var('COLUMNS_OF_ORDERS', '1000 as amount, 1 as id, 2 as old') }}"""
CHANGED = {"COLUMNS_OF_ORDERS": "400 as amount, 'a' || 'b' as id, true as fresh"}


def write_orders(project, *more_tests, nested=True):
    tests = [
        ("volume_anomalies", {"name": "size"}, {"count_column": "amount"}),
        ("null_anomalies", {"name": "nulls"}, {"column_name": "nullif(amount, 400)"}),
        ("null_anomalies", {"name": "all_null"}, {"column_name": "nullif(amount, amount)"}),
        ("schema_changes", {"name": "shape", "config": {"where": "amount > 0", "store_failures": True}}, {}),
        *more_tests,
    ]
    entries = [
        {f"hindsight.{name}": {**settings, **({"arguments": arguments} if nested else arguments)}}
        for name, settings, arguments in tests
    ]
    model = {"name": "orders", "data_tests": entries}
    project.write({"models/orders.sql": ORDERS, "models/orders.yml": {"models": [model]}})


def copy_first_run(project):
    """Makes it seem that the monitors also ran on the two days before."""
    tests = project.stored("unique_id, observed_value", "observed_value is not null")
    details = {unique_id: {"observed_value": value} for unique_id, value in tests}
    insert(project, *(invocation(ago(days=n), dict.fromkeys(details, "pass"), details=details) for n in [1, 2]))


def latest(project):
    return {name: (status, message) for name, status, message in project.stored("name, status, message", "is_monitor")}


def check_changes_are_told(project):
    project.build()
    assert latest(project)["size"] == ("pass", "1,000 rows; still learning, from 0 of 3 runs")
    assert latest(project)["shape"] == ("pass", "3 columns; still learning, from 0 of 1 run")

    copy_first_run(project)
    project.build(env=CHANGED)
    told = latest(project)
    assert told["size"] == ("warn", "400 rows; usual is 800 to 1,200")
    assert told["nulls"] == ("warn", "100% of nullif(amount, 400) was null; usual is 0% to 2%")
    assert told["all_null"] == ("pass", "100% of nullif(amount, amount) was null; usual is 98% to 100%")
    assert told["shape"][0] == "warn"
    assert told["shape"][1].lower().startswith("old was removed, id changed from ")
    assert project.values("select lower(column_name), change from <dev>_dbt_test__audit.shape order by 1") == [
        ("fresh", "added"),
        ("id", "retyped"),
        ("old", "removed"),
    ]


def test_a_whole_table_and_its_columns_are_compared_with_earlier_runs(project):
    write_orders(project)
    check_changes_are_told(project)


@pytest.mark.thorough
@pytest.mark.only("duckdb")
@pytest.mark.parametrize("version", ["dbt-1.9", "dbt-2.0"])
def test_monitors_on_other_versions_of_dbt(project, version):
    use(project, version)
    holiday = str(ago(days=100).date())
    daily = {"timestamp_column": "current_date - 3", "time_zone": "Europe/Berlin", "ignore_dates": [holiday]}
    write_orders(
        project,
        ("metric_anomalies", {"name": "daily"}, {**daily, "metric": "sum(amount)", "group_by": "amount > 0 as kind"}),
        ("volume_anomalies", {"name": "monthly"}, {**daily, "period": "month"}),
        ("freshness_anomalies", {"name": "fresh"}, daily),
        nested=version != "dbt-1.9",
    )
    project.build()
    assert [name for name, (_, message) in latest(project).items() if "still learning" not in message] == []

    write_orders(project, nested=version != "dbt-1.9")
    project.query("delete from <marts>.hindsight_results")
    check_changes_are_told(project)
    assert "Now: 400 rows; usual is " in project.operation("inspect_test", {"test": "size"}).output


@pytest.mark.only("duckdb")
@pytest.mark.main_path
def test_a_change_of_columns_is_told_once_and_reaches_the_mart(project):
    write_orders(project)
    own_test = "{% test freshness_anomalies(model) %} select 1 where false {% endtest %}"
    other = {"models": [{"name": "other", "data_tests": ["freshness_anomalies"]}]}
    project.write({"macros/own.sql": own_test, "models/other.sql": "select 1 as id", "models/other.yml": other})
    project.dbt("build")
    copy_first_run(project)
    project.build(env=CHANGED)
    assert "UTC: old was removed, id changed" in project.operation("inspect_test", {"test": "shape"}).output
    project.build(env=CHANGED, vars={"hindsight_store_messages": False})

    assert project.stored("status", "name = 'shape'") == ["pass", "warn", "pass"]
    assert latest(project)["size"] == ("warn", None)
    assert set(project.stored("name", "is_monitor")) == {"size", "nulls", "all_null", "shape"}
    assert (
        project.values(
            "select observed_value, expected_low, expected_high from <marts>.test_history"
            " where test_name = 'size' and status = 'warn'"
        )
        == [(400, 800, 1200)] * 2
    )


# Each model's sizes on the last days, oldest first, and its last_rows, typical_rows and has_unusual_rows.
SIZES = {
    "fell": ([2001] * 5 + [400], (400, 2001, True)),
    "emptied": ([3] * 5 + [0], (0, 3, True)),
    "still_down": ([2001] * 8 + [400] * 3, (400, 2001, True)),
    "recovered": ([2001] * 8 + [400] * 2 + [2001], (2001, 2001, False)),
    "growing": ([100, 200, 300, 400, 500], (500, 500, False)),
    "doubled": ([100, 200, 300, 400, 1000], (1000, 500, True)),
    "small_once_a_week": (([900] * 6 + [100]) * 3, (100, 100, False)),
    "noisy": ([500, 900, 300, 700, 400, 800, 250], (250, 500, False)),
    "two_levels_tie": ([2001] * 3 + [400] * 4, (400, 2001, True)),
    "new_level": ([2001] * 14 + [400] * 9, (400, 400, False)),
    "young": ([2001, 2001, 400], (400, None, False)),
    "incremental": ([2001] * 5 + [400], (None, None, False)),
    "now_a_view": ([2001] * 5 + [None], (None, None, False)),
}
RERUNS = [(hour / 4, 400) for hour in range(4, 24)]
# The same for runs that are not daily, each as its hours ago and its size.
TIMED_SIZES = {
    "rerun": ([(24 * day, 2001) for day in range(1, 15)] + RERUNS, (400, 2001, True)),
    "rerun_on_first_day": ([(hour, 2001) for hour in (7, 8, 9)] + RERUNS, (400, 2001, True)),
    "monthly_rerun": ([(720 * month, 2001) for month in (2, 3, 4)] + RERUNS, (400, 2001, True)),
    "grows_all_day": ([(hour, 1100 - 10 * hour) for hour in range(4, 101, 4)], (1060, 1060, False)),
    "grows_on_first_day": ([(hour, 1000 - 100 * hour) for hour in range(1, 10)], (900, 900, False)),
}


def test_model_health_flags_a_table_of_unusual_size(project):
    project.write(
        {
            "seeds/three.csv": "id\n1\n2\n3\n",
            "models/copied.sql": "{{ config(materialized='table') }} select * from {{ ref('three') }}",
        }
    )
    project.dbt("build")
    runs = []
    for name, (sizes, _) in SIZES.items():
        kind = "incremental" if name == "incremental" else "table"
        for back, size in enumerate(reversed(sizes)):
            status = {f"model.shop.{name}": "success"}
            runs.append(invocation(ago(days=back + 1), status, rows_affected=size, materialization=kind))
    for name, (sizes, _) in TIMED_SIZES.items():
        status = {f"model.shop.{name}": "success"}
        runs += [invocation(ago(hours=hours), status, rows_affected=size) for hours, size in sizes]
    runs.append(invocation(ago(hours=1), {"model.shop.recovered": "success"}, rows_affected=0, is_partial_data=True))
    insert(project, *runs)

    rows = project.values("select model_name, last_rows, typical_rows, has_unusual_rows from <marts>.model_health")
    health = {name: tuple(figures) for name, *figures in rows}
    expected = {name: figures for name, (_, figures) in (SIZES | TIMED_SIZES).items()}
    assert {name: health[name] for name in expected} == expected
    assert health["three"] == (3, None, False)
    if not project.warehouse.is_emulator:
        counted_rows = None if project.warehouse.name in ("spark", "databricks") else 3
        assert health["copied"] == (counted_rows, None, False)
        # The made models are not in the real project. A run without a graph has them all.
        insert(project, invocation(ago(hours=-1), {"model.shop.copied": "success"}))
        project.operation("prune", {"keep_days": 1})
        told = news(project, since=ago(hours=10).isoformat())["changes"]
        assert {change["name"]: change["message"] for change in told if "rerun" in change["name"]} == dict.fromkeys(
            ["rerun", "rerun_on_first_day", "monthly_rerun"], "400 rows; usual is about 2,001"
        )


@pytest.mark.only("duckdb")
def test_under_defer_the_monitors_read_the_other_environments_table(project):
    write_orders(project)
    project.build("--target", "prod", "--target-path", "state")
    project.dbt("test", "--defer", "--state", "state")

    assert latest(project)["size"] == ("pass", "1,000 rows; still learning, from 0 of 3 runs")
    assert latest(project)["shape"] == ("pass", "3 columns; still learning, from 0 of 1 run")
