"""A catalog or a role that cannot do what the package needs gets a clear line, and a green build."""

import json
import re

import pytest
import yaml

from test_odd_results import LONG_MESSAGES, record

pytestmark = pytest.mark.only("trino")
NO_ICEBERG = "the catalog {} has no Iceberg tables"
TABLES = {"+materialized": "table", "+on_table_exists": "drop"}


def follow_advice(project, output):
    advice = yaml.safe_load(re.findall(r"dbt_project.yml: (.*)", output.replace("my_iceberg_catalog", "lake"))[0])
    models = yaml.safe_load((project.folder / "dbt_project.yml").read_text())["models"]
    project.configure({"models": models | advice["models"]})


@pytest.mark.parametrize("catalog", ["hive", "delta", "postgres", pytest.param("memory", marks=pytest.mark.main_path)])
def test_a_catalog_without_iceberg_is_left_alone(shop, catalog):
    shop.target("dev", database=catalog)
    shop.configure({"models": {"shop": TABLES}})
    run = shop.dbt("build", "--warn-error")

    reason = NO_ICEBERG.format(catalog)
    assert f"the marts were not built, because {reason}" in run.output
    assert f"nothing was recorded, because {reason}" in run.output
    assert shop.values(f"show tables from {catalog}.<marts>") == []
    for operation in ("doctor", "triage", "alert", "report"):
        assert reason in shop.operation(operation, ok=False).output
    assert "deleted 0 results" in shop.operation("prune", {"keep_days": 1}).output

    follow_advice(shop, run.output)
    shop.dbt("build")
    assert shop.values("select test_name from <marts>.test_history") == ["not_null_orders_id"]


@pytest.mark.parametrize("catalog", ["hive", "delta", "postgres", "memory"])
def test_there_a_project_wide_materialization_does_no_harm_and_the_guard_works(project, catalog):
    project.target("dev", database=catalog)
    project.configure({"models": {"+materialized": "table", "+views_enabled": catalog != "postgres"}})
    project.guard_types()
    project.write({"models/orders.sql": "{{ config(materialized='incremental') }} select {{ var('n', 1) }} as amount"})
    assert f"nothing was recorded, because {NO_ICEBERG.format(catalog)}" in project.dbt("build").output

    [backup] = re.findall(r"(?m)^ *The incoming rows are in (\S+)\.$", project.build(ok=False, vars={"n": 1.5}).output)
    assert project.values(f"select amount from {backup}") == [1.5]


@pytest.mark.main_path
def test_a_catalog_without_views_has_history_and_can_have_marts_as_tables(shop):
    shop.target("dev", database="viewless")
    shop.configure({"models": {"shop": TABLES}})
    run = shop.dbt("build", "--warn-error")

    assert run.output.count("was not built, because the catalog viewless has no views.") == 1
    assert "recorded 2 results" in run.output

    follow_advice(shop, run.output)
    shop.dbt("run", "--select", "+test_history")
    assert shop.values("select test_name from viewless.<marts>.test_history") == ["not_null_orders_id"]

    shop.configure({"models": {}})
    assert "was kept as it is, because the catalog viewless has no views." in shop.build_marts().output
    assert shop.values("select count(*) from viewless.<marts>.stg_hindsight__results") == [2]


@pytest.mark.main_path
def test_grants_that_the_catalog_lacks_leave_the_build_green(shop):
    shop.configure({"models": {"+grants": {"select": ["bi"]}, "shop": {"+grants": {"select": []}}}})
    build = ["build", "--warn-error", "--select", "orders", "+test_history"]
    for _ in range(2):
        run = shop.dbt(*build)
        assert run.output.count("did not get their +grants, because the catalog lake has no grants on views.") == 1
    assert shop.values("select test_name from <marts>.test_history") == ["not_null_orders_id"] * 2

    follow_advice(shop, run.output)
    assert "+grants" not in shop.dbt(*build).output
    assert "CREATE VIEW" not in shop.dbt("run", "--select", "+test_history").output


def test_a_role_that_may_only_insert_records_a_failure_and_gets_its_summary(project):
    project.write({"tests/bad.sql": "select 1 as id"})
    project.dbt("test", ok=False)
    project.target("blind", schema=project.schema, user="blind")
    run = project.dbt("test", "--target", "blind", ok=False)

    statuses = {result["unique_id"]: result["status"] for result in project.artifact()["results"]}
    assert statuses["operation.hindsight.hindsight-on-run-end-0"] == "success"
    assert "1. bad [test_failure]\n" in run.output
    assert project.stored("environment, status") == [("dev", "fail"), ("blind", "fail")]


def test_roles_with_few_rights(shop):
    shop.expects_refusals = True
    shop.target("guest", schema=shop.schema, user="guest")
    shop.target("reader", schema=shop.schema, user="reader")
    shop.dbt("run", "--select", "orders", vars={"hindsight_record": False})
    assert "this connection may not create" in shop.dbt("test", "--target", "guest").output

    shop.dbt("test")
    refused = shop.dbt("test", "--target", "reader").output
    assert "nothing was recorded, because the warehouse said: [PERMISSION_DENIED] Access Denied" in refused
    assert "This connection may not use" in shop.operation("doctor", {}, "--target", "reader", ok=False).output

    shop.dbt("test", "--target", "guest")
    run = shop.dbt("test", "--target", "guest", vars={"hindsight_latest_only_environments": "guest"})
    assert "earlier rows stay, because" in run.output
    assert shop.stored("environment") == ["dev", "guest", "guest"]


def test_a_role_that_may_not_create_tables_records_a_large_run(project):
    record(project, LONG_MESSAGES[:1])
    project.target("dev", user="guest")
    project.write({"tests/fine.sql": "select 1 as id where false"})
    project.dbt("test", env={"RESULTS": json.dumps(LONG_MESSAGES)})

    assert project.values("select count(*), sum(result_count) from <marts>.hindsight_results") == [(301, 301)]
