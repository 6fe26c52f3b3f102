"""How well the monitors tell faults from real life. docs/accuracy.md has the method."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import pandas as pd
import time_machine

from bench import series as public
from bench.monitors import watch
from harness.project import Project

# Each trial is a group, moved in time so that one dbt run judges them all.
NOW = datetime(2026, 6, 18)
PAST_DAYS = 98
# What the last three periods are multiplied by. The last of them is judged.
FAULTS = {
    "untouched": (1, 1, 1),
    "missing": (1, 1, 0),
    "half": (1, 1, 0.5),
    "doubled": (1, 1, 2),
    "third of half": (0.5, 0.5, 0.5),
    "quarter": (1, 1, 0.75),
}
BY_TRIAL = {"timestamp_column": "happened_at", "group_by": "trial"}


class Trial(NamedTuple):
    series: str
    fault: str
    values: Any
    """By time, moved so that it ends just before NOW."""


def scaled_trials(series: public.Series, period: timedelta, past: int, step: int = 1) -> list[Trial]:
    """The last year of each series. A fault is put only into a period that has something to lose."""
    trials = []
    for name, values in series.items():
        first = max(len(values) - timedelta(days=365) // period, 0) + past
        for end in range(first, len(values), step):
            window = values.iloc[max(end - past - 375, 0) : end + 1].astype(float)
            window = window.set_axis(window.index + (NOW - period - window.index[-1]))
            for fault, factors in FAULTS.items():
                if fault == "untouched" or window.iloc[-1]:
                    changed = window.copy()
                    changed.iloc[-3:] = (window.iloc[-3:] * factors).round()
                    trials.append(Trial(name, fault, changed))
    return trials


def stalled_trials() -> list[Trial]:
    """A stall counts only if it keeps rows from coming."""
    trials = []
    for name, times in public.load_times().items():
        last_year = times[times > times.max() - timedelta(days=365)]
        for now in pd.date_range(last_year.min() + timedelta(days=PAST_DAYS), last_year.max(), freq="29h"):
            known = last_year[last_year.between(now - timedelta(days=PAST_DAYS + 1), now)] + (NOW - now)
            for fault, hours in {"untouched": 0, "6 hours": 6, "1 day": 24, "3 days": 72}.items():
                loaded = known[known <= NOW - timedelta(hours=hours)]
                if not hours or len(loaded) < len(known):
                    trials.append(Trial(name, fault, pd.Series(1.0, loaded)))
    return trials


def store(project: Project, rows: Any) -> None:
    path = project.folder / "events.csv"
    rows.to_csv(path, index=False)
    project.query(f"create or replace table <dev>.events as from read_csv('{path}')")


def run_tests(project: Project, kind: str, tests: dict[str, dict[str, Any]]) -> dict[str, set[Any]]:
    """For each test, the trials that it warned of."""
    watch(project, kind, tests, store_failures=True)
    with time_machine.travel(NOW.replace(tzinfo=UTC)):
        project.dbt("test")
    return {name: set(project.values(f"select trial from <dev>_dbt_test__audit.{name}")) for name in tests}


def judge(project: Project, trials: list[Trial], kind: str, **arguments: str) -> dict[str, list[bool]]:
    """For each sensitivity, whether each trial warned."""
    values = pd.concat([trial.values for trial in trials], keys=range(len(trials)), names=["trial", "happened_at"])
    store(project, values[values != 0].rename("amount").reset_index())
    tests = {level: {**BY_TRIAL, **arguments, "sensitivity": level} for level in ["low", "medium", "high"]}
    warned = run_tests(project, kind, tests)
    return {level: [number in numbers for number in range(len(trials))] for level, numbers in warned.items()}


def judge_nulls(project: Project) -> tuple[list[Trial], dict[str, list[bool]]]:
    """A share needs all the rows, so here a test judges one day of all columns, and itself puts the fault in."""
    shares = {"untouched": 0, "10% of values": 10, "50% of values": 50, "all values": 100}
    frames = []
    for name, rows in public.columns_with_nulls().items():
        moved = rows["day"] + (NOW - rows["day"].max())
        frames.append(rows.assign(day=moved, trial=name)[moved > NOW - timedelta(days=366)])
    store(project, pd.concat(frames).assign(luck=lambda rows: pd.RangeIndex(len(rows)) * 37 % 100))

    trials, alarms = [], []
    for fault, share in shares.items():
        days = {f"day_{delay}": (delay, NOW - timedelta(days=delay + 1)) for delay in range(0, 365 - PAST_DAYS, 4)}
        tests = {
            name: {
                "timestamp_column": "day",
                "group_by": "trial",
                "delay": delay,
                "direction": "spike",
                "column_name": f"case when is_filled and not (day = '{day}' and luck < {share}) then 1 end",
            }
            for name, (delay, day) in days.items()
        }
        for name, warned in run_tests(project, "null", tests).items():
            for column in project.values(f"select distinct trial from <dev>.events where day = '{days[name][1]}'"):
                trials.append(Trial(column, fault, None))
                alarms.append(column in warned)
    return trials, {"medium": alarms}


def is_far_by_z_score(values: Sequence[float]) -> bool:
    """Elementary 0.25.1's rule: over 3 standard deviations from the mean of the days that end with the judged one."""
    return abs(values[-1] - statistics.fmean(values)) > 3 * statistics.stdev(values)


