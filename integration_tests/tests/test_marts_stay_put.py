"""The marts are guests: a build leaves current ones alone, and replaces changed ones without harm."""

import hashlib
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from harness import REPOSITORY
from harness.other_versions import edited, released
from harness.runner import DBT

postgres = pytest.mark.only("postgres")
local = pytest.mark.only("duckdb", "postgres")
STAMP = "macros/always/marts/view_stamp.sql"
REVISION = int(re.search(r"return\((\d+)\)", (REPOSITORY / STAMP).read_text())[1])
HISTORY = "models/marts/test_history.sql"
NEW_COLUMN = {HISTORY: ("\n\nfrom ", ",\n    1 as novelty\n\nfrom ")}
NEW_TYPE = {HISTORY: ("    failures,", "    cast(failures as text) as failures,")}
SHARED_SCHEMA = """{% macro generate_schema_name(name, node) -%}
    {{ var('shared') if name == 'hindsight' else target.schema }}
{%- endmacro %}"""


def made(run):
    return re.findall(r"hindsight_view model \S+\.(\w+) \.* ?\[CREATE VIEW", run.output)


def only_looks(run):
    """One look-up is ours, or on Spark one for each view. dbt-duckdb adds its own to the first model of a run."""
    verbs = [re.sub(r"(?s)/\*.*?\*/", "", sql).split()[0] for sql in run.mart_statements]
    return verbs in (["select"], ["show"], ["select", "select"], ["describe"] * 12)


def runs_seen(project, view="<marts>.test_history"):
    return project.values(f"select count(*) from {view}")[0]


@contextmanager
def dashboard(project):
    """A transaction that has read a mart, and stays open."""
    import psycopg2

    with closing(psycopg2.connect(**project.warehouse.login)) as connection:
        connection.cursor().execute(f"select * from {project.marts}.test_history")
        # A build that waits for it then fails, where it would otherwise hang.
        project.env["PGOPTIONS"] = "-c statement_timeout=30s"
        yield


def test_current_marts_cost_one_look_up(shop):
    shop.configure({"models": {"+persist_docs": {"relation": True}}} if not shop.warehouse.is_emulator else {})
    assert len(made(shop.dbt("build", "--warn-error"))) == 12

    for flag in ("--warn-error", "--full-refresh", "--empty"):
        assert only_looks(shop.dbt("build", flag))
    assert runs_seen(shop) == 4


@pytest.mark.only("duckdb")
@pytest.mark.main_path
def test_the_revision_follows_the_models(project):
    """When this fails, raise _view_revision and put the new pair here."""
    project.dbt("compile")
    compiled = sorted((project.folder / "target/compiled/hindsight/models").glob("**/*.sql"))
    words = " ".join(path.read_text().replace(project.prefix, "") for path in compiled).split()

    assert (REVISION, hashlib.md5(" ".join(words).encode()).hexdigest()[:12]) == (5, "92dd71fc398e")


@pytest.mark.only("duckdb")
def test_a_new_revision_counts_as_a_change_to_every_view(project, tmp_path):
    project.dbt("parse", "--target-path", "state")
    project.install(edited(tmp_path / "later", {STAMP: (f"return({REVISION})", f"return({REVISION + 1})")}))
    listed = project.dbt("ls", "--resource-type", "model", "--select", "state:modified", "--state", "state").output

    assert len(re.findall(r"(?m)^hindsight\.", listed)) == len(list(REPOSITORY.glob("models/**/*.sql")))


@pytest.mark.only("duckdb", "postgres", "snowflake", "bigquery")
@pytest.mark.not_emulated(bigquery="cannot list views while one of them lacks a column")
def test_an_upgrade_from_the_first_release_keeps_history_and_the_users_views(shop, tmp_path):
    shop.install(released(tmp_path))
    shop.dbt("build", ok=False, vars={"nulls": True})
    shop.query("create view <dev>.mine as select * from <marts>.test_history")
    before = shop.query("select * from <marts>.test_history")

    shop.install(REPOSITORY)
    assert "Built by an earlier version" in shop.operation("doctor").output
    assert len(made(shop.dbt("build", "--warn-error"))) == 12

    old_columns = ", ".join(before[0])
    assert shop.query(f"select {old_columns} from <dev>.mine where outcome = 'fail'") == before
    assert shop.values("select broken_runs from <marts>.test_incidents where resolved_at is not null") == [1]

    # A job that has not been upgraded yet goes on working, and so does the next one that has.
    shop.install(tmp_path / "4e65fa8")
    shop.dbt("build")
    shop.install(REPOSITORY)
    shop.dbt("build")
    assert shop.values("select evaluated_runs, is_active from <marts>.test_success_rates") == [(4, True)]


