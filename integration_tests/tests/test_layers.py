"""The shape of the macros: who may call whom, and where dialect and dbt's internals may stand."""

import re

import pytest

from harness import REPOSITORY

pytestmark = pytest.mark.main_path
MACROS = REPOSITORY / "macros"
# A folder may call itself and those on earlier lines, whether it is in always/ or in operations/.
LAYERS = [
    ["core"],
    ["warehouse"],
    ["history"],
    ["alert_memory", "reading"],
    ["recorder", "marts", "triage", "inspect", "type_guard", "clone", "monitors"],
    ["alert", "report", "upkeep", "import", "compare", "suggest"],
    ["hooks.sql"],
    ["command"],
]
WAREHOUSES = ["duckdb", "postgres", "snowflake", "bigquery", "trino", "spark"]
INTERNALS = (
    r"inner_dict|unrendered_config|macro_sql|adapter\.config|graph\.setdefault|cache_(added|dropped)|store_raw_result"
    r"|dbt\[|context\.get|operation\.\w+\.|_attr__|dbt_version\.startswith"
)


def code(folder=MACROS):
    """Each file's text without comments, by its path in the folder."""
    return {
        path.relative_to(folder).as_posix(): re.sub(r"(?s)\{#.*?#\}", "", path.read_text())
        for path in folder.glob("**/*.sql")
    }


def files_with(pattern, files):
    return {path for path, text in files.items() if re.search(pattern, text)}


def layer_of(path):
    return "warehouse" if path.startswith("warehouses/") else path.split("/")[1]


def calls():
    """Pairs of a file, and the file of a macro that it calls."""
    files = code()
    home = {name: path for path, text in files.items() for name in re.findall(r"macro (\w+)\(", text)}
    # A message can name a public macro, but without a leading underscore.
    return {(path, home[name]) for path, text in files.items() for name in re.findall(r"hindsight\.(_\w+)", text)}


def outside_the_warehouse_layer():
    return {path: text for path, text in code().items() if layer_of(path) != "warehouse"}


def test_each_folder_calls_only_the_layers_above_it():
    level = {folder: number for number, folders in enumerate(LAYERS) for folder in folders}
    across = {(caller, called) for caller, called in calls() if layer_of(caller) != layer_of(called)}

    assert {
        (caller, called) for caller, called in across if level[layer_of(called)] >= level[layer_of(caller)]
    } == set()


def test_what_a_build_loads_calls_nothing_that_it_leaves_out():
    assert {(caller, called) for caller, called in calls() if "always/" in caller and "always/" not in called} == set()


def test_only_the_warehouse_layer_knows_warehouses():
    files = outside_the_warehouse_layer() | code(REPOSITORY / "models")
    asks_adapter = r"|(adapter\.type\(\)|target\.type) *(==|!=|in |not in )|dispatch\([^)]*'hindsight'\)"

    assert files_with("|".join([*WAREHOUSES, "databricks"]) + asks_adapter, files) == set()


def test_only_the_warehouse_layer_writes_statements_that_change_rows():
    changes_rows = r"(?m)(^ *|[=([,] ?')(insert into|update|delete from) (\{\{|' ~)"

    # That one is a model's pre-hook, which dbt sends.
    assert files_with(changes_rows, outside_the_warehouse_layer()) == {"always/marts/in_models.sql"}


def test_a_warehouse_is_one_folder_and_every_part_of_the_interface_has_a_default():
    files = code()
    text = "".join((files | code(REPOSITORY / "models")).values())
    interface = set(re.findall(r"_warehouse\('(\w+)'", text))

    assert set(re.findall(r"macro default__hindsight_(\w+)", text)) == interface
    for name in WAREHOUSES:
        homes = files_with(rf"macro _?{name}_(?!error_classes)", files)
        assert {path.split("/")[1] for path in homes} == {name}
        assert set(re.findall(rf"macro {name}__hindsight_(\w+)", text)) <= interface


def test_dbts_internals_stand_in_two_files():
    assert files_with(INTERNALS, code()) == {"always/core/dbt_internals.sql", "operations/reading/dbt_internals.sql"}


def test_what_reads_results_never_asks_which_dbt_it_is():
    asking = {layer_of(path) for path in files_with("_is_dbt_1", code())}

    assert asking == {"core", "warehouse", "reading", "type_guard", "inspect"}


def test_all_state_is_declared_and_used():
    files = code()
    declared = set(re.findall(r"(?m)^    ([a-z ]+): ", (MACROS / "always/core/state.sql").read_text()))

    assert set(re.findall(r"hindsight\._state\('?([^')]*)", "".join(files.values()))) == declared