def percentages(trials: list[Trial], alarms: list[bool], is_wanted: Callable[[str], bool] = bool) -> dict[str, float]:
    """For each fault, the share of alarms, averaged over the wanted series."""
    found: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for trial, is_alarm in zip(trials, alarms, strict=True):
        if is_wanted(trial.series):
            found[trial.fault][trial.series].append(is_alarm)
    return {fault: 100 * statistics.fmean(map(statistics.fmean, each.values())) for fault, each in found.items()}


def show(title: str, trials: list[Trial], alarms: dict[str, list[bool]], each_series: bool = False) -> None:
    lines = {label: percentages(trials, flags) for label, flags in alarms.items()}
    names = list(dict.fromkeys(trial.series for trial in trials))
    if each_series:
        lines |= {f"  {name}": percentages(trials, alarms["medium"], name.__eq__) for name in names}

    faults = list(lines["medium"])
    print(f"  {f'{title}, {len(names)} series, % alarms':<46}" + "".join(f"{fault:>15}" for fault in faults))
    for label, shares in lines.items():
        print(f"    {label:<44}" + "".join(f"{shares[fault]:>15.1f}" for fault in faults), flush=True)


def measure_daily(project: Project, title: str, series: public.Series) -> None:
    trials = scaled_trials(series, timedelta(days=1), PAST_DAYS)
    alarms = judge(project, trials, "volume", count_column="amount")
    windows = [list(trial.values.iloc[-PAST_DAYS:]) for trial in trials]
    alarms["Elementary's rule"] = [is_far_by_z_score(window[-14:]) for window in windows]
    alarms["Elementary's rule with day_of_week"] = [is_far_by_z_score(window[6::7]) for window in windows]
    show(title, trials, alarms, each_series=True)


def measure(project: Project) -> None:
    project.query("create schema <dev>")
    measure_daily(project, "Daily volume, tuning", public.tuning_series())
    measure_daily(project, "Daily volume, unseen", public.unseen_series())

    trials = scaled_trials(public.hourly_series(), timedelta(hours=1), past=840, step=53)
    show("Hourly volume", trials, judge(project, trials, "volume", count_column="amount", period="hour"))
    trials = scaled_trials(public.metric_series(), timedelta(days=1), PAST_DAYS)
    show("Metrics", trials, judge(project, trials, "metric", metric="sum(amount)"))
    trials = stalled_trials()
    show("Freshness", trials, judge(project, trials, "freshness"))
    show("Nulls", *judge_nulls(project))
