"""What the features meet only on Spark and Databricks: their errors, types, table formats and catalogs."""

import json
import re

import pytest
import yaml

from harness.other_versions import edited
from harness.spark_server import TABLE_FORMAT
from test_clone import clone_table
from test_messages import check_masking, stored_leaks
from test_type_guard import DRIFT, drift, incremental

pytestmark = pytest.mark.only("spark", "databricks")
on_dbt_spark = pytest.mark.only("spark")
on_iceberg = pytest.mark.skipif(TABLE_FORMAT != "iceberg", reason="the server has Delta Lake instead of Iceberg")


def selecting(expression):
    values = "select 'secret' as word, 987654321987 as big, 'it\\'s \"a\\nsecret\" to `secret`' as odd"
    return f"{{{{ config(materialized='table') }}}} select {expression} as value from ({values}) as source"


def follow_advice(project, output):
    project.configure(yaml.safe_load(re.findall(r"dbt_project.yml: (.*})", output)[0].replace("delta", TABLE_FORMAT)))


# Each model, and words that must stay in its message.
ERRORS = {
    "cast_integer": (selecting("cast(word as integer)"), "[CAST_INVALID_INPUT] The value [masked]"),
    "cast_integer_too": (selecting("cast(word as integer)"), "[CAST_INVALID_INPUT]"),
    "quotes": (selecting("cast(odd as date)"), "[CAST_INVALID_INPUT]"),
    "too_big": (selecting("cast(big as integer)"), "[CAST_OVERFLOW]"),
    "bad_format": (selecting("to_date(word, 'yyyy')"), "[CANNOT_PARSE_TIMESTAMP]"),
    "same_keys": (selecting("map(word, 1, word, 2)"), "[DUPLICATED_MAP_KEY] [masked]"),
    "raised": (selecting("cast(raise_error('bad ' || word) as integer)"), "[masked]"),
    "raised_early": ("{{ config(materialized='table') }} select to_date('a', 'bad secret') as day", "[masked]"),
    "literal": ("select 1 as id 'secret'", "[PARSE_SYNTAX_ERROR] Syntax error"),
    "no_column": (selecting("wort"), "with name `wort` cannot be resolved. Did you mean one of the following? [`"),
    "no_table": ("select 'secret' as word from no_such_table", "`no_such_table` cannot be found"),
}


@pytest.mark.main_path
def test_errors_keep_their_cause_and_lose_their_values(project):
    check_masking(project, ERRORS)
    assert project.stored("next_step", "name = 'no_column'")[0].startswith("A column is missing")


@pytest.mark.main_path
def test_text_stays_text(shop):
    owner = "it's ${env:HOME} \\' \\u0041 `;-- 😀"
    shop.write({"models/orders.yml": {"models": [{"name": "orders", "config": {"meta": {"owner": owner}}}]}})
    shop.build(env={"HINDSIGHT_JOB": owner})

    assert shop.stored("owner, job_id") == [(owner, owner)]


@pytest.mark.main_path
def test_a_mart_that_is_refused_leaves_the_build_green(shop, tmp_path):
    shop.expects_refusals = True
    shop.install(
        edited(tmp_path / "faulty", {"models/marts/test_history.sql": ("select", "select no_such_function(),")})
    )

    run = shop.dbt("build", "--select", "orders +test_history")

    assert re.search("test_history`? was not built, because the warehouse said: .*no_such_function", run.output)
    assert shop.stored("status", "name = 'orders'") == ["success"]


def test_project_wide_configs_that_a_mart_cannot_have_leave_the_build_green(shop):
    shop.expects_refusals = True
    shop.configure({"models": {"+grants": {"select": ["nobody at all"]}, "+table_format": "iceberg"}})

    run = shop.dbt("run", "--select", "+test_history")

    assert run.output.count("the marts did not get their +grants, because the warehouse said: ") == 1
    assert shop.values("select count(*) from <marts>.test_history") == [0]


