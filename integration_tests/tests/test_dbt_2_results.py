"""What dbt 2.0 reports in another way than dbt 1. Results that the pinned build cannot give are stand-ins, whose
shapes come from dbt's source: crates/dbt-freshness, dbt-schemas and dbt-tasks-sa."""

import json
import os
import re
from datetime import datetime

import pytest

from test_dbt_versions import use

pytestmark = [pytest.mark.thorough, pytest.mark.only("duckdb")]
LIMITS = {"warn_after": {"count": None, "period": None}, "error_after": {"count": 12, "period": "hour"}}
# An operation has the same context as the hooks of the freshness commands: no model, and no selected_resources.
STAND_IN = """{% macro end_hook(results) %}
    {% set with_nodes = [] %}
    {% for result in results %}
        {% do with_nodes.append(dict(result, node=hindsight._graph_node(result.unique_id))) %}
    {% endfor %}
    {% do hindsight._on_run_start() %}
    {% do hindsight.store_test_results(with_nodes) %}
{% endmacro %}"""


@pytest.fixture
def shop(shop):
    use(shop, "dbt-2.0")
    table = {"name": "events", "config": {"loaded_at_field": "at", "freshness": {"error_after": LIMITS["error_after"]}}}
    source = {"name": "raw", "schema": "{{ target.schema }}", "tables": [table]}
    shop.write({"macros/stand_in.sql": STAND_IN, "models/sources.yml": {"sources": [source]}})
    return shop


def end_with(shop, *results, **options):
    return shop.dbt("run-operation", "end_hook", "--args", json.dumps({"results": results}), **options)


def freshness(status, newest="2026-01-01T06:00:00.123456789Z", unique_id="source.shop.raw.events"):
    return {
        "unique_id": unique_id,
        "status": status,
        "max_loaded_at": newest,
        "max_loaded_at_time_ago_in_s": 90000.0,
        "criteria": LIMITS,
        "timing": [],
        "execution_time": 0.0,
        "adapter_response": {},
    }


def changes(shop):
    output = shop.operation("alert", {"format": "json", "include_warnings": True}).output
    return [(change["change"], change["name"]) for change in json.loads(output)["changes"]] if output.strip() else []


def test_a_stand_in_stale_source_breaks_and_recovers(shop):
    assert "hindsight" not in end_with(shop, freshness("Pass"), vars={"hindsight_record": False}).output

    run = end_with(shop, freshness("Error", unique_id="model.shop.orders"), freshness("Error"))
    assert "1. raw.events [stale_source]" in run.output
    assert "Rerun: dbt source freshness --select source:raw.events --target dev\n" in run.output
    assert shop.stored("name, status, max_loaded_at, age_seconds, error_if") == [
        ("events", "error", datetime(2026, 1, 1, 6, 0, 0, 123456), 90000, "> 12 hours")
    ]
    assert changes(shop) == [("broke", "raw.events")]

    end_with(shop, freshness("Pass"))
    assert changes(shop) == [("recovered", "raw.events")]
    end_with(shop, freshness("Warn", newest="1970-01-01T00:00:00Z"))
    assert shop.stored("status, message, age_seconds")[-1] == ("warn", "The table has no rows.", None)


@pytest.mark.skipif("HINDSIGHT_DBT_2_VENV" not in os.environ, reason="the pinned build has no source freshness")
def test_a_real_stale_source_breaks_and_recovers(shop):
    shop.build()
    shop.query("create table <dev>.events as select timestamp '2026-01-01 06:00:00' as at")
    shop.dbt("source", "freshness", ok=False)
    assert shop.stored("status, max_loaded_at", "name = 'events'") == [("error", datetime(2026, 1, 1, 6))]
    assert changes(shop) == [("broke", "raw.events")]

    shop.query("insert into <dev>.events values (now() at time zone 'UTC')")
    shop.dbt("source", "freshness")
    assert changes(shop) == [("recovered", "raw.events")]


def test_moving_from_dbt_1_raises_no_size_alert(shop):
    shop.write({"models/orders.sql": "{{ config(materialized='table') }} select range as id from range(1000)"})
    shop.build()
    days = "cross join range(1, 15) as days (ago) where name = 'orders'"
    earlier = ", ".join(f"{time} - to_days(ago::int) as {time}" for time in ["executed_at", "recorded_at", "stored_at"])
    copy = f"{earlier}, 'old' || ago as invocation_id, 1000 as rows_affected, '1.12.8' as dbt_version"
    table = "<marts>.hindsight_results"
    shop.query(f"insert into {table} select results.* replace ({copy}) from {table} as results {days}")

    assert shop.stored("rows_affected", "name = 'orders'") == [1000] * 14 + [None]
    assert changes(shop) == []
    shop.query(f"update {table} set rows_affected = 0 where name = 'orders' and rows_affected is null")
    assert changes(shop) == [("unusual", "orders")]


