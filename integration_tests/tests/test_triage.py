import random
import re
import shlex

import pytest

from test_odd_results import record, result

local = pytest.mark.only("duckdb", "postgres")
BAD_SQL = "select missing from (select 1 as id) as t"


def reads(*parents):
    return "".join(f"-- depends_on: {{{{ ref('{parent}') }}}}\n" for parent in parents)


def summary(run):
    return re.search(r"(?s)hindsight: \d+ cause.*?Rerun: [^\n]*", run.output)[0]


@pytest.mark.main_path
@pytest.mark.needs("unit tests")
def test_categories_and_next_steps(project):
    contract = {"contract": {"enforced": True}, "materialized": "table"}
    properties = {
        "models": [{"name": "contracted", "config": contract, "columns": [{"name": "other", "data_type": "date"}]}],
        "unit_tests": [{"name": "unit", "model": "tested", "given": [], "expect": {"rows": [{"id": 2}]}}],
    }
    project.write(
        {
            "macros/helper.sql": (
                "{% macro helper() %}{{ exceptions.raise_compiler_error('no good') if execute }}{% endmacro %}"
            ),
            "models/jinja.sql": "select {{ helper() }}",
            "models/hidden_ref.sql": "select 1 as id {% if execute %} from {{ ref('fine') }} {% endif %}",
            "models/no_column.sql": BAD_SQL,
            "models/no_table.sql": "select * from {{ target.schema }}.nowhere",
            "models/bad_cast.sql": (
                "{{ config(materialized='table') }} select cast(t as integer) as id from (select 'x' as t) as s"
            ),
            "models/bad_syntax.sql": "select select from",
            "models/contracted.sql": "select 1 as id",
            "models/fine.sql": "select 1 as id",
            "models/tested.sql": "select 1 as id",
            "models/properties.yml": properties,
            "tests/rule.sql": "select 1 as id",
            "tests/warning.sql": "{{ config(severity='warn') }} select 1 as id",
        }
    )
    expected = {
        "jinja": ("compilation", "the macro helper (macros/helper.sql). To step through it"),
        "hidden_ref": ("dependency", "-- depends_on:"),
        "no_column": ("database", "A column is missing"),
        "no_table": ("database", "A table is missing"),
        "bad_cast": ("database", "A value does not fit"),
        "bad_syntax": ("database", "The SQL does not parse"),
        "contracted": ("runtime", "logs/dbt.log"),
        "unit": ("unit_test_failure", "dbt test --select tested,unit"),
        "rule": ("test_failure", "hindsight.inspect_test --args '{test: rule}'"),
    }
    if project.warehouse.name == "duckdb":
        project.write({"models/python.py": "def model(dbt, session):\n    number = int('x')\n    return number\n"})
        expected["python"] = ("runtime", "models/python.py")
    run = project.dbt("build", ok=False)

    assert "python" not in expected or "\n   ValueError: invalid literal" in summary(run)
    causes = project.mart("failure_causes", "name")
    assert {name: cause["category"] for name, cause in causes.items()} == {n: pair[0] for n, pair in expected.items()}
    for name, (category, hint) in expected.items():
        # An emulator has its own words for an error. The next test has those of the real warehouses.
        is_emulated = category == "database" and project.warehouse.is_emulator
        assert (f"{name}.sql" if is_emulated else hint) in causes[name]["next_step"], name
    assert causes["no_column"]["compiled_path"] == "target/compiled/shop/models/no_column.sql"
    assert project.values("select blocked_by from <marts>.model_history where model_name = 'tested'") == [
        "unit_test.shop.tested.unit"
    ]


@pytest.mark.only("snowflake", "bigquery")
def test_hints_for_the_errors_of_the_real_warehouse(project):
    """The messages are stand-ins, in the words of the vendors' documentation."""
    snowflake = [
        "003001 (42501): SQL access control error:\n  Insufficient privileges to operate on schema 'RAW'",
        "000904 (42000): SQL compilation error: error line 3 at position 7\n  invalid identifier 'MISSING'",
        "002003 (42S02): SQL compilation error:\n  Object 'DB.RAW.NOWHERE' does not exist or not authorized.",
        "100038 (22018): Numeric value 'x' is not recognized",
        "001003 (42000): SQL compilation error:\n  syntax error line 1 at position 7 unexpected 'select'.",
    ]
    bigquery = [
        "Access Denied: Table shop:raw.orders: User does not have permission to query table shop:raw.orders",
        "Unrecognized name: missing at [3:8]",
        "Not found: Table shop:raw.nowhere was not found in location US",
        "Bad int64 value: x",
        "Syntax error: Unexpected keyword SELECT at [1:8]",
    ]
    messages = snowflake if project.warehouse.name == "snowflake" else bigquery
    errors = [
        result(f"m{number}", status="error", message=f"Database Error in model m{number} (m.sql)\n  {message}")
        for number, message in enumerate(messages)
    ]
    record(project, errors)

    hints = ["Grant dbt's role", "A column is missing", "A table is missing", "A value does not", "The SQL does not"]
    assert [step[: len(hint)] for step, hint in zip(project.stored("next_step"), hints, strict=True)] == hints


