"""One incremental model for each pair of types: what is stopped, and what ends up stored."""

import pytest

STOPS = None
ALL = "duckdb postgres snowflake bigquery trino spark"
LOCAL = "duckdb postgres"
REAL = "duckdb postgres trino spark"
SIZED = "duckdb postgres snowflake"
DECIMAL = f"{SIZED} trino spark"
MICROSECONDS = "timestamp '2026-01-01 00:00:00.000000'"
ROW = 'row(a integer, "b c" integer)'
UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"

# Warehouses, the table's first value, the incoming value, and the incoming value as stored (as text).
PAIRS = {
    "scale_rounds": (DECIMAL, "cast(1 as numeric(10,2))", "cast(1.2345 as numeric(12,4))", STOPS),
    "scale_fits": (DECIMAL, "cast(1 as numeric(10,2))", "cast(1.25 as numeric(12,4))", "1.25"),
    "scale_narrower": (DECIMAL, "cast(1 as numeric(10,4))", "cast(1.25 as numeric(8,2))", "1.2500"),
    "precision_overflows": (DECIMAL, "cast(1 as numeric(4,2))", "cast(100 as numeric(10,2))", STOPS),
    "precision_fits": (DECIMAL, "cast(1 as numeric(4,2))", "cast(-99.99 as numeric(10,2))", "-99.99"),
    "fraction_into_integer": (ALL, "cast(1 as integer)", "cast(1.7 as {exact})", STOPS),
    "integer_range": (REAL, "cast(1 as integer)", "cast(2147483648 as bigint)", STOPS),
    "integer_edge_fits": (REAL, "cast(1 as integer)", "cast(-2147483648 as bigint)", "-2147483648"),
    "integer_narrower": (REAL, "cast(1 as bigint)", "cast(7 as smallint)", "7"),
    "float_into_exact": (ALL, "cast(1 as integer)", "cast(1.5 as {float})", STOPS),
    "float_noise": (REAL, "cast(1 as numeric(10,2))", "cast(0.1 as {float}) + cast(0.2 as {float})", STOPS),
    "float_fits": (REAL, "cast(1 as numeric(10,2))", "cast(0.1 as {float})", "0.10"),
    "float_nan": (REAL, "cast(1 as integer)", "cast('NaN' as {float})", STOPS),
    "float_huge": (REAL, "cast(1 as real)", "cast('1e300' as {float})", STOPS),
    "float_digits": (REAL, "cast(1 as real)", "cast(1.23456789012 as {float})", STOPS),
    "real_gains_digits": (REAL, "cast(1 as {float})", "cast(0.1 as real)", STOPS),
    "real_fits": (LOCAL, "cast(1 as {float})", "cast(0.5 as real)", "0.5"),
    "integer_into_float": (ALL, "cast(1 as {float})", "cast(9007199254740993 as bigint)", STOPS),
    "integer_into_float_fits": (LOCAL, "cast(1 as {float})", "cast(5 as bigint)", ("5", "5.0")),
    "time_into_date": (ALL, "cast('2026-01-01' as date)", "cast('2026-01-02 03:04:05' as {timestamp})", STOPS),
    "midnight_into_date": (SIZED, "cast('2026-01-01' as date)", "cast('2026-01-02' as timestamp)", "2026-01-02"),
    "date_into_time": (LOCAL, "cast('2026-01-01' as timestamp)", "cast('2026-01-02' as date)", "2026-01-02 00:00:00"),
    "time_precision": (
        LOCAL,
        "cast('2026-01-01' as timestamp(0))",
        "cast('2026-01-02 03:04:05.6' as timestamp)",
        STOPS,
    ),
    "time_zone": (LOCAL, "cast('2026-01-01' as timestamp)", "cast('2026-01-02 03:00+02' as timestamptz)", STOPS),
    "text_into_number": (ALL, "cast(1 as integer)", "cast('007' as {text})", STOPS),
    "number_into_text": (SIZED, "cast('a' as {text})", "cast(7 as integer)", "7"),
    "number_into_text_refused": ("bigquery trino", "'a'", "7", STOPS),
    "text_reads_back": ("duckdb snowflake", "cast(1 as integer)", "cast('7' as {text})", "7"),
    "text_is_refused": ("postgres bigquery trino", "cast(1 as integer)", "cast('7' as {text})", STOPS),
    "null_is_refused": ("postgres bigquery", "cast('2026-01-01' as date)", "null", STOPS),
    "float_gains_digits": ("duckdb", "cast(1 as numeric(38,20))", "cast(19.99 as {float})", STOPS),
    "name_is_cut": ("postgres", "cast('a' as name)", "repeat('é', 32)", STOPS),
    "name_fits": ("postgres", "cast('a' as name)", "repeat('x', 2)", "xx"),
    "char_is_padded": ("postgres", "cast('abc' as char(3))", "cast('ab' as varchar(2))", STOPS),
    "char_is_filled": ("postgres", "cast('abc' as char(3))", "cast('xyz' as varchar(3))", "xyz"),
    "uuid_into_text": (LOCAL, "cast('a' as text)", f"cast('{UUID}' as uuid)", UUID),
    "json_into_text": (LOCAL, "cast('a' as text)", "cast('[1,  2]' as json)", "[1,  2]"),
    "json_into_jsonb": (
        "postgres",
        "cast('1' as jsonb)",
        """cast('{{"b":":",  "a":1}}' as json)""",
        '{"a": 1, "b": ":"}',
    ),
    "json_repeats_a_key": ("postgres", "cast('1' as jsonb)", """cast('{{"a": 1, "a": 2}}' as json)""", STOPS),
    "enum_into_text": ("postgres", "cast('a' as text)", "cast('glad' as <dev>.mood)", "glad"),
    "text_into_uuid": ("duckdb", f"cast('{UUID}' as uuid)", f"'{UUID}'", UUID),
    "capitals_into_uuid": ("duckdb", f"cast('{UUID}' as uuid)", f"upper('{UUID}')", STOPS),
    "text_into_json": ("duckdb", "cast('1' as json)", "'[1]'", "[1]"),
    "interval_narrower": ("postgres", "cast('1 day' as interval)", "cast('2 days' as interval(0))", "2 days"),
    "interval_rounds": ("postgres", "cast('1 day' as interval(0))", "cast('1.5 s' as interval)", STOPS),
    "bit_into_varbit": ("postgres", "cast('1' as varbit)", "cast('101' as bit(3))", "101"),
    "varbit_too_short": ("postgres", "cast('101' as bit(3))", "cast('1' as varbit)", STOPS),
    "cidr_into_inet": ("postgres", "cast('10.0.0.1' as inet)", "cast('10.0.0.0/8' as cidr)", "10.0.0.0/8"),
    "nested_domain": ("postgres", "cast(1 as <dev>.price)", "cast(1.25 as numeric(10,2))", "1.25"),
    "nested_domain_rounds": ("postgres", "cast(1 as <dev>.price)", "1.255", STOPS),
    "array_of_domains": ("postgres", "cast(array[1] as <dev>.price[])", "array[1.25]", "{1.25}"),
    "number_into_boolean": (ALL, "true", "cast(2 as integer)", STOPS),
    "text_widens": ("postgres snowflake", "cast('foo' as varchar(3))", "cast('bar' as varchar(6))", STOPS),
    "text_literal_widens": ("snowflake", "'foo'", "'foofoo'", STOPS),
    "text_narrower": (SIZED, "cast('foo' as varchar(6))", "cast('bar' as varchar(3))", "bar"),
    "text_not_shrunk": (SIZED, "cast('a' as {text})", "cast('bar' as varchar(300))", "bar"),
    "text_too_long": ("postgres", "cast('a' as varchar(300))", "repeat('x', 301)", STOPS),
    "text_fits": ("postgres", "cast('a' as varchar(300))", "repeat('x', 2)", "xx"),
    "null_into_text": (SIZED, "cast('a' as varchar(3))", "null", "null"),
    "null_into_date": ("duckdb", "cast('2026-01-01' as date)", "null", "null"),
    "alias": (LOCAL, "cast(1 as int4)", "cast(2 as integer)", "2"),
    "count": (ALL, "cast(1 as integer)", "(select count(*) + 1 from (select 1 as n) as t)", "2"),
    "sum": (LOCAL, "cast(1 as bigint)", "(select sum(n) from (select cast(2 as bigint) as n) as t)", "2"),
    "array_element": (LOCAL, "cast(array[1] as integer[])", "cast(array[1, 1.5] as numeric(4,1)[])", STOPS),
    "array_fits": (LOCAL, "cast(array[1] as integer[])", "cast(array[2] as bigint[])", ("{2}", "[2]")),
    "array_bigquery": ("bigquery", "[1]", "[1.5]", STOPS),
    "unchanged_boolean": (ALL, "true", "false", "false"),
    "struct_unchanged": ("bigquery", "struct(1 as a, true as b)", "struct(2 as a, true as b)", '{"a":2,"b":true}'),
    "struct_rounds": ("bigquery", "struct(1 as a)", "struct(1.5 as a)", STOPS),
    "struct_swapped": ("bigquery", "struct(1 as a, 2 as b)", "struct(2 as b, 1 as a)", STOPS),
    "milliseconds_fit": ("trino", MICROSECONDS, "timestamp '2026-01-02 03:04:05.678'", "2026-01-02 03:04:05.678000"),
    "nanoseconds_round": ("trino", MICROSECONDS, "timestamp '2026-01-02 03:04:05.123456789'", STOPS),
    "zone_is_lost": ("trino", MICROSECONDS, "timestamp '2026-01-02 03:04:05.123456 UTC'", STOPS),
    "longer_literal": ("trino", "'foo'", "'foofoo'", "foofoo"),
    "list_rounds": ("trino", "array[1]", "array[1, 1.5]", STOPS),
    "list_fits": ("trino", "array[1]", "array[bigint '2']", "[2]"),
    "row_rounds": ("trino", f"cast(row(1, 2) as {ROW})", 'cast(row(1, 1.5) as row(a int, "b c" double))', STOPS),
    "row_swapped": ("trino", f"cast(row(1, 2) as {ROW})", 'cast(row(2, 1) as row("b c" int, a int))', STOPS),
    "row_fits": ("trino", f"cast(row(1, 2) as {ROW})", "row(3, 4.0)", '{"a":3,"b c":4}'),
    "map_rounds": ("trino", "map(array[1], array[1])", "map(array[1], array[1.5])", STOPS),
    "array_empty": ("duckdb", "['a']", "[]", "[]"),
    "struct_field": ("duckdb", "{{'a': 1, 'b c': [1]}}", "{{'a': 1, 'b c': [1.5]}}", STOPS),
    "struct_field_lost": ("duckdb", "{{'a': 1}}", "{{'a': 1, 'b': 2}}", STOPS),
    "struct_fits": ("duckdb", "{{'a': 1, 'b': 'x'}}", "{{'b': 'y', 'a': 2::bigint}}", "{'a': 2, 'b': y}"),
    "enum_refuses": ("duckdb", "cast('a' as enum('a', 'b,c'))", "'z'", STOPS),
    "enum_fits": ("duckdb", "cast('a' as enum('a', 'b,c'))", "'b,c'", "b,c"),
    "map_zone": (
        "duckdb",
        "map([1], [timestamp '2026-01-01'])",
        "map([1], [timestamptz '2026-01-02 03:00+02'])",
        STOPS,
    ),
    "map_real": ("duckdb", "map([1], [cast(1 as double)])", "map([1], [cast(0.1 as real)])", STOPS),
    "map_fits": ("duckdb", "map([1], [cast(1 as bigint)])", "map([1], [2])", "{1=2}"),
    "union_zone": (
        "duckdb",
        "union_value(at := timestamp '2026-01-01')",
        "union_value(at := timestamptz '2026-01-02 03:00+02')",
        STOPS,
    ),
    "map_value": ("duckdb", "map(['a'], [1])", "map(['a'], [1.5])", STOPS),
}


