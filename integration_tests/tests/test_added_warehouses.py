"""A warehouse can be added from outside the package, with the macros that the docs show."""

import re
import sqlite3
from contextlib import closing

import pytest

from harness import REPOSITORY, VENVS
from harness.runner import DBT

PAGE = (REPOSITORY / "docs/adding-a-warehouse.md").read_text()
POND_MACROS, SQLITE_MACROS = re.findall(r"(?s)```sql\n(.*?)```", PAGE)
POND_ADAPTER = """
from dataclasses import dataclass
from pathlib import Path

from dbt.adapters.base import AdapterPlugin
from dbt.adapters.postgres import PostgresAdapter, PostgresConnectionManager, PostgresCredentials


@dataclass
class Credentials(PostgresCredentials):
    type = property(lambda self: "pond")


class PondAdapter(PostgresAdapter):
    ConnectionManager = type("Connections", (PostgresConnectionManager,), {"TYPE": "pond"})


Plugin = AdapterPlugin(PondAdapter, Credentials, str(Path(__file__).parent), dependencies=["postgres"])
"""


@pytest.mark.only("postgres")
def test_a_derived_adapter_needs_one_macro_in_the_project(shop):
    plugin = "plugins/dbt/adapters/pond"
    shop.write(
        {
            f"{plugin}/__init__.py": "from dbt.adapters.pond.impl import Plugin",
            f"{plugin}/impl.py": POND_ADAPTER,
            f"{plugin}/__version__.py": "version = '1.11.0'",
            f"{plugin}/dbt_project.yml": {"name": "dbt_pond"},
            "models/amounts.sql": "{{ config(materialized='incremental') }} select {{ var('amount', 1) }} as amount",
        }
    )
    shop.executable, shop.env = DBT, {"PYTHONPATH": str(shop.folder / "plugins")}
    shop.target("dev", type="pond")
    shop.guard_types()
    assert "the pond adapter is not supported" in shop.dbt("build").output
    assert shop.warehouse.schemas(shop.marts) == []

    shop.write({"macros/pond.sql": POND_MACROS})
    shop.dbt("build", "--no-partial-parse", ok=False, vars={"amount": 1.5})

    assert shop.values("select test_name, outcome from <marts>.test_history") == [("not_null_orders_id", "pass")]
    assert shop.values("select name, category from <marts>.failure_causes") == [("amounts", "type_drift")]


@pytest.mark.thorough
@pytest.mark.only("duckdb")
def test_a_package_adds_sqlite(shop, tmp_path):
    shop.executable = VENVS / "dbt-old-adapters/bin/dbt"
    files = {"schemas_and_paths": {"main": str(tmp_path / "main.db")}, "schema_directory": str(tmp_path)}
    output = {"type": "sqlite", "threads": 1, "database": "database", "schema": "main", **files}
    shop.write(
        {
            "profiles.yml": {"shop": {"target": "dev", "outputs": {"dev": output}}},
            "packages.yml": {"packages": [{"local": str(REPOSITORY)}, {"local": "dbt_packages/shim"}]},
            "dbt_packages/shim/dbt_project.yml": {"name": "shim"},
            "dbt_packages/shim/macros/sqlite.sql": SQLITE_MACROS,
        }
    )
    shop.configure({"dispatch": [{"macro_namespace": "hindsight", "search_order": ["shop", "shim", "hindsight"]}]})
    shop.configure({"models": {"hindsight": {"+schema": None}}})

    shop.build("--empty")
    failing = shop.build(ok=False, vars={"nulls": True})

    assert "1. not_null_orders_id [test_failure] new" in failing.output
    assert "1. not_null_orders_id [test_failure] new" in shop.operation("triage").output
    with closing(sqlite3.connect(tmp_path / "main.db")) as database:
        stored = database.execute("select status, is_partial_data from hindsight_results where resource_type = 'test'")
        assert stored.fetchall() == [("pass", 1), ("fail", 0)]
    assert "needs the macro sqlite__hindsight_days_ago" in shop.operation("doctor", ok=False).output
