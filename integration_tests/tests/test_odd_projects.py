"""Configs and macros that a project has for its own sake, and that reach the package too."""

import pytest

from harness import REPOSITORY

CONTRACT = {"+contract": {"enforced": True}}
TEXT_REF = "{% macro ref() %}{{ return(builtins.ref(*varargs, **kwargs) | string) }}{% endmacro %}"
OWN_MACROS = """
{% macro default__days_ago(column, n) %}{{ column }} - {{ n }}{% endmacro %}
{% macro default__text_literal(a, b, c) %}nonsense{% endmacro %}
{% macro default__hash(field) %}'another algorithm'{% endmacro %}
{% macro bigquery__hash(field) %}'another algorithm'{% endmacro %}
"""


@pytest.fixture
def tested(project):
    project.write({"tests/fine.sql": "select * from (select 1 as id) as t where id = 2"})
    return project


@pytest.mark.parametrize(
    "config",
    [
        CONTRACT,
        pytest.param({**CONTRACT, "+materialized": "table"}, marks=pytest.mark.same_sql),
        pytest.param({"+materialized": "incremental"}, marks=pytest.mark.same_sql),
        pytest.param(
            {**CONTRACT, "+materialized": "incremental", "+full_refresh": False},
            marks=[pytest.mark.thorough, pytest.mark.same_sql],
        ),
    ],
    ids=["contract", "contract-table", "incremental", "contract-incremental-never-refreshed"],
)
def test_project_wide_configs(tested, config):
    tested.configure({"models": config})
    tested.dbt("test")
    for _ in range(2):
        tested.build_marts("--warn-error")

    assert tested.values("select test_name, evaluated_runs from <marts>.test_success_rates") == [("fine", 1)]
    assert tested.values("select count(*) from <marts>.test_history") == [1]


@pytest.mark.same_sql
def test_a_ref_that_returns_text_and_macros_with_our_names(shop):
    shop.write({"macros/own.sql": TEXT_REF + OWN_MACROS, "tests/fine.sql": "select 1 from {{ ref('orders') }} limit 0"})
    shop.dbt("build", "--empty")
    shop.build()

    assert shop.values("select success_rate_7d, is_active from <marts>.test_success_rates") == [(1, True)] * 2
    assert shop.values("select count(distinct result_id) from <marts>.test_history") == [4]


@pytest.mark.only("duckdb")
def test_a_disabled_mart_is_named(shop):
    shop.configure({"models": {"hindsight": {"marts": {"test_incidents": {"+enabled": False}}}}})
    shop.dbt("build")
    assert "Disabled: test_incidents." in shop.operation("doctor").output
    assert "not_null_orders_id" in shop.operation("report").output


@pytest.mark.only("duckdb")
def test_the_doctor_sees_what_no_macro_can_prevent(shop):
    shop.write(
        {
            "packages.yml": {"packages": [{"local": str(REPOSITORY)}, {"local": "dbt_packages/evaluator"}]},
            "dbt_packages/evaluator/dbt_project.yml": {"name": "dbt_project_evaluator"},
            "dbt_packages/evaluator/models/stand_in.sql": "select 1 as id",
            "models/run_history.sql": "select 7 as miles",
        }
    )
    shop.configure({"models": {"+materialized": "view"}})
    shop.dbt("build")
    output = shop.operation("doctor", env={"DBT_CLOUD_INVOCATION_CONTEXT": "dev"}).output
    assert "model.shop.run_history has a mart's name" in output
    assert "Dropped and made again on every build" in output
    assert "dbt Cloud bills the package's 12 models" in output
    assert "vars: {exclude_packages: [hindsight]}" in output

    cured = {"+materialized": "hindsight_view", "marts": {"run_history": {"+alias": "hindsight_run_history"}}}
    shop.configure({"models": {"+materialized": "view", "hindsight": cured}})
    shop.configure({"vars": {"dbt_project_evaluator": {"exclude_packages": ["hindsight"]}}})
    shop.dbt("build")
    assert shop.operation("doctor").output.count("[note]") == 1  # The type guard is off.


@pytest.mark.only("postgres")
def test_the_doctor_cures_a_role_that_may_not_create_the_schema(shop):
    role = shop.prefix + "guest"
    shop.query(f"create role {role} login; create schema <dev> authorization {role}")
    shop.target("dev", user=role)
    assert "permission denied for database" in shop.dbt("build", ok=False).output

    output = shop.operation("doctor", ok=False).output
    shop.query(output.split("have an administrator run: ")[1].splitlines()[0])
    shop.dbt("build")
    assert shop.values("select count(*) from <marts>.test_history") == [1]
