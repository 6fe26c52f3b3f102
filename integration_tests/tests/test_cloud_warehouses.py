"""What is particular to Snowflake and BigQuery, and the checks that stand in for their parsers."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.dialect_checks import check_for
from harness.other_versions import edited
from harness.runner import DBT

PLANTED = {
    "snowflake": ["select 1 from", "insert into t select 'it's'"],
    "bigquery": [
        "select 'it''s'",
        "select cast(1 as varchar)",
        "select nope from TABLE",
        "insert into TABLE (failures) select 'text'",
    ],
}


@pytest.mark.only("snowflake", "bigquery")
def test_the_dialect_check_fails_on_a_planted_error(shop):
    shop.build()
    check = check_for(shop.warehouse, shop.folder)
    table = f"`{shop.warehouse.output.get('project')}`.`{shop.marts}`.`hindsight_results`"

    assert check.judge(f"select status from {table if shop.warehouse.name == 'bigquery' else 't'}") is None
    for sql in PLANTED[shop.warehouse.name]:
        assert check.judge(sql.replace("TABLE", table)), sql

    # It also sees what a real run sends.
    planted = "select 1::int" if shop.warehouse.name == "bigquery" else "select 1 from"
    shop.write(
        {"macros/planted.sql": f"{{% macro planted() %}}{{% do hindsight._execute('{planted}') %}}{{% endmacro %}}"}
    )
    shop.listeners = [check]
    shop.dbt("run-operation", "planted", ok=None)
    assert len(check.faults) == 1


@pytest.mark.only("snowflake")
def test_the_dialect_check_reads_inside_scripting_blocks(shop, tmp_path):
    check = check_for(shop.warehouse, shop.folder)
    shop.listeners = [check]
    shop.install(
        edited(
            tmp_path / "faulty", {"macros/warehouses/snowflake/always/snowflake.sql": ("when other then", "when other")}
        )
    )
    shop.build()

    assert "unparsable" in check.faults[0]


@pytest.mark.only("bigquery")
def test_the_bigquery_table_is_partitioned_clustered_and_never_expires(shop):
    shop.query("create schema <marts> options (default_table_expiration_days = 1)")
    shop.dbt("build")

    table = shop.warehouse.client.get_table(f"{shop.marts}.hindsight_results")
    assert (table.time_partitioning.type_, table.time_partitioning.field) == ("DAY", "executed_at")
    assert table.clustering_fields == ["project_name", "environment", "unique_id"]
    assert (table.expires, table.time_partitioning.expiration_ms) == (None, None)
    assert not shop.warehouse.client.get_table(f"{shop.marts}.test_history").expires
    shop.query("create table <marts>.ordinary (id int64)")
    assert shop.warehouse.client.get_table(f"{shop.marts}.ordinary").expires

    shop.query("alter table <marts>.hindsight_results set options (expiration_timestamp = timestamp '2099-01-01')")
    assert "is set to expire" in shop.operation("doctor").output


@pytest.mark.only("bigquery")
@pytest.mark.not_emulated(bigquery="does not prune partitions")
def test_a_date_filter_prunes_partitions(shop):
    shop.dbt("build")

    job = shop.warehouse.client.query(f"select * from {shop.marts}.test_history where executed_at < '2020-01-01'")
    job.result()
    assert job.total_bytes_processed == 0


@pytest.mark.only("bigquery")
def test_a_clone_replaces_a_table_with_other_partitioning(project):
    for schema, partitioning in (("<prod>", "partition by day"), ("<dev>", "")):
        project.query(f"create schema {schema}")
        project.query(
            f"create table {schema}.events {partitioning} as select date '2026-01-01' as day, '{schema}' as origin"
        )
    source = f"`{project.warehouse.output['project']}.{project.production}.events`"

    project.operation("clone_table", {"source": source, "destination": f"{project.schema}.events", "replace": True})

    assert project.values("select origin from <dev>.events") == [project.production]
    assert project.warehouse.tables(project.schema) == {"events": "table"}


@pytest.mark.only("snowflake")
@pytest.mark.not_emulated(snowflake="has no transient tables")
def test_snowflake_history_is_permanent_and_both_kinds_of_table_clone(shop):
    shop.build("--target", "prod")
    shop.query("create transient table <prod>.fleeting as select 1 as id")

    for source in (f"{shop.production}.fleeting", f"{shop.production}_hindsight.hindsight_results"):
        shop.operation("clone_table", {"source": source, "destination": f"{shop.schema}.{source.split('.')[1]}"})

    assert set(shop.warehouse.tables(shop.schema)) == {"fleeting", "hindsight_results"}
    assert shop.values(
        "select is_transient from information_schema.tables where lower(table_schema) = '<prod>_hindsight'"
    ) == ["NO"]


@pytest.mark.only("snowflake")
@pytest.mark.not_emulated(snowflake="has no collations, and one default varchar size")
def test_snowflake_collations_and_default_sizes_pass_the_guard(project):
    project.guard_types()
    project.query("create schema <dev>")
    project.query("create table <dev>.orders (code varchar(10) collate 'en-ci', note varchar(16777216))")
    model = "{{ config(materialized='incremental', on_schema_change='sync_all_columns') }}"
    project.write({"models/orders.sql": model + "select 'abc' as code, cast('n' as varchar(134217728)) as note"})
    project.build()

    types = [column["type"] for column in project.query("describe table <dev>.orders")]
    assert types == ["VARCHAR(10) COLLATE 'en-ci'", "VARCHAR(16777216)"]


@pytest.mark.only("bigquery")
@pytest.mark.same_sql
def test_one_invocation_for_each_model_groups_under_one_run(project):
    names = [f"model_{number}" for number in range(4)]
    project.write({f"models/{name}.sql": "select 1 as id" for name in names})
    project.query("create schema <dev>")
    project.build_marts()
    project.executable = DBT
    project.env = {"AIRFLOW_CTX_DAG_ID": "daily", "AIRFLOW_CTX_DAG_RUN_ID": "scheduled"}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: project.dbt("run", "-s", name, "--target-path", f"target/{name}"), names))

    assert project.values("select run_id, count(*) from <marts>.run_history group by run_id") == [
        ("daily/scheduled", 4)
    ]
