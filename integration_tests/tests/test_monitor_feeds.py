"""Feeds as they really are: late, small, changed for good, and with their times in text or numbers."""

import re
from datetime import UTC, timedelta

import pytest

from test_monitors import DAILY, NOW, TUESDAY, failing, load, monitor, on_the_clock, results, shop_day, watch

STORED = {"store_failures": True}


def day(back, hours=9):
    return TUESDAY + timedelta(days=-back, hours=hours)


def run(project, days_later=0, **options):
    with on_the_clock(NOW + timedelta(days=days_later)):
        project.dbt("test", **options)
    return results(project)


@pytest.mark.only("duckdb", "postgres")
def test_delay_is_suggested_to_a_feed_that_runs_behind_and_not_to_an_outage(project):
    load(project, "sales", [(story, day(back), 1000) for story in ["behind", "stopped"] for back in range(2, 60)])
    tests = [monitor("volume", story, story, **DAILY) for story in ["behind", "stopped"]]
    watch(project, sales=tests)
    advice = "; if its rows always come 2 days late, set delay: 2"
    assert run(project)["behind"][1] == "0 rows on Tue 31 Mar; usual is 800 to 1,600" + advice

    project.insert("<dev>.sales", ["story", "happened_at", "amount"], [("behind", day(1), 1000), ("behind", day(0), 9)])
    told = run(project, 1)
    assert told["behind"][1].endswith(advice)
    assert told["stopped"] == ("warn", "0 rows on Wed 1 Apr; usual is 800 to 1,600")

    fresh = {"timestamp_column": "happened_at", "delay": 2}
    tests = [monitor("volume", "waits", "behind", delay=2, **DAILY), monitor("freshness", "fresh", "behind", **fresh)]
    watch(project, sales=tests)
    told = run(project, 1)
    assert told["waits"] == ("pass", "1,000 rows on Mon 30 Mar; usual is 800 to 1,600")
    assert told["fresh"][0] == "pass"
    assert run(project, 3)["fresh"][0] == "warn"


@pytest.mark.same_sql
def test_min_rows_usual_from_and_sums_of_nearly_nothing(project):
    stories = {
        "small": lambda back: 20 if back else 0,
        "large": lambda back: 2000 if back else 0,
        "moved": lambda back: shop_day(back) // (3 if back < 5 else 1),
        "moved_today": lambda back: shop_day(back) // (1 if back else 3),
        "moved_and_lost": lambda back: shop_day(back) // (6 if back < 1 else 3 if back < 5 else 1),
        "moved_and_stopped": lambda back: 0 if back < 3 else shop_day(back) // (3 if back < 5 else 1),
        "closed_on_tuesdays": lambda back: 0 if back in (0, 7, 14) else shop_day(back),
    }
    load(
        project,
        "sales",
        [(s, day(back), rows(back)) for s, rows in stories.items() for back in range(99) if rows(back)],
    )
    few = {"where": "story in ('small', 'large')", **STORED}
    real = project.warehouse.type("real")
    nearly_nothing = f"cast(0.1 as {real}) + cast(0.2 as {real}) - cast(0.3 as {real})"
    noise = f"sum(case when amount < 900 then {nearly_nothing} else 0 end) / 10"
    watch(
        project,
        sales=[
            monitor("volume", "groups", config=few, group_by="story", min_rows=100, **DAILY),
            monitor("volume", "small", "small", min_rows=100, **DAILY),
            monitor("metric", "small_sum", "small", timestamp_column="happened_at", metric="sum(amount)", min_rows=2),
            monitor("volume", "not_told", "moved", **DAILY),
            monitor("volume", "moved", "moved", usual_from=day(4).date(), **DAILY),
            monitor("volume", "moved_today", "moved_today", usual_from=day(0).date(), **DAILY),
            monitor("volume", "moved_and_lost", "moved_and_lost", usual_from=day(4).date(), **DAILY),
            monitor("volume", "moved_and_stopped", "moved_and_stopped", usual_from=day(4).date(), **DAILY),
            monitor("volume", "closed", "closed_on_tuesdays", usual_from=day(14).date(), **DAILY),
            monitor("volume", "later", "moved", usual_from=day(-9).date(), **DAILY),
            monitor("metric", "noise", "moved_today", timestamp_column="happened_at", metric=noise),
            monitor(
                "null",
                "nulls",
                "moved",
                column_name="case when amount > 280 then 1 end",
                usual_from=day(4).date(),
                timestamp_column="happened_at",
            ),
        ],
    )
    told = run(project)

    assert failing(project, "groups") == ["large"]
    assert told["small"] == ("pass", "0 rows on Tue 31 Mar; not judged, because it usually has fewer than 100 rows")
    assert {name for name, (status, _) in told.items() if status == "warn"} == {
        "groups",
        "not_told",
        "moved_and_lost",
        "moved_and_stopped",
        "later",
    }
    assert re.fullmatch(r"326 rows on Tue 31 Mar; usual is 2\d\d to 5\d\d", told["moved"][1])


def epoch(time):
    return int(time.replace(tzinfo=UTC).timestamp())


# Each column's type, and how it holds a time.
FORMATS = {
    "iso": ("text", lambda time: f"{time:%Y-%m-%dT%H:%M:%S}.123Z"),
    "iso_minutes": ("text", lambda time: f"{time:%Y-%m-%dT%H:%M}"),
    "iso_day": ("text", lambda time: f"{time:%Y-%m-%d}"),
    "with_offset": ("text", lambda time: f"{time - timedelta(hours=11):%Y-%m-%d %H:%M:%S}-11:00"),
    "seconds": ("bigint", epoch),
    "millis": ("bigint", lambda time: epoch(time) * 1000),
    "seconds_text": ("text", lambda time: str(epoch(time))),
    "day_number": ("integer", lambda time: int(f"{time:%Y%m%d}")),
    "day_digits": ("text", lambda time: f"{time:%Y%m%d}"),
    "european": ("text", lambda time: f"{time:%d.%m.%Y %H:%M}"),
    "with_words": ("text", lambda time: "n/a" if time == day(29) else f"{time:%Y-%m-%d}"),
}


