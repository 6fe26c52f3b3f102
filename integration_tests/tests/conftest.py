import os
import shutil
from contextlib import ExitStack

import pytest

from faster_dbt import speed_up
from harness import REPOSITORY, warehouses
from harness.dialect_checks import check_for
from harness.other_versions import commit_all
from harness.project import Project
from harness.servers import MissingEngineError
from receivers import open_mailbox, open_webhook

speed_up()

SERVERS = {
    "postgres": warehouses.open_postgres,
    "snowflake": warehouses.open_snowflake,
    "bigquery": warehouses.open_bigquery,
    "trino": warehouses.open_trino,
    "spark": warehouses.open_spark,
    "databricks": warehouses.open_databricks,
}


def pytest_addoption(parser):
    parser.addoption("--warehouses", default="duckdb,postgres", help=f"comma-separated: duckdb, {', '.join(SERVERS)}")
    parser.addoption(
        "--brief", action="store_true", help="run fewer tests on Trino, Spark and the emulators, which are slow"
    )
    parser.addoption("--rest", action="store_true", help="leave out the tests that `make test` runs")


def pytest_generate_tests(metafunc):
    if "warehouse_name" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("only")
        names = metafunc.config.getoption("warehouses").split(",")
        names = [name for name in names if not only or name in only.args]
        metafunc.parametrize("warehouse_name", names or [pytest.param(None, marks=pytest.mark.elsewhere)])


def pytest_collection_modifyitems(config, items):
    items[:] = [item for item in items if not item.get_closest_marker("elsewhere")]
    if config.getoption("brief"):
        items[:] = [item for item in items if not is_spare(item)]
    if config.getoption("rest"):
        items[:] = [item for item in items if not is_in_make_test(item)]
    # Trino's server uses the processor even when idle, so it starts last.
    items.sort(key=lambda item: parameters_of(item).get("warehouse_name") == "trino")


def parameters_of(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def is_in_make_test(item):
    warehouse_name = parameters_of(item).get("warehouse_name", "duckdb")
    is_main = item.get_closest_marker("main_path") and not item.get_closest_marker("thorough")
    return is_main and warehouse_name in ("duckdb", "postgres")


def is_spare(item):
    """An emulator only shows that SQL is accepted, for which one random history is enough."""
    parameters = parameters_of(item)
    if parameters.get("warehouse_name") == "trino":
        return not item.get_closest_marker("main_path")
    if parameters.get("warehouse_name") == "databricks":
        return not item.get_closest_marker("main_path") or parameters.get("seed", 1) != 1
    if parameters.get("warehouse_name") == "spark":
        # Both adapters get the same SQL from the package, so only what is particular to Spark runs on each.
        return not (item.get_closest_marker("main_path") and item.path.name == "test_spark.py")
    is_repeat = item.get_closest_marker("same_sql") or parameters.get("seed", 1) != 1
    return parameters.get("warehouse_name") in ("snowflake", "bigquery") and is_repeat


@pytest.fixture(scope="session")
def server():
    """Starts each warehouse on first use."""
    started = {}
    with ExitStack() as stack:

        def start(name):
            if name not in started:
                try:
                    started[name] = stack.enter_context(SERVERS[name]())
                except MissingEngineError as error:
                    (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
            return started[name]

        yield start


@pytest.fixture
def warehouse(warehouse_name, server, tmp_path, request):
    if warehouse_name == "duckdb":
        return warehouses.DuckDB(tmp_path / "warehouse.duckdb")
    warehouse = server(warehouse_name)
    for mark in request.node.iter_markers("not_emulated"):
        if warehouse.is_emulator and warehouse_name in mark.kwargs:
            pytest.skip(f"{request.node.name}: the emulator {mark.kwargs[warehouse_name]}")
    for mark in request.node.iter_markers("needs"):
        for ability in warehouse.lacks.keys() & mark.args:
            pytest.skip(f"{request.node.name} needs {ability}, but {warehouse.lacks[ability]}")
    return warehouse


@pytest.fixture(scope="session")
def judged(tmp_path_factory, testrun_uid):
    """Each process of a run has its own base folder, inside one that they share."""
    folder = tmp_path_factory.getbasetemp().parent / f"judged_{testrun_uid}"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture
def project(warehouse, tmp_path, judged):
    project = Project(tmp_path / "shop", warehouse)
    check = check_for(warehouse, judged)
    project.listeners = [check] if check else []
    yield project
    warehouse.drop_schemas(project.prefix)
    assert not check or not check.faults, "\n\n".join(check.faults)


@pytest.fixture
def shop(project):
    """One model with one test, which fails while the var `nulls` is set."""
    project.write(
        {
            "models/orders.sql": "select {{ 'cast(null as integer)' if var('nulls', false) else 1 }} as id",
            "models/orders.yml": {
                "models": [{"name": "orders", "columns": [{"name": "id", "data_tests": ["not_null"]}]}]
            },
        }
    )
    return project


@pytest.fixture
def history(project):
    """An empty history table, for made_history to fill."""
    project.dbt("run", "--select", "stg_hindsight__results")
    return project


@pytest.fixture
def webhook():
    with open_webhook() as webhook:
        yield webhook


@pytest.fixture
def mailbox():
    with open_mailbox() as mailbox:
        yield mailbox


@pytest.fixture
def release(tmp_path):
    """The working tree, committed in a repository of its own."""
    folder = tmp_path / "release"
    shutil.copytree(REPOSITORY, folder, ignore=shutil.ignore_patterns(".git", ".venvs", ".*_cache", "build", "dist"))
    commit_all(folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium", args=flags)


@pytest.fixture
def browse(browser, tmp_path):
    """Opens a page, and fails on any script error, dialog or request beyond the file itself."""
    trouble = []

    def open_page(html, address="", **options):
        path = tmp_path / "report.html"
        path.write_text(html)
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: trouble.append(dialog))
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or trouble.append(request.url))
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert trouble == []
