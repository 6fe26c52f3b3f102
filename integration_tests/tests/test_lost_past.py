"""A monitor's pass needs evidence, and so does its recovery."""

from datetime import timedelta

import pytest

from made_history import ago
from test_alert import changes, news
from test_monitors import DAILY, load, monitor, on_the_clock, results, watch

local = pytest.mark.only("duckdb", "postgres")
# A Wednesday noon. It is in the future, because alerts read on from their last call, by the warehouse's clock.
NOW = ago(days=ago(days=0).weekday() - 9).replace(hour=12, minute=0, second=0)
TUESDAY = NOW - timedelta(hours=36)
GONE = f"; this warns until they are back, or until {NOW + timedelta(days=14):%Y-%m-%d}"


def days(story, first=0, last=69, amount=1000):
    """A row on each day from `last` to `first` days before the judged Tuesday."""
    return [(story, TUESDAY + timedelta(days=-back, hours=9), amount) for back in range(first, last + 1)]


def add(project, rows):
    project.insert("<dev>.sales", ["story", "happened_at", "amount"], rows)


def run_on(project, day):
    """Runs the monitors so many days after NOW, and returns their results and the news."""
    with on_the_clock(NOW + timedelta(days=day)):
        project.dbt("test")
        return results(project), sorted(changes(project))


@pytest.mark.same_sql
def test_a_monitor_that_has_lost_its_past_warns_until_the_rows_are_back(project):
    stories = {"emptied": days("emptied", 1), "cut": days("cut", -1), "a": days("a", -1), "b": days("b", -1)}
    load(project, "sales", [row for rows in stories.values() for row in rows])
    by_story = {"timestamp_column": "happened_at", "group_by": "story"}
    in_groups = {"where": "story in ('a', 'b')"}
    watch(
        project,
        sales=[
            monitor("volume", "emptied", "emptied", **DAILY),
            monitor("volume", "cut", "cut", {"store_failures": True}, **DAILY),
            monitor("freshness", "cut_fresh", "cut", timestamp_column="happened_at"),
            monitor("null", "groups", config=in_groups, column_name="amount", **by_story),
            monitor("freshness", "groups_fresh", config=in_groups, **by_story),
        ],
    )
    assert run_on(project, 0)[1] == [("unusual", "emptied")]

    project.query("delete from <dev>.sales where story in ('emptied', 'b', 'cut')")
    add(project, days("cut", -1, 2))
    told, heard = run_on(project, 0.01)
    assert told == {
        **dict.fromkeys(["emptied", "cut", "cut_fresh"], ("warn", "past rows are gone" + GONE)),
        **dict.fromkeys(["groups", "groups_fresh"], ("warn", "past rows are gone for 1 group by story" + GONE)),
    }
    assert heard == [("unusual", name) for name in ["cut", "cut_fresh", "groups", "groups_fresh"]]

    add(project, days("emptied") + days("cut", 3) + days("b", -1))
    assert run_on(project, 0.02)[1] == [("recovered", name) for name in sorted(told)]


@local
def test_a_run_that_judges_nothing_is_no_recovery(project):
    weekdays = [row for row in days("office", 1) if row[1].weekday() < 5]
    load(project, "sales", days("emptied", 1) + days("holiday", 1) + weekdays)
    watch(
        project,
        sales=[
            monitor("volume", "emptied", "emptied", {"severity": "error"}, **DAILY),
            monitor("volume", "holiday", "holiday", ignore_dates=[(NOW + timedelta(days=3)).date()], **DAILY),
            monitor("volume", "office", "office", **DAILY),
        ],
    )

    def run(day):
        with on_the_clock(NOW + timedelta(days=day)):
            project.dbt("build", ok=None)
            return {name: status for name, (status, _) in results(project).items()}, changes(project)

    assert len(run(0)[1]) == 3
    project.query("delete from <dev>.sales where story = 'emptied'")
    # On Sunday, they judge a Saturday that is ignored, or that is usually empty.
    assert run(4) == ({"emptied": "fail", "holiday": "no-op", "office": "no-op"}, [])
    assert run(17)[0]["emptied"] == "fail"
    statuses, heard = run(19)
    assert (statuses["emptied"], heard) == ("no-op", [])
    assert results(project)["emptied"][1].endswith("still learning")
    assert run(200)[1] == []
    assert project.values("select test_name from <marts>.test_success_rates where is_broken") == ["emptied"]


