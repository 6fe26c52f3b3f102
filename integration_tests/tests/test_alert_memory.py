"""Each channel hears each change once."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine

from harness.runner import DBT
from made_history import NOW, ago, insert, invocation
from test_alert import changes, news

duckdb = pytest.mark.only("duckdb")
local = pytest.mark.only("duckdb", "postgres")
NULLS = {"nulls": True}
BROKE, RECOVERED = [("broke", "not_null_orders_id")], [("recovered", "not_null_orders_id")]


@pytest.mark.parametrize(
    "latest_only", [pytest.param([], marks=pytest.mark.same_sql), ["dev"]], ids=["all history", "latest only"]
)
def test_a_job_of_several_commands_tells_its_broken_model(shop, latest_only):
    def job(column):
        shop.dbt("run", "--exclude", "package:hindsight", ok=None, env={"COLUMN": column})
        shop.dbt("test", env={"COLUMN": column})
        return changes(shop)

    shop.configure({"vars": {"hindsight_latest_only_environments": latest_only}})
    shop.write({"models/payments.sql": "select {{ env_var('COLUMN', '1') }} as id"})

    assert job("missing") == [("broke", "payments")]
    assert job("1") == [("recovered", "payments")]
    assert changes(shop) == []
    assert len(set(shop.stored("invocation_id"))) == (1 if latest_only else 4)


@local
@pytest.mark.main_path
def test_a_retry_a_second_job_and_a_wrong_clock(shop):
    pipeline = {"CI_PIPELINE_ID": "7"}
    shop.build(ok=False, vars=NULLS, env=pipeline)
    assert changes(shop) == BROKE
    shop.build(ok=False, vars=NULLS, env={"CI_PIPELINE_ID": "8"})
    assert changes(shop) == []
    shop.build(env=pipeline)
    assert changes(shop) == RECOVERED

    with time_machine.travel(NOW + timedelta(days=1)):
        shop.build()
    shop.build(ok=False, vars=NULLS)
    shop.env = pipeline
    assert changes(shop) == BROKE

    # That post failed, and another job has news before it is undone.
    shop.env = {}
    shop.write({"models/newer.sql": "select missing"})
    shop.dbt("run", "--select", "newer", ok=False)
    assert changes(shop) == [("broke", "newer")]
    shop.operation("alert", {"format": "json", "undo": True}, env=pipeline)
    assert (changes(shop), changes(shop)) == (BROKE, [])

    shop.write({"models/newer.sql": None})
    shop.build()
    assert (changes(shop, channel="new"), changes(shop, channel="new")) == (RECOVERED, [])


@duckdb
def test_a_removed_test_is_no_news_and_an_old_failure_is(shop):
    shop.build(ok=False, vars=NULLS)
    insert(shop, invocation(ago(days=400), {"model.shop.yearly": "error"}))
    shop.write({"models/orders.yml": None, "models/yearly.sql": "select 1 as id"})
    shop.build("yearly")

    assert changes(shop) == [("broke", "yearly")]
    assert changes(shop) == []
    shop.build()
    assert changes(shop) == [("recovered", "yearly")]


@local
def test_an_ephemeral_model_that_does_not_compile_is_told(project):
    step = "{{ config(materialized='ephemeral') }} select {{ 1 / (env_var('BY', '1') | int) if execute }} as id"
    project.write({"models/step.sql": step, "models/orders.sql": "select * from {{ ref('step') }}"})
    project.build(ok=False, env={"BY": "0"})
    assert changes(project) == [("broke", "step")]
    project.build()
    assert changes(project) == [("recovered", "step")]


@duckdb
def test_a_slow_jobs_failure_does_not_outlast_the_pass_after_it(project):
    project.dbt("run", "--select", "stg_hindsight__results")
    for hours in range(40, 240, 24):
        node = f"model.shop.after_{hours}"
        slow = invocation(ago(hours=hours + 10), {node: "error"}, recorded_at=ago(hours=hours - 13))
        insert(project, slow, invocation(ago(hours=hours + 9), {node: "success"}))

    assert (changes(project), changes(project)) == ([], [])


@duckdb
def test_a_latest_only_environment_remembers_its_other_jobs(shop):
    def silent():
        return [job["job_id"] for job in news(shop, max_silence_hours=2)["silent_jobs"]]

    shop.configure({"vars": {"hindsight_latest_only_environments": "dev"}})
    assert (silent(), silent()) == ([None], [])
    with time_machine.travel(ago(hours=5)):
        shop.operation("record_failed_run", {"log": "Encountered an error:\nOh no"}, vars={"hindsight_job_id": "a"})
    with time_machine.travel(ago(hours=4)):
        shop.build(vars={"hindsight_job_id": "a"})
    shop.build(vars={"hindsight_job_id": "b"})

    told = news(shop, max_silence_hours=2)
    assert [(change["change"], change["name"]) for change in told["changes"]] == [("recovered", "dbt")]
    assert [job["job_id"] for job in told["silent_jobs"]] == ["a"]


@pytest.mark.only("postgres")
def test_calls_at_the_same_time_tell_a_change_once(shop):
    shop.build(ok=False, vars=NULLS)
    shop.executable = DBT
    # Each waits at its insert until all have read the memory.
    shop.operation("alert", {"channel": "another"})
    shop.query(
        "create sequence <marts>.arrivals;"
        " create function <marts>.wait() returns trigger language plpgsql as $$ begin"
        "   perform nextval('<marts>.arrivals');"
        "   for i in 1..1200 loop exit when (select last_value from <marts>.arrivals) >= 3; perform pg_sleep(0.1);"
        "   end loop; return null; end $$;"
        " create trigger wait before insert on <marts>.hindsight_alerts execute function <marts>.wait()"
    )
    with ThreadPoolExecutor(3) as pool:
        told = list(pool.map(lambda _: changes(shop), range(3)))

    assert sorted(told) == [[], [], BROKE]
    assert shop.values("select count(distinct call_id) from <marts>.hindsight_alerts where channel = 'json'") == [3]


@pytest.mark.only("postgres", "snowflake", "bigquery", "trino")
def test_a_role_that_cannot_write_the_memory_is_told_so(shop):
    shop.build(ok=False, vars=NULLS)
    shop.target("guest", schema=shop.schema)
    if shop.warehouse.name == "postgres":
        role = shop.prefix + "reader"
        shop.query(f"create role {role} login; grant usage on schema <marts> to {role}")
        shop.query(f"grant select on <marts>.hindsight_results to {role}")
        shop.target("guest", user=role)
    elif shop.warehouse.name == "trino":
        shop.target("guest", user="reader")
    elif not shop.warehouse.is_emulator:
        pytest.skip("needs a second role")
    arguments = {"environment": "dev", "format": "json"}

    refusal = shop.operation("alert", arguments, "--target", "guest", ok=False).output
    assert "this role may not write that table. No news was printed." in refusal
    assert json.loads(shop.operation("alert", {**arguments, "dry_run": True}, "--target", "guest").output)["changes"]


@local
@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.thorough)])
def test_any_order_of_runs_and_calls(project, seed):
    """Jobs run some of the nodes, overlap, repeat a run id, and have wrong clocks. The truth is kept here."""
    chance = random.Random(seed)
    owners = {f"test.shop.t{number}": ["finance", "growth", "finance, growth"][number % 3] for number in range(6)}
    channels = {"all": {}, "finance": {"owner": "finance"}}
    project.dbt("run", "--select", "stg_hindsight__results")
    latest, heard, told_count = {}, {}, 0

    for step in range(44):
        moment = ago(minutes=10 * (44 - step))
        if step > 1 and chance.random() < 0.4:
            channel = chance.choice(list(channels))
            broken = {
                unique_id
                for unique_id, (_, status) in latest.items()
                if status != "pass" and channels[channel].get("owner", "") in owners[unique_id]
            }
            told = {(change["change"], change["unique_id"]) for change in news(project, **channels[channel])["changes"]}
            if channel not in heard:  # A first call may also tell of the latest run's recoveries.
                told = {(kind, unique_id) for kind, unique_id in told if kind == "broke" or unique_id in broken}
            before = heard.get(channel, set())
            assert told == {("broke", n) for n in broken - before} | {("recovered", n) for n in before - broken}, step
            heard[channel] = broken
            told_count += len(told)
            continue

        statuses = {n: chance.choice(["pass", "pass", "fail", "error", "skipped"]) for n in chance.sample([*owners], 3)}
        started = moment - timedelta(minutes=chance.choice([1, 1, 25]), seconds=step)
        skew = timedelta(days=chance.choice([0, 0, 0, 1, -1]))
        details = {unique_id: {"owner": owners[unique_id]} for unique_id in statuses}
        times = {"recorded_at": moment + skew, "stored_at": moment}
        insert(project, invocation(started + skew, statuses, details=details, run_id=str(chance.randrange(4)), **times))
        for unique_id, status in statuses.items():
            if status != "skipped":
                latest[unique_id] = max(latest.get(unique_id, (started, status)), (started, status))

    assert told_count > 10


@pytest.mark.same_sql
def test_monitors_and_unusual_sizes_are_told_without_include_warnings(project):
    def build(hours, rows, status, **facts):
        details = {
            "model.shop.orders": {"rows_affected": rows, "owner": "finance"},
            "test.shop.volume": {"is_monitor": True, "message": "412 rows on Tue 30 Dec; usual is 790 to 1,010"},
        }
        statuses = {"model.shop.orders": "success", "test.shop.volume": status, "test.shop.plain": status}
        return invocation(ago(hours=hours), statuses, details=details, **facts)

    project.dbt("run", "--select", "stg_hindsight__results")
    # A table that is built once a month.
    insert(project, *(build(24 * 30 * months, 2001, "pass") for months in (4, 3, 2, 1)), build(3, 400, "warn"))
    unusual = [("unusual", "orders"), ("unusual", "volume")]
    assert changes(project, since=ago(hours=4).isoformat()) == unusual
    told = news(project)["changes"]
    assert [(change["change"], change["name"], change["message"]) for change in told] == [
        ("unusual", "orders", "400 rows; usual is about 2,001"),
        ("unusual", "volume", "412 rows on Tue 30 Dec; usual is 790 to 1,010"),
    ]
    assert "hindsight.inspect_test --args '{test: test.shop.volume}' --target dev" in told[1]["next_step"]

    insert(project, build(2, 400, "warn", muted_until=NOW + timedelta(days=1)))
    assert changes(project) == changes(project, channel="new") == []
    insert(project, build(1, 2001, "pass"))
    assert changes(project) == [("recovered", "orders"), ("recovered", "volume")]
