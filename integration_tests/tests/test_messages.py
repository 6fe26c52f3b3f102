"""No secret or data value reaches the history, the report, an alert or triage."""

import json
import random
import re

import pytest

from harness import REPOSITORY
from made_history import ago, insert, invocation
from test_dbt_versions import use
from test_odd_results import record, result
from test_triage import summary

PRIVATE = re.compile("(?i)secr|98765")
TABLE = "{{ config(materialized='table') }}"
VALUES = """(
    select 'secret' as word, 987654321987 as big, 'it''s "a' || chr(10) || 'secret" to secret' as odd
) as source"""
PEOPLE = """create table {{ this }}_people (email text unique, age integer check (age < 200), id integer not null);
    insert into {{ this }}_people values ('secret', 1, 1);"""


def stored_leaks(project):
    """Each stored text that has a private value. Times and durations are left out: their digits match by chance."""
    rows = project.query("select * from <marts>.hindsight_results")
    texts = [(row["name"], column, value) for row in rows for column, value in row.items() if isinstance(value, str)]
    return [(name, column, text) for name, column, text in texts if PRIVATE.search(text)]


def check_masking(project, errors):
    """`errors` has each failing model, and words that must stay in its message. Two of them are the same cast."""
    project.write({f"models/{name}.sql": sql for name, (sql, _) in errors.items()})
    run = project.build(ok=False)

    messages = dict(project.stored("name, message", "status = 'error'"))
    assert {name: messages[name] for name, (_, words) in errors.items() if words not in messages[name]} == {}
    assert PRIVATE.search(run.output)
    assert stored_leaks(project) == []
    assert "Same error: cast_integer_too" in run.output


def selecting(expression):
    return f"{TABLE} select {expression} as value from {VALUES}"


def running(sql):
    return f"{{% set sql %}}{sql}{{% endset %}}{{% do run_query(sql) if execute %}} select 1 as id"


# Each model, and words that must stay in its message: on DuckDB, and on Postgres.
REAL_ERRORS = {
    **{
        f"cast_{name}": (selecting(f"cast(word as {name})"), "source column word", f"type {name}")
        for name in ["integer", "date", "timestamp", "time", "interval", "uuid", "boolean", "json", "numeric"]
    },
    "quotes": (selecting("cast(odd as integer)"), "to INT32", "type integer"),
    "too_big": (selecting("cast(big as integer)"), "type INT32", "out of range"),
    "overflow": (selecting("big * big"), "Overflow in multiplication", "out of range"),
    "zone": (selecting("now() at time zone word"), "Unknown TimeZone", "time zone"),
    "echo": (selecting("'secret' || wort"), 'Candidate bindings: "word"', 'the column "source.word"'),
    "dollars": (selecting("1 $a$secret$a$"), "syntax error", "syntax error"),
    "no_table": ("select 'secret' from no_such_table", "no_such_table does not", '"no_such_table" does not'),
    "repeat": (running(PEOPLE + "insert into {{ this }}_people values ('secret', 2, 2)"), "email", "Key (email)"),
    "check": (running(PEOPLE + "insert into {{ this }}_people values ('secrets', 987654, 2)"), "CHECK", "age_check"),
    "no_id": (running(PEOPLE + "insert into {{ this }}_people values ('secrets', 2, null)"), "people.id", '"id"'),
}
RAISED = {
    "duckdb": selecting("error('bad ' || word)"),
    "postgres": running("do $$ begin raise exception 'bad secret' using hint = 'ask secret'; end $$"),
}


@pytest.mark.only("duckdb", "postgres")
@pytest.mark.main_path
def test_real_errors_keep_their_cause_and_lose_their_values(project):
    project.write({f"models/{name}.sql": sql.replace("{{ this }}", name) for name, (sql, *_) in REAL_ERRORS.items()})
    project.write({"models/raised.sql": RAISED[project.warehouse.name]})
    project.write({"seeds/typed.csv": "id,name\nsecret,secret\n", "seeds/ragged.csv": "id,name\n1,a\n2,secret,x\n"})
    project.configure({"seeds": {"+column_types": {"id": "integer"}}})
    run = project.build(ok=False)

    messages = dict(project.stored("name, message", "status = 'error'"))
    assert set(messages) == {*REAL_ERRORS, "raised", "typed", "ragged"}
    for name, (_, on_duckdb, on_postgres) in REAL_ERRORS.items():
        assert (on_duckdb if project.warehouse.name == "duckdb" else on_postgres) in messages[name]
    assert "integer" in messages["typed"].lower()
    assert PRIVATE.search(run.output)
    assert stored_leaks(project) == []


