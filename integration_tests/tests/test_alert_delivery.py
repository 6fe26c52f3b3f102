"""No news is lost, whatever happens to a call or its post."""

import multiprocessing
import os
import signal
import time

import pytest

from harness import REPOSITORY
from harness.other_versions import SECOND_RELEASE, released
from test_alert import changes, news

local = pytest.mark.only("duckdb", "postgres")
NULLS = {"nulls": True}
BROKE, RECOVERED = [("broke", "not_null_orders_id")], [("recovered", "not_null_orders_id")]


def undo(project, **options):
    project.operation("alert", {"format": "json", "undo": True}, **options)


@pytest.mark.same_sql
def test_two_jobs_without_a_scheduler_both_undo(shop):
    shop.build(ok=False, vars=NULLS)
    assert changes(shop) == BROKE
    shop.write({"models/newer.sql": "select missing"})
    shop.dbt("run", "--select", "newer", ok=False)
    assert changes(shop) == [("broke", "newer")]
    undo(shop)
    undo(shop)

    assert changes(shop, dry_run=True) == changes(shop) == [*BROKE, ("broke", "newer")]
    assert changes(shop) == []


@local
@pytest.mark.parametrize("undoing", ["1", "12", "21"])
def test_news_that_comes_again_is_followed_by_what_happened_since(shop, undoing):
    for job, variables, expected in [("1", NULLS, BROKE), ("2", None, RECOVERED)]:
        shop.env = {"CI_PIPELINE_ID": job}
        shop.build(ok=None, vars=variables)
        assert changes(shop) == expected
    for job in undoing:
        undo(shop, env={"CI_PIPELINE_ID": job})

    assert (changes(shop), changes(shop)) == (BROKE + RECOVERED, [])


@local
@pytest.mark.main_path
def test_a_call_that_is_killed_before_it_prints_loses_nothing(shop):
    def terminate(event):
        if event.info.name == "SQLQuery" and "as won from" in event.data.sql:
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(60)

    def call():
        shop.listeners = [terminate]
        changes(shop)

    shop.build(ok=False, vars=NULLS)
    for _ in range(2):
        process = multiprocessing.get_context("fork").Process(target=call)
        process.start()
        process.join()
        assert process.exitcode == -signal.SIGTERM

    assert (changes(shop), changes(shop)) == (BROKE, [])


@pytest.mark.same_sql
@pytest.mark.only("duckdb", "postgres", "snowflake", "bigquery", "trino")
def test_an_upgrade_keeps_the_history_and_what_each_channel_has_heard(shop, tmp_path):
    tests = [{"hindsight.schema_changes": {"name": "shape"}}]
    shop.write({"models/other.sql": "select {{ env_var('COLUMN', '1 as a') }}"})
    shop.write({"models/other.yml": {"models": [{"name": "other", "data_tests": tests}]}})
    shop.install(released(tmp_path, SECOND_RELEASE))
    shop.dbt("build")
    shop.env = {"COLUMN": "1 as b"}
    shop.build(ok=False, vars=NULLS)
    assert changes(shop) == [*BROKE, ("unusual", "shape")]
    before = shop.query("select * from <marts>.test_history order by executed_at")

    shop.install(REPOSITORY)
    assert changes(shop, dry_run=True) == []
    shop.build_marts()
    assert shop.query("select * from <marts>.test_history order by executed_at") == before
    shop.build(ok=False, vars=NULLS)
    assert changes(shop) == []
    shop.build()
    assert (changes(shop), changes(shop)) == (RECOVERED, [])


@pytest.mark.same_sql
def test_an_owner_or_tag_that_the_project_does_not_have_is_an_error(shop):
    shop.write({"models/rare.sql": "{{ config(tags=['monthly'], meta={'owner': 'Data Team'}) }} select 1 as id"})
    shop.build("--select", "orders")

    assert news(shop, owner="data team", tag="monthly")["changes"] == []
    for arguments, words in [
        (
            {"owner": ["none", "data teem"]},
            'shop has no owner "data teem". No news was printed. Did you mean data team?',
        ),
        ({"tag": "montly"}, 'shop has no tag "montly". No news was printed. Did you mean monthly?'),
    ]:
        assert words in shop.operation("alert", arguments, ok=False).output
