"""anomalies: one test for a table's volume, freshness, columns and nulls. And suggest_monitors, which writes it."""

import re
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
import yaml

from harness import REPOSITORY
from test_alert import changes, news
from test_dbt_versions import use
from test_lost_past import NOW, TUESDAY
from test_monitors import note_readers, on_the_clock, watch

local = pytest.mark.only("duckdb", "postgres")


def orders(count=lambda back: 10, email=lambda back, number: "a", days=range(30), until=TUESDAY):
    """So many rows on each day, through its evening."""
    return [
        (until + timedelta(days=-back, hours=23, minutes=-number), email(back, number), email(back, number))
        for back in days
        for number in range(count(back))
    ]


def load(project, name, rows, time="ordered_at"):
    without_zone = "datetime" if project.warehouse.name == "bigquery" else "timestamp"
    project.create_table(f"<dev>.{name}", {time: without_zone, "email": "text", "phone": "text"}, rows)


def anomalies(**arguments):
    return [{"hindsight.anomalies": {"arguments": arguments}}]


def run(project, days_later=0, command="test", now=NOW, **options):
    with on_the_clock(now + timedelta(days=days_later)):
        output = project.dbt(command, "--exclude", "package:hindsight", **options).output
    stored = project.stored("coalesce(source_name, model_name), status, message", "is_monitor")
    return {name.split(".")[-1]: (status, message.lower()) for name, status, message in stored}, output


def on_tuesday(text):
    return f"{text} on tue {TUESDAY.day} {TUESDAY:%b}".lower()


@pytest.mark.main_path
def test_each_fault_gets_one_sentence(project):
    def half(back):
        return 10 if back else 4

    tables = {
        "usual": orders(),
        "half": orders(half, lambda back, number: "a" if back else None),
        "stalled": orders(days=range(4, 30)),
        "nulls": orders(email=lambda back, number: "a" if back or number < 2 else None),
        "abandoned": orders(days=range(200, 202)),
    }
    for name, rows in tables.items():
        load(project, name, rows)
    watch(project, **{name: ["hindsight.anomalies"] for name in tables})
    project.configure({"vars": {"hindsight_timestamp_column": "ordered_at"}})
    readers = note_readers(project, "usual")
    told, output = run(project)

    assert told["usual"] == ("pass", on_tuesday("10 rows") + "; usual is 8 to 16")
    assert told["half"] == ("warn", on_tuesday("4 rows") + "; usual is 8 to 16")
    assert told["stalled"][1].startswith("the newest row is 4.5 days old; usual at this time is up to ")
    assert re.fullmatch(
        on_tuesday("80% of (email|phone) was null") + r"; usual is 0% to 30% \(more nulls also in (email|phone)\); .*",
        told["nulls"][1],
    )
    assert told["abandoned"] == ("warn", "no rows in the last 98 days; if it is no longer loaded, set checks: [schema]")
    assert set(project.stored("failures", "status = 'warn'")) == {1}
    assert output.count("hindsight: raw.half: ") == 1
    if project.warehouse.name in ("duckdb", "postgres"):
        assert len(readers) == 1


@local
def test_checks_columns_and_dbts_own_time_columns(project):
    rows = orders(email=lambda back, number: "a" if back else None)
    all_day = [(NOW - timedelta(hours=back), "a", "a") for back in range(9, 24 * 30)]
    for name in ["excepted", "only_volume", "by_event_time"]:
        load(project, name, rows)
    for name in ["by_load_time", "by_order_time"]:
        load(project, name, all_day)
    time = {"timestamp_column": "ordered_at"}
    tables = [
        {"name": "excepted", "data_tests": anomalies(except_columns="EMAIL, phone", **time)},
        {"name": "only_volume", "data_tests": anomalies(checks=["Volume"], **time)},
        {"name": "by_event_time", "config": {"event_time": "ordered_at"}, "data_tests": anomalies()},
        {"name": "by_load_time", "config": {"loaded_at_field": "ordered_at"}, "data_tests": anomalies()},
        {"name": "by_order_time", "data_tests": anomalies(**time)},
        {"name": "wrong", "identifier": "excepted", "data_tests": anomalies(checks=["size"])},
    ]
    project.write({"models/sources.yml": {"sources": [{"name": "raw", "schema": project.schema, "tables": tables}]}})
    told, _ = run(project, ok=False)

    assert [told[name][0] for name in ["excepted", "only_volume", "by_order_time"]] == ["pass"] * 3
    assert " was null on tue " in told["by_event_time"][1]
    assert told["by_load_time"][1].startswith("the newest row is 9 hours old")
    assert 'checks takes one of volume, freshness, nulls, schema, but got "size"' in told["wrong"][1]