def from_query(use, value="Secret Smith"):
    return (
        f"{{% if execute %}}{{% set value = run_query(\"select '{value}'\")[0][0] %}}{use}{{% endif %}} select 1 as id"
    )


# Each model, and words that must stay in its message.
VALUES_AS_NAMES = {
    "time": (from_query("{{ modules.datetime.datetime.strptime(value, '%Y-%m-%d') }}"), "not match format '%Y-%m-%d'"),
    "key": (from_query("{{ {}[value].id }}", "secret@example.com"), "'dict object' has no attribute [masked]"),
    "surname": (from_query("{{ {}[value].id }}", "Secret"), "has no attribute [masked]"),
    "raised": (from_query("{{ exceptions.raise_compiler_error('No order for ' ~ value) }}"), "No order for [masked]"),
    "first": (from_query("{{ exceptions.raise_compiler_error(value ~ ' has no order') }}", "Secret"), "[masked]"),
    "camel": ("{{ {}.OrderId.id if execute }} select 1", "has no attribute 'OrderId'"),
    "typo": ("{{ {}.order_id.id if execute }} select 1", "'dict object' has no attribute 'order_id'"),
    "undefined": ("{{ no_macro() if execute }} select 1", "'no_macro' is undefined"),
}
MORE_VALUES_AS_NAMES = {
    "duckdb": {
        "headless": ("select email from read_csv('people.csv', header=true)", 'column "email" not found'),
        "map": (selecting("map([word, word], [1, 2])"), "Map keys must be unique"),
        "no_cast": (selecting("cast([big] as date)"), "(BIGINT[] -> DATE)"),
    },
    "postgres": {
        "asserted": (running("do $$ begin assert false, 'bad secret'; end $$"), "raised the exception"),
        "pivot": (TABLE + 'select 1 as "Secret Smith", 2 as "Secret Smith"', "[masked] specified more than once"),
    },
}


@pytest.mark.only("duckdb", "postgres")
def test_a_value_that_is_reported_as_a_name_is_masked_and_the_cause_is_not(project):
    cases = VALUES_AS_NAMES | MORE_VALUES_AS_NAMES[project.warehouse.name]
    project.write({f"models/{name}.sql": sql for name, (sql, _) in cases.items()})
    project.write({"people.csv": "secret,secret@example.com,Secret\nann,ann@example.com,Ann\n"})
    run = project.build(ok=False)

    messages = dict(project.stored("name, message"))
    assert {name: messages[name] for name, (_, words) in cases.items() if words not in messages[name]} == {}
    assert stored_leaks(project) == []
    assert "time data 'Secret Smith'" in summary(run)
    assert not PRIVATE.search(project.operation("triage").output.split("\n", 1)[1])


@pytest.mark.only("duckdb")
def test_dbts_own_errors_keep_their_cause(project):
    contract = {"materialized": "table", "contract": {"enforced": True}}
    columns = [{"name": "order_id", "data_type": "date"}]
    strict = "{{ config(materialized='incremental', on_schema_change='fail') }} select 1 as "
    project.write({"models/strict.sql": strict + "old_id"})
    project.build()
    project.write(
        {
            "seeds/ragged.csv": "id,name\n1,a,secret\n",
            "models/strict.sql": strict + "new_id",
            "models/contracted.sql": "select 1 as order_id",
            "models/contracted.yml": {"models": [{"name": "contracted", "config": contract, "columns": columns}]},
        }
    )
    project.build(ok=False)

    messages = dict(project.stored("name, message"))
    assert "Row 0 has 3 values, but Table only has 2 columns" in messages["ragged"]
    assert re.search(r"order_id +\| INTEGER +\| DATE +\| data type mismatch", messages["contracted"])
    assert re.search("(?s)out of sync.*not in target: .*new_id.*not in source: .*old_id", messages["strict"])


@pytest.mark.only("duckdb")
def test_an_error_that_the_sql_may_have_raised_itself_is_masked_whole(project):
    raising = {"compiled_code": "select if(id is null, ERROR(concat('no order for ', name)), id) from people"}
    harmless = {"compiled_code": "select 'error(' -- standard error (pct)"}
    results = [("orders", raising, "no order for secret"), ("other", harmless, "division by zero")]
    record(project, [result(name, node=node, status="error", message=HEADING + text) for name, node, text in results])

    assert project.stored("message") == [
        HEADING + "The SQL may have raised this error itself: [masked]",
        HEADING + "division by zero",
    ]


