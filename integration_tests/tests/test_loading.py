"""Each command loads only the macros that it can use, and changing between commands costs no full parse."""

import pytest

from test_dbt_versions import use

BUILD, OPERATION, PARSE = ["build"], ["run-operation", "tidy_up"], ["parse"]
WATCHED = {"models": [{"name": "orders", "data_tests": ["hindsight.schema_changes"]}]}


@pytest.mark.main_path
def test_a_build_loads_no_operation_and_no_other_warehouse(shop):
    shop.build()

    macros = shop.artifact("manifest")["macros"].values()
    paths = [macro["original_file_path"] for macro in macros if macro["package_name"] == "hindsight"]
    others = {path.rsplit("/", 1)[0] for path in paths if not path.startswith("macros/always/")}
    assert others == {f"macros/warehouses/{shop.warehouse.name.replace('databricks', 'spark')}/always"}
    assert len(paths) <= 750


@pytest.mark.only("duckdb")
@pytest.mark.parametrize(
    "version", [None, *(pytest.param(name, marks=pytest.mark.thorough) for name in ("dbt-1.9", "dbt-1.11", "dbt-2.0"))]
)
@pytest.mark.main_path
def test_no_order_of_commands_fails_or_parses_all_again(shop, version):
    if version:
        use(shop, version)
    tidy_up = "{% macro tidy_up() %}{{ hindsight.prune(keep_days=9) }}{% endmacro %}"
    shop.write({"models/orders.yml": WATCHED, "macros/tidy_up.sql": tidy_up})
    shop.dbt(*BUILD)

    # Each kind of command follows each other kind.
    for command in (OPERATION, PARSE, BUILD, PARSE, OPERATION, BUILD):
        output = shop.dbt(*command).output
        assert "partial pars" not in output.lower()
        assert ("deleted 0 results" in output) == (command == OPERATION)
    assert shop.values("select count(*) from <marts>.test_history where generic_name = 'schema_changes'") == [3]
