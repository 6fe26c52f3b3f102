"""What the features meet only on Trino: its errors, its types, and Iceberg's table properties."""

import json
import re

import pytest

from test_clone import clone_table
from test_messages import check_masking, selecting
from test_type_guard import DRIFT, drift, incremental

pytestmark = pytest.mark.only("trino")

# Each model, and words that must stay in its message.
ERRORS = {
    "cast_integer": (selecting("cast(word as integer)"), "[INVALID_CAST_ARGUMENT] Cannot cast [masked] to INT"),
    **{
        f"cast_{name}": (selecting(f"cast(word as {name})"), "[INVALID_CAST_ARGUMENT]")
        for name in ["date", "time", "uuid", "boolean", "double", "decimal"]
    },
    "cast_integer_too": (selecting("cast(word as integer)"), "to INT"),
    "quotes": (selecting("cast(odd as integer)"), "to INT"),
    "too_big": (selecting("cast(big as integer)"), "Out of range for integer"),
    "overflow": (selecting("big * big"), "bigint multiplication overflow"),
    "zone": (selecting("cast(at_timezone(now(), word) as varchar)"), "[masked]"),
    "bad_json": (selecting("json_format(json_parse(word))"), "Cannot convert value to JSON: [masked]"),
    "bad_format": (selecting("date_parse(word, '%Y')"), "Invalid format"),
    "no_key": (selecting("map(array['a'], array[1])[word]"), "Key not present in map"),
    "same_keys": (selecting("map(array[word, word], array[1, 2])"), "Duplicate map keys"),
    "raised": (selecting("cast(fail('bad ' || word) as integer)"), "A function raised the exception [masked]"),
    "literal": ("select 1 as id 'secret'", "[SYNTAX_ERROR] line"),
    "bad_literal": ("select date 'secret' as day", "[masked] is not a valid DATE literal"),
    "keyword": ("select from t", "mismatched input 'from'. Expecting: "),
    "operator": (selecting("word = big"), "Cannot apply operator: varchar(6) = bigint"),
    "no_column": (selecting("wort"), "Column 'wort' cannot be resolved"),
    "no_table": ("select 'secret' as word from no_such_table", "no_such_table' does not exist"),
    "too_small": (selecting("smallint '1'"), "Type not supported for Iceberg: smallint"),
}


@pytest.mark.main_path
def test_errors_keep_their_cause_and_lose_their_values(project):
    check_masking(project, ERRORS)


def test_samples_and_duplicates_take_any_type(project):
    values = {
        "id": ("1", 1),
        '"it\'s"': ("'a \"b\"'", 'a "b"'),
        "bytes": ("x'00ff'", "00FF"),
        "key": ("uuid '00000000-0000-0000-0000-000000000001'", "00000000-0000-0000-0000-000000000001"),
        "zoned": ("array[timestamp '2026-01-02 03:04:05.000006 UTC']", ["2026-01-02 03:04:05.000006 UTC"]),
        "nested": ("cast(row(1.5, null) as row(time double, uuid date))", {"time": 1.5, "uuid": None}),
        "labels": ("map(array['a'], array[1])", {"a": 1}),
    }
    row = "select " + ", ".join(f"{sql} as {name}" for name, (sql, _) in values.items())
    tests = [{"name": "id", "data_tests": [{"unique": {"name": "has_key"}}]}]
    project.write(
        {
            "models/things.sql": f"{row} union all {row.replace('array[1]', 'array[2]')}",
            "models/things.yml": {"models": [{"name": "things", "columns": tests}]},
            "tests/kept.sql": "{{ config(store_failures=true) }}"
            " select *, map(array[date '2026-01-02'], array[7]) as by_day"
            " from {{ ref('things') }} where labels['a'] = 1",
        }
    )
    project.build(ok=False, vars={"hindsight_sample_rows": 1})

    [sample] = project.values("select row_json from <private>.test_failure_samples")
    assert json.loads(sample) == {"by_day": {"2026-01-02": 7}} | {
        name.strip('"'): pair[1] for name, pair in values.items()
    }
    assert "The rows differ in labels. " in project.operation("inspect_test", {"test": "has_key"}).output


@pytest.mark.main_path
def test_a_copy_keeps_the_layout_and_has_files_of_its_own(project):
    def definition(table):
        return project.values(f"show create table {table}")[0]

    project.query("create schema <prod>")
    for name, days in {"recent": 3, "old": 150}.items():
        layout = "partitioning = array['day'], sorted_by = array['id'], format = 'ORC'"
        project.query(f"create table <prod>.{name} (id bigint not null, day date) with ({layout})")
        for first in range(0, days, 75):
            numbers = f"unnest(sequence({first}, {min(first + 75, days) - 1})) as numbers (n)"
            project.query(f"insert into <prod>.{name} select n, date_add('day', n, date '2026-01-01') from {numbers}")

        clone_table(project, f"{project.production}.{name}", f"{project.schema}.Orders")

        copy = definition("<dev>.orders")
        assert project.values("select count(*) from <dev>.orders") == [days]
        assert all(part in copy for part in ["id bigint NOT NULL", "ARRAY['day']", "ARRAY['id ASC", "'ORC'"])
        assert project.production not in copy
        assert project.warehouse.tables(project.schema) == {"orders": "table"}
    assert project.values("select count(*) from <prod>.recent") == [3]