@local
def test_a_monthly_load_and_a_closed_day_are_no_stall(project):
    christmas = datetime(2026, 12, 25)
    firsts = [back for back in range(125) if (christmas - timedelta(days=back)).day == 1]
    load(project, "monthly", orders(days=firsts, until=christmas))
    load(project, "shop", orders(days=[back for back in range(2, 420) if back not in (365, 366)], until=christmas))
    tests = anomalies(timestamp_column="ordered_at")
    watch(project, monthly=tests, shop=tests)
    told, _ = run(project, now=christmas + timedelta(hours=30))
    assert {status for status, _ in told.values()} == {"pass"}

    statuses = [run(project, day, now=christmas + timedelta(hours=6))[0]["monthly"][0] for day in (7, 8, 9)]
    assert statuses == ["pass", "warn", "no-op"]


@local
def test_a_holiday_explains_neither_nulls_nor_a_longer_stall(project):
    christmas = datetime(2026, 12, 25)
    dipped = orders(lambda back: 6 if back % 365 == 0 else 20, lambda back, _: back or None, range(420), christmas)
    load(project, "nulls", [(time, email and "a", "a") for time, email, _ in dipped])
    load(project, "stalled", orders(days=[back for back in range(12, 420) if back != 365], until=christmas))
    tests = anomalies(timestamp_column="ordered_at")
    watch(project, nulls=tests, stalled=tests)
    told, _ = run(project, now=christmas + timedelta(hours=30))

    assert told["nulls"][1].startswith("100% of email was null on fri 25 dec")
    assert told["stalled"][1].startswith("the newest row is 12.3 days old")


@local
def test_a_table_whose_newest_day_always_differs_gets_advice(project):
    def load_on(day):
        until = TUESDAY + timedelta(days=day)
        load(project, "shipped", orders(email=lambda back, _: "a" if back else None, until=until))
        load(project, "synced", orders(lambda back: 10 if back else 50, until=until))

    tests = anomalies(timestamp_column="ordered_at")
    watch(project, shipped=tests, synced=tests)
    load_on(0)
    assert run(project)[0]["synced"] == ("warn", on_tuesday("50 rows") + "; usual is 8 to 16")

    for name in ["shipped", "synced"]:
        project.query(f"drop table <dev>.{name}")
    load_on(1)
    told, _ = run(project, 1)
    assert told["synced"][1].endswith("; if loads rewrite this time, give timestamp_column one that stays")
    advice = yaml.safe_load(told["shipped"][1].split("; if values are always filled in later, set ")[1])
    watch(project, shipped=anomalies(timestamp_column="ordered_at", **advice))
    assert run(project, 1.01)[0]["shipped"][0] == "pass"


@local
def test_a_table_that_each_load_replaces_is_compared_with_earlier_runs(project):
    watch(project, copy=anomalies(timestamp_column="loaded_at"))
    for day, count in enumerate([20, 20, 20, 10]):
        project.query("drop table if exists <dev>.copy")
        load(project, "copy", [(NOW + timedelta(days=day, hours=-1), "a", "a")] * count, "loaded_at")
        told, _ = run(project, day)

    assert told["copy"][0] == "warn"
    assert re.fullmatch(
        r"10 rows; usual is .* \(the whole table, as all its recent rows came at once\)", told["copy"][1]
    )


@local
def test_a_lost_time_column_warns_until_it_is_back(project):
    for name in ["by_default", "by_argument"]:
        load(project, name, orders(days=range(4, 30)))
    watch(project, by_default=["hindsight.anomalies"], by_argument=anomalies(timestamp_column="ordered_at"))
    project.configure({"vars": {"hindsight_timestamp_column": "ordered_at"}})
    run(project)
    for name in ["by_default", "by_argument"]:
        project.query(f"alter table <dev>.{name} rename column ordered_at to ordered")
    for later in (0.01, 0.02):
        told, _ = run(project, later)

    lost = "it has no column ordered_at; give timestamp_column the one that tells the time of a row"
    assert set(told.values()) == {("warn", lost)}


