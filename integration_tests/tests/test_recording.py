"""What is stored is what dbt reported."""

import copy
import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from harness.runner import DBT

PROPERTIES = """
groups:
  - {name: finance, owner: {name: Finance, email: finance@example.com}}
sources:
  - name: raw
    schema: "{{ target.schema }}"
    tables:
      - name: regions
        config: {meta: {owner: loaders}}
        columns:
          - name: id
            data_tests:
              - relationships: {arguments: {to: "source('raw', 'areas')", field: id}}
      - {name: areas, identifier: regions}
models:
  - name: customers
    config: {meta: {owner: [crm, growth], reviewed: 2026-01-02}, tags: [core, daily]}
    columns:
      - name: id
        data_tests:
          - unique: {config: {meta: {owner: quality}, tags: [keys]}}
          - accepted_values: {arguments: {values: [1], quote: false}, config: {severity: warn, warn_if: ">0"}}
  - name: orders
    config: {group: finance}
    columns:
      - name: customer_id
        data_tests:
          - relationships: {arguments: {to: "ref('customers')", field: id}}
  - name: prices
    latest_version: 2
    versions: [{v: 1}, {v: 2}]
    columns: [{name: id, data_tests: [not_null]}]
unit_tests:
  - {name: one_order, model: orders, given: [], expect: {rows: [{customer_id: 1}]}}
snapshots:
  - name: customer_log
    relation: ref('customers')
    config: {unique_key: id, strategy: check, check_cols: all}
"""


@pytest.mark.main_path
@pytest.mark.needs("unit tests")
def test_marts_agree_with_run_results(project):
    project.write(
        {
            "seeds/regions.csv": "id\n1\n2\n3\n",
            "models/customers.sql": "select 1 as id union all select 2",
            "models/orders.sql": "{{ config(materialized='table') }} select 1 as customer_id",
            "models/prices_v1.sql": "select 1 as id",
            "models/prices_v2.sql": "select cast(null as integer) as id",
            "models/broken.sql": "select missing from {{ ref('orders') }}",
            "models/behind.sql": "select * from {{ ref('broken') }}",
            "models/properties.yml": PROPERTIES,
            "tests/one_parent.sql": "select * from {{ ref('orders') }} where false",
            "tests/two_parents.sql": "select 1 as n from {{ ref('orders') }}, {{ ref('customers') }} where false",
        }
    )
    project.dbt("seed")
    project.query("delete from <marts>.hindsight_results where true")
    project.dbt("build", "--exclude", "regions", ok=False)

    tests, models = project.mart("test_history", "test_unique_id"), project.mart("model_history", "model_unique_id")
    report = project.artifact()
    results = {r["unique_id"]: r for r in report["results"] if r["unique_id"].split(".")[1] == "shop"}
    assert {*tests, *models} == set(results)
    for unique_id, row in {**tests, **models}.items():
        result = results[unique_id]
        assert row["status"] == result["status"]
        if row["status"] == "error":
            assert row["message"].splitlines()[0] == result["message"].splitlines()[0]
        else:
            assert row["message"] == result["message"]
        assert row["execution_seconds"] == pytest.approx(result["execution_time"])
        assert row["invocation_id"] == report["metadata"]["invocation_id"]
        assert row.get("failures", result["failures"]) == result["failures"]
        if result["timing"]:
            assert row["executed_at"].replace(tzinfo=UTC) == datetime.fromisoformat(result["timing"][-1]["started_at"])

    described = "test_type", "outcome", "model_name", "source_name", "model_refs", "source_refs", "owner"
    assert {row["test_name"][:22]: tuple(row[column] for column in described) for row in tests.values()} == {
        "unique_customers_id": ("generic", "pass", "customers", None, "customers", None, "quality"),
        "accepted_values_custom": ("generic", "warn", "customers", None, "customers", None, "crm, growth"),
        "relationships_orders_c": ("generic", "pass", "orders", None, "customers,orders", None, "Finance"),
        "source_relationships_r": ("generic", "pass", None, "raw.regions", None, "raw.areas,raw.regions", "loaders"),
        "not_null_prices_v1_id": ("generic", "pass", "prices.v1", None, "prices.v1", None, None),
        "not_null_prices_v2_id": ("generic", "fail", "prices.v2", None, "prices.v2", None, None),
        "one_parent": ("singular", "pass", "orders", None, "orders", None, "Finance"),
        "two_parents": ("singular", "pass", None, None, "customers,orders", None, None),
        "one_order": ("unit", "pass", "orders", None, "orders", None, "Finance"),
    }
    [warned] = [row for row in tests.values() if row["outcome"] == "warn"]
    settings = "generic_name", "severity", "warn_if", "error_if", "column_name", "file_path"
    assert [warned[name] for name in settings] == [
        "accepted_values",
        "warn",
        ">0",
        "!= 0",
        "id",
        "models/properties.yml",
    ]

    customers = models["model.shop.customers"]
    node = project.artifact("manifest")["nodes"]["model.shop.customers"]
    assert (customers["tags"], customers["materialization"]) == ("core,daily", "view")
    assert (customers["relation_name"], customers["checksum"]) == (node["relation_name"], node["checksum"]["checksum"])
    assert models["snapshot.shop.customer_log"]["resource_type"] == "snapshot"

    [run] = project.query("select * from <marts>.run_history")
    counts = "tests_passed", "tests_warned", "tests_failed", "models_succeeded", "models_failed", "models_skipped"
    assert [run[name] for name in counts] == [7, 1, 1, 5, 1, 1]
    assert run["success_rate"] == pytest.approx(7 / 9)
    assert (run["command"], run["selection"], run["environment"]) == ("build", "--exclude regions", "dev")
    assert (run["project_name"], run["run_id"]) == ("shop", run["invocation_id"])


