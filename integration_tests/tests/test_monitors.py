"""The monitors that learn from a table's own rows. Many share each dbt run, on a clock that is set to NOW."""

import random
import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from harness import REPOSITORY

# A Wednesday noon, three days after Europe's clocks went forward.
NOW = datetime(2026, 4, 1, 12)
TUESDAY = datetime(2026, 3, 31)
MONTHLY = {"period": "month", "ignore_dates": ["2026-01-01"]}
DAILY = {"timestamp_column": "happened_at", "count_column": "amount"}


def on_the_clock(moment=NOW, tick=True):
    """Starting a second late keeps an age from rounding one way in the first second, and another after."""
    return time_machine.travel(moment.replace(tzinfo=UTC) + timedelta(seconds=1), tick=tick)


def shop_day(back):
    day = TUESDAY - timedelta(days=back)
    return (300 if day.weekday() >= 5 else 1000) + back * 37 % 41 - 20


# For each story, the amount that many days before the judged Tuesday. 0 is a day without rows.
STORIES = {
    "usual": shop_day,
    "half": lambda back: shop_day(back) if back else 412,
    "doubled": lambda back: shop_day(back) * (1 if back else 2),
    "third_day": lambda back: shop_day(back) // (2 if back < 3 else 1),
    "vanished": lambda back: shop_day(back) if back > 9 else 0,
    "half_after_outage": lambda back: 0 if 2 <= back < 16 else shop_day(back) // (1 if back else 2),
    "half_after_bad_week": lambda back: shop_day(back) // (2 if back < 8 else 1),
    "recovered": lambda back: shop_day(back) // (4 if 1 <= back < 8 else 1),
    "closed_on_tuesdays": lambda back: shop_day(back) if back % 7 else 0,
    "growing": lambda back: round(shop_day(back) * 50 * 0.96**back),
    "growing_half": lambda back: round(shop_day(back) * 50 * 0.96**back) // (1 if back else 2),
    "new": lambda back: [5, 900, 900, 900][back] if back < 4 else 0,
    "sparse": lambda back: 2 if back % 9 == 0 else 0,
}
DROPS = {"half", "third_day", "vanished", "half_after_outage", "half_after_bad_week", "growing_half"}


def load(project, name, rows):
    """Rows are (story, time, amount). The amount None is a null."""
    without_zone = "datetime" if project.warehouse.name == "bigquery" else "timestamp"
    project.create_table(f"<dev>.{name}", {"story": "text", "happened_at": without_zone, "amount": "integer"}, rows)


def load_stories(project):
    days = [(story, back, amount(back)) for story, amount in STORIES.items() for back in range(60)]
    rows = [(story, TUESDAY + timedelta(days=-back, hours=9), amount) for story, back, amount in days if amount]
    load(project, "sales", [*rows, ("usual", NOW - timedelta(hours=1), 3)])


def monitor(kind, name, story=None, config=None, **arguments):
    settings = {**({"where": f"story = '{story}'"} if story else {}), **(config or {})}
    return {f"hindsight.{kind}_anomalies": {"name": name, "arguments": arguments, "config": settings}}


def watch(project, **tables):
    listed = [{"name": name, "data_tests": tests} for name, tests in tables.items()]
    project.write({"models/sources.yml": {"sources": [{"name": "raw", "schema": project.schema, "tables": listed}]}})


def results(project):
    return {name: (status, message) for name, status, message in project.stored("name, status, message")}


def note_readers(project, table):
    """A list that gets a node's name each time that its SQL reads the table's rows."""
    readers = []

    def listen(event):
        if event.info.name == "SQLQuery":
            reads = re.findall(f'(?<!describe select . )from [^ ]*"{table}"', event.data.sql)
            readers.extend([event.data.node_info.node_name] * len(reads))

    project.listeners = [listen]
    return readers


def failing(project, test, columns="story"):
    return project.values(f"select {columns} from <dev>_dbt_test__audit.{test}")


