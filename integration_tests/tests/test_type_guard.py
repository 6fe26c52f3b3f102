"""The guard around the comparison: modes, strategies, the backup, and the table's state."""

import re
from datetime import UTC, datetime

import pytest
import time_machine

from harness.runner import DBT

local = pytest.mark.only("duckdb", "postgres")
postgres = pytest.mark.only("postgres")
DRIFT = {"drift": True}
UNROUND = 2**53 + 1  # The first whole number that a float cannot hold.
AMOUNT = "cast({{ '1.2345 as numeric(12,4)' if var('drift', false) else '1.5 as numeric(10,2)' }})"
CODE = """cast({{ "'foofoo' as varchar(6)" if var('drift', false) else "'foo' as varchar(3)" }})"""


def one_as_float(project):
    return f"cast(1 as {project.warehouse.type('double precision')})"


def incremental(sql, **config):
    settings = ", ".join(f"{name}={value!r}" for name, value in {"materialized": "incremental", **config}.items())
    return f"{{{{ config({settings}) }}}}\n{sql}"


@pytest.fixture
def guarded(project):
    project.guard_types()
    return project


def drift(project, models, *words, ok=False, **settings):
    project.write({name if "/" in name else f"models/{name}.sql": sql for name, sql in models.items()})
    project.build(*words)
    return project.build(*words, ok=ok, vars={**DRIFT, **settings})


def amounts(project, table="orders"):
    return [float(value) for value in project.values(f"select amount from <dev>.{table} order by 1")]


def column_type(project, table, column):
    return project.values(
        f"select format_type(atttypid, atttypmod) from pg_attribute where attrelid = '<dev>.{table}'::regclass"
        f" and attname = '{column}'"
    )[0]


@postgres
@pytest.mark.main_path
def test_one_error_tells_the_whole_story_and_the_table_is_as_it_was(guarded):
    rows = f"select {AMOUNT} * (n % 2) :: numeric(1) as raw, {CODE} as code from generate_series(1, 1200) as n"
    sql = f"select raw::numeric({{{{ '12,4' if var('drift', false) else '10,2' }}}}) as amount, code from ({rows}) as t"
    hook = "{% if is_incremental() %}delete from {{ this }}{% endif %}"
    guarded.write({"models/orders.sql": incremental(sql, pre_hook=hook)})
    guarded.build()
    guarded.query("create view <dev>.reader as select code from <dev>.orders")
    run = guarded.build(ok=False, vars=DRIFT)

    [(backup, message)] = guarded.stored("backup_relation, message", "status = 'error'")
    assert re.fullmatch(rf'"postgres"."{guarded.private}"."orders__dbt_tmp_backup_\d{{8}}_\d{{6}}"', backup)
    assert [line.strip() for line in message.splitlines()[1:10]] == [
        "hindsight: orders would change 2 column types, so nothing was written to it.",
        "amount   numeric(10,2) -> numeric(12,4)   600 of 1,200 incoming rows do not fit",
        "code     varchar(3) -> varchar(6)         1,200 of 1,200 incoming rows do not fit",
        f"The incoming rows are in {backup}.",
        "To keep the table's types, write these casts. They may round or cut values:",
        "cast(amount as numeric(10,2)) as amount",
        "cast(code as varchar(3)) as code",
        "To take the new types, make sure that a first build gives them too, then use --full-refresh:",
        "cast(amount as numeric(12,4)) as amount",
    ]
    assert f"to warn. dbt then drops view {guarded.schema}.reader." in message
    assert "orders [type_drift]" in run.output
    assert guarded.values("select count(*), max(code) from <dev>.reader") == [(1200, "foo")]
    assert guarded.values(f"select count(*), max(amount)::text, max(code) from {backup}") == [
        (1200, "1.2345", "foofoo")
    ]
    assert guarded.values(
        "select format_type(atttypid, atttypmod) from pg_attribute"
        f" where attrelid = '{backup}'::regclass and attnum > 0"
    ) == ["numeric(12,4)", "character varying(6)"]
    assert "1.2345,foofoo" not in (guarded.folder / "logs/dbt.log").read_text()

    guarded.build("--full-refresh", vars=DRIFT)
    assert column_type(guarded, "orders", "code") == "character varying(6)"


