import re
import shutil

import pytest
import yaml

local = pytest.mark.only("duckdb", "postgres")
# Each build adds a row that names its target, and says whether it was incremental.
MODEL = """{{ config(materialized='incremental' SETTINGS) }}
    select cast('{{ target.name }} {{ "again" if is_incremental() else "first" }}'
        as {{ dbt.type_string() }}) as origin"""
SNAPSHOT = """{% snapshot order_log %}{{ config(unique_key='origin', strategy='check', check_cols='all') }}
    select * from {{ ref('orders') }}{% endsnapshot %}"""
PRODUCTION = ["prod first"]
OUTSIDE = "is outside the schemas that belong to the target dev"
SCHEMA_AS_GIVEN = "{% macro generate_schema_name(custom, node) %}{{ custom or target.schema }}{% endmacro %}"


def model(settings=""):
    return MODEL.replace("SETTINGS", settings)


@pytest.fixture
def released(project):
    """A project that production has built once. Production is read again after the test."""
    project.write(
        {
            "models/orders.sql": model(),
            "models/events.sql": model(", schema='marts', tags=['big']"),
            "models/summary.sql": "select * from {{ ref('orders') }}",
            "snapshots/order_log.sql": SNAPSHOT,
        }
    )
    project.build("--target", "prod")
    yield project
    assert origins(project, "<prod>.orders") == origins(project, "<prod>_marts.events") == PRODUCTION
    assert origins(project, "<prod>.summary") == PRODUCTION


def origins(project, table="<dev>.orders"):
    return project.values(f"select origin from {table} order by origin")


def clone(project, *words, ok=True, **arguments):
    arguments = {"from_schema": project.production} | arguments
    return project.operation("clone_incremental_models", arguments, *words, ok=ok).output


def clone_table(project, source, destination, ok=True, **arguments):
    arguments = {"source": source, "destination": destination, "replace": True} | arguments
    return project.operation("clone_table", arguments, ok=ok).output


def allow(project, *schemas):
    project.configure({"vars": {"hindsight_clone_schemas": list(schemas)}})


def paste_the_line(project, output):
    """Does what the refusal says, and returns the schemas that are then allowed."""
    [line] = re.findall(r"under vars in dbt_project.yml: (.*)", output)
    settings = yaml.safe_load(line)
    project.configure({"vars": settings})
    return [schema.lower() for schema in settings["hindsight_clone_schemas"]]


def clone_on_start(project, arguments=None):
    arguments = f"from_schema='{project.production}'" if arguments is None else arguments
    project.configure({"on-run-start": f"{{{{ hindsight.clone_selected_models({arguments}) }}}}"})


@local
@pytest.mark.main_path
def test_a_change_that_would_fail_in_production_now_fails_in_development(released):
    released.write(
        {"models/orders.sql": model() + "{% if is_incremental() %} from {{ this }} where loaded_at > now() {% endif %}"}
    )
    released.dbt("run", "--select", "orders")
    released.query("drop table <dev>.orders")

    clone(released)

    assert "loaded_at" in released.dbt("run", "--select", "orders", ok=False).output


def test_copies_keeps_and_replaces(released):
    released.write({"models/brand_new.sql": model()})
    plan = clone(released, dry_run=True)
    assert "dry run, nothing changed: 3 copied, 0 kept, 1 missing" in plan
    assert released.warehouse.schemas(released.schema) == []

    lines = clone(released, from_schema=f" {released.production.upper()} ").lower()
    assert f"3 of 4 {released.production}.orders -> {released.schema}.orders copied (" in lines
    assert "brand_new missing" in lines
    assert origins(released, "<dev>_marts.events") == origins(released, "<dev>.order_log") == PRODUCTION

    released.dbt("run", "--select", "orders")
    assert "0 copied, 1 kept" in clone(released, select="orders")
    assert origins(released) == ["dev again", "prod first"]
    clone(released, select="orders", replace="true")
    assert origins(released) == PRODUCTION
    assert set(released.warehouse.tables(released.schema)) == {"orders", "order_log"}


