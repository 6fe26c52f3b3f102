"""Where BigQuery, or dbt 2.0 on BigQuery, does less than the emulator and dbt 1 do."""

import json
import re

import pytest

from harness.dialect_checks import evaluate_on_zetasql

pytestmark = pytest.mark.only("bigquery")
INCREMENTAL = "{{ config(materialized='incremental', on_schema_change='append_new_columns') }}"


@pytest.fixture
def emulated(project):
    """The project, with the targets for which the emulator refuses things."""
    if not project.warehouse.is_emulator:
        pytest.skip("Only the emulator can be told to refuse a statement.")
    for target in ("guest", "crowded", "stranger"):
        project.target(target, schema=project.schema)
    return project


def record(project, results, *words, **options):
    """Runs dbt with a hook that records `results`, each a model's, in place of the real ones."""
    nodes = ({"unique_id": f"model.shop.m{n}", "name": f"m{n}", "config": {}, "depends_on": {}} for n in range(999))
    made = [{"node": node, "status": "success", **fields} for node, fields in zip(nodes, results, strict=False)]
    project.write({"tests/anchor.sql": "select 1 as id from unnest([1]) where false"})
    project.configure({"on-run-end": "{{ hindsight.store_test_results(fromjson(env_var('RESULTS', '[]'))) }}"})
    return project.dbt("test", *words, env={"RESULTS": json.dumps(made)}, **options)


def test_zetasql_reads_every_character_and_number_of_the_insert(project):
    results = [
        {"message": "😀 𠮷 é", "execution_time": 0.1 + 0.2, "failures": 2**63 - 1},
        {"message": "\U0010ffff", "execution_time": 1e-05, "failures": 2**53 + 1},
        # parse_json's default mode refuses this float, although it is as short as Python can write it.
        {"message": "plain", "execution_time": 6.334281234927436, "failures": 0},
    ]
    [script] = [sql for sql in record(project, results).statements if "insert into" in sql]
    columns, select = re.search(r"(?s)insert into \S+ \((.*?)\)\n(select.*?) as item", script).groups()
    values = select.removeprefix("select\n").rpartition("\nfrom ")[0].split(",\n")
    by_column = dict(zip(columns.split(", "), values, strict=True))
    wanted = [f"format('%t', {by_column[name]})" for name in ("message", "execution_seconds", "failures")]

    rows = evaluate_on_zetasql(f"select {', '.join(wanted)} from {select.rpartition('from ')[2]} as item")

    read = [(message, float(seconds), int(failures)) for message, seconds, failures in rows]
    assert sorted(read) == sorted(tuple(result.values()) for result in results)


def test_an_insert_that_the_rate_limit_refuses_is_stored_once(emulated):
    record(emulated, [{"message": "first"}, {"message": "second"}], "--target", "crowded")

    assert emulated.stored("message") == ["first", "second"]


def test_an_update_that_loses_to_another_job_is_sent_again(emulated):
    emulated.write({"models/orders.sql": "select {{ var('column', 1) }} as id"})
    emulated.build("--target", "crowded")
    emulated.build("--target", "crowded", ok=False, vars={"column": "missing"})

    assert emulated.stored("passed_at is not null") == [False, True]


def test_a_role_that_may_not_see_the_dataset_gets_a_warning_and_no_empty_answer(emulated):
    emulated.expects_refusals = True
    emulated.write({"models/orders.sql": "select 1 as id"})

    assert "nothing was recorded, because the warehouse said: Access Denied" in emulated.build("-t", "stranger").output
    assert "Access Denied" in emulated.operation("triage", {}, "-t", "stranger", ok=False).output


def test_a_role_that_may_create_nothing_stores_a_large_run_and_no_cut_off_run_is_listed(emulated):
    results = [{"message": "😀" * 4000}] * 30
    emulated.build_marts()
    run = record(emulated, results, "--target", "guest")

    assert sum("insert into" in sql for sql in run.statements) == 2
    assert emulated.values("select models_succeeded from <marts>.run_history") == [30]

    inserts = []

    def interrupt_second_insert(event):
        if event.info.name == "SQLQuery" and "insert into" in event.data.sql:
            inserts.append(event)
            if len(inserts) == 2:
                raise KeyboardInterrupt

    emulated.listeners.append(interrupt_second_insert)
    record(emulated, results, "--target", "guest", ok=False)

    assert emulated.values("select count(*), count(result_count) from <marts>.hindsight_results") == [(45, 1)]
    assert emulated.values("select models_succeeded from <marts>.run_history") == [30]