def test_times_in_text_and_numbers_are_read_or_given_their_cast(project):
    rows = [
        [write(day(back)) for _, write in FORMATS.values()] + [shop_day(back) if back else 412] for back in range(30)
    ]
    columns = {name: kind for name, (kind, _) in FORMATS.items()}
    project.create_table("<dev>.sales", {**columns, "amount": "integer"}, rows)
    tests = [monitor("volume", name, timestamp_column=name, count_column="amount") for name in FORMATS]
    watch(project, sales=[*tests, monitor("freshness", "fresh", timestamp_column="millis")])
    told = run(project)

    unread = {name: told.pop(name) for name in ["european", "with_words"]}
    assert told.pop("fresh")[1].startswith("the newest row is 27 hours old")
    assert {status for status, _ in unread.values()} == {"warn"}
    assert "such as 99.99.9999 99:99" in unread["european"][1]
    assert "such as x/x" in unread["with_words"][1]

    casts = {name: advice.split("timestamp_column: ")[1] for name, (_, advice) in unread.items()}
    watch(project, sales=[monitor("volume", n, timestamp_column=c, count_column="amount") for n, c in casts.items()])
    told |= {name: result for name, result in run(project, 0.01).items() if name in casts}
    assert {message.split(";")[0] for _, message in told.values()} == {"412 rows on Tue 31 Mar"}


@pytest.mark.only("duckdb", "postgres")
def test_a_name_that_needs_quotes_gets_them(project):
    rows = [(day(back), shop_day(back) if back else 412) for back in range(30)]
    project.create_table("<dev>.sales", {'"Order Date"': "timestamp", '"Group"': "integer"}, rows)
    test = monitor("volume", "quoted", timestamp_column="Order Date", count_column="Group")
    columns = [{"name": name, "quote": True} for name in ["Order Date", "Group"]]
    source = {
        "name": "raw",
        "schema": project.schema,
        "tables": [{"name": "sales", "columns": columns, "data_tests": [test]}],
    }
    project.write({"models/sources.yml": {"sources": [source]}})

    assert run(project)["quoted"][1].startswith("412 rows on Tue 31 Mar")


@pytest.mark.only("duckdb")
@pytest.mark.parametrize(("reader", "file"), [("read_parquet", "a.parquet"), ("read_csv", "a.csv")])
def test_schema_changes_watches_a_file(project, reader, file):
    path = project.folder / file
    table = {"name": "files", "config": {"meta": {"external_location": f"{reader}('{path}')"}}}
    table["data_tests"] = [{"hindsight.schema_changes": {"name": "shape"}}]
    project.write({"models/sources.yml": {"sources": [{"name": "raw", "tables": [table]}]}})
    for columns in ["1 as a, 2 as b", "1 as a"]:
        project.query(f"copy (select {columns}) to '{path}'")
        project.dbt("test")

    assert results(project)["shape"] == ("warn", "b was removed")


@pytest.mark.only("duckdb", "postgres")
def test_a_monitor_starts_again_when_its_where_changes(project):
    load(project, "sales", [("many", day(back), 1000) for back in range(60)] + [("few", day(0), 10)])

    def run_on(story, days_later):
        watch(
            project,
            sales=[
                monitor("volume", "whole", story, count_column="amount"),
                monitor("volume", "daily", story, **DAILY),
            ],
        )
        return run(project, days_later / 100)

    for days_later in range(4):
        told = run_on("many", days_later)
    assert told["whole"] == ("pass", "60,000 rows; usual is 48,000 to 72,000")
    assert run_on("few", 4) == {
        "whole": ("pass", "10 rows; still learning, from 0 of 3 runs"),
        "daily": ("pass", "10 rows on Tue 31 Mar; still learning, from 0 of 14 days"),
    }


@pytest.mark.only("duckdb")
def test_an_argument_wins_over_meta_and_meta_over_a_var(project):
    load(project, "sales", [("feed", day(back), shop_day(back) if back else 700) for back in range(60)])
    select = "select * from {{ source('raw', 'sales') }}"
    watch(project, sales=[monitor("volume", "of_var", count_column="amount")])
    tests = [
        monitor("volume", "of_meta", count_column="amount"),
        monitor("volume", "of_argument", count_column="amount", sensitivity="low", delay=0),
    ]
    other = {"name": "other", "data_tests": [monitor("volume", "without_the_column")]}
    project.write(
        {
            "models/late/orders.sql": select,
            "models/other.sql": "select 1 as id",
            "models/orders.yml": {"models": [{"name": "orders", "data_tests": tests}, other]},
        }
    )
    settings = {"hindsight_timestamp_column": "happened_at", "hindsight_ignore_dates": [day(1).date()]}
    late = {"+meta": {"hindsight_delay": 1}}
    project.configure({"vars": {**settings, "hindsight_delay": 2}, "models": {"shop": {"late": late}}})
    with on_the_clock():
        project.build()

    told = results(project)
    assert " rows on Sun 29 Mar; usual is " in told["of_var"][1]
    assert told["of_meta"] == ("pass", "not judged, because that time is ignored")
    assert told["of_argument"][0] == "pass"
    assert told["of_argument"][1].startswith("700 rows on Tue 31 Mar; usual is ")
    assert told["without_the_column"] == ("pass", "1 row; still learning, from 0 of 3 runs")