def test_type_pairs(project):
    name = project.warehouse.name.replace("databricks", "spark")
    words = {
        "float": project.warehouse.type("double precision"),
        "text": "varchar" if name == "snowflake" else project.warehouse.type("text"),
        "timestamp": project.warehouse.type("timestamp"),
        "exact": "numeric" if name == "bigquery" else "numeric(4,1)",
    }
    pairs = {case: pair for case, pair in PAIRS.items() if name in pair[0]}

    def spelled(value):
        sql = value.format(**words).replace("<dev>", project.schema)
        return sql.replace("numeric(", "decimal(") if name == "trino" else sql

    def write(step):
        for case, pair in pairs.items():
            project.write({f"models/{case}.sql": f"select {step} as step, {spelled(pair[step])} as value"})

    def types():
        if name == "postgres":
            return project.values(
                "select relname, format_type(atttypid, atttypmod) from pg_attribute join pg_class c on c.oid = attrelid"
                " where attname = 'value' and relnamespace = '<dev>'::regnamespace order by 1"
            )
        if name == "spark":
            return [project.values(f"describe <dev>.{case}") for case in pairs]
        catalog = "<dev>.INFORMATION_SCHEMA.COLUMNS" if name == "bigquery" else "information_schema.columns"
        return project.values(
            f"select table_name, data_type from {catalog} where lower(table_schema) = '<dev>'"
            " and lower(column_name) = 'value' and lower(table_name) not like '%dbt_tmp' order by 1"
        )

    if name == "postgres":
        project.query(
            "create schema <dev>; create type <dev>.mood as enum ('glad');"
            " create domain <dev>.amount as numeric(10,2); create domain <dev>.price as <dev>.amount"
        )
    project.guard_types()
    project.configure({"models": {"shop": {"+materialized": "incremental"}}})
    write(1)
    project.build()
    before = types()
    write(2)
    project.build(ok=False)

    assert types() == before
    stopped = set(project.stored("name", "category = 'type_drift'"))
    assert stopped == {case for case, pair in pairs.items() if pair[3] is STOPS}, project.stored(
        "message", "category != 'type_drift'"
    )
    backups = {table.split("__")[0]: table for table in project.warehouse.tables(project.private)}
    assert set(backups) == stopped

    for case, (_, _, incoming, expected) in pairs.items():
        as_text = "to_json_string(value)" if name == "bigquery" else "cast(value as varchar)"
        as_text = "cast(value as string)" if name == "spark" else as_text
        if name == "trino" and case.startswith(("list_", "row_", "map_")):
            as_text = "json_format(cast(value as json))"
        stored = project.values(f"select coalesce({as_text}, 'null') from <dev>.{case} where step = 2")
        if expected is STOPS:
            assert stored == [], case
            intended = project.values(f"select {as_text} from (select {spelled(incoming)} as value) as t")
            assert project.values(f"select {as_text} from <private>.{backups[case]}") == intended, case
        else:
            assert stored in [[text] for text in ([expected] if isinstance(expected, str) else expected)], case


@pytest.mark.only("bigquery")
@pytest.mark.parametrize(
    "config",
    [
        "unique_key=none",
        "on_schema_change='append_new_columns'",
        (
            "incremental_strategy='insert_overwrite', partition_by={'field': 'day', 'data_type': 'date'},"
            " partitions=['current_date']"
        ),
    ],
    ids=["merge", "staged", "insert_overwrite"],
)
def test_bigquery_parameterized_types(project, config):
    project.guard_types()
    project.query("create schema <dev>")
    project.query("create table <dev>.orders (day date, amount numeric(10, 2), code string(3)) partition by day")
    model = f"{{{{ config(materialized='incremental', {config}) }}}}"
    project.write(
        {
            "models/orders.sql": model
            + "select current_date as day, numeric '{{ var('amount') }}' as amount, '{{ var('code') }}' as code"
        }
    )

    project.build(vars={"amount": "1.25", "code": "abc"})
    run = project.build(ok=False, vars={"amount": "1.255", "code": "abcd"})

    assert "would change 2 column types" in run.output
    assert project.values("select code from <dev>.orders") == ["abc"]
