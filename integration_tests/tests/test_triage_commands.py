"""Each command that triage prints is pasted, and its outcome checked."""

import json
import shutil

import pytest

from pasting import paste, printed

duckdb = pytest.mark.only("duckdb")
TABLE = "{{ config(materialized='table') }} "
ONE_ROW = TABLE + "select 1 as id"
TWO_ROWS = ONE_ROW + " union all select 1"


def checked(name, *tests):
    return {"name": name, "columns": [{"name": "id", "data_tests": list(tests)}]}


@duckdb
def test_a_rerun_rebuilds_the_tested_table_and_the_way_from_what_changed(project):
    project.write(
        {
            "models/raw.sql": ONE_ROW,
            "models/staged.sql": ONE_ROW + " from {{ ref('raw') }}",
            "models/between.sql": ONE_ROW + " from {{ ref('staged') }}",
            "models/orders.sql": ONE_ROW + " from {{ ref('between') }}",
            "models/aside.sql": ONE_ROW + " from {{ ref('staged') }}",
            "models/report.sql": ONE_ROW + " from {{ ref('orders') }}",
            "models/orders.yml": {"models": [checked("orders", "unique")]},
        }
    )
    project.build()
    project.write({"models/staged.sql": TWO_ROWS + " from {{ ref('raw') }}"})
    [rerun] = printed(project.build(ok=False), "Rerun")
    assert rerun == "dbt build --select between orders report+ staged"
    assert printed(project.operation("triage"), "Rerun") == [rerun]

    project.write({"models/staged.sql": ONE_ROW + " from {{ ref('raw') }} -- fixed"})
    paste(project, rerun)
    assert project.values("select count(*) from <dev>.report") == [1]


@duckdb
@pytest.mark.main_path
def test_commands_keep_the_target_the_deferral_and_the_full_refresh_but_no_var(project):
    incremental = "{{ config(materialized='incremental') }} select id from {{ ref('raw') }} "
    project.write(
        {
            "models/raw.sql": ONE_ROW,
            "models/orders.sql": incremental,
            "models/orders.yml": {"models": [checked("orders", "unique")]},
            "models/jinja.sql": "select {{ 1 / 0 if execute and target.name == 'ci' else 1 }} as id",
        }
    )
    project.target("ci", schema=f"{project.prefix}ci")
    project.build("--target", "prod")
    shutil.copytree(project.folder / "target", project.folder / "prod state")
    project.write({"models/orders.sql": incremental + "union all select {{ var('token', 1) | int(1) }}"})
    options = ["--target", "ci", "--defer", "--state", "prod state"]
    run = project.dbt("build", "-s", "orders", "jinja", "-f", *options, ok=False, vars={"token": "s3cret-value"})

    assert "s3cret" not in run.output + str(
        project.query(f"select * from {project.prefix}ci_hindsight.hindsight_results")
    )
    assert "\nAdd the --vars that this run had." in run.output
    compile_it, see_rows = printed(run, "Next")
    assert "2 rows share 1 value" in paste(project, see_rows).output

    project.write({"models/orders.sql": incremental, "models/jinja.sql": "select * from {{ ref('raw') }}"})
    paste(project, compile_it)
    paste(project, *printed(run, "Rerun"))
    assert project.values(f"select id from {project.prefix}ci.orders") == [1]
    assert project.warehouse.tables(project.schema) == {}


@duckdb
def test_a_rerun_never_empties_a_table_that_the_run_did_not_select(project):
    events = "{{ config(materialized='incremental') }} select 1 as id"
    orders = TABLE + "select {{ env_var('ID', 'id') }} as id from {{ ref('events') }}"
    project.write({"models/events.sql": events, "models/orders.sql": orders})
    project.build()
    project.write({"models/events.sql": events + " -- edited"})

    reruns = [
        printed(project.dbt("build", "-s", "orders", *options, ok=False, env={"ID": "missing"}), "Rerun")
        for options in ([], ["--full-refresh"], ["--empty"])
    ]
    assert reruns == [
        ["dbt build --select events orders"],
        ["dbt build --select orders --full-refresh"],
        ["dbt build --select events orders"],
    ]


