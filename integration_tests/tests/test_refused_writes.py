"""What the warehouse refuses in the hook ends as a warning. A fault of the package's own does not."""

import json
import re

import pytest

from harness.other_versions import edited
from harness.spark_server import TABLE_FORMAT
from test_odd_results import LONG_MESSAGES

local = pytest.mark.only("duckdb", "postgres")


def warnings(run):
    return re.findall(r"(?m)hindsight: (.*, because .*)", run.output)


@pytest.fixture
def refusing(shop):
    """Its history has a column that the package does not fill, and that must not be null."""
    shop.expects_refusals = True
    shop.create_table("<marts>.hindsight_results", {"recorded_at": "timestamp", "must_have": "integer not null"})
    return shop


@pytest.mark.main_path
def test_a_refused_insert_is_one_warning_and_later_hooks_work(refusing):
    shop = refusing
    later = f"create table {shop.schema}.later as select 1 as id"
    shop.configure({"on-run-end": ["{{ hindsight.store_test_results(results) }}", later]})

    [warning] = warnings(shop.build())

    assert warning.startswith("of this run's 2 results, nothing was recorded, because the warehouse said: ")
    is_spark_iceberg = shop.warehouse.name in ("spark", "databricks") and TABLE_FORMAT == "iceberg"
    assert ("non-nullable field" if is_spark_iceberg else "must_have") in warning.lower()
    assert shop.values("select id from <dev>.later") == [1]
    assert shop.stored("name") == []


@local
def test_a_large_run_that_is_refused_leaves_no_transaction_open(refusing):
    refusing.write({"models/anchor.sql": "select 1 as id"})
    hook = "{{ hindsight.store_test_results(fromjson(env_var('RESULTS', '[]'))) }}"
    refusing.configure({"on-run-end": [hook, f"create table {refusing.schema}.later as select 1 as id"]})

    assert "300 results, nothing was recorded" in refusing.build(env={"RESULTS": json.dumps(LONG_MESSAGES)}).output
    assert refusing.values("select id from <dev>.later") == [1]


@local
def test_a_failing_run_keeps_its_summary_and_its_retry(refusing):
    run = refusing.build(ok=False, vars={"nulls": True})

    assert len(warnings(run)) == 1
    assert "1. not_null_orders_id [test_failure]" in run.output
    refusing.query("create or replace view <dev>.orders as select 1 as id")
    assert "PASS not_null_orders_id" in refusing.dbt("retry").output


@local
@pytest.mark.parametrize("option", [["--warn-error"], ["--warn-error-options", '{"error": ["JinjaLogWarning"]}']])
def test_a_team_can_fail_on_the_warning_and_keeps_run_results(refusing, option):
    run = refusing.build(*option, ok=False)

    assert len(warnings(run)) == 1
    assert "keyboard interrupt" not in run.output
    statuses = {result["unique_id"]: result["status"] for result in refusing.artifact()["results"]}
    assert statuses["model.shop.orders"] == "success"
    assert statuses["operation.hindsight.hindsight-on-run-end-0"] == "error"


@local
def test_without_a_log_file_the_warning_says_how_to_see_the_error(refusing):
    [warning] = warnings(refusing.build("--log-level-file", "none"))

    assert "the warehouse refused, or did not answer. With --debug, dbt prints the error." in warning


@pytest.mark.only("postgres")
@pytest.mark.parametrize(
    ("statement", "lost", "statuses"),
    [
        ("json_build_object", "nothing was recorded", []),
        ("*/ insert into", "nothing was recorded", []),
        ("numbered_results", "the failures were not compared", ["success", "fail"]),
        ("*/ update", "failure_causes lacks what changed", ["success", "fail"]),
        ("hindsight_row", "no rows were sampled", ["success", "fail"]),
    ],
)
def test_a_connection_that_is_lost_at_any_step_costs_only_that_step_and_later_ones(shop, statement, lost, statuses):
    def cut_off(event):
        if event.info.name == "SQLQuery" and statement in event.data.sql:
            others = "pid != pg_backend_pid() and application_name = 'dbt'"
            shop.query(f"select pg_terminate_backend(pid, 5000) from pg_stat_activity where {others}")

    shop.build()
    shop.expects_refusals = True
    shop.listeners.append(cut_off)
    run = shop.build("--store-failures", ok=False, vars={"nulls": True, "hindsight_sample_rows": 1})

    assert re.search(f"{lost}.*, because the warehouse said: .*connection", warnings(run)[0])
    assert "keyboard interrupt" not in run.output
    assert "1. not_null_orders_id [test_failure]" in run.output
    assert shop.stored("status")[2:] == statuses


@pytest.mark.only("duckdb")
@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("macros/always/recorder/insert_statements.sql", "{%- set arrays = [] %}"),
        ("macros/warehouses/duckdb/always/duckdb.sql", "{{ return({\n        'columns'"),
        ("macros/always/triage/recent_states.sql", "{{ return(dict(zip("),
    ],
)
def test_a_fault_of_our_own_is_not_taken_for_a_refusal(shop, tmp_path, path, text):
    shop.install(edited(tmp_path / "faulty", {path: (text, "{% do planted_fault() %}" + text)}))

    run = shop.build(ok=False, vars={"nulls": True})

    assert "'planted_fault' is undefined" in run.output
    assert warnings(run) == []
