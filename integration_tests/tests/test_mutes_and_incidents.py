"""Mutes, downgrades, models' outages and late sources, from real runs to the marts, triage and alerts."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from made_history import NOW, clock_at_now, real_now
from test_alert import changes, news

local = pytest.mark.only("duckdb", "postgres")


def orders(meta=None, **test_config):
    columns = [{"name": "id", "data_tests": [{"not_null": {"config": test_config}}]}]
    return {"models/orders.yml": {"models": [{"name": "orders", "config": {"meta": meta or {}}, "columns": columns}]}}


@local
@pytest.mark.main_path
def test_a_muted_failure_stays_broken_and_is_news_when_the_mute_ends(shop):
    tomorrow = NOW.date() + timedelta(days=1)  # The marts go by the warehouse's clock, which may pass midnight.
    shop.write(orders({"hindsight_muted_until": tomorrow, "hindsight_mute_reason": "The supplier is on it"}))
    with clock_at_now():
        run = shop.dbt("build", ok=False, vars={"nulls": True})
        assert changes(shop) == changes(shop, since=str(NOW.date())) == []

    assert f"Known, and muted until {tomorrow} 23:59 UTC: The supplier is on it" in run.output
    mute = (datetime.combine(tomorrow, datetime.max.time()), "The supplier is on it")
    assert shop.values("select is_broken, muted_until, mute_reason from <marts>.test_success_rates") == [(True, *mute)]
    assert shop.values("select muted_until, mute_reason from <marts>.model_health") == [mute]
    assert shop.values("select resolved_at from <marts>.test_incidents") == [None]

    with time_machine.travel(NOW.replace(tzinfo=UTC) + timedelta(days=1), tick=False):
        assert changes(shop) == []
    with time_machine.travel(NOW.replace(tzinfo=UTC) + timedelta(days=2)):
        assert [(c["change"], c["mute_ended"]) for c in news(shop)["changes"]] == [("broke", True)]
        assert changes(shop) == []

    # Muted again after it was told, it is told again.
    shop.write(orders({"hindsight_muted_until": "2999-01-01T09:00+02"}))
    shop.build(ok=False, vars={"nulls": True})
    assert changes(shop) == []
    assert shop.values("select muted_until from <marts>.test_success_rates") == [datetime(2999, 1, 1, 7)]
    shop.write(orders({"hindsight_muted_until": "2020-01-01"}))
    shop.build(ok=False, vars={"nulls": True})
    assert changes(shop) == [("broke", "not_null_orders_id")]
    assert shop.values("select muted_until from <marts>.test_success_rates") == [None]

    shop.write(orders({"hindsight_muted_until": "next Friday"}))
    assert "hindsight_muted_until in the meta of orders takes a time such as" in shop.build(ok=False).output


@pytest.mark.same_sql
def test_how_incidents_end_and_who_owns_them(project):
    def build(nulls, **configs):
        tests = [{"not_null": {"name": name, "config": config}} for name, config in configs.items()]
        meta = {"owner": "finance" if nulls == 3 else "growth"}
        model = {"name": "orders", "config": {"meta": meta}, "columns": [{"name": "id", "data_tests": tests}]}
        rows = " union all ".join(["select cast(null as integer) as id"] * nulls)
        project.write({"models/orders.yml": {"models": [model]}, "models/orders.sql": rows})
        project.dbt("build", *["--exclude", "package:hindsight"] * (nulls == 3), ok=False)

    build(3, demoted={}, loosened={}, shrunk={"error_if": ">2"}, fixed={}, open={})
    assert len(changes(project)) == 5
    build(
        2,
        demoted={"severity": "warn"},
        loosened={"error_if": ">9", "warn_if": ">9"},
        shrunk={"error_if": ">2"},
        fixed={"where": "id is not null"},
        open={},
    )

    resolutions = {"demoted": "downgraded", "loosened": "downgraded", "shrunk": "below_threshold", "fixed": "passed"}
    assert {c["name"]: (c["change"], c["resolution"]) for c in news(project)["changes"]} == {
        name: ("recovered" if name == "fixed" else "downgraded", resolution) for name, resolution in resolutions.items()
    }
    incidents = project.mart("test_incidents", "test_name")
    assert {name: row["resolution"] for name, row in incidents.items()} == {**resolutions, "open": None}
    assert {name for name, row in incidents.items() if row["seconds_to_resolve"] is not None} == {"shrunk", "fixed"}
    assert {name for name, row in incidents.items() if row["owner"] == "growth"} == {"open"}


@pytest.mark.same_sql
def test_a_models_outage_is_an_incident(shop):
    staged = "{{ config(meta={'owner': env_var('OWNER', 'crm')}) }} select {{ env_var('COLUMN', '1') }} as id"
    shop.write({"models/staged.sql": staged, "models/orders.sql": "select * from {{ ref('staged') }}"})
    shop.dbt("run", "--select", "staged", "package:hindsight", ok=False, env={"COLUMN": "missing"})
    shop.build(ok=False, env={"COLUMN": "missing"})
    shop.build()
    shop.build(ok=False, env={"COLUMN": "missing"})
    shop.build("orders", ok=False, env={"COLUMN": "missing", "OWNER": "growth"})

    times = shop.stored("executed_at", "name = 'staged'")
    assert shop.values(
        "select model_name, owner, opened_at, resolved_at, broken_runs, blocked_count,"
        " seconds_to_resolve >= 0, is_active from <marts>.model_incidents order by opened_at"
    ) == [
        ("staged", "crm", times[0], times[2], 2, 2, True, True),
        ("staged", "growth", times[3], None, 2, 2, None, True),
    ]
    assert shop.values("select is_success, evaluated_share from <marts>.run_history order by started_at") == [
        (False, None),
        (False, 0),
        (True, 1),
        (False, 0),
        (False, None),
    ]


@local
def test_freshness_says_how_late(project):
    newest = real_now() - timedelta(days=3, hours=4, minutes=10)
    project.query(
        f"create schema <dev>; create table <dev>.late as select timestamp '{newest}' as loaded_at;"
        " create table <dev>.empty as select * from <dev>.late where false"
    )
    config = {"loaded_at_field": "loaded_at", "freshness": {"error_after": {"count": 1, "period": "day"}}}
    source = {
        "name": "raw",
        "schema": project.schema,
        "config": config,
        "tables": [{"name": "late"}, {"name": "empty"}],
    }
    project.write({"models/sources.yml": {"sources": [source]}})
    project.build_marts()
    run = project.dbt("source", "freshness", ok=False)

    lateness = f"The newest row is from {newest:%Y-%m-%d %H:%M} UTC, and was 3 days 4 hours old."
    assert f"raw.late [stale_source] new\n   {lateness}\n" in run.output
    assert {c["name"]: c["message"] for c in news(project)["changes"]} == {
        "raw.late": lateness,
        "raw.empty": "The table has no rows.",
    }
    late = project.mart("test_history", "source_name")["raw.late"]
    assert (late["max_loaded_at"], late["age_seconds"] // 3600, late["error_if"]) == (newest, 76, "> 1 day")

    # New rows are a fix, also when the limit changes with them.
    project.query(f"insert into <dev>.late values (timestamp '{NOW}')")
    config["freshness"]["error_after"] = {"count": 12, "period": "hour"}
    project.write({"models/sources.yml": {"sources": [source]}})
    project.dbt("source", "freshness", ok=False)
    assert changes(project) == [("recovered", "raw.late")]
