"""Cloning from and over Snowflake's Iceberg, dynamic and hybrid tables."""

import pytest

pytestmark = pytest.mark.only("snowflake")
MODEL = "{{ config(materialized='incremental' SETTINGS) }} select cast('dbt' as varchar) as origin"


@pytest.fixture
def project(project):
    if not project.warehouse.is_emulator:
        pytest.skip("On Snowflake itself, these tables need an external volume and a catalog.")
    project.query("create schema <prod>")
    project.query("create schema <dev>")
    return project


def make(project, schema, kinds):
    for name, kind in kinds.items():
        project.query(f"create {kind} {schema}.{name} as select cast('{schema}' as varchar) as origin")
        project.write({f"models/{name}.sql": MODEL.replace("SETTINGS", "")})


def copies(project):
    """For each table in development: where its row came from, and whether it is Iceberg, transient and dynamic."""
    tables = project.values(
        "select lower(table_name), is_iceberg, is_transient, is_dynamic from information_schema.tables"
        " where lower(table_schema) = '<dev>'"
    )
    return {name: (*project.values(f"select origin from <dev>.{name}"), *flags) for name, *flags in tables}


def test_each_kind_is_cloned_in_its_own_way_or_skipped(project):
    kinds = {
        "a_hybrid": "hybrid table",
        "b_glue": "unmanaged iceberg table",
        "c_iceberg": "iceberg table",
        "d_fleeting": "transient iceberg table",
        "e_dynamic": "dynamic table",
        "f_plain": "table",
    }
    make(project, "<prod>", kinds)

    output = project.operation("clone_incremental_models", {"from_schema": project.production}).output

    assert copies(project) == {
        "c_iceberg": (project.production, "YES", "NO", "NO"),
        "d_fleeting": (project.production, "YES", "YES", "NO"),
        "e_dynamic": (project.production, "NO", "YES", "NO"),
        "f_plain": (project.production, "NO", "YES", "NO"),
    }
    assert "A_HYBRID skipped: Snowflake cannot clone a hybrid table" in output
    assert "B_GLUE skipped: Snowflake cannot clone an Iceberg table that another catalog manages" in output
    assert "4 copied, 0 kept, 0 missing from the source, 2 skipped." in output

    one_table = {"source": f"{project.production}.a_hybrid", "destination": f"{project.schema}.a_hybrid"}
    assert "was not copied: Snowflake cannot clone" in project.operation("clone_table", one_table, ok=False).output


def test_a_clone_replaces_a_table_of_another_kind(project):
    sources = {"a": "iceberg table", "b": "table", "c": "table", "d": "table", "e": "iceberg table"}
    make(project, "<prod>", sources)
    existing = {"a": "table", "b": "iceberg table", "c": "dynamic table", "d": "hybrid table", "e": "iceberg table"}
    make(project, "<dev>", existing)

    project.operation("clone_incremental_models", {"from_schema": project.production, "replace": True})

    iceberg = (project.production, "YES", "NO", "NO")
    plain = (project.production, "NO", "YES", "NO")
    assert copies(project) == {"a": iceberg, "b": plain, "c": plain, "d": plain, "e": iceberg}


def test_dbt_adds_rows_to_an_iceberg_table_that_the_hook_has_just_cloned(project):
    make(project, "<prod>", {"orders": "iceberg table"})
    project.write({"models/orders.sql": MODEL.replace("SETTINGS", ", table_format='iceberg', external_volume='lake'")})
    project.configure(
        {"on-run-start": f"{{{{ hindsight.clone_selected_models(from_schema='{project.production}') }}}}"}
    )

    project.build()

    assert project.values("select origin from <dev>.orders order by origin") == ["dbt", project.production]
