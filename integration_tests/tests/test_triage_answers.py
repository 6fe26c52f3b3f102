"""What changed, who is affected, whether production had it, and which failures are symptoms."""

import re
import shutil

import pytest

from test_triage import reads, summary
from test_triage_commands import checked

local = pytest.mark.only("duckdb", "postgres")
duckdb = pytest.mark.only("duckdb")


def commit(sha):
    return {"GITHUB_RUN_ID": sha, "GITHUB_SHA": sha * 40}


def exposure(name, owner, *depends_on):
    return {"name": name, "type": "dashboard", "owner": owner, "depends_on": list(depends_on)}


@pytest.mark.main_path
def test_what_changed_and_who_is_affected(project):
    ephemeral = "{{ config(materialized='ephemeral') }} select id from {{ ref('staged') }}"
    project.write(
        {
            "models/staged.sql": "select 1 as id",
            "models/step.sql": ephemeral,
            "models/orders.sql": "select id from {{ ref('step') }}",
            "models/report.sql": "select id from {{ ref('orders') }}",
            "models/aside.sql": "select id from {{ ref('staged') }}",
            "tests/rule.sql": "select id from {{ ref('aside') }} where id > 5",
            "models/all.yml": {
                "models": [checked("orders", "not_null")],
                "exposures": [
                    exposure("kpis", {"name": "Finance"}, "ref('report')"),
                    exposure("churn", {"email": "ml@example.com"}, "ref('orders')", "ref('aside')"),
                    exposure("raw_feed", {"name": "Data"}, "ref('staged')"),
                ],
            },
        }
    )
    project.dbt("build", env=commit("a"))
    passed_at = project.stored("executed_at", "name = 'not_null_orders_id'")[0]
    project.write({"models/step.sql": ephemeral.replace("select id", "select id + nullif(1, 1) as id")})
    project.write({"tests/rule.sql": "select id from {{ ref('aside') }}"})
    project.build(ok=False, env=commit("b"))
    project.write({"models/staged.sql": "select 2 as id"})
    run = project.build(ok=False, env=commit("c"))

    assert (
        f"\n   Changed since it passed at {passed_at:%Y-%m-%d %H:%M} UTC (aaaaaaaaaa..cccccccccc): step, staged"
        "\n   Affects: churn (ml@example.com), kpis (Finance)\n"
    ) in summary(run)
    assert summary(project.operation("triage")) == summary(run)
    assert project.values(
        "select name, changed_upstream, affected_exposures, passed_git_sha, production_status"
        " from <marts>.failure_causes order by git_sha, name"
    ) == [
        ("not_null_orders_id", "step", "churn,kpis", "a" * 40, None),
        ("rule", "rule", "churn", "a" * 40, None),
        ("not_null_orders_id", "step,staged", "churn,kpis", "a" * 40, None),
        ("rule", "rule,staged", "churn", "a" * 40, None),
    ]


@duckdb
def test_code_that_changed_before_the_last_pass_is_not_blamed_and_a_green_run_asks_nothing(shop):
    shop.build()
    shop.write({"models/orders.sql": (shop.folder / "models/orders.sql").read_text() + " -- edited"})
    assert ["executed_at between" in sql for sql in shop.build().statements] == [False] * 3

    text = summary(shop.build(ok=False, vars={"nulls": True}))
    assert re.search(r"Changed since it passed at [^\n]* UTC: no model or seed\.", text)


@pytest.fixture
def pull_request(project):
    """Production fails one test. The pull request edits a model, which breaks another, and adds a third."""
    rows = "select cast(null as integer) as id, 1 as code union all select null, "
    columns = [{"name": "id", "data_tests": ["not_null"]}, {"name": "code", "data_tests": ["unique"]}]
    project.write(
        {
            "models/staged.sql": rows + "2",
            "models/orders.sql": "select * from {{ ref('staged') }}",
            "models/orders.yml": {"models": [{"name": "orders", "columns": columns}]},
        }
    )
    project.build("--target", "prod", ok=False, env=commit("a"))
    shutil.copytree(project.folder / "target", project.folder / "state")
    project.write(
        {
            "models/staged.sql": rows + "1 union all select null, 3",
            "tests/added.sql": "select * from {{ ref('orders') }}",
        }
    )
    return project


