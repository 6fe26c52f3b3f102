"""import_history, on the rows in other_tools/."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from switching_shop import FILES, create_table, load_tables

local = pytest.mark.only("duckdb", "postgres")
on_duckdb = pytest.mark.only("duckdb")
MASKED_ERROR = (
    "Database Error in model stg_orders (models/stg_orders.sql)\n"
    "  invalid input syntax for type integer: [masked]\n"
    "  LINE 7: [masked]\n"
    "  compiled code at target/run/shop/models/stg_orders.sql"
)
PROD = ["--target", "prod"]


@pytest.fixture
def shop(project):
    """Its target prod has the usual history schema, <marts>."""
    project.write(FILES)
    project.target("prod", schema=project.schema)
    return project


def run_import(project, source, ok=True, vars=None, **arguments):
    arguments = {"source": source, "from_schema": f"{project.schema}_old", **arguments}
    return project.operation("import_history", arguments, *PROD, ok=ok, vars=vars)


def build_orders(project, **options):
    return project.dbt("build", "--select", "+orders", "customers", "--exclude", "test_type:unit", *PROD, **options)


def alert(project, **arguments):
    output = project.operation("alert", {"format": "json", **arguments}, *PROD).output
    return json.loads(output) if output.strip() else None


@pytest.mark.main_path
def test_elementary_history_runs_on_across_the_switch(shop):
    load_tables(shop, "elementary")
    run = run_import(shop, "elementary")

    assert "imported 66 results from elementary" in run.output
    assert "  dev: 2026-03-01 to 2026-03-01 (9 test, 1 unit test, 3 model, 1 seed, 1 snapshot)" in run.output
    assert "Left out: 1 run of the project warehouse." in run.output
    assert "  retired_check: 3 results" in run.output
    assert "more than once" not in run.output
    assert set(shop.warehouse.tables(shop.marts)) == {"hindsight_results"}
    assert shop.stored("message, category", "status = 'error' and name = 'stg_orders'") == [(MASKED_ERROR, "database")]
    assert shop.stored("source_name, owner, max_loaded_at, category", "resource_type = 'source'") == [
        ("raw.payments", "payments", datetime(2026, 3, 1, 6), "stale_source")
    ]
    assert shop.stored("model_name", "resource_type = 'unit_test' and environment = 'dev'") == ["customers"]

    # Elementary cannot tell that the last run had no rows, so its pass would end the incident.
    shop.query("delete from <marts>.hindsight_results where selection = 'orders'")
    build_orders(shop, ok=False, vars={"nulls": True})
    shop.build_marts(*PROD)

    [incident] = shop.query("select * from <marts>.test_incidents where test_name = 'not_null_orders_id'")
    assert (incident["opened_at"].replace(microsecond=0, second=0), incident["resolved_at"]) == (
        datetime(2026, 3, 3, 9),
        None,
    )
    assert (incident["broken_runs"], incident["model_name"], incident["owner"]) == (2, "orders", "finance")
    assert shop.values(
        "select imported_from, outcome from <marts>.test_history"
        " where test_name = 'not_null_orders_id' and environment = 'prod' order by executed_at"
    ) == [("elementary", "pass"), ("elementary", "skipped"), ("elementary", "fail"), (None, "fail")]
    assert shop.values(
        "select command, job_id, run_id, git_sha, tests_failed, models_failed from <marts>.run_history"
        " where job_id is not null order by started_at"
    ) == [
        ("build", "7", "101", "abc101", 0, 0),
        ("build", "7", "102", "abc102", 0, 1),
        ("source freshness", "7", "103", "abc103", 1, 0),
        ("build", "7", "103", "abc103", 1, 0),
    ]


def test_dbt_artifacts_history_is_stored_once(shop):
    load_tables(shop, "dbt_artifacts")
    shop.query("insert into <dev>_old.test_executions select * from <dev>_old.test_executions")
    assert "imported 61 results" in run_import(shop, "dbt_artifacts").output
    again = run_import(shop, "dbt_artifacts").output

    assert "imported 0 results" in again
    assert "Already stored: 61 results." in again
    assert len(shop.stored("name")) == 61
    assert shop.stored("message", "name = 'stg_orders' and status = 'error'") == [MASKED_ERROR]
    assert shop.stored("message", "name = 'has_orders' and environment = 'dev'") == [None]
    assert shop.stored("name", "is_partial_data and resource_type = 'model'") == ["orders"]


@local
def test_imported_results_fill_every_mart(shop):
    load_tables(shop, "dbt_artifacts")
    run_import(shop, "dbt_artifacts")
    shop.build_marts(*PROD)

    in_prod = "environment = 'prod'"
    assert shop.values(
        f"select test_name, evaluated_runs, success_rate, is_broken, is_active from <marts>.test_success_rates"
        f" where {in_prod} and test_name in ('not_null_orders_id', 'retired_check') order by test_name"
    ) == [("not_null_orders_id", 2, 0.5, True, True), ("retired_check", 2, 0, False, False)]
    assert shop.values("select model_name, broken_runs from <marts>.model_incidents") == [("stg_orders", 1)]
    assert shop.values(f"select count(*) from <marts>.run_history where {in_prod}") == [5]
    assert shop.values(f"select sum(failed_runs) from <marts>.test_success_daily where {in_prod}") == [2]
    assert shop.values("select name from <marts>.failure_causes order by executed_at") == [
        "retired_check",
        "stg_orders",
        "not_null_orders_id",
    ]


def test_store_test_results_is_matched_by_name(shop):
    load_tables(shop, "store_test_results")
    fourth_day = f"cast('2026-03-04 00:00:00+00:00' as {shop.warehouse.type('timestamptz')})"
    shop.query(f"delete from <dev>_old.test_results_history where _timestamp > {fourth_day}")
    run = run_import(shop, "store_test_results")
    run_import(shop, "store_test_results")

    assert "imported 40 results" in run.output
    assert "time_zone" not in run.output
    shop.dbt("parse")
    tests = {key for key in shop.artifact("manifest")["nodes"] if key.startswith("test.")}
    in_dev = shop.stored("unique_id, name, model_name, owner", "environment = 'dev'")
    assert {row[0] for row in in_dev} > tests
    assert sorted(row[1:] for row in in_dev if row[0] not in tests or row[1] == "has_a_key") == [
        ("elementary_schema_changes_raw_orders_", "raw_orders", None),
        ("has_a_key", "customers", "support"),
        ("has_a_key", "orders", "finance"),
        ("retired_check", "orders", "finance"),
    ]
    [(time, run_id, severity)] = shop.stored("executed_at, run_id, severity", "status = 'fail' and job_id = '7'")
    assert (time.replace(second=0, microsecond=0), run_id, severity) == (datetime(2026, 3, 3, 9), "103", "error")
    assert shop.values("select count(*), sum(result_count) from <marts>.hindsight_results") == [(40, 40)]


def test_a_variant_with_few_columns_and_local_times(shop):
    columns = dict.fromkeys(["test_name", "test_result", "model_refs", "column_names", "_timestamp"], "text")
    rows = [
        ["not_null", "FAIL ", "analytics.orders", "id", "2026-07-01 12:00:00"],
        ["relationships", "pass", "customers,orders", "id,customer_id", "2026-01-01 12:00:00"],
        ["has_orders", "pass", "", "", "2026-02-01 12:00:00+01:00"],
        ["not_null", "pass", "orders", "o'clock", "2026-03-01T12:00:00Z"],
        ["not_null", "warn", "orders", "o'clock", "2026-03-01T12:00:00Z"],
        ["not_null", "pass", "orders", "id", None],
        ["not_null", "failed", "orders", "id", "2026-08-01 12:00:00"],
    ]
    create_table(shop, "test_results_history", columns, rows)
    run = run_import(shop, "store_test_results", time_zone="america/new_york")

    assert "Left out: 2 rows without a time" in run.output
    assert "Left out: 1 row of a node that is in its run more than once." in run.output
    assert shop.stored("name, status, executed_at, environment") == [
        ("relationships_orders_customer_id__id__ref_customers_", "pass", datetime(2026, 1, 1, 17), "prod"),
        ("has_orders", "pass", datetime(2026, 2, 1, 11), "prod"),
        ("not_null_orders_o'clock", "warn", datetime(2026, 3, 1, 12), "prod"),
        ("not_null_orders_id", "fail", datetime(2026, 7, 1, 16), "prod"),
    ]


@local
@pytest.mark.parametrize("order", [1, -1])
def test_tools_that_ran_side_by_side_store_each_result_once(shop, order):
    tools = ["elementary", "dbt_artifacts", "store_test_results"][::order]
    for tool in tools:
        load_tables(shop, tool)
    fourth_day = f"cast('2026-03-04 00:00:00+00:00' as {shop.warehouse.type('timestamptz')})"
    shop.query(f"delete from <dev>_old.test_results_history where _timestamp > {fourth_day}")
    for tool in tools:
        run_import(shop, tool)

    assert shop.stored("status", "name = 'not_null_orders_id'") == ["pass", "pass", "skipped", "fail", "pass"]
    assert shop.stored("status", "name = 'retired_check'") == ["warn", "warn", "fail"]
    assert len(shop.stored("status", "name = 'stg_orders'")) == 4


@local
def test_a_run_that_hindsight_recorded_too_is_not_imported(shop):
    build_orders(shop)
    [(invocation_id, started_at, recorded_at)] = shop.stored(
        "invocation_id, started_at, recorded_at", "name = 'orders'"
    )
    load_tables(shop, "dbt_artifacts")
    for table in ["invocations", "test_executions", "model_executions", "seed_executions", "snapshot_executions"]:
        shop.query(
            f"update <dev>_old.{table} set command_invocation_id = '{invocation_id}'"
            " where run_started_at between '2026-03-01 09:00' and '2026-03-01 09:30'"
        )
    columns = {"test_name_long": "text", "test_result": "text", "_timestamp": "timestamp"}
    times = [started_at - timedelta(minutes=1), recorded_at + timedelta(seconds=50)]
    create_table(shop, "test_results_history", columns, [["has_orders", "pass", str(time)] for time in times])

    assert "Already stored: 14 results." in run_import(shop, "dbt_artifacts").output
    assert "read as UTC" in run_import(shop, "store_test_results").output
    assert shop.stored("imported_from", "name = 'has_orders' and executed_at > '2026-04-01'") == [
        "store_test_results",
        None,
    ]
    assert shop.stored("imported_from", f"invocation_id = '{invocation_id}' and name = 'orders'") == [None]


@on_duckdb
def test_old_failures_raise_no_alert_and_other_operations_read_them(shop):
    load_tables(shop, "elementary")
    shop.query("delete from <dev>_old.dbt_run_results where generated_at > '2026-03-03 10'")
    run_import(shop, "elementary")

    assert alert(shop, max_silence_hours=24, include_warnings=True) is None
    triage = shop.operation("triage", {}, *PROD).output
    assert "1. not_null_orders_id [test_failure]" in triage
    assert "None" not in triage
    assert "not_null_orders_id" in shop.operation("report", {"days": 365}, *PROD).output

    build_orders(shop)
    assert alert(shop, channel="new") is None

    columns = {"test_name_long": "text", "test_result": "text", "_timestamp": "instant"}
    yesterday = datetime.now(UTC) - timedelta(days=1)
    create_table(shop, "test_results_history", columns, [["source_not_null_raw_payments_id", "fail", str(yesterday)]])
    run_import(shop, "store_test_results")
    assert [change["name"] for change in alert(shop)["changes"]] == ["source_not_null_raw_payments_id"]


@on_duckdb
def test_dry_run_and_environments(shop):
    load_tables(shop, "elementary")
    dry = run_import(shop, "elementary", dry_run=True, environment="prod").output

    assert "would import 51 results" in dry
    assert "  prod: 2026-03-01 to 2026-03-03 (31 test, 3 unit test, 1 freshness" in dry
    assert "Left out: 1 run of the target dev." in dry
    assert "  retired_check: 2 results" in dry
    assert shop.warehouse.schemas(shop.marts) == []

    assert "from_environment to one of: dev, prod." in run_import(shop, "elementary", False, environment="live").output
    run_import(shop, "elementary", environment="trial", from_environment="DEV")
    run_import(shop, "elementary", vars={"hindsight_environment": "live"})
    assert shop.values("select environment, count(*) from <marts>.hindsight_results group by 1 order by 1") == [
        ("live", 51),
        ("trial", 15),
    ]


@local
def test_mistakes_are_named_and_nothing_is_stored(shop):
    def refusal(source, **arguments):
        return run_import(shop, source, ok=False, **arguments).output

    load_tables(shop, "dbt_artifacts")
    assert "source takes one of elementary, dbt_artifacts, store_test_results" in refusal("artifacts")
    assert f"{shop.schema}_old.dbt_run_results does not exist" in refusal("elementary")
    assert "from_schema takes one piece of text" in refusal("elementary", from_schema="")
    assert "Leave out time_zone" in refusal("dbt_artifacts", time_zone="Europe/Paris")

    shop.query("alter table <dev>_old.seed_executions rename column status to state")
    assert '"seed_executions" has no column status' in refusal("dbt_artifacts")
    shop.query("alter table <dev>_old.seed_executions rename column state to status")
    shop.query("update <dev>_old.invocations set project_name = 'billing'")
    assert "no run of shop, only of billing" in refusal("dbt_artifacts")

    columns = dict.fromkeys(["test_name", "test_result", "execution_time_seconds", "_timestamp"], "text")
    rows = [["has_orders", "pass", "0.5", "2026-01-01 09:00:00"], ["has_orders", "pass", "slow", "2026-01-02 09:00:00"]]
    create_table(shop, "test_results_history", columns, rows)
    assert "slow" in refusal("store_test_results")
    assert shop.stored("name") == []
    assert set(shop.warehouse.tables(shop.marts)) == {"hindsight_results"}


@on_duckdb
def test_a_long_history_takes_no_more_statements_and_leaks_no_value(shop):
    load_tables(shop, "dbt_artifacts")
    shop.build_marts(*PROD)
    short = run_import(shop, "dbt_artifacts", vars={"hindsight_store_messages": False})
    assert set(shop.stored("message")) == {None}

    shop.query(
        "insert into <dev>_old.invocations (command_invocation_id, project_name, target_name)"
        " select 'run ' || day, 'shop', 'prod' from generate_series(1, 2100) as days (day)"
    )
    shop.query(
        """
        insert into <dev>_old.model_executions (command_invocation_id, node_id, run_started_at, status, message)
        select
            'run ' || day, 'model.shop.orders', timestamp '2026-01-01' - day * interval '1 day', 'error',
            'Database Error in model orders (models/orders.sql)' || chr(10) || '  bad value "secret' || day || '"'
        from generate_series(1, 2100) as days (day)
        """
    )
    long = run_import(shop, "dbt_artifacts")

    assert "Only dbt's heading is kept of 100 older errors." in long.output
    assert len(long.statements) == len(short.statements) + 1  # The query for errors.
    assert shop.values(
        "select split_part(message, chr(10), 2), count(*) from <marts>.hindsight_results"
        " where message is not null group by 1 order by 2"
    ) == [("  [masked]", 100), ("  bad value [masked]", 2000)]


@on_duckdb
def test_an_elementary_with_odd_settings_and_a_secret_in_an_error(shop):
    load_tables(shop, "elementary")
    yesterday = str(datetime.now(UTC) - timedelta(days=1))[:19]
    error = "Compilation Error in model stg_orders (models/stg_orders.sql)\n  bad token sk_live_123456"
    for change in [
        "delete from dbt_run_results where generated_at like '2026-03-03 09%'",
        "delete from dbt_invocations where command = 'freshness'",
        "update dbt_invocations set project_name = 'The Shop' where project_name = 'shop'",
        """update dbt_invocations set invocation_vars = '{"token": "sk_live_123456"}' where job_run_id = '102'""",
        f"update dbt_run_results set message = '{error}' where status = 'error' and name = 'stg_orders'",
        f"update dbt_run_results set execute_started_at = '{yesterday}' where generated_at like '2026-03-01 09%'",
        f"update dbt_invocations set run_completed_at = '{yesterday}' where job_run_id = '101'",
    ]:
        shop.query(f"use <dev>_old; {change}")

    run = run_import(shop, "elementary", from_project="The Shop")
    assert "Left out: 1 run without a target. To import those, give from_environment: none." in run.output
    assert (
        "imported 1 result " in run_import(shop, "elementary", from_project="The Shop", from_environment="none").output
    )
    assert shop.stored("environment", "resource_type = 'source'") == ["prod"]
    assert shop.stored("run_id, failures", "name = 'not_null_orders_id' and status = 'fail'") == [("103", 1)]
    assert shop.stored("message", "category = 'compilation'") == [error.replace("sk_live_123456", "[masked]")]

    # The code of an imported pass is unknown, so triage makes no claim about it.
    shop.write({"models/customers.sql": "select missing from {{ ref('raw_orders') }}"})
    failing = build_orders(shop, ok=False).output
    assert "1. customers [database]" in failing
    assert "Changed since" not in failing


def test_what_elementary_stored_under_dbt_2(shop):
    """The changed values are stand-ins, in the forms that dbt 2.0's previews give them."""
    load_tables(shop, "elementary")
    results, freshness = "<dev>_old.dbt_run_results", "<dev>_old.dbt_source_freshness_results"
    for change in [
        "<dev>_old.dbt_invocations set dbt_version = '2.0.0', run_started_at = '{}' where job_run_id = '101'",
        f"{results} set execute_started_at = '{{}}' where name = 'customers'",
        f"{results} set execute_started_at = '2026-03-01T11:00:01.123456789+02:00', status = 'warn', rows_affected = 0"
        " where name = 'orders' and generated_at like '2026-03-01 09%'",
        f"{freshness} set status = 'Error', max_loaded_at = '2026-03-01T06:00:00.999999999Z' where true",
    ]:
        shop.query(f"update {change}")

    assert "imported 66 results" in run_import(shop, "elementary").output
    assert shop.stored("executed_at, status, rows_affected", "name = 'orders' and run_id = '101'") == [
        (datetime(2026, 3, 1, 9, 0, 1, 123456), "success", None)
    ]
    assert set(shop.stored("executed_at = recorded_at", "name = 'customers'")) == {True}
    assert shop.stored("status, max_loaded_at", "resource_type = 'source'") == [
        ("error", datetime(2026, 3, 1, 6, 0, 0, 999999))
    ]


@pytest.mark.same_sql
def test_importing_again_after_prune_brings_every_result_back_once(shop):
    def everything():
        columns = "invocation_id, unique_id, status, result_count, is_day_pruned"
        return shop.values(f"select {columns} from <marts>.hindsight_results order by 1, 2")

    load_tables(shop, "elementary")
    run_import(shop, "elementary")
    imported = everything()
    assert "It keeps" in shop.operation("prune", {"keep_days": 1}, *PROD).output
    assert len(everything()) < len(imported)

    run_import(shop, "elementary")
    assert everything() == imported
    assert "imported 0 results" in run_import(shop, "elementary").output
