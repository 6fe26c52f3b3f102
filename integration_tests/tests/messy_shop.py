"""A project with a real graph and 60 days of made history, in which a bit of everything has gone wrong."""

from datetime import timedelta

from made_history import ago, insert, invocation

HOSTILE = "</script><img src=x onerror=alert(1)> {{ x }}"
LONG = "stg_stripe__subscription_invoice_line_item_discounts"
INSPECT = "dbt run-operation hindsight.inspect_test --args '{test: stuck}'"
COMPILE = "dbt compile --select cents --project-dir . --profiles-dir ."
FIRST_RELEASE_STEP = (
    "Mend the Jinja in models/clicks.sql, then: dbt compile --select clicks."
    " To step through it, add {{ debug() }} and set DBT_MACRO_DEBUGGING=1."
)
STOP = "hindsight: visits would change 30 column types, so nothing was written to it."
DRIFT = "\n".join(
    f"  column_{number}   numeric(12,2) -> numeric(14,4)   3 of 9 rows do not fit" for number in range(30)
)

PAYMENTS, ORDERS, REVENUE, VISITS = (f"model.shop.{name}" for name in ("payments", "orders", "revenue", "visits"))
STUCK, FLAKY, BEHIND, VOLUME = (f"test.shop.{name}" for name in ("stuck", "flaky", "behind", "volume"))
SOURCE = "source.shop.raw.orders"
LONG_TESTS = [f"test.shop.not_null_{LONG}_column_{number:02}" for number in range(30)]
BROKEN_LONG_TESTS = LONG_TESTS[:22]

ORDER_COLUMNS = [{"name": "ID"}, {"name": "amount"}, {"name": "status"}, {"name": "Order Id", "quote": True}]

FILES = {
    "models/payments.sql": "select * from {{ source('raw', 'orders') }}",
    "models/orders.sql": "select * from {{ source('raw', 'orders') }}",
    "models/revenue.sql": "select * from {{ ref('payments') }}, {{ ref('orders') }}",
    "models/visits.sql": "select 1 as id",
    "models/cents.sql": "{{ config(materialized='ephemeral') }} select 1 as id",
    "models/refunds.sql": "select * from {{ ref('cents') }}",
    "tests/totals_match.sql": "select 1 from {{ ref('payments') }}, {{ ref('visits') }}",
    f"models/{LONG}.sql": "select 1 as id",
    "models/shop.yml": {
        "sources": [{"name": "raw", "tables": [{"name": "orders"}]}],
        "models": [{"name": "orders", "columns": ORDER_COLUMNS}],
        "exposures": [
            {"name": "weekly_kpis", "type": "dashboard", "owner": {"name": "Board"}, "depends_on": ["ref('revenue')"]}
        ],
    },
}


def on(model, owner):
    return {"model_name": model, "tested_unique_id": f"model.shop.{model}", "owner": owner}


def failure(category, message, next_step="Look.", **more):
    return {"status": "fail", "category": category, "message": message, "next_step": next_step, **more}


def healthy_results(day):
    volume = {"generic_name": "volume_anomalies", "is_monitor": True, "expected_low": 790, "expected_high": 1010}
    built = {"status": "success", "execution_seconds": 10}
    return {
        PAYMENTS: {**built, "owner": "finance"},
        ORDERS: {**built, "owner": "finance, support", "rows_affected": 2000 - day, "relation_name": "shop.dev.orders"},
        REVENUE: {**built, "owner": "finance"},
        VISITS: {**built, "owner": "growth"},
        f"model.shop.{LONG}": {**built, "owner": "billing"},
        SOURCE: {"name": "orders", "model_name": None, "source_name": "raw.orders", "tested_unique_id": SOURCE},
        STUCK: {**on("orders", "finance, support"), "tags": "money", "column_name": "id"},
        FLAKY: {**on("orders", "growth"), "column_name": '"Order Id"'},
        BEHIND: on("revenue", "finance"),
        VOLUME: {**on("orders", "growth"), **volume, "observed_value": 850 + day % 7 * 20},
        **{test: on(LONG, "billing") for test in LONG_TESTS},
    }


