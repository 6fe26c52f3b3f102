"""The shape of the macros: who may call whom, and where dialect and dbt's internals may stand."""

import re

from harness import REPOSITORY

MACROS = REPOSITORY / "macros"
# A folder may call itself and those on earlier lines.
LAYERS = [
    ["core"],
    ["warehouse"],
    ["history"],
    ["recorder", "marts", "triage", "inspect", "type_guard", "clone", "monitors"],
    ["alert", "report", "upkeep", "import"],
    ["hooks.sql"],
]
WAREHOUSES = ["duckdb", "postgres", "snowflake", "bigquery", "trino"]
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


def test_each_folder_calls_only_the_layers_above_it():
    level = {folder: number for number, folders in enumerate(LAYERS) for folder in folders}
    home = {name: path.split("/")[0] for path, text in code().items() for name in re.findall(r"macro (\w+)\(", text)}
    calls = {
        (path.split("/")[0], name) for path, text in code().items() for name in re.findall(r"hindsight\.(\w+)\(", text)
    }
    calls.remove(("clone", "clone_selected_models"))  # Named in a message.

    assert {
        (caller, name) for caller, name in calls if home[name] != caller and level[home[name]] >= level[caller]
    } == (set())


def test_only_the_warehouse_layer_knows_warehouses():
    files = code() | code(REPOSITORY / "models") | {"dbt_project.yml": (REPOSITORY / "dbt_project.yml").read_text()}
    outside = {path: text for path, text in files.items() if not path.startswith("warehouse/")}

    assert (
        files_with("|".join(WAREHOUSES) + r"|(adapter\.type\(\)|target\.type) *(==|!=|in |not in )", outside) == set()
    )
    assert files_with(r"dispatch\([^)]*'hindsight'\)", files) == {"warehouse/interface.sql"}


def test_a_warehouse_is_one_file_and_every_part_of_the_interface_has_a_default():
    files = code()
    interface = set(re.findall(r"dispatch\('(hindsight_\w+)'", files["warehouse/interface.sql"]))

    assert set(re.findall(r"macro default__(\w+)", files["warehouse/default.sql"])) == interface
    for name in WAREHOUSES:
        assert files_with(rf"macro _?{name}_(?!error_classes)", files) == {f"warehouse/{name}.sql"}
        assert set(re.findall(rf"macro {name}__(\w+)", files[f"warehouse/{name}.sql"])) <= interface


def test_dbts_internals_stand_in_one_file():
    assert files_with(INTERNALS, code()) == {"core/dbt_internals.sql"}


def test_what_reads_results_never_asks_which_dbt_it_is():
    asking = {path.split("/")[0] for path in files_with("_is_dbt_1", code())}

    assert asking == {"core", "warehouse", "type_guard", "inspect"}


def test_all_state_is_declared_and_used():
    files = code()
    declared = set(re.findall(r"(?m)^ +'([\w ]+)':", files["core/state.sql"]))

    assert set(re.findall(r"hindsight\._state\('?([^')]*)", "".join(files.values()))) == declared