@pytest.fixture
def like_dbt_2(shop, monkeypatch):
    """dbt 2.0 cannot reach the emulator. So dbt 1 stands in, and raises where dbt 2.0 does."""

    def columns_or_error(adapter, relation):
        table = adapter.connections.get_bq_table(relation.database, relation.schema, relation.identifier)
        return adapter._get_dbt_columns_from_bq_table(table)

    monkeypatch.setattr("dbt.adapters.bigquery.BigQueryAdapter.get_columns_in_relation", columns_or_error)
    return shop


def test_the_first_run_records_where_a_missing_table_has_no_columns_to_ask_for(like_dbt_2):
    shop = like_dbt_2
    assert "holds no run yet" in shop.operation("doctor").output
    shop.build()
    assert len(shop.stored("name")) == 2

    shop.query("drop table <marts>.hindsight_results")
    assert "create schema" not in "".join(shop.build().statements)
    [only_statement] = shop.build().statements
    assert "insert into" in only_statement
    assert len(shop.stored("name")) == 4


def test_a_table_made_after_dbt_filled_its_cache_gets_no_more_ddl(like_dbt_2):
    shop = like_dbt_2
    shop.build()
    shop.query("alter table <marts>.hindsight_results rename to aside")
    shop.configure({"on-run-start": f"alter table {shop.marts}.aside rename to hindsight_results"})
    # dbt caches the datasets of the models that it builds.
    shop.write({"models/neighbour.sql": "{{ config(schema='hindsight') }} select 1 as id"})

    run = shop.build()

    assert any("limit 0" in sql for sql in run.statements)
    assert not re.search("create (table|schema)|alter table", "".join(run.statements))
    assert len(shop.stored("name")) == 5


@pytest.fixture
def hidden(project):
    """The project, in datasets whose names start with _."""
    for name in ("schema", "production", "marts", "private"):
        setattr(project, name, "_" + getattr(project, name))
    project.target("dev", schema=project.schema)
    project.target("prod", schema=project.production)
    yield project
    for dataset in project.warehouse.client.list_datasets(include_all=True):
        if dataset.dataset_id.startswith("_" + project.prefix):
            project.warehouse.client.delete_dataset(dataset, delete_contents=True)


def test_cloning_reads_and_writes_hidden_datasets(hidden):
    hidden.write({"models/orders.sql": INCREMENTAL + "select '{{ target.name }}' as origin"})
    hidden.build("--target", "prod")
    source = {"from_schema": hidden.production}

    assert "1 copied" in hidden.operation("clone_incremental_models", source).output
    hidden.query("insert into <dev>.orders values ('mine')")
    assert "1 kept" in hidden.operation("clone_incremental_models", source).output
    assert sorted(hidden.values("select origin from <dev>.orders")) == ["mine", "prod"]

    hidden.operation("clone_incremental_models", source | {"replace": True})
    assert hidden.values("select origin from <dev>.orders") == ["prod"]


def test_recording_doctor_and_prune_see_hidden_datasets(hidden):
    hidden.write({"models/orders.sql": INCREMENTAL + "select 1 as amount"})
    hidden.build()
    assert "create " not in "".join(hidden.build().statements)

    backup = "orders__dbt_tmp_backup_20200101_000000"
    mark = "{% macro mark() %}{% do print(hindsight._backup_mark('dev')) %}{% endmacro %}"
    hidden.write({"macros/mark.sql": mark})
    description = hidden.dbt("--quiet", "run-operation", "mark").output.strip()
    hidden.query("create schema <private>")
    hidden.query(f"create table <private>.{backup} (n int64) options (description = '{description}')")
    hidden.query(f"create table <private>.my_{backup} (n int64)")
    hidden.query("alter table <marts>.hindsight_results set options (expiration_timestamp = timestamp '2099-01-01')")

    findings = hidden.operation("doctor").output
    assert "holds 2 runs in dev" in findings
    assert "is set to expire" in findings
    assert "and 1 backup" in hidden.operation("prune", {"keep_days": 30}).output
    assert [table.table_id for table in hidden.warehouse.client.list_tables(hidden.private)] == [f"my_{backup}"]


@pytest.mark.same_sql
def test_the_marts_build_twice_in_a_hidden_dataset(hidden):
    hidden.write({"models/orders.sql": "select 1 as id"})
    hidden.dbt("build")

    assert "NOT UPDATED" not in hidden.dbt("build").output
    assert hidden.values("select count(*) from <marts>.run_history") == [2]
