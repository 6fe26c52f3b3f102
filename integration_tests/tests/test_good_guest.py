"""The package shares its database with other jobs, replication and people who move things."""

import re
from contextlib import closing

import pytest

from harness import REPOSITORY
from harness.other_versions import SECOND_RELEASE, edited, released
from harness.runner import run_here
from pasting import paste
from test_alert import changes
from test_lost_past import NOW, days
from test_monitors import DAILY, load, monitor, on_the_clock, watch

postgres = pytest.mark.only("postgres")
NULLS = {"nulls": True}
BROKE = [("broke", "not_null_orders_id")]


@postgres
def test_a_copy_holds_no_lock_and_a_lock_holds_up_no_other_table(shop):
    import psycopg2

    shop.query(
        "create schema <prod>; create table <prod>.big as select 1 as id;"
        " create function <prod>.is_unlocked() returns boolean language sql as"
        " $$ select not exists (select from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()) $$;"
        " alter table <prod>.big add check (<prod>.is_unlocked())"
    )
    shop.operation("clone_table", {"source": f"{shop.production}.big", "destination": f"{shop.schema}.big"})
    assert shop.values("select id from <dev>.big") == [1]

    # Development's history stays locked, as it would during an import.
    held = re.findall(r"select pg_advisory_xact_lock\([^;]*", "".join(shop.build().statements))
    with closing(psycopg2.connect(**shop.warehouse.login)) as connection:
        connection.cursor().execute(";".join(held))
        shop.env = {"PGOPTIONS": "-c statement_timeout=20s"}
        shop.dbt("build", "--target", "prod", ok=False, vars=NULLS)
        assert "1 broke" in shop.operation("alert", {}, "--target", "prod").output


@postgres
@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_publication_of_all_tables(shop, tmp_path, is_upgraded):
    sampling = {"hindsight_sample_rows": 1, **NULLS}
    if is_upgraded:
        shop.install(released(tmp_path, SECOND_RELEASE))
        shop.build("--store-failures", ok=False, vars=sampling)
        shop.operation("alert")
        shop.install(REPOSITORY)

    shop.query("create publication cdc for all tables")
    try:
        shop.build()
        assert "keyboard interrupt" not in shop.build("--store-failures", ok=False, vars=sampling).output
        assert changes(shop) == BROKE
        assert shop.stored("passed_at is not null", "status = 'fail'")[-1]
        shop.query("update <marts>.hindsight_results set name = name")
        shop.build(vars={"hindsight_latest_only_environments": "dev"})
    finally:
        shop.query("drop publication cdc")
    assert shop.values("select count(*) from <private>.test_failure_samples") == [0]


@postgres
@pytest.mark.parametrize("autocommit", [False, True])
def test_a_monitor_runs_without_jit_and_leaves_it_on_for_others(project, autocommit):
    project.target("dev", autocommit=autocommit)
    load(project, "sales", days("half", 1) + days("half", 0, 0, amount=400))
    without_jit = {"where": "current_setting('jit') = 'off'", "store_failures": True}
    watch(project, sales=[monitor("volume", "half", config=without_jit, **DAILY)])
    project.write({"tests/later.sql": "select 1 as id where current_setting('jit') = 'off'"})
    project.env = {"PGOPTIONS": "-c jit=on"}
    for _ in range(2):  # The second run replaces the stored failures.
        with on_the_clock(NOW):
            project.dbt("test")
        assert project.values("select observed_value from <dev>_dbt_test__audit.half") == [400]
    with on_the_clock(NOW):
        assert "Now: 400 rows" in project.operation("inspect_test", {"test": "half", "stored": False}).output


@postgres
def test_with_autocommit_no_work_is_left_in_an_open_transaction(shop):
    shop.target("dev", autocommit=True)
    shop.create_table("<prod>.events", {"id": "integer"}, [(1,)])
    hook = f"{{{{ hindsight.clone_table('{shop.production}.events', this, replace=true) if is_incremental() }}}}"
    shop.write({"models/events.sql": f'{{{{ config(materialized="incremental", pre_hook="{hook}") }}}} select 2 as id'})

    for _ in range(2):
        shop.dbt("build")

    assert shop.values("select outcome from <marts>.test_history") == ["pass", "pass"]
    assert shop.values("select id from <dev>.events order by id") == [1, 2]


@postgres
def test_after_the_history_is_archived_the_marts_read_the_new_one(shop):
    def indexes(table):
        return shop.values(f"select count(*) from pg_indexes where schemaname = '<marts>' and tablename = '{table}'")

    shop.dbt("build")
    shop.query("alter table <marts>.hindsight_results rename to archive")
    assert "started a new history in" in shop.build(ok=False, vars=NULLS).output
    assert indexes("hindsight_results") == indexes("archive") == [6]

    advice = re.search(r"renamed: stg_hindsight__results\.\n +To fix: (.*)", shop.operation("doctor").output)
    paste(shop, advice[1])
    assert shop.values("select outcome from <marts>.test_history") == ["fail"]
    assert "The marts are built, as views." in shop.operation("doctor").output

    # As version 0.2.0 left the new table.
    for name in shop.values("select indexname from pg_indexes where schemaname = '<marts>'"):
        shop.query(f"drop index <marts>.{name}")
    shop.query("vacuum <marts>.hindsight_results")
    shop.build()
    assert indexes("hindsight_results") == [6]


@pytest.mark.same_sql
def test_a_project_wide_schema_starts_no_history_unnoticed(shop):
    shop.build()
    shop.configure({"models": {"+schema": "core"}})
    output = shop.build().output.lower().replace('"', "").replace("`", "")

    assert re.search(
        rf"started a new history in \S*{shop.schema}_core.hindsight_results\."
        rf" \S*{shop.marts}.hindsight_results also has runs of dev",
        output,
    )
    doctor = shop.operation("doctor").output
    assert "because of +schema: core for the package's models. Your own tables are there too" in doctor
    assert "also has runs of dev" in doctor
    assert len(shop.stored("name")) == 2


@postgres
def test_the_failure_handler_and_the_clean_up_filter_find_a_history_among_the_users_tables(shop, tmp_path):
    shop.install(edited(tmp_path / "installed", {}))  # By itself, the package writes logs into its own folder.
    # Another developer, whose schema starts with this one's.
    shop.target("dev", schema=f"{shop.schema}_alice")
    shop.build()
    shop.target("dev", schema=shop.schema)
    shop.configure({"models": {"+schema": "core"}})
    shop.build("--store-failures", ok=False, vars={"hindsight_sample_rows": 1, **NULLS})

    def by_itself(operation, arguments):
        words = ["-q", "run-operation", operation, "--args", f"{{project: shop, {arguments}}}", "--profile", "shop"]
        return run_here(shop.folder, [*words, "--project-dir", "dbt_packages/hindsight", "--profiles-dir", "."], {})

    by_itself("record_failed_run", "log: 'Encountered an error: oh no'")
    assert "2 broke" in by_itself("alert", "").output
    assert "1 broke" in by_itself("alert", "tag: new").output
    assert 'has no tag "new"' in by_itself("alert", "tag: new").output
    assert shop.warehouse.schemas(shop.marts) == []

    [condition] = re.findall(r"(?s)```text\n(and .*?)```", (REPOSITORY / "docs/production.md").read_text())
    listing = "select table_name from information_schema.tables where table_schema like '<dev>_core%' "
    assert shop.values(listing + condition) == ["orders"]