@local
def test_select_to_schemas_and_schema_map(released):
    developers = [f"{released.prefix}one", f"{released.prefix}two"]
    allow(released, f"{released.prefix}one*", f"{released.prefix}two_marts")
    clone(released, select="tag:big", to_schemas=", ".join(developers))
    assert [origins(released, f"{schema}_marts.events") for schema in developers] == [PRODUCTION] * 2
    assert released.warehouse.tables(developers[0]) == {}

    output = clone(released, from_schema=None, schema_map={released.schema: released.production}, select="package:shop")
    assert "2 copied, 0 kept, 1 missing" in output
    assert "matches no incremental model" in clone(released, select="summary", ok=False)


def test_from_history_knows_custom_names(released):
    naming = (
        "{% macro generate_alias_name(custom, node) %}"
        "{{ 'mine_' if target.name == 'dev' }}{{ node.name }}{% endmacro %}"
    )
    released.write({"macros/naming.sql": naming})

    clone(released, from_schema=None, from_history=f"{released.production}_hindsight")

    assert origins(released, "<dev>.mine_orders") == origins(released, "<dev>_marts.mine_events") == PRODUCTION


@pytest.mark.only("duckdb")
@pytest.mark.parametrize("source", ["from_schema", "from_history"])
def test_from_an_attached_file(released, tmp_path, source):
    attached = [{"path": released.warehouse.output["path"], "alias": "live", "read_only": True}]
    released.target("dev", path=str(tmp_path / "mine.duckdb"), schema=released.production, attach=attached)
    schema = released.production + ("_hindsight" if source == "from_history" else "")

    clone(released, **{"from_schema": None, source: schema}, from_database="live")

    assert released.values(f"attach '{tmp_path}/mine.duckdb'; select origin from mine.<prod>.orders") == PRODUCTION


@pytest.mark.main_path
def test_the_hook_makes_that_very_run_incremental(released):
    clone_on_start(released)
    released.dbt("run", "--select", "orders")

    assert origins(released) == ["dev again", "prod first"]
    assert released.warehouse.tables(f"{released.schema}_marts") == {}


@local
def test_the_hook_takes_its_source_from_defer_and_replaces_on_a_second_push(released):
    shutil.copytree(released.folder / "target", released.folder / "state")
    clone_on_start(released, "replace=true")
    assert "there is no source" in released.dbt("run", "--select", "orders+1").output

    for _ in range(2):
        released.dbt("run", "--select", "orders+1", "--defer", "--state", "state")
        assert origins(released) == origins(released, "<dev>.summary") == ["dev again", "prod first"]


@local
@pytest.mark.main_path
def test_the_hook_stands_down(released):
    clone_on_start(released, f"from_schema='{released.production}', replace=true")
    released.dbt("compile")
    released.dbt("run", "--select", "orders", "--full-refresh")
    assert origins(released) == ["dev first"]

    elsewhere = released.dbt("run", "--select", "orders", env={"DBT_CLOUD_INVOCATION_CONTEXT": "staging"})
    assert elsewhere.output.count("the environment staging is not in hindsight_clone_environments") == 1
    assert origins(released) == ["dev again", "dev first"]

    released.target("dev", schema=released.production)
    inside = released.dbt("snapshot")
    assert inside.output.count("is in a schema that is also a source") == 1


@pytest.mark.only("duckdb")
def test_from_history_never_guesses_the_environment_or_blocks_a_first_deployment(released):
    history = f"{released.production}_hindsight"
    released.dbt("run", "--select", "summary", "--target", "prod", vars={"hindsight_environment": "dev"})
    assert "Set from_environment" in clone(released, from_schema=None, from_history=history, ok=False)
    assert "3 copied" in clone(released, from_schema=None, from_history=history, from_environment="prod")

    clone_on_start(released, f"from_history='{released.marts}'")
    assert "nothing was cloned, because from_history found no history" in released.build().output


@pytest.mark.same_sql
def test_operations_refuse_to_touch_production(released):
    labelled = ("--target", "prod", "--vars", "{hindsight_environment: dev}")
    assert "hindsight_clone_environments" in clone(released, *labelled, from_schema=released.schema, ok=False)

    sneaky = [f"{released.prefix}safe", f'"{released.production.upper()}"']
    assert "also a source" in clone(released, to_schemas=sneaky, replace=True, ok=False)
    assert "also a source" in clone(released, to_schemas=f"{released.production}_marts", select="orders", ok=False)
    assert released.warehouse.schemas(f"{released.prefix}safe") == []

    one = {"source": f"{released.production}.orders", "destination": f"{released.production.upper()}.copy"}
    assert "also a source" in released.operation("clone_table", one, ok=False).output