@pytest.mark.main_path
def test_each_kind_of_monitor_tells_faults_from_usual_life(project):
    load_stories(project)
    weekdays = [day for back in range(60) if (day := TUESDAY - timedelta(days=back)).weekday() < 5]
    loads = [("running", day + timedelta(hours=6), 1) for day in [*weekdays, NOW.replace(hour=0)]]
    loads += [("stalled", day + timedelta(hours=6), 1) for day in weekdays[2:]]
    loads += [("skipped", NOW - timedelta(days=back, hours=1), 1) for back in range(1, 30)]
    load(project, "loads", loads)
    stored = {"store_failures": True}
    as_date = "cast(happened_at as date)"
    watch(
        project,
        sales=[
            monitor("volume", "stories", config=stored, group_by=["story"], **DAILY),
            monitor("volume", "half", "half", **DAILY),
            monitor(
                "metric", "refunds", "half", timestamp_column=as_date, metric="-sum(amount)", time_zone="US/Hawaii"
            ),
            monitor("null", "nulls", timestamp_column="happened_at", column_name="nullif(amount, 412)", period="month"),
        ],
        loads=[
            monitor("freshness", "fresh", config=stored, timestamp_column="happened_at", group_by="story"),
            monitor("freshness", "emptied", "no such story", timestamp_column=as_date, group_by="story", **MONTHLY),
        ],
    )
    with on_the_clock(tick=False):  # The usual age below grows with the clock.
        run = project.dbt("test")

    assert set(failing(project, "stories")) == DROPS | {"doubled"}
    [(start, observed)] = failing(project, "stories where story = 'vanished'", "period_start, observed_value")
    assert (start.replace(tzinfo=None), observed) == (TUESDAY, 0)
    assert sorted(failing(project, "fresh", "story, round(observed_value / 3600)")) == [
        ("skipped", 25),
        ("stalled", 126),
    ]

    [(observed, low, high)] = project.stored("observed_value, expected_low, expected_high", "name = 'half'")
    sentence = f"412 rows on Tue 31 Mar; usual is {low:,.0f} to {high:,.0f}"
    assert (observed, round(low, -2), round(high, -2)) == (412, 800, 1600)
    assert f"hindsight: raw.sales: {sentence}" in run.output
    told = results(project)
    assert told["half"] == ("warn", sentence)
    assert told["stories"][1].endswith("(the worst of 7 unusual values)")
    assert " on Tue 31 Mar for one story; " in told["stories"][1]
    assert told["refunds"][0] == "warn"
    assert told["refunds"][1].startswith("-sum(amount) was -412 on Tue 31 Mar; usual is -1,")
    assert told["nulls"] == (
        "pass",
        "0.3% of nullif(amount, 412) was null in Mar 2026; still learning, from 2 of 6 months",
    )
    assert told["fresh"] == (
        "warn",
        "the newest row is 5.3 days old for one story; usual at this time is up to 9.6 hours"
        " (the worst of 2 unusual values)",
    )
    assert told["emptied"] == ("warn", "no rows have been loaded")


