"""Billing days, monthly loads and holidays, and a seeded check of accuracy. Each trial is a group of one monitor."""

import random
from collections import Counter
from datetime import datetime, timedelta

import pytest

from test_monitors import DAILY, TUESDAY, failing, load, monitor, on_the_clock, watch

STORED = {"store_failures": True}
BY_STORY = {"timestamp_column": "happened_at", "group_by": "story"}


def trials(project):
    return range(30 if project.warehouse.name in ("duckdb", "postgres") else 1)


def days_until(last, count=99):
    return [last - timedelta(days=back) for back in range(count)]


def usual(chance, day, size=1000, noise=0.03):
    return size * (0.4 if day.weekday() >= 5 else 1) * chance.gauss(1, noise)


def judge(project, rows_by_day):
    """Judges each day with a volume and a metric monitor. Returns how many trials of each story warned, by monitor."""
    tables = {}
    for day, rows in rows_by_day.items():
        name = f"on_{day:%m%d}"
        load(project, name, [(story, time, round(amount)) for story, time, amount in rows if round(amount)])
        delay = (TUESDAY - day).days
        tables[name] = [
            monitor("volume", f"volume_{name}", config=STORED, delay=delay, count_column="amount", **BY_STORY),
            monitor("metric", f"metric_{name}", config=STORED, delay=delay, metric="-sum(amount)", **BY_STORY),
        ]
    watch(project, **tables)
    with on_the_clock():
        project.dbt("test")
    tests = [f"{kind}_{name}" for name in tables for kind in ("volume", "metric")]
    return {test: Counter(story.split()[0] for story in failing(project, test)) for test in tests}


def check(project, warned, faults):
    """At least 9 trials in 10 are right."""
    count = len(trials(project))
    for test, stories in warned.items():
        wrong = {story: count - stories[story] if story in faults else stories[story] for story in {*stories, *faults}}
        assert {story: n for story, n in wrong.items() if n > count // 10} == {}, test


def test_a_monthly_run_is_expected_on_its_day(project):
    chance = random.Random(1)

    def rows(judged):
        def is_billing(day):
            return (day + timedelta(days=1)).day == 1 if judged == TUESDAY else day.day == judged.day

        for trial in trials(project):
            for day in days_until(judged):
                daily = usual(chance, day)
                billed = 5000 * chance.gauss(1, 0.08) * is_billing(day)
                unless_judged = billed * (day != judged)
                yield f"billed {trial}", day, daily + billed
                yield f"not_billed {trial}", day, daily + unless_judged
                yield f"loaded {trial}", day, billed
                yield f"not_loaded {trial}", day, unless_judged
                yield f"billed_after_a_miss {trial}", day, daily + billed * (not 20 < (judged - day).days < 40)
                yield f"billed_by_surprise {trial}", day, daily + billed - unless_judged
                yield f"now_and_then {trial}", day, 50 * (chance.random() < 0.2 and day != judged)

    days = [TUESDAY, datetime(2026, 3, 15), datetime(2026, 3, 1)][: 1 if len(trials(project)) == 1 else 3]
    check(project, judge(project, {day: rows(day) for day in days}), {"not_billed", "not_loaded", "billed_by_surprise"})


# Christmas, Thanksgiving and Good Friday, each with the year before.
HOLIDAYS = {
    datetime(2025, 12, 25): datetime(2024, 12, 25),
    datetime(2025, 11, 27): datetime(2024, 11, 28),
    datetime(2025, 4, 18): datetime(2024, 3, 29),
}


def test_a_holiday_is_usual_if_last_years_was_alike(project):
    chance = random.Random(2)
    # What is left of the day's rows, last year and now.
    stories = {"dipped": (0.3, 0.3), "closed": (0, 0), "busy": (3, 3), "first_dip": (1, 0.3), "lost": (0.3, 0)}

    def rows(holiday, last_year):
        for trial in trials(project):
            for story, (then, now) in stories.items():
                for day in days_until(holiday, 22) + days_until(last_year + timedelta(days=22), 50):
                    yield f"{story} {trial}", day, usual(chance, day) * {last_year: then, holiday: now}.get(day, 1)

    holidays = list(HOLIDAYS.items())[: 1 if len(trials(project)) == 1 else 3]
    check(project, judge(project, {day: rows(day, last_year) for day, last_year in holidays}), {"first_dip", "lost"})


@pytest.mark.only("duckdb")
@pytest.mark.main_path
def test_accuracy_on_steady_and_on_noisy_tables(project):
    chance = random.Random(3)
    left = {"untouched": 1, "half": 0.5, "quarter": 0.75}
    rows = []
    for kind, size, noise in [("steady", 100_000, 0.03), ("noisy", 1000, 0.12)]:
        for trial in range(100):
            judged_as = TUESDAY - timedelta(days=trial % 7)
            for back in range(99):
                amount = usual(chance, judged_as - timedelta(days=back), size, noise) * 0.999**back
                rows += [
                    (f"{kind}_{fault} {trial}", TUESDAY - timedelta(days=back), round(amount * (1 if back else share)))
                    for fault, share in left.items()
                ]
    (project.folder / "rows.csv").write_text("".join(f"{story},{time},{amount}\n" for story, time, amount in rows))
    project.query("create schema <dev>")
    names = ["story", "happened_at", "amount"]
    project.query(f"create table <dev>.sales as from read_csv('{project.folder / 'rows.csv'}', names={names})")
    watch(project, sales=[monitor("volume", "trials", config=STORED, group_by="story", **DAILY)])
    with on_the_clock():
        project.dbt("test")

    percent = Counter(story.split()[0] for story in failing(project, "trials"))
    assert (percent["steady_untouched"], percent["steady_half"]) == (0, 100)
    assert percent["steady_quarter"] >= 90
    assert percent["noisy_untouched"] <= 2
    assert percent["noisy_half"] >= 90