@local
@pytest.mark.main_path
def test_every_strategy_and_schema_change_mode(guarded):
    sql = f"select 1 as id, {AMOUNT} as amount"
    hook = "{% if is_incremental() %}delete from {{ this }}{% endif %}"
    models = {
        strategy.replace("+", "_"): incremental(sql, incremental_strategy=strategy, unique_key="id", pre_hook=hook)
        for strategy in ("append", "delete+insert", "merge")
    }
    models |= {
        mode: incremental(sql, on_schema_change=mode) for mode in ("fail", "append_new_columns", "sync_all_columns")
    }
    drift(guarded, models, "--threads", "6")

    assert guarded.stored("category", "status = 'error'") == ["type_drift"] * 6
    assert len(guarded.warehouse.tables(guarded.private)) == 6
    assert [amounts(guarded, name) for name in models] == [[1.5]] * 6


@pytest.mark.main_path
@pytest.mark.needs("second snapshots")
def test_snapshots(guarded):
    amount = "{{ 1.5 if var('drift', false) else 1 }}"
    snapshot = (
        "{{ config(unique_key='id', strategy='check', check_cols='all') }}" + f" select 1 as id, {amount} as amount"
    )
    run = drift(guarded, {"snapshots/orders.sql": f"{{% snapshot orders %}}{snapshot}{{% endsnapshot %}}"})

    assert ("without a cast" if guarded.warehouse.name == "bigquery" else "1 of 1 incoming rows do not") in run.output
    assert guarded.values("select amount, dbt_valid_to from <dev>.orders") == [(1, None)]
    [backup] = guarded.warehouse.tables(guarded.private)
    assert guarded.values(f"select amount from <private>.{backup}") == [1.5]


@local
def test_ordinary_snapshots_pass(guarded):
    config = "unique_key='id', strategy='timestamp', updated_at='changed', hard_deletes='new_record'"
    config += ", snapshot_meta_column_names={'dbt_valid_to': 'ended', 'dbt_updated_at': 'seen'}"
    rows = "select {{ 2 if var('drift', false) else 1 }} as id, cast('2026-01-01' as date) as changed"
    rows += ", cast('a' as varchar({{ 3 if var('drift', false) else 6 }})) as code"
    drift(
        guarded, {"snapshots/s.sql": f"{{% snapshot s %}}{{{{ config({config}) }}}}{rows}{{% endsnapshot %}}"}, ok=True
    )

    assert guarded.values("select id from <dev>.s where ended is null order by id") == [1, 2]


@local
def test_microbatch_records_its_backup_though_dbt_drops_the_message(guarded):
    days = "select cast('2026-01-01' as timestamp) as day union all select cast('2026-01-02' as timestamp)"
    config = {"incremental_strategy": "microbatch", "event_time": "day", "batch_size": "day", "begin": "2026-01-01"}
    key = {"unique_key": "day"} if guarded.warehouse.name == "postgres" else {}
    models = {
        "events": "{{ config(event_time='day') }}" + days,
        "orders": incremental(f"select day, {AMOUNT} as amount from {{{{ ref('events') }}}}", **config, **key),
    }
    window = "--event-time-start", "2026-01-01", "--event-time-end", "2026-01-03"
    drift(guarded, models, *window)

    [(category, backups)] = guarded.stored("category, backup_relation", "status != 'success'")
    assert category == "type_drift"
    assert guarded.values(f"select count(*) from {backups.split(',')[0]}") == [1]
    assert amounts(guarded) == [1.5, 1.5]


@pytest.mark.only("duckdb")
@pytest.mark.parametrize("disable_transactions", [False, True])
def test_python_models_leave_no_staging_table(guarded, disable_transactions):
    guarded.target("dev", disable_transactions=disable_transactions)
    python = "def model(dbt, session):\n    dbt.config(materialized='incremental')\n    return dbt.ref('input')\n"
    drift(guarded, {"input": f"select {AMOUNT} as amount", "models/orders.py": python})

    assert amounts(guarded) == [1.5]
    assert len(guarded.warehouse.tables(guarded.private)) == 1
    assert guarded.warehouse.tables("main") == {}