@pytest.mark.only("duckdb", "postgres", "trino")
def test_periods_zones_and_options(project):
    load_stories(project)
    hours = [NOW - timedelta(hours=back) for back in range(1, 36 * 24)]
    rows = [("office", hour, 100) for hour in hours if hour.weekday() < 5 and 8 <= hour.hour < 17]
    rows += [("lost_hour", hour, 100 + hour.hour) for hour in hours[1:]]
    load(project, "calls", rows)
    # At 22:30 UTC it is tomorrow in Berlin only since the clocks changed.
    nights = [("night", TUESDAY - timedelta(days=back, minutes=90), 100 - back % 2) for back in range(-1, 200)]
    load(project, "nights", [*nights, ("night", TUESDAY - timedelta(minutes=100), 900)])
    project.query(f"alter table <dev>.nights add column zoned {project.warehouse.type('timestamptz')}")
    instant = (
        "with_timezone(happened_at, 'UTC')" if project.warehouse.name == "trino" else "happened_at at time zone 'UTC'"
    )
    project.query(f"update <dev>.nights set zoned = {instant}")
    # The session's zone must play no part.
    if project.warehouse.name == "duckdb":
        project.target("dev", settings={"TimeZone": "Asia/Tokyo"})
    stored = {"store_failures": True}
    berlin = {"count_column": "amount", "time_zone": "europe/berlin"}
    watch(
        project,
        sales=[
            monitor("volume", "drops", config=stored, group_by="upper(story) as kind", direction="drop", **DAILY),
            monitor("volume", "spikes", config=stored, group_by="story", direction="Spike", **DAILY),
            monitor("volume", "three_days", "third_day", stored, recent_periods=4, **DAILY),
            monitor("volume", "holiday", "half", ignore_dates=[TUESDAY.date()], **DAILY),
            monitor("volume", "blocking", "half", {"severity": "error"}, **DAILY),
            monitor("volume", "young", "new", stored, **DAILY),
            monitor("volume", "nothing", "no such story", **DAILY),
            monitor("volume", "weekly", "vanished", period="week", **DAILY),
            monitor("null", "nulls", "half", timestamp_column="happened_at", column_name="nullif(amount, 412)"),
            monitor("freshness", "emptied", "no such story", timestamp_column="happened_at"),
            monitor("freshness", "long_stall", timestamp_column="happened_at - interval '100' day"),
            monitor(
                "freshness", "dates", config=stored, timestamp_column="cast(happened_at as date)", group_by="story"
            ),
        ],
        calls=[monitor("volume", "hourly", config=stored, period="hour", group_by="story", recent_periods=60, **DAILY)],
        nights=[
            monitor("volume", "utc", **DAILY),
            monitor("volume", "utc_zoned", timestamp_column="zoned", count_column="amount"),
            monitor("volume", "berlin", timestamp_column="happened_at", **berlin),
            monitor("volume", "berlin_zoned", timestamp_column="zoned", **berlin),
            monitor("volume", "monthly", period="month", **DAILY),
        ],
    )
    with on_the_clock():
        run = project.dbt("test", ok=False, vars={"hindsight_store_messages": "full"}, env={"PGTZ": "Asia/Tokyo"})
        inspected = project.operation("inspect_test", {"test": "blocking"}).output

    told = results(project)
    assert {kind.lower() for kind in failing(project, "drops", "kind")} == DROPS
    assert failing(project, "spikes") == ["doubled"]
    assert told["spikes"][1].startswith("1,960 rows on Tue 31 Mar for story doubled; usual is ")
    assert sorted(start.day for start in failing(project, "three_days", "period_start")) == [29, 30, 31]
    assert told["holiday"] == ("pass", "not judged, because that time is ignored")
    assert told["young"] == ("pass", "5 rows on Tue 31 Mar; still learning, from 3 of 14 days")
    assert failing(project, "young", "observed_value") == []
    assert told["nothing"] == ("pass", "no rows in the last 98 days; still learning")
    assert told["weekly"][1].startswith("0 rows in the week of Mon 23 Mar; usual is ")
    assert told["nulls"][1].startswith("100% of nullif(amount, 412) was null on Tue 31 Mar; usual is 0% to ")
    assert told["long_stall"] == ("warn", "the newest row is 100 days old; no rows in the last 98 days")
    assert round(project.stored("observed_value", "name = 'long_stall'")[0] / 3600) == 2401
    assert "hindsight: raw.sales: the newest row is 100 days old" in run.output
    assert told["emptied"] == ("warn", "no rows have been loaded")
    assert failing(project, "dates") == ["vanished"]
    assert failing(project, "hourly", "story, period_start") == [("lost_hour", NOW - timedelta(hours=1))]
    assert told["utc"][0] == "pass"
    assert told["utc"] == told["utc_zoned"]
    assert told["berlin"] == told["berlin_zoned"]
    assert told["berlin"][1].startswith("1,000 rows on Tue 31 Mar; usual is 80")
    assert told["monthly"][0] == "pass"
    assert " rows in Mar 2026; usual is " in told["monthly"][1]

    status, sentence = told["blocking"]
    assert status == "fail"
    assert sentence in run.output.split("[test_failure]")[1]
    assert f"Now: {sentence}" in inspected