@pytest.mark.parametrize("setting", [True, "full"])
@pytest.mark.same_sql
@pytest.mark.needs("unit tests")
def test_vars_values_and_diffs(project, setting):
    unit_test = {"name": "unit", "model": "tested", "given": [], "expect": {"rows": [{"word": "other"}]}}
    project.write(
        {
            "models/unset.sql": "select {{ var('absent') if execute else 1 }} as id",
            "models/pasted.sql": "select {{ var('login').tokens[0] }} from (select 1 as id) as source",
            "models/bad_cast.sql": TABLE
            + "select cast(word as integer) as id from (select 'secret' as word) as source",
            "models/tested.sql": "select 'secret' as word",
            "models/unit.yml": {"unit_tests": [unit_test]},
        }
    )
    project.build(ok=False, vars={"hindsight_store_messages": setting, "login": {"tokens": ["Secret_Token"]}})

    messages = dict(project.stored("name, message", "category is not null"))
    assert messages["unset"].endswith("Required var 'absent' not found in config:\n  [vars removed]")
    assert "word" in messages["unit"].lower()
    leaking = {name for name, _, _ in stored_leaks(project)}
    assert leaking == ({"pasted", "bad_cast", "unit"} if setting == "full" else set())


@pytest.mark.only("duckdb")
def test_a_python_exception_keeps_its_class_and_line(project):
    project.write({"models/python.py": "def model(dbt, session):\n    raise ValueError('a secret')\n    return 1\n"})
    project.build(ok=False)

    [message] = project.stored("message")
    assert message.endswith("line 2, in model\n  ValueError: [masked]")


# Each wording, and what is stored if that differs.
WORDINGS = [
    (
        "100038 (22018): Numeric value 'secret' is not recognized",
        "100038 (22018): Numeric value [masked] is not recognized",
    ),
    (
        "100078 (22000): DML operation to table DB.S.T failed on column NAME with error: String 'a secret' is too long"
        " and would be truncated",
        "100078 (22000): DML operation to table DB.S.T failed on column NAME with error: String [masked] is too long"
        " and would be truncated",
    ),
    (
        '100090 (42P18): Duplicate row detected during DML action\n  Row Values: ["a\n  secret", 98765]',
        "100090 (42P18): Duplicate row detected during DML action\n  Row Values: [masked]",
    ),
    (
        '100071 (22000): Failed to cast variant value {"a":"secret"} to FIXED',
        "100071 (22000): Failed to cast variant value [masked] to FIXED",
    ),
    ("100069 (22P02): Error parsing JSON: secret, pos 7", "100069 (22P02): Error parsing JSON: [masked]"),
    ("000904 (42000): SQL compilation error: error line 3 at position 7\n  invalid identifier 'T.AMOUNT'", None),
    ("002003 (42S02): SQL compilation error:\n  Object 'DB.S.T' does not exist or not authorized.", None),
    ("001003 (42000): SQL compilation error:\n  syntax error line 1 at position 9 unexpected 'from'.", None),
    (
        "001003 (42000): SQL compilation error:\n  syntax error line 1 at position 9 unexpected ''secret''.",
        "001003 (42000): SQL compilation error:\n  syntax error line 1 at position 9 unexpected [masked]",
    ),
    ("003001 (42501): SQL access control error:\n  Insufficient privileges to operate on schema 'RAW'", None),
    ("Bad int64 value: secret\n  compiled code at a.sql", "Bad int64 value: [masked]\n  compiled code at a.sql"),
    ("Invalid NUMERIC value: a secret", "Invalid NUMERIC value: [masked]"),
    ("division by zero: 98765 / 0", "division by zero: [masked]"),
    (
        'Could not cast literal "secret" to type DATE at [4:13]',
        "Could not cast literal [masked] to type DATE at [4:13]",
    ),
    (
        "Error while reading data, error message: Could not parse 'secret' as INT64 for field id (position 0)",
        "Error while reading data, error message: Could not parse [masked] as INT64 for field id (position 0)",
    ),
    ("Unrecognized name: amount_2; Did you mean amount_1? at [3:5]", None),
    ("Not found: Table my-project:raw.orders was not found in location EU", None),
    ("Access Denied: Table my-project:raw.orders: User does not have permission to query table", None),
    ("No matching signature for operator = for argument types: STRING, INT64. At [2:7]", None),
    (
        "Invalid Input Error: CSV Error on Line: 3\n  Original Line: 2,secret\n  Expected Number of Columns: 1",
        "Invalid Input Error: CSV Error on Line: 3\n  Original Line: [masked]\n  Expected Number of Columns: 1",
    ),
    ('column "key_4eC39HqLyjWDarjtT1zd" does not exist', "column [masked] does not exist"),
    ("no order for Secret today", "no order for [masked]"),
    ("A new wording about secret@example.com today", "A new wording about [masked]"),
]
HEADING = "Database Error in model orders (models/orders.sql)\n  "


