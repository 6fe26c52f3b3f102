"""Trino has no transactions across statements, and of several writers to an Iceberg table only one wins."""

import re

import pytest
import trino
from dbt_common.exceptions import DbtDatabaseError

from harness import REPOSITORY
from harness.other_versions import edited
from test_odd_results import LONG_MESSAGES, record

pytestmark = pytest.mark.only("trino")


@pytest.mark.parametrize("has_log", [True, False])
def test_an_insert_whose_answer_is_lost_is_not_sent_again(shop, monkeypatch, has_log):
    from dbt.adapters.trino.connections import TrinoConnectionManager

    send = TrinoConnectionManager.add_query

    def lose_answer(manager, sql, *arguments, **options):
        answer = send(manager, sql, *arguments, **options)
        if "*/ insert into" in sql or ("system.runtime" in sql and not has_log):
            raise DbtDatabaseError("error 502")
        return answer

    monkeypatch.setattr(TrinoConnectionManager, "add_query", lose_answer)
    shop.expects_refusals = not has_log

    assert ("recorded 2 results" in shop.build().output) == has_log
    assert shop.stored("name") == ["orders", "not_null_orders_id"]


def test_a_network_fault_is_not_taken_for_a_missing_right(shop, monkeypatch):
    from dbt.adapters.trino.connections import TrinoConnectionManager

    send = TrinoConnectionManager.add_query

    def lose_trials(manager, sql, *arguments, **options):
        with manager.exception_handler(sql):
            if "explain (type validate)" in sql:
                raise trino.exceptions.Http502Error("error 502")
        return send(manager, sql, *arguments, **options)

    shop.expects_refusals = True
    with monkeypatch.context() as patch:
        patch.setattr(TrinoConnectionManager, "add_query", lose_trials)
        assert "nothing was recorded, because the warehouse refused, or did not answer" in shop.build().output

    shop.build()
    monkeypatch.setattr(TrinoConnectionManager, "add_query", lose_trials)
    findings = shop.operation("doctor", ok=False).output
    assert "error 502" in findings
    assert "may not" not in findings


def test_a_large_run_that_is_refused_leaves_no_row_and_no_table(project):
    project.expects_refusals = True
    project.create_table("<marts>.hindsight_results", {"name": "text", "must_have": "varchar not null"})
    run = record(project, LONG_MESSAGES)

    assert sum("insert into" in sql for sql in run.statements) > 2
    assert "nothing was recorded, because the warehouse said: [CONSTRAINT_VIOLATION]" in run.output
    assert project.stored("name") == []
    assert list(project.warehouse.tables(project.marts)) == ["hindsight_results"]


def test_history_is_partitioned_and_the_doctor_says_when_to_compact_it(shop, tmp_path):
    def files():
        return shop.values('select count(*) from <marts>."hindsight_results$files"')[0]

    shop.install(
        edited(tmp_path / "impatient", {"macros/warehouses/trino/operations.sql": ("writes < 200", "writes < 3")})
    )
    for _ in range(3):
        shop.build()
    history = shop.stored("*")
    assert "month(executed_at)" in shop.values("show create table <marts>.hindsight_results")[0]
    assert files() == 3

    [advice] = re.findall(r"many small files\.\n +To fix: (.*)", shop.operation("doctor").output)
    for statement in advice.split("; "):
        shop.query(statement)

    assert files() == 1
    assert shop.stored("*") == history
    assert "small files" not in shop.operation("doctor").output

    [documented] = re.findall(r"(?s)```sql\n(alter table.*?);\n```", (REPOSITORY / "docs/trino.md").read_text())
    for statement in documented.replace("analytics_hindsight", "<marts>").split(";\n"):
        shop.query(statement)
    assert shop.stored("*") == history
