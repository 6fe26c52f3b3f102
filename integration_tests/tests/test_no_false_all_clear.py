"""Triage and the marts say that all is well, or that only this changed, only when it is so."""

import re

import pytest

from made_history import ago, insert, invocation
from pasting import printed
from test_alert import changes, news
from test_dbt_versions import use
from test_triage_commands import TABLE, checked

local = pytest.mark.only("duckdb", "postgres")
duckdb = pytest.mark.only("duckdb")
MACROS = (
    "{% macro net(value) %}{{ signed(value) }}{% endmacro %} {% macro signed(value) %}SIGN{{ value }}{% endmacro %}"
)


def changed(run):
    return re.findall(r"Changed since it passed at [^\n]*? UTC: (.*)", run.output)


@pytest.mark.same_sql
def test_triage_shows_warnings_and_what_an_earlier_command_left_failing(shop):
    shop.write({"tests/wary.sql": "{{ config(severity='warn') }} select 1 as id", "models/broken.sql": "select nope"})
    shop.build(ok=False)
    warning = "Warnings:\n- `wary`: `Got 1 result, configured to warn if != 0`"
    assert warning in shop.operation("triage", {"format": "markdown"}).output

    shop.dbt("test")
    assert shop.operation("triage", {"format": "markdown"}).output.strip().split("\n\n") == [
        "### dbt test: nothing failed, 1 warning, 1 still failing from before",
        warning,
        "Still failing from before, and not run by this command: `broken`",
    ]
    shop.write({"models/broken.sql": None, "tests/wary.sql": None})
    shop.dbt("test")
    assert shop.operation("triage").output.endswith("hindsight: nothing failed.\n")


@local
@pytest.mark.parametrize("skips_nodes", [False, True])
def test_a_failed_start_hook_is_a_failed_run(shop, skips_nodes):
    shop.dbt("build", "--target", "prod")
    shop.write({"tests/added.sql": "select 1 as id"})
    shop.configure({"on-run-start": "select nope", "flags": {"skip_nodes_if_on_run_start_fails": skips_nodes}})
    run = shop.build("--target", "prod", ok=False)

    assert "dbt [runtime]" in run.output
    assert printed(run, "Rerun") == ([] if skips_nodes else ["dbt build --select added --target prod"])
    assert "nothing to add" in shop.operation("record_failed_run", {"log": run.output}, "-t", "prod").output
    assert shop.values("select is_success from <prod>_hindsight.run_history order by started_at") == [True, False]
    told = news(shop, history_schema=f"{shop.production}_hindsight", environment="prod")["changes"]
    assert [change["name"] for change in told] == (["dbt"] if skips_nodes else ["dbt", "added"])
    assert "nope" in told[0]["message"]

    shop.configure({"on-run-start": []})
    shop.build("--target", "prod", "--exclude", "added")
    assert changes(shop, history_schema=f"{shop.production}_hindsight", environment="prod") == [("recovered", "dbt")]


@duckdb
def test_a_failed_start_hook_of_a_freshness_check_is_told(project):
    limits = {"loaded_at_field": "now()", "freshness": {"error_after": {"count": 1, "period": "day"}}}
    project.write({"models/raw.yml": {"sources": [{"name": "raw", "tables": [{"name": "events", "config": limits}]}]}})
    project.configure({"on-run-start": "select nope"})
    project.dbt("source", "freshness", ok=None)

    assert ("broke", "dbt") in changes(project)


@duckdb
@pytest.mark.main_path
def test_a_run_that_fails_without_a_failed_result_is_no_success_and_an_empty_one_no_failure(project):
    step = "{{ config(materialized='ephemeral') }} select {{ 1 / (env_var('BY', '1') | int) if execute }} as id"
    project.write({"models/step.sql": step, "models/orders.sql": "select * from {{ ref('step') }}"})
    project.dbt("build")
    project.dbt("run", "--select", "step")
    project.build("--fail-fast", ok=False, env={"BY": "0"})
    project.configure({"models": {"hindsight": {"marts": {"+post-hook": "select nope"}}}})
    project.dbt("build", ok=False)

    assert project.values("select is_success from <marts>.run_history order by started_at") == [True, False, False]
    assert "nothing failed" not in project.operation("triage").output