def record_errors(project, messages):
    results = [result(f"m{number:04}", status="error", message=message) for number, message in enumerate(messages)]
    record(project, results)
    return project.stored("message")[-len(messages) :]


@pytest.mark.same_sql
def test_the_cloud_warehouses_wordings(project):
    stored = record_errors(project, [HEADING + wording for wording, _ in WORDINGS])

    assert stored == [HEADING + (masked or wording) for wording, masked in WORDINGS]


@pytest.mark.only("duckdb")
def test_any_value_cut_anywhere_is_masked_and_masking_again_changes_nothing(project):
    generator = random.Random(11)
    pieces = ["secret", " secret ", "'", '"', "\n", "\n  ", ")", "(", "]", ": ", "\\", "$$", " to ", "é", "98765", ","]
    wordings = [wording for wording, masked in WORDINGS if masked and not re.search("@|Secret|key_", wording)]
    messages = []
    for _ in range(400):
        value = "".join(generator.choices(pieces, k=6)) + "secret"
        wording = generator.choice(wordings).replace("secret", value)
        messages.append(HEADING + wording[: generator.randint(len(wording) // 2, len(wording))])
    stored = record_errors(project, messages)

    assert [message for message in stored if PRIVATE.search(message)] == []
    assert record_errors(project, stored) == stored


OLD_MESSAGES = {
    "model.shop.unset": "Compilation Error in model unset (models/unset.sql)\n  Required var 'absent' not found in"
    ' config:\n  Vars supplied to unset = {\n      "token": "secret"\n  }',
    "test.shop.cast": HEADING + 'invalid input syntax for type integer: "' + "secret " * 300 + '"',
}


@pytest.mark.same_sql
def test_messages_of_0_1_0_are_masked_when_read_and_can_be_cleared(project):
    project.build_marts()
    failure = {"category": "database", "next_step": "Fix it.", "blocked_count": 0, "rerun_selector": "orders"}
    details = {unique_id: {"message": message, **failure} for unique_id, message in OLD_MESSAGES.items()}
    insert(project, invocation(ago(hours=1), dict.fromkeys(OLD_MESSAGES, "error"), details=details))

    for operation, arguments in [("report", {}), ("triage", {}), ("alert", {}), ("alert", {"format": "json"})]:
        output = project.operation(operation, arguments).output
        assert "invalid input syntax for type integer: [masked]" in output
        assert "absent" in output
        assert "secr" not in output.lower()
    in_full = project.operation("report", vars={"hindsight_store_messages": "full"}).output
    assert "secret secret" in in_full
    assert "Vars supplied" not in in_full

    [clearing] = re.findall("(?s)```sql\n(.*?)```", (REPOSITORY / "docs/messages.md").read_text())
    project.query(clearing.replace("analytics_hindsight", "<marts>"))
    assert project.stored("status, message") == [("error", None)] * 2


@pytest.mark.only("duckdb")
def test_the_report_cuts_a_list_of_causes_between_ids(project):
    causes = [f"model.shop.{letter * 100}" for letter in "abcdefghij"]
    project.build_marts()
    insert(project, invocation(ago(hours=1), {"test.shop.behind": "skipped"}, blocked_by=",".join(causes)))

    assert f'"Blocked by {",".join(causes[:4])} and more"' in project.operation("report").output


@pytest.mark.thorough
@pytest.mark.only("duckdb")
@pytest.mark.parametrize("version", ["dbt-1.9", "dbt-2.0"])
def test_masking_on_other_dbt_versions(project, version):
    use(project, version)
    project.env["PYTEST_CURRENT_TEST"] = ""  # Under pytest, dbt itself refuses to log a fail_calc of 1e19.
    project.write(
        {
            "models/unset.sql": "select {{ var('absent') if execute else 1 }} as id",
            "models/pasted.sql": "select {{ var('token') }} as id",
            "models/quotes.sql": selecting("cast(odd as integer)"),
            "models/long.sql": selecting("cast(repeat('column x ', 9999) as integer)"),
            "models/below.sql": "select * from {{ ref('quotes') }}, {{ ref('long') }}",
            "tests/huge.sql": "{{ config(fail_calc='1e19') }} select 1 as id",
        }
    )
    project.dbt("build", ok=False, vars={"token": "secret_token"})

    messages = dict(project.stored("name, message", "status = 'error'"))
    assert "[vars removed]" in messages["unset"]
    assert 'column "[masked]"' in messages["pasted"].replace("Column", "column")
    assert "string [masked] to INT32 when casting from source column odd" in messages["quotes"]
    assert not PRIVATE.search(json.dumps(messages))
    assert project.stored("blocked_by", "name = 'below'") == ["model.shop.long,model.shop.quotes"]
    assert "string [masked] to INT32" in project.operation("report").output
