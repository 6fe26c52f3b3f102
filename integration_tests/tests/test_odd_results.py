"""Results that dbt is hard to coax into giving are handed to the recorder from a real hook."""

import json
import random
import re

import pytest

from harness.runner import DBT

PIECES = [
    *["'", "''", '"', "`", "\\", "\\\\", "\\'", "\\n", "\\u0000", "\\ud800", "\n", "\r\n", "\t", "%s", "%(x)s", "%"],
    *["$$", "$1", "$x", ";", "--", "/*", "*/", "#", "{{ x }}", "{% y %}", "{#", "?", ":a", "é", "漢", "😀", "\u2028"],
    *["null", "NaN", "true", " ", "a", "0", "\x7f", "\x01", "\x00", "\ud800", "\udfff", "\x1b[31m", "\x1b[0m"],
]


def record(project, results, **options):
    """Runs dbt with a hook that records `results` in place of the real ones."""
    project.write({"models/anchor.sql": "select 1 as id"})
    project.configure({"on-run-end": "{{ hindsight.store_test_results(fromjson(env_var('RESULTS', '[]'))) }}"})
    return project.build(env={"RESULTS": json.dumps(results)}, **options)


def result(name, kind="model", node=None, **fields):
    node = {"unique_id": f"{kind}.shop.{name}", "name": name, "config": {}, "depends_on": {}, **(node or {})}
    return {"node": node, "status": "success", **fields}


def as_stored(text):
    joined = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return re.sub("[\x00\ud800-\udfff]", "\ufffd", re.sub(r"\x1b\[[0-9;]*m", "", joined))


def test_any_text_reads_back(project):
    generator = random.Random(20260101)
    texts = ["x" + "".join(generator.choices(PIECES, k=generator.randint(1, 12))) for _ in range(300)]
    texts += [piece for piece in PIECES if as_stored(piece)]
    label = "x'\\ \"%s $$; -- /* é😀\nx"
    results = [
        result(f"m{number:03}", message=text, node={"config": {"meta": {"owner": text}}})
        for number, text in enumerate(texts)
    ]
    record(project, results, vars={"hindsight_job_id": label.replace("😀", "")})

    assert project.stored("message, owner") == [(as_stored(text), as_stored(text)) for text in texts]
    assert set(project.stored("job_id")) == {label.replace("😀", "")}


def test_odd_values_and_missing_fields(project):
    long_name = "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz", k=9000))
    record(
        project,
        [
            result("a", adapter_response={"rows_affected": 3_000_000_000}, status="teleported"),
            result("b", adapter_response={"rows_affected": -1}, execution_time=float("nan")),
            result("c", node={"config": {"meta": {"owner": {"name": "Data", "slack": "#data"}}}}, message="é" * 9000),
            result("d", node={"config": {"meta": {"owner": 42}}}, message="Row Values: [\n'private']", status="error"),
            result(long_name, kind="test", status="reused"),
        ],
    )

    assert project.stored("status, rows_affected, execution_seconds, owner, message") == [
        ("teleported", 3_000_000_000, None, None, None),
        ("success", None, None, None, None),
        ("success", None, None, "Data", "é" * 8000 + " [cut]"),
        ("error", None, None, "42", "Row Values: [masked]"),
        ("reused", None, None, None, None),
    ]
    assert project.stored("unique_id", "resource_type = 'test'") == [f"test.shop.{long_name}"]


def test_numbers_that_no_column_can_hold_lose_nothing_else(project):
    stored_as = [
        (2**63 - 1, 2**63 - 1),
        (2**63, None),
        (-(10**30), None),
        (10**400, None),
        (1e19, None),
        (1e16, 10**16),
        (3.0, 3),
        (2.75, 3),
        (float("inf"), None),
        (float("nan"), None),
        ("7", 7),
        ("1,000", None),
        ("many", None),
        (True, None),
        ([1], None),
    ]
    results = [
        result(f"m{number:02}", failures=value, adapter_response={"bytes_processed": value})
        for number, (value, _) in enumerate(stored_as)
    ]
    results += [
        result("x", adapter_response={"rows_affected": 10**19}, execution_time=float("inf")),
        result("y", adapter_response={"rows_affected": 5.0}, execution_time=1e-05, message=404, status="fail"),
        result("z", adapter_response={"rows_affected": True}, execution_time=True),
    ]
    record(project, results, vars={"hindsight_triage": False})

    assert project.stored("failures, bytes_processed", "name like 'm%'") == [(n, n) for _, n in stored_as]
    assert project.stored("rows_affected, execution_seconds, message", "name not like 'm%'") == [
        (None, None, None),
        (5, 1e-05, "404"),
        (None, None, None),
    ]


@pytest.mark.same_sql
def test_a_fail_calc_beyond_64_bits_is_recorded(shop):
    shop.executable = DBT
    # Under pytest, dbt itself refuses to log so large a number.
    shop.env = {"PYTEST_CURRENT_TEST": ""}
    shop.write({"tests/huge.sql": "{{ config(fail_calc='1e19') }} select 1 as id"})
    shop.build(ok=False)

    assert shop.stored("name, status, failures", "resource_type = 'test'") == [
        ("huge", "fail", None),
        ("not_null_orders_id", "pass", 0),
    ]
    assert shop.stored("message", "name = 'huge'") == [f"Got {10**19} results, configured to fail if != 0"]


def longest_statement(run):
    return max(len(sql.encode()) for script in run.statements for sql in script.split(";\n"))


LONG_MESSAGES = [result(f"m{number:03}", message="'\\😀" * 3000) for number in range(300)]


def test_long_messages_stay_under_the_statement_limit(project):
    run = record(project, LONG_MESSAGES)

    assert longest_statement(run) < 1_000_000
    assert project.values("select count(*), count(distinct message) from <marts>.hindsight_results") == [(300, 1)]


@pytest.mark.thorough
@pytest.mark.same_sql
@pytest.mark.not_emulated(bigquery="takes over 13 GB of memory to unnest so many rows")
def test_20000_results_stay_under_the_statement_limit(project):
    run = record(project, [result(f"model_{number}", message="OK") for number in range(20_000)])

    assert longest_statement(run) < 1_000_000
    assert project.values("select count(distinct unique_id) from <marts>.hindsight_results") == [20_000]


@pytest.mark.only("duckdb", "postgres")
def test_an_invocation_whose_last_insert_fails_leaves_nothing(project):
    project.query("create schema <marts>; create table <marts>.hindsight_results (name text check (name != 'm299'))")
    project.expects_refusals = True
    run = record(project, LONG_MESSAGES)

    assert max(statement.count("insert into") for statement in run.statements) > 1
    assert project.stored("name") == []


# The others get all inserts in one call, which cannot be cut off halfway.
@pytest.mark.only("snowflake", "bigquery", "trino", "spark", "databricks")
def test_an_invocation_cut_off_between_inserts_leaves_nothing(project):
    inserts = []

    def interrupt_second_insert(event):
        if event.info.name == "SQLQuery" and "insert into" in event.data.sql:
            inserts.append(event)
            if len(inserts) == 2:
                raise KeyboardInterrupt

    project.build_marts()
    project.listeners.append(interrupt_second_insert)
    record(project, LONG_MESSAGES, ok=False)

    assert len(inserts) == 2
    assert project.values("select count(*) from <marts>.model_history") == [0]
