"""How well volume_anomalies tells faults from real life, and what a monitor costs."""

import csv
import statistics
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from bench.figures import seconds, show
from bench.series import Series, design_series, other_series
from harness.project import Project

PAST_DAYS = 98
# What the last three days are multiplied by. The last of them is judged.
FAULTS = {
    "untouched": (1, 1, 1),
    "missing": (1, 1, 0),
    "half": (1, 1, 0.5),
    "doubled": (1, 1, 2),
    "third day": (0.5, 0.5, 0.5),
    "quarter": (1, 1, 0.75),
}
TARGETS = {"missing": 99, "half": 88, "doubled": 88, "third day": 82}
SENSITIVITIES = ["low", "medium", "high"]
Case = tuple[str, str, int]


def cases(series: Series) -> dict[Case, list[int]]:
    """For each series, fault and judged day, the counts up to that day."""
    windows = {}
    for name, counts in series.items():
        for day in range(PAST_DAYS, len(counts)):
            for fault, factors in FAULTS.items():
                window = zip(counts[day - PAST_DAYS : day + 1], [1] * (PAST_DAYS - 2) + list(factors), strict=True)
                windows[name, fault, day] = [round(count * factor) for count, factor in window]
    return windows


def is_far_by_z_score(counts: Sequence[int]) -> bool:
    """Elementary 0.25.1's rule: over 3 standard deviations from the mean of the days that end with the judged one."""
    return abs(counts[-1] - statistics.fmean(counts)) > 3 * statistics.stdev(counts)


def monitor(project: Project, tests: dict[str, dict[str, Any]], **config: Any) -> None:
    entries = [
        {"hindsight.volume_anomalies": {"name": name, "arguments": arguments, "config": config}}
        for name, arguments in tests.items()
    ]
    source = {"name": "raw", "schema": "main", "tables": [{"name": "events", "data_tests": entries}]}
    project.write({"models/sources.yml": {"sources": [source]}})


def seconds_of_test(project: Project, status: str) -> float:
    project.dbt("test")
    [result] = [result for result in project.artifact()["results"] if result["unique_id"].startswith("test.")]
    if result["status"] != status:
        raise SystemExit(f"The monitor should have ended with {status}: {result}")
    return float(result["execution_time"])


def alarms_of_monitor(project: Project, windows: dict[Case, list[int]]) -> dict[str, Callable[[Case], bool]]:
    """Each case is a group whose judged day is yesterday, so that one dbt run judges them all."""
    today = datetime.now(UTC).date()
    days = [today - timedelta(days=back) for back in range(PAST_DAYS + 1, 0, -1)]
    path = project.folder / "events.csv"
    with path.open("w") as file:
        for number, counts in enumerate(windows.values()):
            csv.writer(file).writerows((number, day, count) for day, count in zip(days, counts, strict=True) if count)
    project.query(f"create or replace table events as from read_csv('{path}', names=['trial', 'day', 'events'])")

    arguments = {"timestamp_column": "day", "count_column": "events", "group_by": "trial"}
    monitor(project, {level: {**arguments, "sensitivity": level} for level in SENSITIVITIES}, store_failures=True)
    project.dbt("test")

    def alarms(level: str) -> Callable[[Case], bool]:
        all_cases = list(windows)
        failed = {all_cases[number] for number in project.values(f"select trial from <dev>_dbt_test__audit.{level}")}
        return failed.__contains__

    return {f"hindsight, {level}": alarms(level) for level in SENSITIVITIES}


def percentages(judged: Sequence[Case], is_alarm: Callable[[Case], bool]) -> dict[str, float]:
    """For each fault, the share of alarms, averaged over the series."""
    alarms: dict[str, dict[str, list[bool]]] = {fault: {} for fault in FAULTS}
    for case in judged:
        alarms[case[1]].setdefault(case[0], []).append(is_alarm(case))
    return {fault: 100 * statistics.fmean(map(statistics.fmean, alarms[fault].values())) for fault in FAULTS}


def measure_accuracy(project: Project) -> None:
    collections = {"The nine series": design_series(), "Nine other series": other_series()}
    for title, series in collections.items():
        windows = cases(series)
        rules = alarms_of_monitor(project, windows) | {
            "Elementary's rule": lambda case, windows=windows: is_far_by_z_score(windows[case][-14:]),
            "  with day_of_week": lambda case, windows=windows: is_far_by_z_score(windows[case][7::7]),
        }
        print(f"  {title + ', % alarms':<32}" + "".join(f"{fault:>11}" for fault in FAULTS))
        figures = {label: percentages(list(windows), is_alarm) for label, is_alarm in rules.items()}
        for label, shares in figures.items():
            print(f"    {label:<30}" + "".join(f"{share:>11.2f}" for share in shares.values()))

        shares = figures["hindsight, medium"]
        missed = [fault for fault, target in TARGETS.items() if shares[fault] < target]
        missed += ["untouched"] if shares["untouched"] > 1 else []
        print(f"    targets at medium: {'MISSED for ' + ', '.join(missed) if missed else 'met'}", flush=True)


def measure_cost(project: Project) -> None:
    start = datetime.now(UTC).date() - timedelta(days=57)
    project.query(
        f"create or replace table events as select timestamp '{start}' + to_microseconds(range * 49248) as happened_at"
        " from range(100000000)"
    )
    monitor(project, {"volume": {"timestamp_column": "happened_at"}})
    count_by_day = f"select cast(happened_at as date), count(*) from events where happened_at >= '{start}' group by 1"
    plain = seconds(lambda: project.query(count_by_day))
    passing = statistics.median(seconds_of_test(project, "pass") for _ in range(3))
    show("100 million rows: a plain count by day", plain, "s")
    show(f"  a passing monitor, {passing:.2f} s, against that", passing / plain, "x", 2)

    project.query(
        f"create or replace table events as select shop, date '{start}' + day::integer as day, 100 + shop % 7 as sold"
        " from range(25000) as shops (shop), range(57) as days (day) where day < 56 or shop % 5 = 0"
    )
    arguments = {"timestamp_column": "day", "count_column": "sold", "group_by": "shop"}
    monitor(project, {"shops": arguments}, store_failures=True)
    show("25,000 groups, of which 20,000 vanish", seconds_of_test(project, "warn"), "s")
    [stored] = project.values("select count(*) from <dev>_dbt_test__audit.shops")
    show("  failing groups that are not stored", 20_000 - stored, limit=0)


def measure(project: Project) -> None:
    measure_accuracy(project)
    measure_cost(project)