def troubles(day):
    """Pairs of a node and what is different about its result, this many days ago."""
    if day < 3:
        mute = {"muted_until": ago(days=-5), "mute_reason": "Ticket 42"}
        yield STUCK, failure("test_failure", HOSTILE, f"See the rows: {INSPECT}", failures=12 - day, **mute)
    if day in (1, 3, 5):
        yield FLAKY, failure("test_failure", "Got 1 result", failures=1)
    if day in (0, 10):
        impact = {"blocked_count": 2, "affected_exposures": "weekly_kpis", "changed_upstream": "payments"}
        yield PAYMENTS, failure("database", 'Column "method" not found', status="error", **impact)
        yield from ((node, {"status": "skipped", "blocked_by": PAYMENTS}) for node in (REVENUE, BEHIND))
    if day == 20:
        backup = "shop.private.visits_backup"
        yield VISITS, failure("type_drift", f"{STOP}\n{DRIFT}", status="error", backup_relation=backup)
    if day == 0:
        yield VISITS, {"execution_seconds": 90, "type_warnings": "  id   integer -> text"}
        yield ORDERS, {"rows_affected": 400}
        yield VOLUME, {"status": "warn", "observed_value": 412, "message": "412 rows; usual is 790 to 1,010"}
        lateness = {"max_loaded_at": ago(days=3), "age_seconds": 3 * 86400}
        yield SOURCE, failure("stale_source", None, status="error", **lateness)
        yield from ((test, failure("test_failure", "Got 3 results", failures=3)) for test in BROKEN_LONG_TESTS)


def daily_run(day):
    results = healthy_results(day)
    for node, changes in troubles(day):
        results[node] |= changes
    statuses = dict.fromkeys(results, "pass")
    return invocation(ago(days=day), statuses, details=results, execution_seconds=0.5, job_id="nightly")


def dead_run(day, job_id):
    node = f"run.shop.{job_id}"
    details = {node: {**failure("compilation", "Bad YAML", status="error"), "name": f"job {job_id}"}}
    return invocation(ago(days=day, seconds=1), {node: "error"}, details=details, job_id=job_id, model_name=None)


def source(table, result):
    unique_id = f"source.shop.raw.{table}"
    return unique_id, {"model_name": None, "source_name": f"raw.{table}", "tested_unique_id": unique_id, **result}


def odd_results(day):
    """Rarer stories, for a report of 7 days."""
    built = {"status": "success", "execution_seconds": 1}
    load = {"materialization": "incremental", "is_full_refresh": day == 0, "rows_affected": 500 if day else 9000}
    yield "model.shop.events", built | load
    yield "test.shop.lookalike", {"generic_name": "volume_anomalies"}
    if day >= 8:
        yield "test.shop.retired", {"status": "fail" if day > 8 else "pass", "tags": "old"}

    # Cents has failed twice, and is broken now. Pence is fixed. Dimes failed before the period, with no run since.
    for ephemeral, child, failed_days, last_day in [
        ("cents", "refunds", (0, 1, 4), 0),
        ("pence", "fees", (2,), 0),
        ("dimes", "tips", (9,), 9),
    ]:
        cause = f"model.shop.{ephemeral}"
        if day in failed_days:
            inferred = {"status": "error", "is_inferred": True, "materialization": "ephemeral", "blocked_count": 1}
            yield cause, failure("compilation", "It did not compile", f"Then: {COMPILE}", **inferred)
            yield f"model.shop.{child}", {"status": "skipped", "blocked_by": cause}
        elif day >= last_day:
            yield f"model.shop.{child}", {**built, "other_checksums": f"{cause} 0123abcd"}

    if day == 1:
        yield "test.shop.imported", failure("database", "An older error", status="error")
    if day == 0:
        yield "test.shop.imported", {"status": "fail"}
        yield "model.shop.imported_model", {"status": "error", "message": "Out of memory", "materialization": None}
        yield "test.shop.totals_match", failure("test_failure", "Got 1", model_name=None, tested_unique_id=None)
        drift = {"status": "error", "type_warnings": "  id   integer -> text"}
        yield "model.shop.clicks", failure("compilation", "No such macro", FIRST_RELEASE_STEP, **drift)
        yield "test.shop.eased", {"status": "warn", "message": "Got 2 results"}
        yield source("late", {"status": "warn", "age_seconds": 3 * 3600})
        yield source("missing", failure("database", "No such table", status="runtime error"))


def odd_runs(environment):
    facts = {"environment": environment, "owner": "finance"}
    for day in range(13, -1, -1):
        if day == 0:
            yield invocation(ago(), {"test.shop.eased": "fail"}, message="Got 900 results", **facts)
        results = dict(odd_results(day))
        yield invocation(ago(days=day), dict.fromkeys(results, "pass"), details=results, **facts)


def young_runs(environment):
    """Three nights of a job of three commands, the last of them 8 hours ago. Prune has been through the first."""
    for day in (2, 1, 0):
        for minutes in (4, 2, 0):
            at = ago(hours=8).replace(minute=30) - timedelta(days=day, minutes=minutes)
            statuses = {"test.shop.kept": "fail"} if day == 2 else {"test.shop.kept": "pass", FLAKY: "pass"}
            yield invocation(at, statuses, environment=environment, is_day_pruned=day == 2 or None)


def write_messy_shop(project):
    project.write(FILES)
    project.build_marts()
    insert(project, *map(daily_run, range(59, -1, -1)), dead_run(4, "nightly"), dead_run(70, "quarterly"))
