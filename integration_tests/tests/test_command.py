"""The hindsight command's subcommands for the operations."""

import json
import shlex
import subprocess
import sys

import pytest
import yaml

from command_line import BUILD, HINDSIGHT, hindsight
from harness import REPOSITORY
from report_data import data_of, records
from test_dbt_versions import use

duckdb = pytest.mark.only("duckdb")
NULLS = "{nulls: true}"


@duckdb
@pytest.mark.parametrize("version", [None, "dbt-2.0"])
def test_from_a_failure_to_its_rows_and_the_report_with_dbts_results_left_alone(shop, version):
    if version:
        use(shop, version)
    shop.write({"models/noisy.sql": "{{ print('Parsing the noisy model') }} select 1 as id"})
    shop.env |= {"DBT_LOG_FORMAT": "text" if version else "json"}
    hindsight(shop, "run", "--", *BUILD, "--vars", NULLS, "--target", "prod", code=1)
    results = shop.artifact()

    triage = hindsight(shop, "triage", "--target", "prod", "--vars", NULLS).stdout
    [command] = (line.split(": ")[-1] for line in triage.splitlines() if "See the rows" in line)
    assert command == "hindsight inspect not_null_orders_id --target prod"
    assert "1 row" in hindsight(shop, *shlex.split(command)[1:], "--limit", "3").stdout

    opener = f"{sys.executable} -c \"import sys; open('opened', 'w').write(sys.argv[1])\" %s"
    hindsight(shop, "report", "-t", "prod", "--output", "out/my report.html", "--open", BROWSER=opener)
    page = shop.folder / "out/my report.html"
    assert page.read_text().lower().startswith("<!doctype html>")
    assert [test["name"] for test in records(data_of(page.read_text()), "tests")] == ["not_null_orders_id"]
    assert (shop.folder / "opened").read_text() == page.as_uri()
    assert shop.artifact() == results


@duckdb
def test_errors_are_short_have_true_codes_and_stay_out_of_files(shop):
    shop.build()
    shop.write({"report.html": "Last week's report"})

    refused = hindsight(shop, "report", "--days", "0", code=1)
    assert (refused.stdout, refused.stderr) == (
        "",
        'hindsight: days takes a whole number from 1 to 366, but got "0".\n',
    )
    assert (shop.folder / "report.html").read_text() == "Last week's report"
    refused = hindsight(shop, "triage", "--format", "html", code=1)
    assert (refused.stdout, refused.stderr.count("\n")) == ("", 1)
    assert "No such option" in hindsight(shop, "prune", "--keep-days", "1", "--dry-rn", code=2).stderr
    assert "would delete 0 results" in hindsight(shop, "prune", "--keep-days=1", "--dry-run", "--no-use-colors").stdout
    assert "cannot run dbt" in hindsight(shop, "doctor", PATH="/nowhere", code=127).stderr
    assert "Give a dbt command" in hindsight(shop, "run", "--", "make", code=2).stderr
    assert "--owner needs --alert" in hindsight(shop, "run", "--owner", "a", "--", "dbt", "build", code=2).stderr

    (shop.folder / "dbt_packages/hindsight").unlink()
    shop.write({"packages.yml": None})
    assert "Run dbt deps" in hindsight(shop, "triage", code=2).stderr


@duckdb
def test_flags_become_lists_and_mappings(project):
    table = "{{ config(materialized='incremental') }} select 1 as id"
    project.write({f"models/{name}.sql": table for name in "abc"})
    project.build("--target", "prod")

    schemas = json.dumps({project.schema: project.production})
    hindsight(project, "clone", "--schema-map", schemas, "--select", "a", "c", "--select", "a")
    tables = "select table_name from information_schema.tables where table_schema = '<dev>' order by 1"
    assert project.values(tables) == ["a", "c"]


@pytest.mark.main_path
def test_every_operation_has_a_subcommand_and_no_dbt_library_is_needed():
    operations = yaml.safe_load((REPOSITORY / "macros/operations/_operations.yml").read_text())["macros"]
    usage = subprocess.check_output([HINDSIGHT, "--help"], text=True)
    subcommands = [line.split()[0] for line in usage.split("Commands:\n")[1].splitlines()]
    for operation in operations:
        assert any(operation["name"].startswith(name.replace("-", "_")) for name in subcommands), operation["name"]

    installed = [folder.name.split("-")[0] for folder in HINDSIGHT.parents[1].glob("lib/*/site-packages/dbt*-info")]
    assert installed == ["dbt_hindsight"]