@pytest.mark.same_sql
def test_slim_ci_tells_its_own_failures_from_productions(pull_request):
    project = pull_request
    before = project.query("select * from <prod>_hindsight.hindsight_results")
    run = project.dbt("build", "-s", "state:modified+", "--defer", "--state", "state", ok=False, env=commit("b"))

    [since] = [f"{row['executed_at']:%Y-%m-%d %H:%M}" for row in before if row["status"] == "fail"]
    assert re.findall(r"(?m)^\d\. (.*)", summary(run)) == [
        "added on orders [test_failure] new, has not run in production in the last 30 days",
        f"not_null_orders_id [test_failure] already failing in production since {since} UTC or earlier,"
        " 2 rows there and 3 here",
        "unique_orders_code [test_failure] new, passes in production",
    ]
    assert "\n   Changed from production (aaaaaaaaaa..bbbbbbbbbb): staged\n" in summary(run)
    assert project.stored("production_status", "status = 'fail'") == [None, "broken", "passing"]
    assert project.query("select * from <prod>_hindsight.hindsight_results") == before

    comment = project.operation("triage", {"format": "markdown"}).output
    assert comment.startswith("### dbt build: 3 causes, 0 skipped because of them\n\n1. **`added on orders`**: test")
    assert "\n    - Changed from production (`aaaaaaaaaa..bbbbbbbbbb`): `staged`\n" in comment
    assert "\n\n    dbt build --select orders staged --defer --state state\n" in comment

    for place in ["nowhere"] if "databases" in project.warehouse.lacks else ["nowhere", "no_database.nowhere"]:
        run = project.dbt("test", ok=False, vars={"hindsight_production_history": place})
        assert run.output.count("hindsight: not compared with production, because") == 1
        assert "ERROR=3" in run.output


@local
def test_production_can_be_named_and_its_environment_is_not_guessed(pull_request):
    project = pull_request
    project.configure({"vars": {"hindsight_production_history": f"{project.production}_hindsight"}})
    assert "in production" not in project.dbt("test", "--target", "prod", ok=False).output
    project.dbt("run", "--select", "+orders")
    assert "\n   Changed from production: staged\n" in project.dbt("test", ok=False).output

    project.query("update <prod>_hindsight.hindsight_results set environment = command")
    assert "Set hindsight_production_environment to one of: build, test." in project.build(ok=False).output
    assert "passes in production" in project.build(ok=False, vars={"hindsight_production_environment": "Build"}).output


@pytest.mark.only("postgres")
def test_a_role_that_may_not_read_production_or_update_its_history_keeps_its_run(pull_request):
    project = pull_request
    project.build(ok=False)
    role = project.prefix + "ci"
    project.query(
        f"create role {role} login; grant usage on schema <dev>, <marts>, <prod>_hindsight to {role};"
        f" grant select on all tables in schema <dev> to {role};"
        f" grant select, insert on <marts>.hindsight_results to {role}"
    )
    project.target("dev", user=role)
    run = project.dbt("test", ok=False, vars={"hindsight_production_history": f"{project.production}_hindsight"})

    assert "does not exist, or this role may not read it." in run.output
    assert "because this role may not update" in run.output
    assert "ERROR=3" in run.output
    assert len(project.stored("name", "command = 'test'")) == 3


@local
def test_a_failure_that_one_upstream_explains_is_its_symptom(project):
    rows = "select 1 as id, cast(null as integer) as code union all select 1, 2"
    both = [{"name": "id", "data_tests": ["unique"]}, {"name": "code", "data_tests": ["not_null"]}]
    project.write(
        {
            "models/staged.sql": rows,
            "models/orders.sql": "select * from {{ ref('staged') }}",
            "models/report.sql": "select id, cast(null as integer) as other from {{ ref('orders') }}",
            "models/unrelated.sql": rows,
            "models/all.yml": {
                "models": [
                    {"name": "staged", "columns": both},
                    {"name": "orders", "columns": both},
                    {"name": "report", "columns": [both[0], {"name": "other", "data_tests": ["not_null"]}]},
                    checked("unrelated", "unique"),
                ]
            },
        }
    )
    project.dbt("run")
    text = summary(project.dbt("test", ok=False))

    assert text.startswith("hindsight: 4 causes of 7 failures")
    assert "\n   Probably also explains: unique_orders_id, unique_report_id\n" in text
    symptoms = project.values("select name, symptom_of from <marts>.failure_causes where symptom_of is not null")
    assert {name: cause.split(".")[2] for name, cause in symptoms} == {
        "unique_orders_id": "unique_staged_id",
        "unique_report_id": "unique_staged_id",
        "not_null_orders_code": "not_null_staged_code",
    }


@local
def test_the_warehouses_hint_is_kept_and_a_singular_test_has_its_parents_owner(project):
    def owned(owner):
        return f"{{{{ config(meta={{'owner': '{owner}'}}) }}}} select 1 as id"

    project.write(
        {
            "models/typo.sql": "select amont from (select 1 as amount) as t",
            "models/unit.yml": {
                "unit_tests": [{"name": "unit", "model": "other", "given": [], "expect": {"rows": []}}]
            },
            "models/other.sql": "with t as (select 1 as id) select t.missing from t",
            "models/a.sql": owned("crm"),
            "models/b.sql": owned("crm"),
            "models/c.sql": owned("finance"),
            "tests/shared.sql": reads("a", "b") + "select 1 as id",
            "tests/split.sql": reads("a", "c") + "select 1 as id",
        }
    )
    text = summary(project.build(ok=False))

    assert re.search(r'\n   (Candidate bindings: "amount"|HINT: Perhaps you meant .* "t.amount"\.)\n', text)
    assert re.search(r"unit on other \[database\][^\n]*\n[^\n]*missing", text)
    assert project.stored("name, owner", "status = 'fail'") == [("shared", "crm"), ("split", None)]
