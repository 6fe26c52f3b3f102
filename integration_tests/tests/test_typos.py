"""A slip of the keyboard gets an error, and changes nothing."""

import json
import re

import pytest
import yaml

from harness import REPOSITORY

duckdb = pytest.mark.only("duckdb")
SECRET = "s3cr3t"
DESCRIBED = [
    macro for path in sorted(REPOSITORY.glob("macros/*/*.yml")) for macro in yaml.safe_load(path.read_text())["macros"]
]
OPERATIONS = {
    macro["name"]: [argument["name"] for argument in macro["arguments"]]
    for macro in DESCRIBED
    if "arguments" in macro and macro["name"] != "store_test_results" and not macro["name"].startswith("test_")
}


def refusal(project, operation, typed):
    """The arguments go to dbt as they were typed, not as JSON."""
    return project.dbt("run-operation", f"hindsight.{operation}", "--args", typed, ok=False).output


def stopped_build(project, **options):
    output = project.build(ok=False, **options).output
    assert project.warehouse.tables(project.schema) == {}
    assert SECRET not in output
    return output


@pytest.mark.same_sql
def test_a_mistyped_prune_deletes_nothing(shop):
    shop.build()
    shop.query("update <marts>.hindsight_results set recorded_at = timestamp '2020-01-01 00:00:00' where true")
    shop.build()
    slips = {
        "dry_run": 'dry_run has no value. Write "dry_run: true"',
        "dry_run: ": "dry_run has no value",
        "dry_run: ''": "dry_run has no value",
        "dry_run:true": "Did you mean dry_run? Put a colon and a space",
        "dry_run=true": "Did you mean dry_run? Put a colon and a space",
        "dry-run: true": 'prune has no argument "dry-run". Did you mean dry_run?',
        "dryrun: true": "Did you mean dry_run?",
        "DRY_RUN: true": "Did you mean dry_run?",
        "preview: true": "Use one of: keep_days, dry_run, environment.",
        "environment": "environment has no value",
        "environment: ' '": "environment has no value",
        "env: ci": "Did you mean environment?",
    }

    for typed, error in slips.items():
        assert error in refusal(shop, "prune", f"{{keep_days: 30, {typed}}}")

    assert len(shop.stored("name")) == 4
    assert "deleted 1 result" in shop.operation("prune", {"keep_days": 30}).output


@duckdb
def test_a_mistyped_clone_replaces_nothing(project):
    project.write(
        {"models/orders.sql": "{{ config(materialized='incremental') }} select '{{ target.name }}' as origin"}
    )
    project.build("--target", "prod")
    project.build()

    for typed in ("dry_run", "select", "select: ''", "select: []", "select: ','", "to_schemas: ", "to_schemas: []"):
        arguments = f"{{from_schema: {project.production}, replace: true, {typed}}}"
        assert f"{typed.split(':')[0]} has no value" in refusal(project, "clone_incremental_models", arguments)
    project.configure({"on-run-start": "{{ hindsight.clone_selected_models(from_shema='prod') }}"})
    assert "Did you mean from_schema?" in project.build(ok=False).output

    assert project.values("select origin from <dev>.orders") == ["dev"]


@duckdb
@pytest.mark.parametrize("operation", OPERATIONS)
def test_every_operation_checks_its_arguments_and_the_settings(shop, operation):
    code = "".join(path.read_text() for path in REPOSITORY.glob("macros/**/*.sql"))
    [signature] = re.findall(rf"macro {operation}\(([^)]*)\)", code)
    names = re.findall(r"(\w+)=", signature)
    assert names == OPERATIONS[operation]

    assert f'{operation} has no argument "qqq". Use one of: {", ".join(names)}.' in refusal(shop, operation, "{qqq: 1}")
    shop.configure({"models": {"shop": {"+meta": {"hindsight_sample_row": 0}}}})
    assert "Did you mean hindsight_sample_rows?" in refusal(shop, operation, "{}")


@duckdb
@pytest.mark.parametrize("place", ["dbt_project.yml", "vars.yml", "--vars"])
@pytest.mark.main_path
def test_an_unknown_var_stops_the_build_and_operations(shop, place):
    typo = {"hindsight_store_message": SECRET}
    words = ["--vars", json.dumps(typo)] if place == "--vars" else []
    if place == "vars.yml":
        shop.write({place: {"vars": typo}})
    elif place == "dbt_project.yml":
        shop.configure({"vars": typo})

    error = 'the var "hindsight_store_message" is not a setting. Did you mean hindsight_store_messages?'
    assert error in stopped_build(shop, vars=typo if words else None)
    assert error in shop.operation("triage", {}, *words, ok=False).output


