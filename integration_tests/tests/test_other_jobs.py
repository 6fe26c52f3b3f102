"""Jobs of one environment whose graphs differ."""

import pytest

FAILING = "select 1 as id"


def broken(project):
    return project.values("select test_name from <marts>.test_success_rates where is_broken order by 1")


@pytest.mark.same_sql
def test_a_weekly_failure_stays_until_that_job_drops_it_and_a_deleted_test_leaves_at_once(shop):
    switch = "{{ config(enabled=var('weekly', false)) }}"
    columns = [{"name": "id", "data_tests": ["not_null"]}]
    shop.write(
        {
            "tests/slow.sql": switch + FAILING,
            "tests/slower.sql": "{% if not var('weekly', false) %}{{ config(enabled=false) }}{% endif %}" + FAILING,
            "tests/ordinary.sql": "select * from {{ ref('orders') }}",
            "models/archive.sql": switch + "select cast(null as integer) as id",
            "models/archive.yml": {"models": [{"name": "archive", "columns": columns}]},
        }
    )
    shop.configure({"models": {"shop": {"+enabled": True}}})
    shop.dbt("build", ok=False, vars={"weekly": True, "day": "2026-01-04"})

    shop.write({"tests/ordinary.sql": None})
    shop.build()
    assert broken(shop) == ["not_null_archive_id", "slow", "slower"]
    assert shop.values("select is_active from <marts>.model_health") == [True, True]

    shop.write({"tests/slow.sql": None, "tests/slower.sql": None, "models/archive.sql": switch + "select 1 as id"})
    shop.build(vars={"weekly": True, "day": "2026-01-11"})
    shop.build()
    assert broken(shop) == []
    assert shop.values("select test_name from <marts>.test_success_rates where not is_active order by 1") == [
        "ordinary",
        "slow",
        "slower",
    ]


@pytest.mark.only("duckdb")
@pytest.mark.parametrize(
    ("condition", "weekly", "daily"),
    [
        ("var('weekly')", {"vars": {"weekly": True}}, {"vars": {"weekly": False}}),
        ("var('every') == 'week'", {"vars": {"every": "week"}}, {"vars": {"every": "day"}}),
        ("env_var('CI_JOB_NAME') == 'weekly'", {"env": {"CI_JOB_NAME": "weekly"}}, {"env": {"CI_JOB_NAME": "daily"}}),
    ],
    ids=["true-and-false", "two-words", "environment-variable"],
)
def test_other_ways_to_switch(shop, condition, weekly, daily):
    shop.env = {"CI_PIPELINE_ID": "1"}
    test = {"not_null": {"name": "slow", "arguments": {"column_name": "nullif(id, 1)"}}}
    shop.write({"models/orders.yml": {"models": [{"name": "orders", "data_tests": [test]}]}})
    shop.dbt("build", ok=False, **daily)

    # The test moves from the daily job to the weekly one.
    test["not_null"]["config"] = {"enabled": f"{{{{ ({condition}) | as_bool }}}}"}
    shop.write({"models/orders.yml": {"models": [{"name": "orders", "data_tests": [test]}]}})
    shop.build("--no-partial-parse", ok=False, **weekly)
    shop.build("--no-partial-parse", **daily)
    assert broken(shop) == ["slow"]

    shop.write({"models/orders.yml": None})
    shop.build(**weekly)
    assert broken(shop) == []