@duckdb
def test_a_rerun_keeps_a_microbatchs_window_but_no_sample(project):
    days = (
        "select cast(day as timestamp) as day from (values ('2026-01-01'), ('2026-01-02'), ('2026-01-03')) as t (day)"
    )
    batches = "materialized='incremental', incremental_strategy='microbatch', batch_size='day', begin='2026-01-01'"
    rows = "select day, {{ env_var('ID') }} as id from {{ ref('events') }}"
    project.write(
        {
            "models/events.sql": "{{ config(event_time='day') }}" + days,
            "models/daily.sql": f"{{{{ config({batches}, event_time='day') }}}}{rows}",
            "models/sampled.sql": TABLE + rows,
        }
    )
    window = ["--event-time-start", "2026-01-02", "--event-time-end", "2026-01-03"]
    sample = ["--sample", json.dumps({"start": "2026-01-03", "end": "2026-01-04"})]
    for name, options, days in [("daily", window, [2]), ("sampled", sample, [1, 2, 3])]:
        run = project.dbt("build", "--select", f"+{name}", *options, ok=False, env={"ID": "missing"})
        paste(project, *printed(run, "Rerun"), env={"ID": "1"})
        assert project.values(f"select day(day) from <dev>.{name} order by 1") == days
    assert "This run had --empty or --sample. The command builds all rows." in run.output


@duckdb
def test_tests_that_share_a_name_are_told_apart(project):
    named = {"unique": {"name": "has_one_row"}}
    unit_tests = [{"name": "gives_two", "model": name, "given": [], "expect": {"rows": [{"id": 2}]}} for name in "cd"]
    project.query("create table main.loaded as select 1 as id union all select 1")
    source = {"name": "raw", "schema": "main", "tables": [checked("loaded", named)]}
    project.write(
        {
            "models/a.sql": TWO_ROWS,
            "models/b.sql": TWO_ROWS + " union all select 1",
            "models/c.sql": "select 2 as id",
            "models/d.sql": "select 1 as id",
            "models/all.yml": {
                "models": [checked("a", named), checked("b", named)],
                "sources": [source],
                "unit_tests": unit_tests,
            },
        }
    )
    run = project.build(ok=False)

    for title in ["has_one_row on a [", "has_one_row on b [", "has_one_row on raw.loaded [", "gives_two on d ["]:
        assert title in run.output
    unit_test, *see_rows = printed(run, "Next")
    assert sorted(paste(project, command).output.count("3 rows share") for command in see_rows) == [0, 0, 1]
    assert "Done. PASS=2 WARN=0 ERROR=1" in paste(project, unit_test, ok=False).output

    project.write({"models/a.sql": ONE_ROW, "models/b.sql": ONE_ROW, "models/d.sql": "select 2 as id"})
    project.query("delete from main.loaded")
    assert paste(project, *printed(run, "Rerun")).output.count("PASS has_one_row") == 3


@duckdb
def test_a_stopped_models_step_names_its_columns_and_rebuilds_it(project):
    project.guard_types()
    model = "{{ config(materialized='incremental') }} select {{ env_var('AMOUNT') }} as amount"
    project.write({"models/orders.sql": model})
    project.build("--target", "prod", env={"AMOUNT": "1"})
    project.env = {"AMOUNT": "1.5"}
    run = project.build("--target", "prod", ok=False)

    assert "These types differ: amount integer -> decimal(2,1)." in run.output
    assert "write cast(amount as integer) as amount in models/orders.sql" in run.output
    paste(project, *printed(run, "Next"))
    assert project.values("select amount from <prod>.orders") == [1.5]


@duckdb
def test_output_for_programs_is_refused_where_dbt_would_wrap_or_drop_it(shop):
    shop.dbt("build", ok=False, vars={"nulls": True})
    json_logs = {"DBT_LOG_FORMAT": "json"}
    for name, arguments, start in [("report", {}, "<!"), ("alert", {}, "{"), ("triage", {"format": "markdown"}, "###")]:
        assert "Add --log-format text" in shop.operation(name, arguments, ok=False, env=json_logs).output
        assert shop.operation(name, arguments, "--log-format", "text", env=json_logs).output.startswith(start)
    assert "Add --print" in shop.operation("alert", ok=False, env={"DBT_PRINT": "false"}).output