@pytest.mark.parametrize("is_revised", [True, False])
@pytest.mark.same_sql
def test_two_versions_share_a_schema(shop, tmp_path, is_revised):
    revision = {STAMP: (f"return({REVISION})", f"return({REVISION + 1})")} if is_revised else {}
    shop.dbt("build")
    shop.install(edited(tmp_path / "later", NEW_COLUMN | revision))
    assert "test_history" in made(shop.dbt("build"))

    shop.install(REPOSITORY)
    run = shop.dbt("build", "--warn-error")

    assert made(run) == []
    assert only_looks(run) or not is_revised
    assert shop.values("select sum(novelty) from <marts>.test_history") == [3]


@postgres
def test_overlapping_builds_stay_green_from_the_first_on(project):
    names = [f"model_{number}" for number in range(3)]
    project.write({f"models/{name}.sql": "select 1 as id" for name in names})
    project.query("create schema <dev>; create schema <marts>")
    project.query(f"create sequence {project.prefix}arrived")
    wait = f"""do $$ begin perform nextval('{project.prefix}arrived'); for i in 1..6000 loop
        exit when (select last_value from {project.prefix}arrived) = 3; perform pg_sleep(0.02); end loop; end $$"""
    project.configure({"on-run-start": wait, "models": {"hindsight": {"+grants": {"select": ["pg_monitor"]}}}})
    project.executable = DBT

    def build(name):
        return project.dbt("build", "-s", name, "package:hindsight", "--threads", "4", "--target-path", f"t/{name}")

    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(build, names))

    assert not any("NOT UPDATED" in run.output for run in runs)
    assert project.values("select model_name from <marts>.model_health order by 1") == names


@postgres
def test_an_open_dashboard_blocks_no_build_and_only_delays_an_upgrade(shop, tmp_path):
    shop.install(released(tmp_path))
    shop.dbt("build")
    shop.install(REPOSITORY)
    with dashboard(shop):
        delayed = shop.dbt("build", ok=False, vars={"nulls": True})
    assert delayed.output.count("was kept as it is, because another session is using it") == 1
    assert "1. not_null_orders_id [test_failure] new" in delayed.output

    assert len(made(shop.dbt("build"))) == 12
    with dashboard(shop):
        assert "UP TO DATE" in shop.dbt("build", "--full-refresh", "--warn-error").output
    assert runs_seen(shop) == 4


@postgres
@pytest.mark.main_path
def test_users_views_outlive_builds_changes_and_a_failing_developer(shop, tmp_path):
    shop.write({"macros/naming.sql": SHARED_SCHEMA})
    shop.configure({"vars": {"shared": shop.marts}})
    shop.dbt("build", "--target", "prod")
    shop.query("create view <prod>.mine as select * from <marts>.test_history")
    shop.query("create materialized view <prod>.copied as select * from <marts>.test_history")

    shop.dbt("build", "--fail-fast", ok=False, vars={"nulls": True})
    shop.install(edited(tmp_path / "later", NEW_COLUMN))
    assert made(shop.dbt("build")) == ["test_history"]

    assert len(shop.warehouse.tables(shop.marts)) == 13
    assert (runs_seen(shop, "<prod>.mine"), runs_seen(shop, "<prod>.copied")) == (3, 1)