def test_a_backup_that_fails_hides_no_finding_and_stores_no_value(project):
    project.expects_refusals = True
    project.guard_types()
    values = "{{ \"1.5 as amount, cast(word as integer)\" if var('drift', false) else '1 as amount, 1' }} as code"
    sql = f"select {values} from (select 'secret' as word)"
    run = drift(project, {"orders": incremental(sql, incremental_strategy="append")})

    assert "There is no backup, because the warehouse said: [CAST_INVALID_INPUT] The value 'secret'" in run.output
    assert "cast(amount as int) as amount" in project.stored("message", "status = 'error'")[0]
    assert stored_leaks(project) == []


@pytest.mark.main_path
def test_the_guard_stops_rounding_in_every_strategy_and_its_cast_ends_the_stops(project):
    project.guard_types()
    amount = "cast({{ '1.2345 as decimal(12,4)' if var('drift', false) else '1.5 as decimal(10,2)' }})"
    sql = f"select 1 as id, {amount} as amount"
    common = {"file_format": "delta" if project.warehouse.name == "databricks" else TABLE_FORMAT}
    models = {
        "appended": incremental(sql, incremental_strategy="append", **common),
        "merged": incremental(sql, incremental_strategy="merge", unique_key="id", **common),
        "replaced": incremental(sql, incremental_strategy="insert_overwrite", partition_by="id", **common),
    }
    # A view can have a column of bare nulls, and a table cannot.
    others = "{{ 'null' if is_incremental() else '1' }} as nothing"
    synced = {"incremental_strategy": "append", "on_schema_change": "sync_all_columns", **common}
    run = drift(project, {**models, "synced": incremental(f"{sql}, {others}", **synced)})

    assert run.output.count("amount   decimal(10,2) -> decimal(12,4)   1 of 1 incoming rows do not fit") == 4
    backups = project.stored("backup_relation", "status = 'error'")
    amounts = [project.values(f"select amount from <private>.{backup.split('.')[-1]}") for backup in backups]
    assert [str(amount) for [amount] in amounts] == ["1.2345"] * 4

    cast = re.findall(r"(?m)^ +(cast\(amount .*)$", run.output)[0]
    project.write({"models/synced.sql": incremental(f"select id, {cast}, {others} from ({sql})", **synced)})
    project.build("--select", "synced", vars=DRIFT)
    assert project.values("select cast(amount as string) from <dev>.synced order by 1") == ["1.23", "1.50"]


def wide_struct(last):
    return "named_struct(" + "".join(f"'f{number}', 1, " for number in range(30)) + f"'last', {last})"


# The first build's value, one that fits its type, and one that does not.
VALUES = {
    "whole": ("1", "2L", "3000000000L"),
    "from_text": ("1", "'7'", "'007'"),
    "from_float": ("1", "2.0D", "2.5D"),
    "single": ("1.5F", "0.5D", "0.1D"),
    "day": ("date '2026-01-02'", "timestamp_ntz '2026-01-02 00:00:00'", "timestamp_ntz '2026-01-02 03:00:00'"),
    "zone": ("timestamp_ntz '2026-01-02 03:00:00'", "date '2026-01-02'", "timestamp '2026-01-02 03:00:00'"),
    "unlike": ("date '2026-01-02'", "cast(null as integer)", "5"),
    "list": ("array(1)", "array(2L)", "array(2.5)"),
    "record": (wide_struct("1"), wide_struct("2L"), wide_struct("2.5")),
    "lookup": ("map('a', 1)", "cast(null as map<string, double>)", "map('a', 2.5D)"),
}


def test_the_guard_judges_each_kind_of_type_by_its_values(project):
    def columns(place):
        return "select " + ", ".join(f"{values[place]} as {name}" for name, values in VALUES.items())

    project.guard_types()
    project.configure({"vars": {"hindsight_type_guard": "warn"}})
    project.write({"models/things.sql": incremental(columns(0), incremental_strategy="append")})
    project.build()

    found = []
    for place in (1, 2):
        project.write({"models/things.sql": incremental(columns(place), incremental_strategy="append")})
        found.append(set(re.findall(r"(?m)^ +(\w+) +\S.* -> .* do not fit", project.build(ok=None).output)))
    assert found == [set(), set(VALUES)]