@local
def test_sync_all_columns_keeps_wider_types_and_indexes_and_still_adds_columns(guarded):
    wide = (
        'cast(1 as bigint) as id, cast(1.2345 as numeric(10,4)) as "Unit Price",'
        " cast('2026-01-01 10:00' as timestamp) as day, cast('a' as text) as note"
    )
    narrow = (
        '2 as id, cast(1.5 as numeric(4,2)) as "Unit Price",'
        " cast('2026-01-02' as date) as day, cast('b' as varchar(300)) as note, 1 as added"
    )
    sql = f"select {{% if var('drift', false) %}}{narrow}{{% else %}}{wide}{{% endif %}}"
    drift(
        guarded,
        {"orders": incremental(sql, on_schema_change="sync_all_columns", indexes=[{"columns": ["id"]}])},
        ok=True,
    )

    assert guarded.values(
        'select cast("Unit Price" as text), cast(day as text), added from <dev>.orders order by id'
    ) == [
        ("1.2345", "2026-01-01 10:00:00", None),
        ("1.5000", "2026-01-02 00:00:00", 1),
    ]
    indexes = (
        "pg_indexes where schemaname" if guarded.warehouse.name == "postgres" else "duckdb_indexes() where schema_name"
    )
    assert guarded.values(f"select count(*) from {indexes} = '<dev>'") == [1]


@local
def test_a_wider_type_whose_values_fit_stops_only_where_dbt_would_retype(guarded):
    sql = "select cast(1 as {{ 'bigint' if var('drift', false) else 'integer' }}) as \"Amount\""
    modes = ("ignore", "append_new_columns", "sync_all_columns")
    run = drift(guarded, {mode: incremental(sql, on_schema_change=mode) for mode in modes})

    assert guarded.stored("name", "status = 'error'") == ["sync_all_columns"]
    assert "Amount   integer -> bigint   0 of 1 incoming rows do not fit" in run.output


@local
def test_contracts_are_judged_by_values(guarded):
    columns = [{"name": "amount", "data_type": "numeric(10,2)"}]
    contract = {"models": [{"name": "orders", "config": {"contract": {"enforced": True}}, "columns": columns}]}
    cast = "cast({{ var('value') }} as " + ("numeric(10,2))" if guarded.warehouse.name == "duckdb" else "numeric)")
    model = incremental(f"select {cast} as amount", on_schema_change="append_new_columns")
    guarded.write({"models/orders.sql": model, "models/orders.yml": contract})
    guarded.build(vars={"value": 1.5})
    guarded.build(vars={"value": 2.25})
    if guarded.warehouse.name == "postgres":
        assert "1 of 1 incoming rows do not fit" in guarded.build(ok=False, vars={"value": 2.255}).output

    assert amounts(guarded) == [1.5, 2.25]


@local
def test_matching_types_cost_one_statement_and_read_no_data(guarded):
    run = drift(guarded, {"orders": incremental("select 1 as id")}, ok=True, hindsight_record=False)

    assert len(run.statements) == 1
    assert "count(" not in run.statements[0]


@local
def test_a_cut_backup_has_the_misfits_first(guarded):
    amount = "case when n = 77 then {{ 1.5 if var('drift', false) else 1 }} else n end"
    sql = f"select {amount} as amount, 'it''s \\ {{\"a\",}} %s' as note from generate_series(1, 100) as t (n)"
    run = drift(guarded, {"orders": incremental(sql, meta={"hindsight_backup_max_rows": "3"})})

    [backup] = guarded.stored("backup_relation", "status = 'error'")
    assert "The backup was cut to 3 of the incoming rows" in run.output
    assert guarded.values(f"select count(*), sum(amount % 1), max(note) from {backup}") == [
        (3, 0.5, 'it\'s \\ {"a",} %s')
    ]


@postgres
def test_a_retry_is_guarded_too(guarded):
    drift(guarded, {"orders": incremental(f"select {CODE} as code")})
    guarded.executable = DBT  # In this process, dbt would remember the earlier selection.

    assert "would change 1 column type" in guarded.dbt("retry", ok=False).output
    assert column_type(guarded, "orders", "code") == "character varying(3)"