def test_a_pointer_view_is_replaced_not_written_through(released):
    released.query("create schema <dev>")
    released.query("create view <dev>.orders as select * from <prod>.orders")

    clone(released, select="orders")
    released.query("delete from <dev>.orders where true")

    assert released.warehouse.tables(released.schema) == {"orders": "table"}


@local
def test_missing_sources_and_hostile_names_change_nothing(released):
    released.query("create schema <dev>; create table <dev>.orders as select 'mine' as origin")
    hostile = f"x'; drop schema {released.production} cascade; --"

    assert "none of the project's tables was found" in clone(released, from_schema=hostile, replace=True, ok=False)
    assert "cannot be quoted safely" in clone(released, to_schemas=['x"; drop table y; --'], ok=False)
    assert "Give only one" in clone(released, from_history="x", ok=False)
    missing = {"source": f"{released.production}.nothing", "destination": f"{released.schema}.orders", "replace": True}
    assert "is not a table" in released.operation("clone_table", missing, ok=False).output
    assert origins(released) == ["mine"]


@pytest.mark.only("duckdb", "postgres", "snowflake")
def test_an_odd_schema_name_is_quoted(released):
    odd = released.prefix + ("jane-doe" if released.warehouse.is_emulator else "it's; odd")
    paste_the_line(released, clone(released, to_schemas=[odd], select="orders", ok=False))
    clone(released, to_schemas=[odd], select="orders")

    [stored] = released.warehouse.schemas(odd)
    assert origins(released, f'"{stored}".orders') == PRODUCTION


@pytest.mark.only("postgres")
def test_a_failed_copy_leaves_the_development_table(released):
    role = released.prefix + "developer"
    released.query(f"create role {role} login; create schema <dev> authorization {role}")
    released.query(
        f"grant usage on schema <prod> to {role}; set role {role}; create table <dev>.orders as select 'mine' as origin"
    )
    released.target("dev", user=role)

    assert "permission denied" in clone(released, select="orders", replace=True, ok=False)
    assert origins(released) == ["mine"]


@local
def test_a_copy_has_the_indexes_and_shares_no_sequence(released):
    released.query(
        "create sequence <prod>.ids; create table <prod>.keyed (id integer primary key default nextval('<prod>.ids'),"
        ' "The Code" text check ("The Code" != \'bad\'));'
        ' create unique index by_code on <prod>.keyed (lower("The Code"));'
        " insert into <prod>.keyed (\"The Code\") values ('a')"
    )
    names = {"source": f"{released.production}.keyed", "destination": f'"{released.schema}".keyed', "replace": True}
    released.operation("clone_table", names)
    released.query("create view <dev>.reader as select * from <dev>.keyed")
    output = released.operation("clone_table", names).output

    assert (
        "reader" in released.warehouse.tables(released.schema)
        or f"build them again: {released.schema}.reader" in output
    )
    for values in ("(1, 'b')", "(2, 'A')", "(2, 'bad')", "(default, 'b')"):
        with pytest.raises(Exception, match=r"(?i)constraint"):
            released.query(f"insert into <dev>.keyed values {values}")
    assert released.values("select nextval('<prod>.ids')") == [2]


@local
def test_clone_table_from_a_pre_hook(released):
    hook = f"{{{{ hindsight.clone_table('{released.production}.orders', this, replace=true) }}}}"
    released.write({"models/orders.sql": model(f', pre_hook="{hook}"')})

    assert "clone_selected_models" in released.dbt("run", "--select", "orders", ok=False).output
    released.dbt("run", "--select", "orders", env={"DBT_CLOUD_INVOCATION_CONTEXT": "prod"})
    assert origins(released) == ["dev first"]
    released.dbt("run", "--select", "orders")
    assert origins(released) == ["dev again", "prod first"]