@pytest.mark.same_sql
def test_the_summary_and_its_rerun_command_without_marts(shop):
    shop.write(
        {
            "models/root.sql": "{{ config(meta={'owner': 'crm'}) }} select {{ env_var('VALUE') }} as id",
            "models/a.sql": "select * from {{ ref('root') }}",
            "models/b.sql": reads("a", "orders") + "select 1 as id",
            "models/unrelated.sql": "select 1 as id",
        }
    )
    shop.build(ok=False, env={"VALUE": "missing"})
    run = shop.build(ok=False, env={"VALUE": "missing"}, vars={"nulls": True})

    since = shop.stored("executed_at", "name = 'root'")[0].strftime("%Y-%m-%d %H:%M")
    lines = summary(run).splitlines()
    assert lines[0] == "hindsight: 2 causes, 2 skipped because of them"
    assert lines[2] == f"1. root [database] blocked 2, broken since {since} UTC or earlier, owner crm"
    assert "missing" in lines[3].lower()
    assert "2. not_null_orders_id [test_failure] blocked 1, new\n   Got 1 result, configured to" in summary(run)
    shop.env = {"VALUE": "1"}
    assert summary(shop.operation("triage")) == summary(run)

    assert lines[-1] == "Rerun: dbt build --select orders root+"
    shop.dbt(*shlex.split(lines[-1].removeprefix("Rerun: dbt ")), ok=False, vars={"nulls": True})
    rerun = shop.stored("name", "selection not like '--exclude%'")
    assert sorted(rerun) == ["a", "b", "not_null_orders_id", "orders", "root"]
    shop.build()
    assert "nothing failed" in shop.operation("triage").output
    assert "1 cause," in shop.operation("triage", {"invocation_id": shop.stored("invocation_id")[0]}).output


@pytest.mark.only("duckdb")
def test_many_causes_are_counted_and_a_whole_build_is_rerun_with_plus(project):
    project.write({f"models/bad_{number:02}.sql": f"select missing_{number}" for number in range(12)})
    project.write({"models/a.sql": reads("bad_11") + "select 1 as id", "models/b.sql": reads("a") + "select 1 as id"})
    text = summary(project.dbt("build", ok=False))

    assert "\n1. bad_11 [database] blocked 2" in text
    assert "\n11." not in text
    assert "... and 2 more" in text
    assert text.endswith("bad_09 bad_10 bad_11+")
    assert summary(project.build("b", ok=False)).endswith("--select a " + " ".join(f"bad_{n:02}" for n in range(12)))
    assert "hindsight: " not in project.build(ok=False, vars={"hindsight_triage": False}).output
    assert "12 causes" in project.build(ok=False, vars={"hindsight_record": False}).output


@local
def test_blocked_by_lists_ten_whole_ids_and_blocked_count_stays_exact(project):
    causes = [f"bad_{number:02}" for number in range(13)]
    project.write({f"models/{name}.sql": BAD_SQL for name in causes})
    project.write(
        {
            "models/hub.sql": reads(*causes) + "select 1 as id",
            "models/leaf.sql": reads("hub") + "select 1 as id",
            "models/side.sql": reads("bad_12") + "select 1 as id",
        }
    )
    text = summary(project.dbt("build", ok=False))

    first_ten = ",".join(f"model.shop.{name}" for name in causes[:10])
    assert project.stored("name, blocked_by", "status = 'skipped'") == [
        ("hub", first_ten),
        ("leaf", first_ten),
        ("side", "model.shop.bad_12"),
    ]
    assert project.stored("blocked_count", "status = 'error'") == [2] * 12 + [3]
    assert text.startswith("hindsight: 1 cause of 13 failures, 3 skipped")
    assert "\n1. bad_12 and 12 more [database] blocked 3, new\n" in text
    assert "\n   Same error: bad_00, bad_01, bad_02, bad_03, bad_04 and 7 more\n" in text
    assert text.endswith("--select " + " ".join(f"{name}+" for name in causes))


