"""No command or config breaks a run, erases history or writes into another target's."""

import re
import shutil

import pytest

local = pytest.mark.only("duckdb", "postgres")


@pytest.mark.parametrize("command", ["seed", "test"])
def test_first_command_on_an_empty_database(project, command):
    project.write(
        {"seeds/regions.csv": "id\n1\n", "tests/fine.sql": "select * from (select 1 as id) as t where id = 2"}
    )
    run = project.dbt(command)

    assert project.stored("command") == [command]
    assert run.output.count("dbt run --select package:hindsight") == 1


@pytest.mark.main_path
def test_a_usual_run_sends_no_ddl_and_at_most_three_statements(shop):
    shop.build()
    run = shop.build("--warn-error")

    sent = [sql for script in run.statements for sql in script.split(";\n")]
    assert 1 <= len(sent) <= 3
    assert not re.search(r"(?m)(^|\*/ )(create|alter|drop) ", "\n".join(sent))
    assert run.output.count("hindsight: ") == 1


@pytest.mark.same_sql
def test_full_refresh_and_empty_erase_nothing(shop):
    shop.dbt("build", "--warn-error")
    shop.dbt("build", "--full-refresh")
    shop.dbt("build", "--empty")

    assert shop.values("select is_partial_data, success_rate from <marts>.run_history order by started_at") == [
        (False, 1),
        (False, 1),
        (True, None),
    ]
    assert shop.values("select count(*) from <marts>.test_history") == [3]
    assert shop.values("select evaluated_runs from <marts>.test_success_rates") == [2]
    assert len(shop.warehouse.tables(shop.marts)) <= 13


@pytest.mark.same_sql
def test_project_wide_table_and_full_refresh_configs(shop):
    shop.configure({"models": {"+materialized": "table", "+full_refresh": True}})
    shop.dbt("build")
    shop.dbt("build", "--empty")

    assert len(shop.stored("name")) == 4
    assert set(shop.warehouse.tables(shop.marts).values()) == {"table"}
    assert shop.values("select evaluated_runs, is_active from <marts>.test_success_rates") == [(1, True)]
    assert shop.values("select is_tested from <marts>.model_health") == [True]


@local
@pytest.mark.main_path
def test_defer_and_dbt_clone_leave_production_history_alone(shop):
    shop.dbt("build", "--target", "prod")
    shutil.copytree(shop.folder / "target", shop.folder / "state")

    shop.dbt("clone", "--state", "state")
    shop.dbt("test", "--defer", "--favor-state", "--state", "state")
    shop.dbt("build", "--defer", "--favor-state", "--state", "state")

    assert shop.values("select environment from <prod>_hindsight.test_history") == ["prod"]
    assert shop.values("select environment from <marts>.test_history") == ["dev", "dev"]


@local
@pytest.mark.main_path
def test_fail_fast_and_retry_are_recorded(shop):
    shop.write(
        {
            "models/first.sql": "select {{ env_var('VALUE') }} as id",
            "models/second.sql": "select * from {{ ref('first') }}",
        }
    )
    shop.dbt("run", "--select", "first+", "--fail-fast", ok=False, env={"VALUE": "missing"})
    shop.dbt("retry", env={"VALUE": "1"})

    assert shop.stored("command, name, status, blocked_by") == [
        ("run", "first", "error", None),
        ("run", "second", "skipped", "model.shop.first"),
        ("retry", "first", "success", None),
        ("retry", "second", "success", None),
    ]


@local
def test_commands_that_build_nothing_write_nothing(shop):
    for command in (
        ["parse"],
        ["compile"],
        ["docs", "generate"],
        ["show", "--select", "orders", "--indirect-selection", "empty"],
    ):
        assert shop.dbt(*command).statements == []

    assert shop.warehouse.schemas(shop.prefix) == []


def test_a_table_with_other_columns_is_brought_up_to_date(shop):
    columns = {"status": "text", "mystery": "text", "name": "text"}
    shop.create_table("<marts>.hindsight_results", columns, [("pass", "kept", "old")])
    shop.dbt("build")

    assert shop.values("select name, status, mystery from <marts>.hindsight_results order by name") == [
        ("not_null_orders_id", "pass", None),
        ("old", "pass", "kept"),
        ("orders", "success", None),
    ]


@pytest.mark.only("duckdb")
@pytest.mark.parametrize("disabled", [True, False])
def test_duckdb_transactions_on_and_off(shop, disabled):
    shop.target("dev", disable_transactions=disabled)
    leaves_one_open = "{% call statement() %}select 1{% endcall %}"
    shop.configure({"on-run-end": [leaves_one_open, "{{ hindsight.store_test_results(results) }}"]})
    shop.build()
    shop.dbt("build")

    assert shop.values("select count(*) from <marts>.test_history") == [2]


@local
@pytest.mark.parametrize("hook", ["the package's", "the project's"])
def test_disabled_models_say_so_and_the_run_stands(shop, hook):
    if hook == "the package's":  # dbt applies a package-wide +enabled to its hooks too.
        folders = {folder: {"+enabled": False} for folder in ("staging", "intermediate", "marts")}
        shop.configure({"models": {"hindsight": folders}})
    else:
        shop.configure({"models": {"hindsight": {"+enabled": False}}})
        shop.configure({"on-run-end": "{{ hindsight.store_test_results(results) }}"})
    run = shop.dbt("build", "--warn-error")

    assert run.output.count("nothing was recorded, because the package's models are disabled") == 1
    assert shop.warehouse.schemas(shop.marts) == []


@pytest.mark.only("duckdb")
def test_a_read_only_database_says_so_and_the_run_stands(shop):
    shop.build()
    shop.target("dev", config_options={"access_mode": "read_only"})

    assert "nothing was recorded, because this connection may not insert into" in shop.dbt("test").output


@pytest.mark.only("duckdb", "postgres", "snowflake")
@pytest.mark.not_emulated(snowflake="folds the case of quoted names")
@pytest.mark.parametrize("quoted", [True, False])
def test_hook_and_marts_follow_custom_naming(shop, quoted):
    naming = "{% macro generate_schema_name(custom, node) %}{{ target.schema }}{{ custom or '' }}X{% endmacro %}"
    shop.write({"macros/naming.sql": naming})
    shop.configure({"models": {"hindsight": {"+schema": "Audit"}}, "quoting": {"schema": quoted, "identifier": quoted}})
    shop.dbt("build")
    run = shop.dbt("test")

    mart = '"<dev>AuditX"."test_history"' if quoted else "<dev>AuditX.test_history"
    assert shop.values(f"select count(*) from {mart}") == [2]
    assert "create table" not in "".join(run.statements)


@pytest.mark.only("duckdb")
def test_hook_and_marts_follow_a_database_config(shop, tmp_path):
    shop.target("dev", attach=[{"path": str(tmp_path / "audit.duckdb")}])
    shop.configure({"models": {"hindsight": {"+database": "audit"}}})
    shop.dbt("build")

    assert shop.values(f"attach '{tmp_path}/audit.duckdb'; select count(*) from audit.<marts>.test_history") == [1]
