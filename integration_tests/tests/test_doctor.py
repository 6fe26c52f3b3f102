import pytest


def test_a_new_project_is_told_what_to_do_and_nothing_is_written(shop):
    output = shop.operation("doctor").output

    assert "holds no run yet" in output
    assert "To fix: dbt run --select package:hindsight" in output
    assert "The type guard is not active" in output
    assert "search_order: [shop, hindsight, dbt]" in output
    assert shop.warehouse.schemas(shop.prefix) == []


@pytest.mark.main_path
def test_a_working_project(shop):
    shop.guard_types()
    incremental = "{{ config(materialized='incremental', meta={'hindsight_type_guard': '%s'}) }} select 1 as id"
    shop.write({"models/strict.sql": incremental % "error", "models/lax.sql": incremental % "off"})
    shop.dbt("build")
    output = shop.operation("doctor", vars={"hindsight_sample_rows": "5"}).output

    assert "holds 1 run in dev, the last at 20" in output
    assert "The marts are built, as views." in output
    assert "The type guard is active, and stops drift in 1 table." in output
    assert "The guard is off for lax." in output
    assert "0 backups" in output
    assert ["hindsight_sample_rows", "5"] in [line.split() for line in output.splitlines()]


@pytest.mark.only("duckdb")
def test_tables_and_overrides_are_notes_but_not_recording_is_broken(shop):
    shop.guard_types()
    shop.write({"macros/mine.sql": "{% macro default__process_schema_changes(a, b, c) %}{% endmacro %}"})
    shop.configure({"models": {"+materialized": "table"}})
    shop.dbt("build")
    output = shop.operation("doctor").output
    assert "Built as tables, so a run behind" in output
    assert "shop.default__process_schema_changes replaces the guard's" in output

    shop.configure({"models": {"hindsight": {"+enabled": False}}})
    assert "[broken] The package's models are disabled" in shop.operation("doctor", ok=False).output