@local
def test_an_ephemeral_that_does_not_compile_is_the_cause(project):
    ephemeral = "{{ config(materialized='ephemeral') }}"
    project.write(
        {
            "models/inner_step.sql": ephemeral + "select {{ exceptions.raise_compiler_error('no') if execute }}",
            "models/outer_step.sql": ephemeral + "select * from {{ ref('inner_step') }}",
            "models/a.sql": "select * from {{ ref('outer_step') }}",
            "models/b.sql": "select * from {{ ref('a') }}",
            "models/bad.sql": BAD_SQL,
            "models/merely_skipped.sql": ephemeral + "select * from {{ ref('bad') }}",
            "models/c.sql": "select * from {{ ref('merely_skipped') }}",
        }
    )
    project.dbt("build", ok=False)

    assert project.values("select name, category, blocked_count from <marts>.failure_causes order by name") == [
        ("bad", "database", 1),
        ("inner_step", "compilation", 2),
    ]
    assert project.values("select model_name from <marts>.model_history order by 1") == ["a", "b", "bad", "c"]


@pytest.mark.only("duckdb")
def test_fail_fast_skips_are_put_down_to_that_failure(project):
    project.write({"models/a_bad.sql": BAD_SQL, "models/b.sql": "select 1 as id"})
    project.write({f"models/c{number}.sql": reads("b") + "select 1 as id" for number in range(5)})
    project.build("--fail-fast", ok=False)

    assert set(project.stored("blocked_by", "status = 'skipped'")) == {"model.shop.a_bad"}


@pytest.mark.only("duckdb")
@pytest.mark.parametrize("seed", [1, 2, 3, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(4, 9))])
def test_blocked_by_matches_what_each_failure_skips_alone_in_real_dbt(project, seed):
    generator = random.Random(seed)
    models = [f"m{number:02}" for number in range(14)]
    kinds = {name: generator.choice(["view"] * 4 + ["ephemeral", "unselected", "continue"]) for name in models}
    configs = {"ephemeral": "{{ config(materialized='ephemeral') }}", "continue": "{{ config(on_error='continue') }}"}

    def value(name, good, bad):
        return f"{{{{ '{bad}' if '{name}' in env_var('FAILING', '') else '{good}' }}}}"

    units = []
    for position, name in enumerate(models):
        parents = generator.sample(models[:position], min(position, generator.choice([0, 1, 1, 2])))
        column = f"{value(name, '1', 'missing')} + {value('unit_' + name[1:], '0', '1')} as id"
        project.write({f"models/{name}.sql": configs.get(kinds[name], "") + reads(*parents) + f"select {column}"})
        if not parents and kinds[name] in ("view", "continue"):
            units.append({"name": f"unit_{name[1:]}", "model": name, "given": [], "expect": {"rows": [{"id": 1}]}})
    tests = [f"t{number}" for number in range(6)]
    for name in tests:
        parents = generator.sample(models[:9], generator.choice([1, 2]))
        project.write({f"tests/{name}.sql": reads(*parents) + f"select 1 as id where {value(name, 'false', 'true')}"})
    project.write({"models/units.yml": {"unit_tests": units}})
    unselected = [name for name in models if kinds[name] == "unselected"]

    def build(*failing):
        project.build(*unselected, ok=None, env={"FAILING": " ".join(failing)})
        return {result["unique_id"]: result["status"] for result in project.artifact()["results"]}

    breakable = [name for name in models[:9] if kinds[name] in ("view", "continue")]
    planted = generator.sample(breakable, 2) + generator.sample(tests, 3) + [unit["name"] for unit in units[-1:]]
    statuses = build(*planted)
    stored = dict(project.stored("unique_id, blocked_by", "status = 'skipped'"))
    counts = dict(project.stored("unique_id, blocked_count", "category is not null"))

    expected = {unique_id: [] for unique_id, status in statuses.items() if status == "skipped"}
    causes = sorted(unique_id for unique_id, status in statuses.items() if status in ("error", "fail"))
    for cause in causes:
        for unique_id, status in build(cause.split(".")[-1]).items():
            if status == "skipped":
                expected[unique_id].append(cause)
    assert causes
    assert stored == {unique_id: ",".join(blockers) for unique_id, blockers in expected.items()}
    assert counts == {cause: sum(cause in blockers for blockers in expected.values()) for cause in causes}