@local
def test_groups_that_come_and_go_and_rows_that_expire_are_no_loss(project):
    rare = [row for number in range(45) for row in days(f"rare_{number}", number + 14, number + 14, amount=1)]
    load(project, "sales", days("main", -9) + rare)
    by_story = {"timestamp_column": "happened_at", "group_by": "story"}
    watch(
        project,
        sales=[
            monitor("volume", "groups", **by_story),
            monitor("freshness", "fresh", None, {"warn_if": ">99"}, **by_story),
        ],
    )
    for day in [0, 1.3, 7.6]:
        project.query(f"delete from <dev>.sales where happened_at < '{NOW + timedelta(days=day - 40)}'")
        assert "gone" not in str(run_on(project, day)[0])


@local
def test_a_table_that_each_load_replaces_recovers_with_a_new_load(project):
    load(project, "sales", days("feed", 20, 20))
    watch(project, sales=[monitor("freshness", "fresh", timestamp_column="happened_at")])
    assert run_on(project, 0)[1] == [("unusual", "fresh")]

    project.query(f"update <dev>.sales set happened_at = '{NOW}'")
    assert run_on(project, 0.1)[1] == [("recovered", "fresh")]


@pytest.mark.same_sql
def test_on_an_ephemeral_model_a_monitor_that_cannot_judge_warns(project):
    load(project, "sales", days("whole") + days("cut", 0, 2))
    watch(project, sales=[])
    tests = [monitor("volume", story, story, **DAILY) for story in ["whole", "cut", "emptied"]]
    tests.append(monitor("freshness", "stalled", "emptied", timestamp_column="happened_at"))
    project.write(
        {
            "models/inlined.sql": "{{ config(materialized='ephemeral') }} select * from {{ source('raw', 'sales') }}",
            "models/inlined.yml": {"models": [{"name": "inlined", "data_tests": tests}]},
        }
    )

    statuses = {name: status for name, (status, _) in run_on(project, 0)[0].items()}
    assert statuses == {"whole": "pass", "cut": "warn", "emptied": "warn", "stalled": "warn"}


@pytest.mark.same_sql
def test_each_schema_change_is_told_once_and_never_recovers(project):
    def run_with(columns):
        project.build(env={"COLUMNS_OF_ORDERS": ", ".join(f"1 as {name}" for name in columns)})

    def heard(**arguments):
        return [(change["change"], change["message"].lower()) for change in news(project, **arguments)["changes"]]

    tests = [{"hindsight.schema_changes": {"name": "shape"}}]
    project.write({"models/orders.sql": "select {{ env_var('COLUMNS_OF_ORDERS', '1 as a') }}"})
    project.write({"models/orders.yml": {"models": [{"name": "orders", "data_tests": tests}]}})
    for columns in ["abc", "ab", "ab"]:
        run_with(columns)
    [change] = news(project)["changes"]
    assert (change["unique_id"], change["message"].lower()) == (project.stored("unique_id")[1], "c was removed")

    run_with("abd")
    assert heard() == [("unusual", "d was added")]
    run_with("ad")
    assert heard() == [("unusual", "b was removed")]
    run_with("ad")
    assert heard() == []
    assert heard(since="2026-01-01") == [
        ("unusual", text) for text in ["c was removed", "d was added", "b was removed"]
    ]


@local
def test_a_latest_only_environment_keeps_what_a_monitor_compares_with(project):
    tests = [{"hindsight.schema_changes": {"name": "shape"}}]
    project.configure({"vars": {"hindsight_latest_only_environments": "dev"}})
    project.write({"models/orders.yml": {"models": [{"name": "orders", "data_tests": tests}]}})
    for column in "abb":
        project.write({"models/orders.sql": f"select 1 as {column}"})
        project.dbt("run", "--select", "orders")
        project.dbt("test")

    assert project.stored("name, status") == [("shape", "pass")]
    assert [change["message"] for change in news(project)["changes"]] == ["a was removed, b was added"]