@pytest.mark.only("duckdb")
def test_an_empty_python_batch_still_undoes_the_pre_hook(guarded):
    python = "def model(dbt, session):\n    return dbt.ref('input')\n"
    hook = "{% if is_incremental() %}delete from {{ this }}{% endif %}"
    config = {"materialized": "incremental", "on_schema_change": "sync_all_columns", "pre_hook": hook}
    guarded.write({"models/orders.yml": {"models": [{"name": "orders", "config": config}]}})
    source = f"select {AMOUNT} as amount {{{{ 'where false' if var('drift', false) }}}}"
    run = drift(guarded, {"input": source, "models/orders.py": python})

    assert "There were no incoming rows" in run.output
    assert amounts(guarded) == [1.5]


@postgres
def test_an_empty_batch_makes_no_backup(guarded):
    run = drift(guarded, {"orders": incremental(f"select {CODE} as code where false")})

    assert "There were no incoming rows to back up." in run.output
    assert guarded.warehouse.schemas(guarded.private) == []


@local
def test_backup_names_stay_distinct_within_one_second(guarded):
    sql = f"select {AMOUNT} as amount"
    aliases = {
        "a": "same",
        "b": "same",
        "c": "é" * 14 + "1",
        "d": "é" * 14 + "2",
        "e": "x" * 40 + "1",
        "f": "x" * 40 + "2",
    }
    guarded.write({f"models/{n}.sql": incremental(sql, alias=alias, schema=n) for n, alias in aliases.items()})
    guarded.build()
    with time_machine.travel(datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC), tick=False):
        guarded.build("--threads", "3", ok=False, vars=DRIFT)
        guarded.build(ok=False, vars=DRIFT)

    backups = guarded.stored("backup_relation", "status = 'error'")
    assert len(set(backups)) == len(guarded.warehouse.tables(guarded.private)) == 12
    assert all(re.search(r'__dbt_tmp_backup_20260102_030405(_\d)?"$', name) for name in backups)


def test_warn_and_off(guarded):
    sql = f"select {{{{ '{UNROUND}' if var('drift', false) else '{one_as_float(guarded)}' }}}} as amount"
    models = {"warned": incremental(sql), "plain": incremental(sql, meta={"hindsight_type_guard": False})}
    run = drift(guarded, models, ok=True, hindsight_type_guard="WARN")

    assert re.findall(r"(\w+) has drifted in 1 column type", run.output) == ["warned"]
    assert "1 of 1 incoming rows do not fit" in run.output
    assert [amounts(guarded, name) for name in models] == [[1, UNROUND - 1]] * 2
    assert guarded.warehouse.schemas(guarded.private) == []


@pytest.mark.only("postgres", "snowflake")
def test_warn_and_off_let_dbt_widen(guarded):
    sql = f"select {CODE} as code"
    models = {"warned": incremental(sql), "plain": incremental(sql, meta={"hindsight_type_guard": "off"})}
    widenings = []
    guarded.listeners.append(lambda event: widenings.append(event.data.sql) if event.info.name == "SQLQuery" else None)
    run = drift(guarded, models, ok=True, hindsight_type_guard="warn")

    assert run.output.lower().count("code   varchar(3) -> varchar(6)   1 of 1 incoming rows do not fit") == 1
    assert len([sql for sql in widenings if re.search(r"(?i)alter +table .* character varying\(6\)", sql)]) == 2
    assert [guarded.values(f"select max(code) from <dev>.{name}") for name in models] == [["foofoo"]] * 2


@postgres
@pytest.mark.parametrize(("value", "mode"), [(CODE, "ignore"), (AMOUNT, "sync_all_columns")])
def test_a_warning_names_what_dbt_drops(guarded, value, mode):
    guarded.write({"models/orders.sql": incremental(f"select 1 as id, {value} as value", on_schema_change=mode)})
    guarded.build()
    guarded.query(
        "create view <dev>.reader as select value from <dev>.orders; create index by_value on <dev>.orders (value);"
        " create view <dev>.second as select * from <dev>.reader; create view <dev>.ids as select id from <dev>.orders"
    )
    output = guarded.build(vars={**DRIFT, "hindsight_type_guard": "warn"}).output

    dev = guarded.schema
    assert f"To change the type, dbt drops view {dev}.reader, view {dev}.second, index {dev}.by_value." in output
    assert guarded.warehouse.tables(dev) == {"orders": "table", "ids": "view"}