@pytest.mark.parametrize(
    ("words", "env"), [(["--sample", "3 days"], {}), (["--sample=3 days"], {}), ([], {"DBT_SAMPLE": "3 days"})]
)
def test_a_sample_run_closes_no_incident(shop, words, env):
    shop.build(ok=False, vars={"nulls": True})
    shop.build(*words, env=env)

    assert shop.stored("status, is_partial_data", "resource_type = 'test'") == [("fail", False), ("pass", True)]
    assert changes(shop) == [("broke", "not_null_orders_id")]


def test_a_green_build_with_warnings_and_an_ephemeral_model_is_green(shop):
    warning = """post_hook='{{ exceptions.warn("careful") if execute }}'"""
    shop.write(
        {
            "models/step.sql": "{{ config(materialized='ephemeral') }} select {{ var('id', 1) }} as id",
            "models/orders.sql": f"{{{{ config({warning}) }}}} select * from {{{{ ref('step') }}}}",
        }
    )
    shop.build(ok=False, vars={"id": "missing"})
    assert changes(shop) == [("broke", "orders")]

    assert re.search(r"Warned .* model \S+orders", shop.build().output)
    assert shop.stored("name, status")[2:] == [("orders", "success"), ("not_null_orders_id", "pass")]
    assert changes(shop) == [("recovered", "orders")]


def test_an_ephemeral_model_that_does_not_compile_breaks_and_recovers(shop):
    step = "{{ config(materialized='ephemeral') }} select {{ missing() if execute and var('bad', false) else 1 }} as id"
    shop.write({"models/step.sql": step, "models/orders.sql": "select * from {{ ref('step') }}"})

    assert "1. step [compilation] blocked 2" in shop.build(ok=False, vars={"bad": True}).output
    assert changes(shop) == [("broke", "step")]
    shop.build()
    assert changes(shop) == [("recovered", "step")]


def test_failures_say_what_failed(shop):
    unit_test = {"name": "unit", "model": "other", "given": [], "expect": {"rows": [{"id": 2}]}}
    two_rows = "select 1 as id union all select 2"
    shop.write(
        {
            "models/other.sql": "select 1 as id",
            "models/other.yml": {"unit_tests": [unit_test]},
            "models/jinja.sql": "select {{ missing() if execute else 1 }}",
            "tests/many.sql": "{{ config(error_if='>1') }}" + two_rows,
            "tests/some.sql": "{{ config(error_if='>5', warn_if='>1') }}" + two_rows,
            "tests/zero.sql": "{{ config(error_if='=0') }} select 1 as id where false",
        }
    )
    run = shop.build(ok=False, vars={"nulls": True})

    assert shop.stored("name, category, message", "resource_type != 'model' and status != 'skipped'") == [
        ("many", "test_failure", "Got 2 results, configured to fail if >1"),
        ("not_null_orders_id", "test_failure", "Got 1 result, configured to fail if != 0"),
        ("some", None, "Got 2 results, configured to warn if >1"),
        ("zero", "test_failure", "Got 0 results, configured to fail if =0"),
        ("unit", "unit_test_failure", "actual differs from expected:\n[masked]"),
    ]
    assert "jinja [compilation] new\n   unknown function: Jinja macro or function `missing`" in run.output
    assert "function `missing`" in shop.stored("message", "name = 'jinja'")[0]


def test_no_time_is_sent_with_more_digits_than_bigquery_takes(shop):
    shop.build()
    shop.build(ok=False, vars={"nulls": True})
    for operation, arguments in [("alert", {}), ("report", {}), ("prune", {"keep_days": 1})]:
        shop.operation(operation, arguments)
        statements = re.sub("(?m)^-- .*", "", (shop.folder / "logs/query_log.sql").read_text())

        assert max(map(len, re.findall(r"\d\d:\d\d:\d\d\.(\d+)", statements))) == 6


def test_printed_commands_defer_only_to_a_state(shop):
    def rerun(*words):
        output = shop.build(*words, ok=False, vars={"nulls": True}).output
        return re.search("Rerun: dbt build --select orders --target dev(.*)", output)[1]

    assert rerun() == ""
    shop.dbt("parse", "--target-path", "my state")
    assert rerun("--state", "my state") == " --defer --state 'my state'"
    assert rerun("--state", "my state", "--no-defer") == ""


def test_stand_ins_for_reused_monitors(shop):
    monitor = {"hindsight.volume_anomalies": {"name": "volume"}}
    shop.write({"models/orders.yml": {"models": [{"name": "orders", "data_tests": [monitor]}]}})
    shop.build()
    [unique_id] = shop.stored("unique_id", "name = 'volume'")
    assert "has reused" not in shop.operation("doctor").output

    end_with(shop, {"unique_id": unique_id, "status": "reused", "message": "Skipped due to model reuse"})
    findings = shop.operation("doctor").output
    assert "dbt has reused a model, and so has not run volume." in findings
    assert "To fix: put each of these monitors on the source that its model reads." in findings

    # dbt renders a test before it reuses its result, and by then a monitor has judged the table.
    reuse = "{{ hindsight.store_test_results([dict(results[0], status='reused')]) if results }}"
    shop.configure({"on-run-end": reuse})
    shop.dbt("test")
    assert shop.stored("status, observed_value", "name = 'volume'") == [("pass", 1), ("reused", None), ("pass", 1)]