@local
def test_rows_dated_by_their_month_and_a_young_weekly_table(project):
    months = [(datetime(2025 + number // 12, number % 12 + 1, 1), "a", "a") for number in range(15)] * 10
    load(project, "months", months)
    load(project, "young", orders(lambda back: 5 if back < 9 else 10, days=range(67), until=datetime(2026, 4, 14)))
    time = {"timestamp_column": "ordered_at"}
    watch(project, months=anomalies(period="month", **time), young=anomalies(period="week", **time))

    assert run(project, now=datetime(2026, 4, 15))[0] == {
        "months": ("pass", "10 rows in mar 2026; usual is 8 to 16"),
        "young": ("warn", "35 rows in the week of mon 6 apr; usual is 56 to 112"),
    }


@pytest.mark.only("duckdb")
@pytest.mark.parametrize("version", ["dbt-1.9", "dbt-2.0"])
def test_other_versions_of_dbt_watch_what_is_suggested(project, version):
    use(project, version)
    # Each version reads only its own DuckDB's files, so it must be the one to make the file.
    project.write({"models/one.sql": "select 1 as id"})
    project.dbt("run", "--select", "one")
    yesterday = datetime.now(UTC).replace(hour=0, minute=0, tzinfo=None) - timedelta(days=1)
    load(project, "half", orders(lambda back: 10 if back else 4, until=yesterday))
    load(project, "stalled", orders(days=range(4, 30), until=yesterday))
    watch(project, half=[], stalled=[])
    printed = project.operation("suggest_monitors", {"select": "source:raw"}).output
    suggested = yaml.safe_load(re.search(r"(?m)^sources:\n(  .*\n?)+", printed)[0])
    suggested["sources"][0]["schema"] = project.schema
    project.write({"models/sources.yml": suggested})
    for _ in range(2):
        project.dbt("test", "--exclude", "package:hindsight")

    told = dict(project.stored("source_name, message"))
    assert re.fullmatch(r"4 rows on [\w ]+; usual is 8 to 16", told["raw.half"])
    assert re.fullmatch(r"the newest row is [\d.]+ days old; usual at this time is up to [^;]+", told["raw.stalled"])


@local
def test_a_change_of_columns_is_news_once_beside_another_fault_and_triage_names_it(project):
    load(project, "orders", orders(lambda back: 10 if back else 4))
    watch(project, orders=anomalies(timestamp_column="ordered_at"))
    project.write(
        {"models/calls.sql": "{{ config(materialized='table') }} select phone from {{ source('raw', 'orders') }}"}
    )
    run(project, command="build")
    assert [change["title"] for change in news(project)["changes"]] == ["raw.orders: anomalies"]

    project.query("alter table <dev>.orders drop column phone")
    told, output = run(project, 0.01, "build", ok=False)
    assert told["orders"][1].startswith("phone was removed; also, 4 rows on tue ")
    assert "Next: The column phone has left raw.orders, as its monitor saw in this run." in output
    assert sorted(kind for kind, _ in changes(project)) == ["broke", "unusual"]

    run(project, 0.02)
    assert changes(project) == []
    project.insert("<dev>.orders", ["ordered_at", "email"], [(TUESDAY, "a")] * 6)
    run(project, 0.03)
    assert [kind for kind, _ in changes(project)] == ["recovered"]


@pytest.mark.same_sql
def test_a_table_without_a_time_column_is_compared_with_earlier_runs(project):
    load(project, "people", orders(days=range(10)))
    watch(project, people=["hindsight.anomalies"])
    project.configure({"vars": {"hindsight_timestamp_column": "created_at"}})
    for day in range(4):
        told, _ = run(project, day)
    assert told["people"] == ("pass", "100 rows; usual is 80 to 120 (the whole table, as it has no column created_at)")

    project.query("update <dev>.people set email = null where true")
    for day in (4, 10):
        assert run(project, day)[0]["people"] == ("warn", "100% of email was null; usual is 0% to 3%")
    assert run(project, 12)[0]["people"][0] == "pass"

    project.query("delete from <dev>.people where true")
    assert run(project, 13)[0]["people"][1].startswith("0 rows; usual is 80 to 120")


@pytest.mark.main_path
def test_what_suggest_monitors_prints_works_when_pasted(project):
    load(project, "orders", orders(lambda back: 10 if back else 4))
    load(project, "old", orders(days=range(200, 204)))
    watch(project, orders=[], old=[])
    as_text = "cast(ordered_at as {{ dbt.type_string() }}) as created_at"
    select = f"select ordered_at as updated_at, {as_text}, email from " + "{{ source('raw', 'orders') }}"
    project.write(
        {
            "models/sales.sql": select,
            "packages.yml": {"packages": [{"local": str(REPOSITORY)}, {"local": "vendor"}]},
            "dbt_packages/vendor/dbt_project.yml": {"name": "vendor"},
            "dbt_packages/vendor/models/theirs.sql": "select * from {{ ref('sales') }}",
            "dbt_packages/vendor/models/unused.sql": "select * from {{ ref('sales') }}",
            "dbt_packages/vendor/models/theirs.yml": {"models": [{"name": "theirs", "description": "Theirs."}]},
        }
    )
    project.dbt("run", "--exclude", "package:hindsight", "unused")

    def suggest():
        with on_the_clock(NOW):
            return project.operation("suggest_monitors", {"select": "source:raw+"}).output

    printed = suggest()
    for_yaml, for_shell = printed.split("\n\n")
    suggested = yaml.safe_load(for_yaml)
    suggested["sources"][0]["schema"] = project.schema
    project.write({"models/sources.yml": suggested})
    subprocess.run(["sh", "-ec", for_shell], cwd=project.folder, check=True)
    told, _ = run(project)

    half = ("warn", on_tuesday("4 rows") + "; usual is 8 to 16")
    assert [told[name] for name in ["orders", "sales", "theirs"]] == [half] * 3
    assert told["old"][1].startswith("40 rows; still learning")
    assert "updated_at" not in printed.lower()
    assert suggest().strip() == "# Not in the warehouse: 1 table.\n\n# Watched already: 4 tables."