@pytest.mark.same_sql
def test_swapping_source_and_destination_cannot_reach_production(released):
    released.build()
    mine = f"{released.schema}.orders"

    assert OUTSIDE in clone_table(released, mine, f"{released.production}.orders", ok=False)
    assert OUTSIDE in clone_table(released, mine, f"{released.production}.summary", replace=False, ok=False)
    swapped = {"from_schema": released.schema, "to_schemas": released.production, "replace": True}
    assert OUTSIDE in clone(released, **swapped, ok=False)
    assert released.warehouse.tables(released.production)["summary"] == "view"


@pytest.mark.same_sql
def test_the_refusal_gives_a_line_that_works_and_nothing_is_written_before(released):
    jane, joe = f"{released.prefix}jane", f"{released.prefix}joe"
    allow(released, joe)

    refusal = clone(released, to_schemas=[released.schema, joe, jane], ok=False)
    assert [released.warehouse.schemas(schema) for schema in (released.schema, joe, jane)] == [[], [], []]
    assert paste_the_line(released, refusal) == [joe, f"{joe}_marts", f"{jane}_marts", jane]

    assert "9 copied" in clone(released, to_schemas=[released.schema, joe, jane])
    assert origins(released, f"{jane}_marts.events") == origins(released, f"{joe}.orders") == PRODUCTION


@pytest.mark.same_sql
def test_only_the_star_is_a_wildcard_and_no_pattern_opens_a_source(released):
    prefix, source = released.prefix, f"{released.production}.orders"
    allow(released, f"{prefix}jan", f"{prefix}j.ne", f"{prefix}[j]ane", f"{prefix}jane?", "(", f"other.{prefix}*")
    assert OUTSIDE in clone_table(released, source, f"{prefix}jane.orders", ok=False)

    allow(released, f'"{prefix.upper()}J*"')
    clone_table(released, source, f"{prefix}jane.orders")
    assert origins(released, f"{prefix}jane.orders") == PRODUCTION

    allow(released, "*")
    assert "also a source" in clone_table(released, source, f"{released.production}.summary", ok=False)


@pytest.mark.only("postgres", "snowflake", "bigquery")
def test_a_schema_in_another_letter_case_is_another_schema(released):
    twin = released.schema if released.warehouse.name == "snowflake" else released.schema.upper()

    assert OUTSIDE in clone_table(released, f"{released.production}.orders", f'"{twin}".orders', ok=False)


@pytest.mark.only("postgres")
def test_a_name_that_postgres_cuts_is_judged_as_cut(released):
    allow(released, "*_sandbox")
    live = released.prefix.ljust(63, "x")

    assert OUTSIDE in clone_table(released, f"{released.production}.orders", f"{live}_sandbox.orders", ok=False)
    assert released.warehouse.schemas(live) == []


@pytest.mark.needs("databases")
def test_the_same_schema_name_in_another_database_is_closed(released):
    released.write({"models/elsewhere.sql": model(", database='live'")})
    allow(released, released.schema, "li*")

    refusal = clone_table(released, f"{released.production}.orders", f"live.{released.schema}.orders", ok=False)

    assert paste_the_line(released, refusal)[-1] == f"live.{released.schema}"


@pytest.mark.only("duckdb")
def test_another_database_opens_by_its_full_name(released, tmp_path):
    released.target("dev", attach=[{"path": str(tmp_path / "spare.duckdb")}])
    names = (f"{released.production}.orders", f"spare.{released.schema}.orders")

    paste_the_line(released, clone_table(released, *names, ok=False))
    clone_table(released, *names)

    assert released.values(f"attach '{tmp_path}/spare.duckdb'; select origin from spare.<dev>.orders") == PRODUCTION


@local
def test_a_schema_that_the_projects_own_rule_makes_needs_no_listing(released):
    rule = f"{{{{ '{released.prefix}jane_' ~ custom if custom and target.name == 'dev' else target.schema }}}}"
    released.write({"macros/naming.sql": f"{{% macro generate_schema_name(custom, node) %}}{rule}{{% endmacro %}}"})

    clone(released, from_schema=None, from_history=f"{released.production}_hindsight")

    assert origins(released, f"{released.prefix}jane_marts.events") == PRODUCTION