@pytest.mark.parametrize(("buckets", "partitions"), [(1, 600), (8, 80)])
def test_a_hive_table_is_copied_with_more_partitions_than_a_writer_can_open(project, buckets, partitions):
    project.target("dev", database="hive")
    layout = "partitioned_by = array['day', 'odd name']"
    if buckets > 1:
        layout += f", bucketed_by = array['id'], bucket_count = {buckets}"
    project.query("create schema hive.<prod>")
    project.query(f'create table hive.<prod>.orders (id bigint, day date, "odd name" varchar) with ({layout})')
    step = 80 // buckets
    for first in range(0, partitions, step):
        project.query(
            "insert into hive.<prod>.orders"
            " select id, date_add('day', nullif(n, 0), date '2026-01-01'), array['it''s', '--', null][n % 3 + 1]"
            f" from unnest(sequence({first}, {min(first + step, partitions) - 1})) as numbers (n)"
            f" cross join unnest(sequence(1, {2 * buckets})) as ids (id)"
        )

    clone_table(project, f"{project.production}.orders", f"{project.schema}.orders")

    source, copy = (project.values(f"select * from hive.{schema}.orders") for schema in ("<prod>", "<dev>"))
    assert len(copy) == partitions * 2 * buckets
    assert set(copy) == set(source)
    assert "ARRAY['day','odd name']" in project.values("show create table hive.<dev>.orders")[0]


@pytest.mark.parametrize("step", ["insert into", "alter table"])
def test_a_copy_that_fails_leaves_the_old_table_and_nothing_else(project, step):
    def interfere(event):
        """Takes away what the step needs."""
        sql = event.data.sql if event.info.name == "SQLQuery" else ""
        for copy in re.findall(rf'\*/ {step} (\S+hindsight_copy_\w+")', sql):
            project.query("drop table <prod>.orders" if step == "insert into" else f"drop table {copy}")

    project.create_table("<prod>.orders", {"id": "integer"}, [(1,)])
    project.create_table("<dev>.orders", {"id": "integer"}, [(2,)])
    project.listeners.append(interfere)

    output = clone_table(project, f"{project.production}.orders", f"{project.schema}.orders", ok=False)

    assert "the warehouse said: [TABLE_NOT_FOUND]" in output
    assert project.values("select id from <dev>.orders") == [2]
    assert project.warehouse.tables(project.schema) == {"orders": "table"}


@pytest.mark.main_path
def test_the_guard_stops_rounding_in_every_strategy_and_its_cast_ends_the_stops(project):
    project.guard_types()
    amount = "cast({{ '1.2345 as decimal(12,4)' if var('drift', false) else '1.5 as decimal(10,2)' }})"
    sql = f"select 1 as id, {amount} as amount"
    models = {
        strategy.replace("+", "_"): incremental(sql, incremental_strategy=strategy, unique_key="id")
        for strategy in ("append", "delete+insert", "merge")
    }
    # A view can have these types, and an Iceberg table cannot.
    narrow = "smallint '1' as small, timestamp '2026-01-02 03:04:05' as at_second, 'a' as code"
    wide = "1 as small, timestamp '2026-01-01 00:00:00.000000' as at_second, 'abc' as code"
    others = f"{{% if is_incremental() %}}{narrow}{{% else %}}{wide}{{% endif %}}"
    models["synced"] = incremental(f"{sql}, {others}", on_schema_change="sync_all_columns")
    run = drift(project, models)

    assert run.output.count("amount   decimal(10,2) -> decimal(12,4)   1 of 1 incoming rows do not fit") == 4
    assert sorted(project.warehouse.tables(project.schema)) == sorted(models)
    backups = project.stored("backup_relation", "status = 'error'")
    assert [str(project.values(f"select amount from {backup}")[0]) for backup in backups] == ["1.2345"] * 4

    before = project.values("describe <dev>.synced")
    cast = re.findall(r"(?m)^ +(cast\(amount .*)$", run.output)[0]
    fixed = f"select id, {cast}, {others} from ({sql})"
    project.write({"models/synced.sql": incremental(fixed, on_schema_change="sync_all_columns")})
    project.build("--select", "synced", vars=DRIFT)
    assert project.values("describe <dev>.synced") == before
    assert project.values("select cast(amount as varchar), code from <dev>.synced order by 1") == [
        ("1.23", "a"),
        ("1.50", "abc"),
    ]


def test_a_backup_holds_json_and_one_that_fails_hides_no_finding(project):
    project.guard_types()
    project.write({"models/orders.sql": incremental("select 1 as amount")})
    project.build()
    extras = "row(1, 2) as pair, array[json '[1]'] as documents"
    project.write({"models/orders.sql": incremental(f"select 1.5 as amount, {extras}")})
    project.build(ok=False)
    [backup] = project.warehouse.tables(project.private)
    assert project.values(f"select amount, documents from <private>.{backup}") == [(1.5, "[[1]]")]

    project.write(
        {"models/orders.sql": incremental("select 1.5 as amount, cast(cast(uuid() as varchar) as integer) as code")}
    )
    project.expects_refusals = True
    output = project.build(ok=False).output
    assert "1 of 1 incoming rows do not fit" in output
    assert "There is no backup, because the warehouse said: [INVALID_CAST_ARGUMENT]" in output
    assert project.warehouse.tables(project.schema) == {"orders": "table"}


def test_a_table_that_dbt_skips_has_no_size(project):
    project.write({"models/kept.sql": "{{ config(materialized='table', on_table_exists='skip') }} select 1 as id"})
    project.build()
    project.build()

    assert project.stored("rows_affected") == [1, None]


def test_the_guard_lets_dbt_add_a_field_to_a_row(project):
    project.guard_types()
    value = "cast({{ 'row(1, 2) as row(a integer, b integer)' if var('drift', false) else 'row(1) as row(a bigint)' }})"
    model = incremental(f"select {value} as value", on_schema_change="append_new_columns", sync_nested_columns=True)
    drift(project, {"orders": model}, ok=True)

    assert project.values("select value.a, value.b from <dev>.orders order by 2") == [(1, 2), (1, None)]