@pytest.mark.main_path
def test_a_copy_keeps_the_partitions_and_leaves_its_source_alone(project):
    project.query("create schema <prod>")
    project.query("create table <prod>.orders partitioned by (day) as select 1 as id, date '2026-01-02' as day")
    source, copy = f"{project.production}.orders", f"{project.schema}.orders"

    for _ in ("new", "replacing"):
        run = project.operation("clone_table", {"source": source, "destination": copy, "replace": True})
        project.query("insert into <dev>.orders values (2, date '2026-01-03')")

    assert project.values("select id from <dev>.orders order by 1") == [1, 2]
    assert project.values("select id from <prod>.orders") == [1]
    assert "# Partition Information" in [row["col_name"] for row in project.query("describe <dev>.orders")]
    assert project.warehouse.tables(project.schema) == {"orders": "table"}
    is_shallow = not any(" as select " in sql for sql in run.statements)
    assert is_shallow == (TABLE_FORMAT == "delta" or not project.warehouse.port)


def test_a_table_of_another_format_is_copied_in_full(project):
    project.query("create schema <prod>")
    project.query("create table <prod>.orders using parquet as select 1 as id")

    clone_table(project, f"{project.production}.orders", f"{project.schema}.orders")

    assert project.values("select id from <dev>.orders") == [1]


def test_samples_take_any_type(project):
    values = {
        "`it's`": ("'a \"b\"'", 'a "b"'),
        "nothing": ("cast(null as integer)", None),
        "nested": ("named_struct('a', array(1.5D))", {"a": [1.5]}),
        "labels": ("map('a', 1)", {"a": 1}),
    }
    row = "select " + ", ".join(f"{sql} as {name}" for name, (sql, _) in values.items())
    project.write({"tests/kept.sql": "{{ config(store_failures=true) }} " + row})
    project.build(ok=False, vars={"hindsight_sample_rows": 1})

    [sample] = project.values("select row_json from <private>.test_failure_samples")
    assert json.loads(sample) == {name.strip("`"): value for name, (_, value) in values.items()}


@on_dbt_spark
@on_iceberg
@pytest.mark.main_path
def test_a_spark_that_shows_no_table_format_is_left_alone(shop):
    shop.target("dev", server_side_parameters={"set:hiveconf:spark.sql.sources.default": "parquet"})
    run = shop.dbt("build", "--warn-error")

    reason = "because this Spark shows neither Delta Lake nor Iceberg"
    assert f"the marts were not built, {reason}" in run.output
    assert f"nothing was recorded, {reason}" in run.output
    assert shop.warehouse.tables(shop.marts) == {}

    follow_advice(shop, run.output)
    shop.dbt("build", "--select", "orders +test_history")
    assert shop.values("select test_name from <marts>.test_history") == ["not_null_orders_id"]


@on_dbt_spark
@on_iceberg
@pytest.mark.main_path
def test_an_iceberg_catalog_without_views_has_history_cloning_and_the_guard(project):
    project.expects_refusals = True
    for name in ("dev", "prod"):
        project.target(name, server_side_parameters={"set:hiveconf:spark.sql.defaultCatalog": "lake"})
    project.guard_types()
    project.write({"models/orders.sql": incremental("select {{ var('amount', 1) }} as amount", file_format="iceberg")})

    first = project.dbt("build", "--target", "prod")
    assert first.output.count("was not built, because") == 1
    follow_advice(project, first.output)
    project.dbt("run", "--select", "+model_history", "--target", "prod")
    assert project.values("select model_name from lake.<prod>_hindsight.model_history") == ["orders"]

    hook = f"{{{{ hindsight.clone_selected_models(from_schema='{project.production}') }}}}"
    project.configure({"on-run-start": hook})
    assert "1 of 1 incoming rows do not fit" in project.build(ok=False, vars={"amount": 1.5}).output
    assert project.values("select amount from lake.<dev>.orders") == [1]


@on_dbt_spark
@pytest.mark.main_path
def test_a_database_in_productions_name_stops_dbt_before_any_node(shop):
    run = shop.build(ok=False, vars={"hindsight_production_history": "live.analytics_hindsight"})

    assert "hindsight_production_history takes just a schema, as this adapter has no databases" in run.output
    assert shop.warehouse.tables(shop.schema) == {}