@pytest.mark.same_sql
def test_a_snapshot_with_a_fixed_schema_is_skipped_and_opens_nothing(released):
    fixed = f"{released.schema}_snapshots"  # Only looks like the target's own.
    snapshot = SNAPSHOT.replace("order_log", "fixed_log").replace("config(", f"config(target_schema='{fixed}', ")
    released.write({"snapshots/fixed_log.sql": snapshot})
    released.dbt("snapshot", "--select", "fixed_log", "--target", "prod")
    allow(released, f"{released.prefix}jane*")

    recorded = {"from_schema": None, "from_history": f"{released.production}_hindsight"}
    for arguments in (recorded, recorded | {"to_schemas": f"{released.prefix}jane"}):
        output = clone(released, **arguments, replace=True).lower()
        assert f"{fixed}.fixed_log skipped" in output
        assert "3 copied, 0 kept, 0 missing from the source, 1 skipped." in output

    assert OUTSIDE in clone_table(released, f"{released.schema}.orders", f"{fixed}.fixed_log", ok=False)
    assert origins(released) == PRODUCTION
    assert released.values(f"select count(dbt_scd_id) from {fixed}.fixed_log") == [1]


@local
def test_a_snapshot_whose_target_schema_follows_the_target_is_cloned(released):
    snapshot = SNAPSHOT.replace("config(", "config(target_schema=target.schema ~ '_snapshots', ")
    released.write({"snapshots/order_log.sql": snapshot})
    released.dbt("snapshot", "--target", "prod")

    clone(released, select="order_log")

    assert origins(released, "<dev>_snapshots.order_log") == PRODUCTION


@local
def test_a_model_with_a_fixed_schema_opens_nothing_and_hooks_go_on(released):
    hook = f"{{{{ hindsight.clone_table('{released.schema}.orders', '{released.production}.orders', true) }}}}"
    released.write(
        {
            "macros/naming.sql": SCHEMA_AS_GIVEN.replace("custom or", "custom if node.name == 'events' else"),
            "models/events.sql": model(f", schema='{released.production}'"),
            "models/orders.sql": model(f', post_hook="{hook}"'),
        }
    )

    assert released.dbt("run", "--select", "orders").output.count(OUTSIDE) == 1
    assert origins(released) == ["dev first"]


@pytest.mark.only("postgres")
@pytest.mark.parametrize(
    ("kind", "dependent"),
    [
        ("view", "create view <dev>.near as table <dev>.orders; create view <prod>_bi.far as table <dev>.near"),
        ("view", "create materialized view <prod>_bi.far as table <dev>.orders"),
        ("table", "create table <prod>_bi.far (origin text references <dev>.orders)"),
        ("table", "create table <prod>_bi.far () inherits (<dev>.orders)"),
        ("table", "create table <prod>_bi.far (origin text); alter table <dev>.orders inherit <prod>_bi.far"),
    ],
)
def test_replacing_takes_nothing_with_it_outside_the_allowed_schemas(released, kind, dependent):
    released.query("create schema <dev>; create schema <prod>_bi; create table <dev>.orders (origin text primary key)")
    released.query(f"insert into <dev>.orders values ('mine'); {dependent}")

    refusal = clone(released, replace=True, ok=False)
    assert f"the dependent {kind} {released.production}_bi.far {OUTSIDE}" in refusal
    assert origins(released) == ["mine"]
    assert released.warehouse.schemas(f"{released.schema}_marts") == []

    paste_the_line(released, refusal)
    clone(released, replace=True)
    assert origins(released) == PRODUCTION


@pytest.mark.same_sql
def test_a_later_clone_table_sees_tables_made_since_the_first(released):
    def copy(source, name):
        return f"{{{{ hindsight.clone_table('{source}', '{released.schema}_marts.{name}') }}}}"

    released.query("create schema <dev>")
    released.query("create table <dev>.old as select 'old' as origin")
    released.configure({"on-run-start": copy(f"{released.schema}.old", "first_copy")})
    released.configure({"on-run-end": copy(f"{released.schema}.orders", "second_copy")})
    released.dbt("run", "--select", "orders")

    assert origins(released, "<dev>_marts.first_copy") == ["old"]
    assert origins(released, "<dev>_marts.second_copy") == ["dev first"]


@pytest.mark.only("duckdb")
def test_clone_table_has_a_dry_run(released):
    output = clone_table(released, f"{released.production}.orders", f"{released.schema}.orders", dry_run=True)

    assert "dry run, nothing changed: 1 copied" in output
    assert released.warehouse.schemas(released.schema) == []