@pytest.mark.only("duckdb", "postgres", "trino")
def test_noise_and_empty_periods_are_no_alarm(project):
    chance = random.Random(1)
    hours = [NOW - timedelta(hours=back) for back in range(1, 36 * 24)]
    open_hours = [hour for hour in hours if hour.weekday() < 5 and 9 <= hour.hour < 17]
    days = {back: TUESDAY - timedelta(days=back) for back in range(57)}
    calls = [("office", hour, round(chance.gauss(20, 4.5))) for hour in open_hours]
    calls += [("young", hour, 100) for hour in open_hours[1:100]]
    load(project, "calls", calls)
    weekly = [1250, 1000, 700, 1400, 900, 1200, 600, 1100, 800]
    sales = [("weekly", days[week * 7], amount + 500 * (week == 0)) for week, amount in enumerate(weekly)]
    sales += [("refunds", day, 50 * (back % 9 == 0)) for back, day in days.items()]
    sales += [("second_burst", day, 50 * (back in (0, 20))) for back, day in days.items()]
    load(project, "sales", sales)
    # For each story, a day's rows and how many of them are null.
    shares = {
        "quiet_day": lambda back: (20, 6) if back else (30, 13),
        "weekly": lambda back: (0, 0) if back % 7 else (10, 0 if back else 10),
        "new_weekday": lambda back: (10, 0) if back % 7 else (0 if back else 10, 10),
    }
    counts = [(story, day, *share(back)) for story, share in shares.items() for back, day in days.items()]
    load(project, "emails", [(s, day, None if n < nulls else 1) for s, day, rows, nulls in counts for n in range(rows)])
    stored = {"store_failures": True}
    by_story = {"timestamp_column": "happened_at", "group_by": "story"}
    groups = "coalesce(story, ',)') as kind, amount > 0 as \"a,b\", story"
    watch(
        project,
        calls=[
            monitor("volume", "hourly", config=stored, period="hour", group_by="story", recent_periods=120, **DAILY)
        ],
        sales=[
            monitor("volume", "weekly", "weekly", stored, group_by=groups, **DAILY),
            monitor("metric", "gains", config=stored, metric="sum(amount)", **by_story),
            monitor("metric", "losses", config=stored, metric="-sum(amount)", **by_story),
        ],
        emails=[monitor("null", "nulls", config=stored, column_name="amount", **by_story)],
    )
    with on_the_clock():
        project.dbt("test")

    assert failing(project, "hourly", "story, period_start") == [("young", NOW - timedelta(hours=1))]
    assert failing(project, "weekly", 'kind, "a,b", story') == []
    assert failing(project, "gains") == failing(project, "losses") == ["second_burst"]
    assert sorted(failing(project, "nulls")) == ["new_weekday", "weekly"]


@pytest.mark.only("duckdb", "postgres", "trino")
def test_freshness_follows_the_calendar_and_each_feeds_habits(project):
    now = datetime(2026, 3, 31, 12)
    monday = datetime(2026, 3, 30)

    def nightly(hours_early, first=1):
        return [now - timedelta(days=back, hours=hours_early(back)) for back in range(first, 60)]

    feeds = {
        "skipped": nightly(lambda back: 1 + back % 3 / 10),
        "came_late": nightly(lambda back: 1 if back else 0.1, first=0),
        "came_early": nightly(lambda back: 1 if back else 2.5, first=0),
        "sometimes_late": nightly(lambda back: 1 if back % 10 else -0.5),
        "midnight": nightly(lambda back: 12),
        "midnight_stalled": nightly(lambda back: 12, first=3),
    }
    load(project, "loads", [(story, time, 1) for story, times in feeds.items() for time in times])
    evenings = [monday - timedelta(days=back, hours=2) for back in range(60)]
    feeds = {"daily": evenings, "weekdays": [time for time in evenings if time.weekday() < 5], "stalled": evenings[2:]}
    load(project, "evenings", [(story, time, 1) for story, times in feeds.items() for time in times])
    months = [datetime(year, month, day, 6) for year in (2024, 2025, 2026) for month in range(1, 13) for day in (1, 28)]
    rows = [(f"on_{time.day}", time, 1) for time in months if time < now]
    rows += [(f"missed_{time.day}", time, 1) for time in months if time < now.replace(day=1, hour=0)]
    load(project, "months", rows)

    def fresh(name, column="happened_at", **arguments):
        stored = {"store_failures": True}
        return monitor("freshness", name, config=stored, timestamp_column=column, group_by="story", **arguments)

    watch(
        project,
        loads=[fresh("times"), fresh("dates", "cast(happened_at as date)")],
        evenings=[fresh("holiday", ignore_dates=[monday.date()])],
        months=[fresh("monthly", period="month")],
    )
    with on_the_clock(now):
        project.dbt("test")

    assert sorted(failing(project, "times")) == ["midnight_stalled", "skipped"]
    in_hours = "story, round(observed_value / 3600), round(expected_high / 3600)"
    for test in ["times", "dates"]:
        assert failing(project, f"{test} where story like 'midnight%'", in_hours) == [("midnight_stalled", 84, 58)]
    assert failing(project, "holiday") == ["stalled"]
    assert sorted(failing(project, "monthly")) == ["missed_1", "missed_28"]