@local
@pytest.mark.parametrize("way", [0, 1], ids=["keep the old type", "take the new type"])
def test_either_cast_ends_the_stops_where_a_first_build_has_another_type(guarded, way):
    rows = "select {{ 'now()' if is_incremental() else 'null::timestamp' }} as \"order\""
    casts = re.findall(r"(?m)^ +(cast\(.*)$", drift(guarded, {"orders": incremental(rows)}).output)
    guarded.write({"models/orders.sql": incremental(f"select {casts[way]} from ({rows}) as loaded")})
    guarded.build(*["--full-refresh"][:way])
    guarded.build()

    assert guarded.values('select count("order") from <dev>.orders') == [2 - way]


def test_a_column_that_the_merge_does_not_update_counts_for_new_rows_only(guarded):
    amount = f"{{{{ '{UNROUND}' if is_incremental() else '{one_as_float(guarded)}' }}}}"
    sql = f"select {{{{ env_var('ID') }}}} as id, {amount} as amount, {{{{ env_var('NOTE') }}}} as note"
    merge = {"incremental_strategy": "merge", "unique_key": "id"}
    recent = {"incremental_predicates": ["DBT_INTERNAL_DEST.note < 2"]}
    guarded.configure({"models": {"shop": guarded.warehouse.merge_config}})
    guarded.write(
        {
            "models/listed.sql": incremental(sql, **merge, merge_update_columns=["note"]),
            "models/recent.sql": incremental(sql, **merge, **recent, merge_exclude_columns=["AMOUNT"]),
        }
    )
    guarded.build(env={"ID": "1", "NOTE": "1"})
    guarded.build(env={"ID": "1", "NOTE": "2"})
    guarded.build(ok=False, env={"ID": "1", "NOTE": "3"})
    guarded.build("--select", "listed", ok=False, env={"ID": "2", "NOTE": "4"})

    assert guarded.stored("name", "category = 'type_drift'") == ["recent", "listed"]
    assert guarded.values("select id, amount, note from <dev>.listed") == [(1, 1, 3)]
    assert guarded.values("select id, amount, note from <dev>.recent") == [(1, 1, 2)]


@pytest.mark.needs("second snapshots")
def test_a_snapshot_that_records_deletions_is_judged_before_dbts_union(guarded):
    rows = "select 1 as id, 1 as part, {{ env_var('VERSION') }} as version, {{ env_var('AMOUNT') }} as amount"
    for name, key in {"by_id": "id", "by_parts": ["id", "part"]}.items():
        config = f"config(unique_key={key!r}, strategy='check', check_cols=['version'], hard_deletes='new_record')"
        guarded.write({f"snapshots/{name}.sql": f"{{% snapshot {name} %}}{{{{ {config} }}}}{rows}{{% endsnapshot %}}"})
    guarded.build(env={"VERSION": "1", "AMOUNT": one_as_float(guarded)})
    guarded.build(env={"VERSION": "1", "AMOUNT": str(UNROUND)})  # No row is written.
    guarded.build(ok=False, env={"VERSION": "2", "AMOUNT": str(UNROUND)})
    guarded.build(env={"VERSION": "2", "AMOUNT": "1000"})

    assert amounts(guarded, "by_id") == amounts(guarded, "by_parts") == [1, 1000]
    backups = guarded.warehouse.tables(guarded.private)
    assert [guarded.values(f"select amount from <private>.{backup}") for backup in backups] == [[UNROUND]] * 2


