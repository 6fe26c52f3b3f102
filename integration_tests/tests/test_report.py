"""The data that the report puts in its page. test_report_page.py opens that page."""

import re

import pytest

from made_history import ago, clock_at_now, insert, invocation
from messy_shop import DRIFT, STOP, odd_runs, write_messy_shop
from report_data import data_of, incidents_of, records


def by_name(data, section):
    return {record["name"]: record for record in records(data, section)}


def cells(node):
    """Warehouses write a float in different ways."""
    return re.sub(r"(?<=[\[,])[\d.E]+", lambda number: f"{float(number[0]):g}", node["cells"])


@pytest.mark.main_path
def test_the_page_holds_each_nodes_days_and_failures(project):
    write_messy_shop(project)
    insert(project, *odd_runs("dev"))
    with clock_at_now():
        run = project.operation("report", {"days": 7})
    data = data_of(run.output)
    tests, models = by_name(data, "tests"), by_name(data, "models")

    assert run.output.startswith("<!doctype html>")
    assert run.output.rstrip().endswith("</html>")
    assert "<img" not in run.output
    assert len(run.statements) <= 12
    # GB is half a second, and KQ ten.
    assert cells(tests["stuck"]) == "0pGBpGBpGBpGBf[10]GBf[11]GBf[12]GB"
    assert cells(tests["volume"]).endswith("p[870,790,1010]GBw[412,790,1010]GB")
    assert cells(models["orders"]).endswith("p[1999]KQp[400]KQ")
    assert (round(tests["stuck"]["rate"], 2), tests["stuck"]["passed_before"]) == (0.57, 7)
    assert models["orders"]["has_unusual_rows"]
    assert set(models["orders"]["tested_columns"].split(",")) == {"id", '"order id"'}
    assert models["revenue"]["blocked_by"] == "model.shop.payments"
    assert by_name(data, "graph")["weekly_kpis"]["parent_ids"] == [models["revenue"]["id"]]
    assert [incident["seconds_to_resolve"] for incident in incidents_of(data) if incident["name"] == "flaky"] == [
        86400
    ] * 3
    assert {name: run["is_open"] for name, run in by_name(data, "failed_runs").items()} == {
        "job nightly": False,
        "job quarterly": True,
    }
    assert data["trend"]["usual_pause_seconds"] == 86400

    blocking = [cause for cause in records(data, "causes") if cause["blocking_since"]]
    assert {cause["model_name"]: cause["blocking_since"][:19] for cause in blocking} == {
        "cents": str(ago(days=1)),
        "dimes": str(ago(days=9)),
    }
    [retired] = records(data, "only_compared")
    assert (retired["tags"], retired["passed_before"], retired["evaluated_before"]) == ("old", 1, 6)
    eased = [entry for entry in records(data, "messages") if entry["id"] == tests["eased"]["id"]]
    assert {entry["message"]: (entry["days"] or None, entry["has_last_warning"]) for entry in eased} == {
        "Got 900 results": ("6", 0),
        "Got 2 results": (None, 1),
    }
    assert (tests["volume"]["monitor"], tests["lookalike"]["monitor"]) == ("volume_anomalies", None)


@pytest.mark.only("duckdb")
def test_the_report_needs_no_marts(shop):
    shop.build()

    assert "not_null_orders_id" in shop.operation("report").output


@pytest.mark.only("duckdb", "postgres")
def test_a_type_change_that_was_only_warned_of_is_stored_and_reported(project):
    amount = "cast({{ var('amount', 1) }} as {{ var('type', 'numeric(12,2)') }})"
    project.guard_types()
    project.write({"models/orders.sql": "{{ config(materialized='incremental') }} select " + amount + " as amount"})
    project.build()
    project.build(vars={"hindsight_type_guard": "warn", "amount": 1.2345, "type": "numeric(14,4)"})

    [before, finding] = project.stored("type_warnings")
    assert not before
    assert re.fullmatch(r" +amount +\w+\(12, ?2\) -> \w+\(14, ?4\) +1 of 1 incoming rows do not fit", finding)
    [cause] = records(data_of(project.operation("report").output), "causes")
    assert (cause["category"], cause["type_warnings"]) == ("type_warning", finding)


@pytest.mark.only("duckdb")
def test_a_long_message_is_cut_between_lines_with_a_mark(project):
    project.build_marts()
    drift = {"category": "type_drift", "message": "\n".join([STOP, *[DRIFT] * 3]), "next_step": "Cast it."}
    insert(project, invocation(ago(hours=1), {"model.shop.orders": "error"}, **drift))
    data = data_of(project.operation("report").output)

    for section in ("causes", "messages"):
        [record] = records(data, section)
        assert record["message"].endswith("do not fit\n[cut: the history has the rest]")


@pytest.mark.same_sql
def test_a_stop_that_is_over_has_no_advice_and_a_dropped_backup_no_name(project):
    def stop():
        page = project.operation("report").output
        [cause] = records(data_of(page), "causes")
        return cause, page

    project.guard_types()
    project.write(
        {"models/orders.sql": "{{ config(materialized='incremental') }} select {{ env_var('ID', '1') }} as id"}
    )
    project.build()
    project.build(ok=False, env={"ID": "1.5"})
    [backup] = project.stored("backup_relation", "status = 'error'")
    cause, _ = stop()
    assert cause["backup_relation"] == backup
    assert cause["next_step"].endswith("dbt build --select orders --full-refresh")

    project.query(f"drop table {backup}")
    assert "dbt_tmp_backup" not in stop()[1]
    project.build(env={"ID": "2"})
    cause, page = stop()
    assert "would change 1 column type" in cause["message"]
    assert "--full-refresh" not in page