@pytest.mark.only("duckdb")
@pytest.mark.main_path
def test_a_feed_that_rests_at_weekends_is_quiet_on_sunday_and_loud_on_tuesday(project):
    friday = datetime(2026, 3, 27, 6)
    load(project, "loads", [("feed", friday - timedelta(days=back), 1) for back in range(70) if back % 7 < 5])
    watch(project, loads=[monitor("freshness", "fresh", timestamp_column="happened_at")])
    for days in [2, 4, 50]:
        with on_the_clock(friday + timedelta(days=days, hours=6)):
            project.dbt("test")

    assert project.stored("status") == ["pass", "warn", "warn"]


@pytest.mark.only("duckdb")
def test_the_table_is_read_once_if_all_is_usual_and_never_by_compile(project):
    load_stories(project)
    project.write(
        {
            "models/inlined.sql": "{{ config(materialized='ephemeral') }} select * from {{ source('raw', 'sales') }}",
            "models/inlined.yml": {
                "models": [{"name": "inlined", "data_tests": [monitor("volume", "inlined_half", "half", **DAILY)]}]
            },
        }
    )
    watch(project, sales=[monitor("volume", story, story, **DAILY) for story in ["usual", "half"]])
    readers = note_readers(project, "sales")
    with on_the_clock():
        project.dbt("compile", "--exclude", "package:hindsight")
        assert readers == []
        project.build()
        assert sorted(readers) == ["half", "half", "inlined_half", "usual"]
        project.build("--empty")

    assert project.stored("name, status", "not is_partial_data and is_monitor") == [
        ("half", "warn"),
        ("inlined_half", "warn"),
        ("usual", "pass"),
    ]
    assert set(project.stored("status, message", "is_partial_data and is_monitor")) == {
        ("pass", "not judged, because this run has only part of the data")
    }


@pytest.mark.only("duckdb")
def test_a_wrong_argument_is_named_with_what_it_takes(project):
    cases = [
        ("volume", {"timestamp_colum": "x"}, 'no argument "timestamp_colum". Did you mean timestamp_column?'),
        ("volume", {**DAILY, "period": "year"}, 'period takes one of hour, day, week, month, but got "year"'),
        ("volume", {**DAILY, "recent_periods": 0}, "recent_periods takes a whole number from 1 to 168"),
        ("volume", {**DAILY, "time_zone": "Mars"}, "time_zone takes a name such as Europe/Berlin"),
        ("volume", {**DAILY, "ignore_dates": "2026-02-30"}, "ignore_dates takes dates such as 2026-12-25"),
        ("volume", {**DAILY, "group_by": {"a": 1}}, "group_by takes a column, an expression or a list"),
        ("volume", {"group_by": "story"}, "group_by needs timestamp_column"),
        ("metric", {"metric": "amount"}, "needs metric, an aggregate such as sum(amount)"),
        ("null", {}, "null_anomalies needs a column"),
        ("freshness", {}, "freshness_anomalies needs timestamp_column"),
        ("volume", {"delay": 1}, "delay needs timestamp_column"),
        ("volume", {**DAILY, "usual_from": "March"}, "usual_from takes dates such as 2026-12-25"),
        ("volume", {"time_bucket": {"period": "day"}}, 'no argument "time_bucket". The nearest is period, as in'),
        ("volume", {"where_expression": "x"}, "Write config: {where: ...}"),
    ]
    tests = [monitor(kind, f"case_{n}", **arguments) for n, (kind, arguments, _) in enumerate(cases)]
    watch(project, sales=tests, **{"events_*": [{"hindsight.schema_changes": {"name": "wildcard"}}]})
    project.dbt("test", ok=False)

    told = results(project)
    assert [error for n, (_, _, error) in enumerate(cases) if error not in told[f"case_{n}"][1]] == []
    assert "cannot watch the wildcard table" in told["wildcard"][1]


@pytest.mark.only("duckdb")
def test_elementarys_tests_of_the_same_names_keep_their_configs(project):
    names = ["volume_anomalies", "freshness_anomalies", "schema_changes"]
    body = "(model) %}{{ config(tags=['theirs']) }} select 1{% endtest %}"
    project.write(
        {
            "packages.yml": {"packages": [{"local": str(REPOSITORY)}, {"local": "elementary"}]},
            "dbt_packages/elementary/dbt_project.yml": {"name": "elementary"},
            "dbt_packages/elementary/macros/tests.sql": "".join("{% test " + name + body for name in names),
        }
    )
    watch(project, sales=[f"elementary.{name}" for name in names])
    project.dbt("parse")

    nodes = project.artifact("manifest")["nodes"].values()
    assert [node["tags"] for node in nodes if node["resource_type"] == "test"] == [["theirs"]] * 3