def test_source_freshness(project):
    def source(name, loaded_at):
        config = {"loaded_at_field": loaded_at, "freshness": {"error_after": {"count": 2, "period": "day"}}}
        return {"name": name, "identifier": "loads", "config": config}

    tables = [source("fresh", "new_at"), source("stale", "old_at"), source("unreadable", "missing")]
    project.write(
        {
            "models/loads.sql": (
                "select {{ dbt.current_timestamp() }} as new_at, cast('2020-01-01' as timestamp) as old_at"
            ),
            "models/sources.yml": {"sources": [{"name": "raw", "schema": project.schema, "tables": tables}]},
        }
    )
    project.dbt("run")
    run = project.dbt("source", "freshness", ok=False)

    assert project.values("select source_name, test_type, status, outcome from <marts>.test_history order by 1") == [
        ("raw.fresh", "freshness", "pass", "pass"),
        ("raw.stale", "freshness", "error", "fail"),
        ("raw.unreadable", "freshness", "runtime error", "error"),
    ]
    assert project.values("select category from <marts>.failure_causes order by name") == ["stale_source", "database"]
    assert "Rerun: dbt source freshness --select source:raw.stale source:raw.unreadable" in run.output
    assert project.stored("command")[-1] == "source freshness"

    tables[1]["config"]["freshness"] = None
    project.write({"models/sources.yml": {"sources": [{"name": "raw", "schema": project.schema, "tables": tables}]}})
    project.build()
    assert project.values("select source_name from <marts>.test_success_rates where not is_active") == ["raw.stale"]


@pytest.mark.only("duckdb", "postgres")
def test_times_are_utc_in_any_zone(shop):
    if shop.warehouse.name == "duckdb":
        shop.target("dev", settings={"TimeZone": "Asia/Tokyo"})
    shop.executable = DBT
    shop.dbt("build", env={"TZ": "America/Los_Angeles"})

    now = datetime.fromtimestamp(time.time(), UTC).replace(tzinfo=None)
    [times] = shop.stored("started_at, executed_at, recorded_at", "resource_type = 'test'")
    assert now - timedelta(minutes=5) < times[0] <= times[1] <= times[2] <= now


DBT_CLOUD = {
    "DBT_CLOUD_RUN_ID": "7",
    "DBT_CLOUD_JOB_ID": "3",
    "DBT_CLOUD_ACCOUNT_ID": "1",
    "DBT_CLOUD_PROJECT_ID": "2",
    "DBT_CLOUD_INVOCATION_CONTEXT": "staging",
}
JOBS = {
    "dbt Cloud, scheduled": (DBT_CLOUD, ("staging", "7", "3", None, None)),
    "dbt Cloud, pull request": (
        DBT_CLOUD | {"DBT_CLOUD_GIT_SHA": "abc", "DBT_CLOUD_HOST": "https://ab1.dbt.example/"},
        ("staging", "7", "3", "https://ab1.dbt.example/deploy/1/projects/2/runs/7", "abc"),
    ),
    "dbt Cloud, with dbt's own name for the host": (
        DBT_CLOUD | {"DBT_CLOUD_ACCOUNT_HOST": "cd2.dbt.example"},
        ("staging", "7", "3", "https://cd2.dbt.example/deploy/1/projects/2/runs/7", None),
    ),
    "Airflow": (
        {
            "AIRFLOW_CTX_DAG_ID": "daily",
            "AIRFLOW_CTX_DAG_RUN_ID": "at+1",
            "AIRFLOW__API__BASE_URL": "https://a.example/",
        },
        ("dev", "daily/at+1", "daily", "https://a.example/dags/daily/runs/at%2B1", None),
    ),
    "GitHub Actions": (
        {"GITHUB_RUN_ID": "9", "GITHUB_WORKFLOW": "nightly", "GITHUB_REPOSITORY": "o/r", "GITHUB_SHA": "def"},
        ("dev", "9", "nightly", "https://github.com/o/r/actions/runs/9", "def"),
    ),
    "GitLab CI": (
        {"CI_PIPELINE_ID": "5", "CI_JOB_NAME": "dbt", "CI_PIPELINE_URL": "https://g.example/5", "CI_COMMIT_SHA": "f"},
        ("dev", "5", "dbt", "https://g.example/5", "f"),
    ),
}