@postgres
def test_a_view_that_cannot_be_replaced_is_kept_and_the_advice_works(shop, tmp_path):
    shop.dbt("build")
    shop.query("create view <marts>.mine as select * from <marts>.test_history")
    shop.install(edited(tmp_path / "later", NEW_TYPE))
    run = shop.dbt("build", "--warn-error")

    assert "cannot change data type" in run.output
    assert runs_seen(shop, "<marts>.mine") == 2
    statement, command = re.search(r'Run "(.*)", then dbt (.*?),', run.output).groups()
    shop.query(statement)
    assert made(shop.dbt(*command.split())) == ["test_history"]
    assert runs_seen(shop, "<marts>.mine") == 2


@pytest.mark.same_sql
def test_a_users_table_with_a_marts_name_is_never_replaced(shop):
    shop.query("create schema <marts>")
    shop.query("create table <marts>.run_history as select 7 as miles")

    assert "give the model run_history another +alias" in shop.dbt("build", "--warn-error").output
    assert "Another table or view has the name of: run_history." in shop.operation("doctor").output
    assert shop.values("select miles from <marts>.run_history") == [7]
    assert runs_seen(shop) == 1


@pytest.mark.same_sql
def test_marts_turn_into_tables_and_back(shop):
    shop.dbt("build")
    shop.configure({"models": {"hindsight": {"marts": {"+materialized": "table"}}}})
    shop.dbt("build")
    assert (shop.warehouse.tables(shop.marts)["test_history"], runs_seen(shop)) == ("table", 1)

    shop.configure({"models": {}})
    assert len(made(shop.dbt("build"))) == 10
    assert runs_seen(shop) == 3


@postgres
def test_grants_follow_the_config_and_spare_those_of_hooks_and_default_privileges(shop):
    first, second, by_default, by_hook = roles = [shop.prefix + name for name in ("first", "second", "usual", "hooked")]
    shop.query("".join(f"create role {role};" for role in roles) + "create schema <marts>")
    shop.query(f"alter default privileges in schema <marts> grant select on tables to {by_default}")
    shop.query("alter default privileges in schema <marts> grant references on tables to public")

    def build_granting(role):
        hook = f"grant select on {{{{ this }}}} to {by_hook}"
        shop.configure({"models": {"hindsight": {"+grants": {"all": [role, "postgres"]}, "+post-hook": hook}}})
        return shop.dbt("build")

    def readers():
        may_read = "select has_table_privilege('{}', '<marts>.test_history', 'select')"
        return [role for role in roles if shop.values(may_read.format(role)) == [True]]

    build_granting(first)
    assert only_looks(build_granting(first))
    assert readers() == [first, by_default, by_hook]

    build_granting(second)
    assert readers() == [second, by_default, by_hook]

    shop.query(f"revoke select on <marts>.test_history from {second}")
    with dashboard(shop):
        assert made(build_granting(second)) == []
    assert readers() == [second, by_default, by_hook]


@postgres
def test_a_role_that_the_project_no_longer_names_cannot_read_the_marts(shop):
    first, second = roles = [shop.prefix + name for name in ("first", "second")]
    shop.query("".join(f"create role {role};" for role in roles))
    shop.write(
        {
            "macros/share.sql": "{% macro share() %}grant select on {{ this }} to {{ reader() }}{% endmacro %}"
            "{% macro reader() %}{{ env_var('READER', '') }}{% endmacro %}"
            "{% macro ask() %}{{ run_query('table ' ~ target.schema ~ '.reader')[0][0] if execute }}{% endmacro %}"
        }
    )
    shop.create_table("<dev>.reader", {"role": "text"}, [[first]])

    def readers(config, **options):
        shop.configure({"models": config})
        shop.dbt("build", "--select", "orders", "+test_history", **options)
        may_read = "select has_table_privilege('{0}', '<marts>.test_history', 'select'),"
        may_read += " has_table_privilege('{0}', '<dev>.orders', 'select')"
        answers = {role: shop.values(may_read.format(role))[0] for role in roles}
        assert all(of_mart == of_model for of_mart, of_model in answers.values()), answers
        return [role for role in roles if answers[role][0]]

    for role in roles:
        assert readers({"+post-hook": "grant select on {{ this }} to {{ var('reader') }}"}, vars={"reader": role}) == [
            role
        ]
    for role in roles:
        assert readers({"+post-hook": "{{ share() }}"}, env={"READER": role}) == [role]
    assert made(shop.dbt("build", "--select", "+test_history", env={"READER": second})) == []
    for role in roles:
        shop.query(f"update <dev>.reader set role = '{role}'")
        assert readers({"+post-hook": "grant select on {{ this }} to {{ ask() }}"}) == [role]
    assert readers({"+grants": {"select": [first]}}) == [first]
    assert readers({}) == []


