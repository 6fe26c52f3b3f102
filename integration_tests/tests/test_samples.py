"""Failure samples."""

import json

import pytest


def test_samples_outlive_store_failures(project):
    tests = [
        {"not_null": {"name": "kept", "config": {"store_failures": True}}},
        {"not_null": {"name": "private", "config": {"store_failures": True, "meta": {"hindsight_sample_rows": 0}}}},
        {"not_null": {"name": "unstored"}},
    ]
    orders = {
        "name": "orders",
        "config": {"meta": {"hindsight_sample_rows": 2}},
        "columns": [{"name": "id", "data_tests": tests}],
    }
    row = "select cast(null as integer) as id, {{ env_var('BATCH') }} as batch"
    project.write({"models/orders.sql": " union all ".join([row] * 3), "models/orders.yml": {"models": [orders]}})
    project.build(ok=False, env={"BATCH": "1"})
    run = project.dbt("build", ok=False, env={"BATCH": "2"})

    samples = project.values(
        "select s.test_name, failures, row_json from <private>.test_failure_samples as s"
        " inner join <marts>.test_history as h on s.result_id = h.result_id and s.executed_at = h.executed_at"
        " order by 3"
    )
    assert [(name, failures, json.loads(row.lower())) for name, failures, row in samples] == [
        ("kept", 3, {"id": None, "batch": batch}) for batch in (1, 1, 2, 2)
    ]
    assert run.output.count("no rows were sampled for unstored") == 1


@pytest.mark.only("duckdb")
def test_a_models_opt_out_covers_joins_and_latest_only_covers_samples(shop):
    shop.write(
        {
            "models/people.sql": "{{ config(meta={'hindsight_sample_rows': 0}) }} select 'private' as name",
            "tests/joined.sql": "select name from {{ ref('people') }}, {{ ref('orders') }} where id is null",
        }
    )
    settings = {"hindsight_sample_rows": 5, "hindsight_latest_only_environments": "dev"}
    shop.build("--store-failures", ok=False, vars={**settings, "nulls": True})
    assert shop.values("select test_name from <private>.test_failure_samples") == ["not_null_orders_id"]

    shop.build(vars=settings)
    assert shop.values("select test_name from <private>.test_failure_samples") == []


@pytest.mark.only("duckdb")
def test_no_samples_by_default(shop):
    shop.build("--store-failures", ok=False, vars={"nulls": True})

    assert shop.warehouse.schemas(shop.private) == []