@duckdb
@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"HINDSIGHT_RECORD": SECRET}, "Did you mean hindsight_record?"),
        ({"hindsight-type-guard": SECRET}, "Did you mean hindsight_type_guard?"),
        ({f"hindsight_run_url:{SECRET}": None}, "Did you mean hindsight_run_url? Put a colon and a space"),
        ({"hindsight_api_key": SECRET}, "If the var is your own, rename it"),
        ({"shop": {"hindsight_run_url": SECRET}}, 'hindsight_run_url is under "shop:"'),
        ({"shop": {"hindsight_recrod": SECRET}}, "Did you mean hindsight_record?"),
        ({"shop": {"hindsight_record": False}, "hindsight_record": True}, "Move it to the top level of vars."),
        ({"hindsight": {"hindsight_type_guard": "off"}}, 'hindsight_type_guard is under "hindsight:"'),
        ({"hindsight": {"run_url": SECRET}}, "Write hindsight_run_url at the top level of vars."),
    ],
)
def test_a_misspelled_or_hidden_var_gets_its_cure(shop, given, error):
    shop.configure({"vars": given})

    assert error in stopped_build(shop)


@duckdb
def test_the_packages_scope_is_accepted_only_where_it_works(shop):
    scoped = {"hindsight": {"hindsight_job_id": "nightly"}}
    assert 'is under "hindsight:"' in stopped_build(shop, vars=scoped)

    shop.configure({"vars": scoped})
    shop.build()
    assert shop.stored("job_id") == ["nightly"] * 2

    shop.configure({"on-run-end": "{{ hindsight.store_test_results(results) }}"})
    assert 'is under "hindsight:"' in shop.build(ok=False).output


@duckdb
def test_a_project_that_works_gets_no_error(shop):
    job = {"hindsight_job_id": "{{ env_var('JOB', 'nightly') }}"}
    others = {"use_hindsight": True, "hindsightful": 1, "labels": {"hindsight_note": "x"}}
    scopes = {"hindsight_shop": {"region": "eu", **job}, "hindsight": {"region": "us"}}
    meta = {"owner": "crm", "hindsight": "is 20/20", "hindsight_type_guard": "Warn"}
    shop.configure({"name": "hindsight_shop", "vars": job | others | scopes, "models": {"+meta": meta}})
    shop.build()

    assert shop.stored("job_id") == ["nightly"] * 2


TYPO = {"meta": {"hindsight_sample_row": SECRET}}
UNIT_TEST = {"name": "slip", "model": "orders", "given": [], "expect": {"rows": [{"id": 1}]}, "config": TYPO}
SNAPSHOT = {"unique_key": "id", "strategy": "check", "check_cols": "all", **TYPO}
WITH_TYPO = {
    "model": {"models/slip.sql": f"{{{{ config(meta={TYPO['meta']}) }}}} select 1 as id"},
    "test": {"tests/slip.sql": f"{{{{ config(meta={TYPO['meta']}) }}}} select 1 where false"},
    "seed": {"seeds/slip.csv": "id\n1\n", "seeds/slip.yml": {"seeds": [{"name": "slip", "config": TYPO}]}},
    "snapshot": {"snapshots/s.yml": {"snapshots": [{"name": "slip", "relation": "ref('orders')", "config": SNAPSHOT}]}},
    "source": {"models/s.yml": {"sources": [{"name": "raw", "config": TYPO, "tables": [{"name": "slip"}]}]}},
    "source table": {"models/s.yml": {"sources": [{"name": "raw", "tables": [{"name": "slip", "config": TYPO}]}]}},
    "unit test": {"models/u.yml": {"unit_tests": [UNIT_TEST]}},
}


@duckdb
@pytest.mark.parametrize("kind", WITH_TYPO)
def test_an_unknown_meta_key_names_its_node(shop, kind):
    shop.write(WITH_TYPO[kind])

    error = '"hindsight_sample_row" in the meta of slip is not a setting. Did you mean hindsight_sample_rows?'
    assert error in stopped_build(shop)


@duckdb
@pytest.mark.parametrize(
    ("key", "error"),
    [
        ("hindsight_store_messages", "has no effect there. Set hindsight_store_messages at the top level of vars"),
        ("Hindsight_Type_Guard", "Did you mean hindsight_type_guard?"),
    ],
)
def test_a_meta_key_that_would_be_ignored_gets_its_cure(shop, key, error):
    shop.configure({"models": {"shop": {"+meta": {key: SECRET}}}})

    assert error in stopped_build(shop)