@duckdb
def test_a_log_is_taken_for_a_cancelled_run_only_if_it_has_no_error(shop):
    def recorded(*command, **options):
        log = shop.dbt(*command, ok=False, **options).output
        assert "recorded a failed run" in shop.operation("record_failed_run", {"log": log}).output
        return shop.stored("message, next_step", "resource_type = 'run'")[-1]

    shop.write({"macros/load.sql": "{% macro load() %}{% do run_query('select * from nowhere') %}{% endmacro %}"})
    message, next_step = recorded("run-operation", "load")
    assert "Table with name nowhere does not exist" in message
    assert "run-operation" in next_step

    assert "not_null_orders_id" in recorded("build", vars={"nulls": True, "hindsight_record": False})[0]
    shop.configure({"on-run-end": ["{{ hindsight.store_test_results(results) }}", "select * from no_log"]})
    assert "Table with name no_log does not exist" in recorded("build")[0]


def write_amounts(project, sign="+", comment=""):
    project.write(
        {
            "macros/net.sql": MACROS.replace("SIGN", sign),
            "models/raw.sql": f"select 5 as id {comment}",
            "models/amounts.sql": TABLE + "select {{ net('id') }} as id from {{ ref('raw') }}",
            "models/orders.sql": "select * from {{ ref('amounts') }}",
            "tests/positive.sql": "select * from {{ ref('orders') }} where id < 0",
        }
    )


@local
def test_a_changed_macro_is_named_and_what_calls_it_is_rerun(project):
    write_amounts(project)
    project.build()
    write_amounts(project, sign="-")
    run = project.build(ok=False)
    assert (changed(run), printed(run, "Rerun")) == (["macro signed"], ["dbt build --select amounts orders"])

    write_amounts(project, sign="-", comment="-- only a comment")
    assert changed(project.build(ok=False)) == changed(project.operation("triage")) == ["raw, macro signed"]

    # As version 0.2.0 stored it.
    project.query("update <marts>.hindsight_results set other_checksums = null where resource_type = 'model'")
    assert changed(project.build(ok=False)) == ["raw, perhaps a macro"]


@duckdb
@pytest.mark.thorough
@pytest.mark.parametrize(("version", "macros"), [("dbt-1.9", "macro signed"), ("dbt-2.0", "perhaps a macro")])
def test_changed_macros_on_other_versions_of_dbt(project, version, macros):
    use(project, version)
    write_amounts(project)
    assert "Traceback" not in project.dbt("build").output
    write_amounts(project, sign="-", comment="-- only a comment")
    run = project.build(ok=False)

    assert changed(run) == [f"raw, {macros}"]
    assert "Traceback" not in run.output


@local
def test_a_changed_threshold_is_named(project):
    def build(config, ok):
        test = {"not_null": {"config": config}}
        project.write({"models/orders.yml": {"models": [checked("orders", test)]}})
        return project.build(ok=ok)

    project.write({"models/orders.sql": "select cast(null as integer) as id"})
    build({"error_if": ">10"}, ok=True)
    assert changed(build({}, ok=False)) == ["error_if from >10 to != 0"]


@duckdb
def test_a_table_whose_size_cannot_be_judged_or_that_stays_empty_has_not_recovered(project):
    def build(days, rows):
        return invocation(ago(days=days), {"model.shop.orders": "success"}, rows_affected=rows)

    project.dbt("run", "--select", "stg_hindsight__results")
    insert(project, *(build(days, 2000) for days in range(16, 20)), build(15, 0))
    assert changes(project) == [("unusual", "orders")]
    insert(project, *(build(days, 0) for days in range(1, 15)))
    assert changes(project) == []