@local
def test_a_snapshots_copy_of_a_deleted_row_keeps_its_value(guarded):
    config = "config(unique_key='id', strategy='check', check_cols='all', hard_deletes='new_record')"
    rows = "select {{ '2 as id, 1::float8' if var('drift', false) else '1 as id, 9007199254740993' }} as amount"
    run = drift(guarded, {"snapshots/s.sql": f"{{% snapshot s %}}{{{{ {config} }}}} {rows}{{% endsnapshot %}}"})

    assert "1 of 2 incoming rows do not fit" in run.output
    assert guarded.values("select amount, dbt_valid_to from <dev>.s") == [(9007199254740993, None)]


@local
def test_without_the_dispatch_block_dbt_is_unchanged(project):
    run = drift(
        project, {"orders": incremental(f"select {AMOUNT} as amount, {CODE} as code")}, ok=True, hindsight_record=False
    )

    assert run.statements == []
    assert amounts(project) == [1.23, 1.5]


@local
def test_the_guard_works_with_the_models_disabled(guarded):
    guarded.configure({"models": {"hindsight": {"+enabled": False}}})
    drift(guarded, {"orders": incremental(f"select {AMOUNT} as amount")})

    assert amounts(guarded) == [1.5]
    assert len(guarded.warehouse.tables(guarded.private)) == 1
    assert "and 0 backups" in guarded.operation("prune", {"keep_days": 1}).output


@postgres
@pytest.mark.parametrize("prefix", ["default", "postgres"])
def test_a_projects_own_override_wins_and_can_call_ours(guarded, prefix):
    override = f"""{{% macro {prefix}__alter_column_type(relation, column_name, new_column_type) %}}
        {{% do log('mine first', info=true) %}}
        {{% do hindsight.default__alter_column_type(relation, column_name, new_column_type) %}}
    {{% endmacro %}}"""
    run = drift(guarded, {"orders": incremental(f"select {CODE} as code"), "macros/mine.sql": override})

    assert "mine first" in run.output
    assert column_type(guarded, "orders", "code") == "character varying(3)"


@postgres
def test_a_migration_still_alters(guarded):
    alter = "{% do alter_column_type(api.Relation.create(schema=target.schema, identifier='orders'), 'code', TYPE) %}"
    migration = (
        "{% macro migrate() %}" + alter.replace("TYPE", "'varchar(4)'") + "{% do adapter.commit() %}{% endmacro %}"
    )
    guarded.write({"models/orders.sql": incremental(f"select {CODE} as code"), "macros/migrate.sql": migration})
    guarded.build()
    guarded.dbt("run-operation", "migrate")
    assert column_type(guarded, "orders", "code") == "character varying(4)"

    hook = "{% if execute %}" + alter.replace("TYPE", "'varchar(9)'") + "{% endif %}"
    guarded.write({"models/orders.sql": incremental(f"select {CODE} as code", pre_hook=hook)})
    guarded.build(vars=DRIFT)
    assert column_type(guarded, "orders", "code") == "character varying(9)"


@postgres
def test_a_custom_materialization_is_stopped_at_once(guarded):
    materialization = """{% materialization top_up, default %}
        {% set staged = make_temp_relation(this) %}
        {% if load_cached_relation(this) %}
            {% do run_query(create_table_as(true, staged, sql)) %}
            {% do adapter.expand_target_column_types(staged, this) %}
        {% endif %}
        {% call statement('main') %}create table if not exists {{ this }} as {{ sql }}{% endcall %}
        {% do adapter.commit() %}{{ return({'relations': [this.incorporate(type='table')]}) }}
    {% endmaterialization %}"""
    models = {"orders": incremental(f"select {CODE} as code", materialized="top_up"), "macros/m.sql": materialization}
    run = drift(guarded, models)

    assert "code   varchar(3) -> varchar(6)" in run.output
    assert "the materialization top_up does not show it the incoming rows" in run.output
    assert column_type(guarded, "orders", "code") == "character varying(3)"


@postgres
def test_a_role_that_cannot_make_the_backup_still_gets_the_findings(guarded):
    role = guarded.prefix + "builder"
    guarded.query(f"create role {role} login; create schema <dev> authorization {role}")
    guarded.target("dev", user=role)
    run = drift(guarded, {"orders": incremental(f"select {AMOUNT} as amount")})

    assert "1 of 1 incoming rows do not fit" in run.output
    assert "There is no backup, because this role may not create tables" in run.output
