"""A catalog or a role that cannot do what the package needs gets a clear line, and a green build."""

import json
import re

import pytest
import yaml

from test_odd_results import LONG_MESSAGES, record

pytestmark = pytest.mark.only("trino")
NO_ICEBERG = "because the catalog memory has no Iceberg tables"


def follow_advice(project, output):
    project.configure(
        yaml.safe_load(re.findall(r"dbt_project.yml: (.*)", output.replace("my_iceberg_catalog", "lake"))[0])
    )


@pytest.mark.main_path
def test_a_catalog_without_delete_is_left_alone(shop):
    shop.target("dev", database="memory")
    run = shop.dbt("build", "--warn-error")

    assert f"the marts were not built, {NO_ICEBERG}" in run.output
    assert f"nothing was recorded, {NO_ICEBERG}" in run.output
    assert shop.values("show tables from memory.<marts>") == []
    for operation in ("doctor", "triage", "alert", "report"):
        assert "the catalog memory has no Iceberg tables" in shop.operation(operation, ok=False).output
    assert "deleted 0 results" in shop.operation("prune", {"keep_days": 1}).output

    follow_advice(shop, run.output)
    shop.dbt("build")
    assert shop.values("select test_name from <marts>.test_history") == ["not_null_orders_id"]


def test_there_a_project_wide_materialization_does_no_harm_and_the_guard_works(project):
    project.target("dev", database="memory")
    project.configure({"models": {"+materialized": "table"}})
    project.guard_types()
    project.write({"models/orders.sql": "{{ config(materialized='incremental') }} select {{ var('n', 1) }} as amount"})
    assert f"nothing was recorded, {NO_ICEBERG}" in project.dbt("build").output

    [backup] = re.findall(r"(?m)^ *The incoming rows are in (\S+)\.$", project.build(ok=False, vars={"n": 1.5}).output)
    assert project.values(f"select amount from {backup}") == [1.5]


@pytest.mark.main_path
def test_a_catalog_without_views_has_history_and_can_have_marts_as_tables(shop):
    shop.target("dev", database="viewless")
    shop.configure({"models": {"shop": {"+materialized": "table", "+on_table_exists": "drop"}}})
    run = shop.dbt("build", "--warn-error")

    assert run.output.count("was not built, because the catalog viewless has no views.") == 1
    assert "recorded 2 results" in run.output

    follow_advice(shop, run.output)
    shop.dbt("run", "--select", "+test_history")
    assert shop.values("select test_name from viewless.<marts>.test_history") == ["not_null_orders_id"]

    shop.configure({"models": {}})
    assert "was kept as it is, because the catalog viewless has no views." in shop.build_marts().output
    assert shop.values("select count(*) from viewless.<marts>.stg_hindsight__results") == [2]


def test_roles_with_few_rights(shop):
    shop.target("guest", schema=shop.schema, user="guest")
    shop.target("reader", schema=shop.schema, user="reader")
    shop.dbt("run", "--select", "orders", vars={"hindsight_record": False})
    assert "this connection may not create" in shop.dbt("test", "--target", "guest").output

    shop.dbt("test")
    refused = shop.dbt("test", "--target", "reader").output
    assert re.search(r'nothing was recorded, because Trino stopped "insert into .* with PERMISSION_DENIED', refused)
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