@pytest.mark.only("snowflake", "bigquery")
def test_grants_that_failed_are_tried_again(shop):
    """The emulators have no grants, so the project's own apply_grants stands in for the warehouse."""
    granting = """{% macro default__apply_grants(relation, grants, should_revoke) %}
        {% do exceptions.raise_compiler_error('no such role') if var('refuse', false) %}
        {% do print('granted ' ~ relation.identifier ~ ' to ' ~ grants.select[0]) if grants %}
    {% endmacro %}"""
    shop.write({"macros/grants.sql": granting})
    shop.configure({"models": {"hindsight": {"+grants": {"select": ["reader"]}}}})
    staging = "run", "--select", "stg_hindsight__results"
    shop.dbt(*staging, ok=False, vars={"refuse": True})

    assert "granted stg_hindsight__results to reader" in shop.dbt(*staging).output
    assert only_looks(shop.dbt(*staging))


@local
def test_persist_docs_hooks_and_dbt_docs(shop):
    shop.dbt("build")
    hook = "create table {{ target.schema }}.seen_{{ this.identifier }} as select 1 as n"
    documented = {"+persist_docs": {"relation": True, "columns": True}, "marts": {"+post-hook": hook}}
    shop.configure({"models": {"hindsight": documented}})
    shop.dbt("build")
    assert "seen_test_history" in shop.warehouse.tables(shop.schema)
    assert made(shop.dbt("build")) == []

    # Another target that shares the schema asks for none of this.
    shop.configure({"models": {}})
    shop.target("prod", schema=shop.schema)
    assert made(shop.dbt("build", "--target", "prod")) == []
    shop.dbt("docs", "generate")
    mart = shop.artifact("catalog")["nodes"]["model.hindsight.run_history"]
    assert (mart["metadata"]["type"], mart["metadata"]["comment"]) == ("VIEW", "One row per dbt invocation.")
    assert mart["columns"]["dbt_version"]["comment"] == "The version of dbt."


@postgres
def test_a_second_role_builds_beside_the_owners_views(shop):
    shop.dbt("build")
    role = shop.prefix + "second"
    shop.query(f"create role {role} login; create schema <prod> authorization {role}")
    shop.query(f"grant usage on schema <marts> to {role}; grant select, insert on <marts>.hindsight_results to {role}")
    shop.write({"macros/naming.sql": SHARED_SCHEMA})
    shop.target("prod", user=role)
    shop.dbt("build", "--target", "prod", "--warn-error", vars={"shared": shop.marts})

    assert runs_seen(shop) == 2


@pytest.mark.only("snowflake")
def test_only_the_owner_adds_columns_on_snowflake(shop, tmp_path):
    if not shop.warehouse.is_emulator:
        pytest.skip("needs a second role")
    shop.install(released(tmp_path))
    shop.build()
    shop.install(REPOSITORY)
    shop.target("guest", schema=shop.schema)

    assert "It lacks vars_key" in shop.build("--target", "guest").output
    shop.build()
    assert shop.stored("environment", "resource_type = 'test' and vars_key is null") == ["dev", "guest", "dev"]


@pytest.mark.only("duckdb")
def test_a_dropped_history_table_and_other_line_ends(shop, tmp_path):
    shop.dbt("build")
    windows = edited(tmp_path / "windows", {})
    for path in windows.glob("m*/**/*.sql"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    shop.install(windows)
    assert made(shop.dbt("build")) == []

    shop.query("drop table <marts>.hindsight_results")
    shop.write({"models/reader.sql": "select * from {{ ref('test_history') }}"})
    shutil.rmtree(shop.folder / "target")
    shop.dbt("build")
    assert runs_seen(shop, "<dev>.reader") == 1