@pytest.mark.only("duckdb")
@pytest.mark.main_path
def test_job_facts_come_from_the_scheduler(shop):
    for variables, _ in JOBS.values():
        shop.build(env=variables)

    stored = shop.stored("environment, run_id, job_id, run_url, git_sha", "resource_type = 'test'")
    assert stored == [expected for _, expected in JOBS.values()]


@pytest.mark.only("duckdb")
def test_the_doctor_says_why_dbt_cloud_runs_have_no_link(shop):
    assert "set the environment variable DBT_CLOUD_HOST" in shop.operation("doctor", env=DBT_CLOUD).output
    assert "DBT_CLOUD_HOST" not in shop.operation("doctor", env=DBT_CLOUD | {"DBT_CLOUD_HOST": "a.example"}).output
    assert "DBT_CLOUD_HOST" not in shop.operation("doctor").output


def test_vars_are_never_stored(shop):
    shop.build(vars={"password": "hunter2"})

    rows = shop.query("select * from <marts>.hindsight_results")
    assert len(rows) == 2
    assert "hunter2" not in json.dumps(rows, default=str)


@pytest.mark.only("postgres")
def test_rows_quoted_in_errors_are_removed(project):
    hooks = ["alter table {{ this }} alter id set not null", "insert into {{ this }} select null, upper('private')"]
    project.write(
        {"models/people.sql": f"{{{{ config(materialized='table', post_hook={hooks}) }}}} select 1 id, 'a' n"}
    )
    assert "(null, PRIVATE)" in project.build(ok=False).output

    [message] = project.stored("message")
    assert "violates not-null constraint" in message
    assert "Failing row contains [masked]" in message
    assert "PRIVATE" not in message


@pytest.mark.only("duckdb")
def test_csv_lines_quoted_in_errors_are_removed(project):
    project.write({"seeds/people.csv": "id,email\n1,a\nx,private@example.com\n"})
    project.configure({"seeds": {"+column_types": {"id": "integer"}}})
    assert "private@example.com" in project.dbt("seed", ok=False).output

    [message] = project.stored("message")
    assert "private" not in message
    assert "Error when converting column" in message


@pytest.mark.only("postgres")
@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_without_unicode_still_records(shop, encoding):
    shop.query(f"create database {shop.prefix} encoding '{encoding}' template template0")
    shop.target("dev", dbname=shop.prefix)
    shop.configure({"models": {"shop": {"+meta": {"owner": "a \\ → b"}}}})
    shop.build()

    other = copy.copy(shop.warehouse)
    other.login = {**other.login, "dbname": shop.prefix}
    assert other.query(f"select distinct owner from {shop.marts}.hindsight_results") == [{"owner": "a \\ ? b"}]


@pytest.mark.only("snowflake", "bigquery")
def test_query_ids_and_bytes_are_kept(shop):
    shop.build()

    [response] = [r["adapter_response"] for r in shop.artifact()["results"] if r["unique_id"].startswith("test.")]
    expected = (response.get("query_id") or response["job_id"], response.get("bytes_processed"))
    assert shop.stored("query_id, bytes_processed", "resource_type = 'test'") == [expected]


@pytest.mark.only("duckdb", "postgres")
def test_microbatch_with_a_failed_batch(project):
    project.write(
        {
            "models/events.sql": (
                "{{ config(event_time='happened') }} select cast('2026-01-01' as timestamp) as happened"
            ),
            "models/days.sql": """
                {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='happened',
                          batch_size='day', begin='2026-01-01',
                          unique_key='happened' if target.type == 'postgres' else none) }}
                select * from {{ ref('events') }}
                {{ 'where missing' if model.batch and model.batch.id == '20260102' }}""",
        }
    )
    project.dbt("run", "--event-time-start", "2026-01-01", "--event-time-end", "2026-01-04", ok=False)

    days = project.mart("model_health", "model_name")["days"]
    assert (days["last_status"], days["success_rate"]) == ("partial success", 0)
