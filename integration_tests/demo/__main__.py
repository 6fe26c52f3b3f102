"""A month in the life of a small shop: real dbt builds on DuckDB, on a shifted clock."""

import re
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
import time_machine

from demo.loads import DAYS, DRIFT_DAY, HALF_LOAD_DAY, LATE_DAY, TRIAGE_DAY, load
from demo.pull_request import break_a_test, keep_production_state, pass_with_wrong_data
from harness import REPOSITORY
from harness.runner import Run, run_here

FOLDER = REPOSITORY / "build/demo"
DATABASE = FOLDER / "shop.duckdb"


def dbt(*arguments: str) -> Run:
    return run_here(FOLDER, arguments, {})


def show(title: str, sql: str) -> None:
    print(f"\n== {title}\n")
    with duckdb.connect(DATABASE) as connection:
        connection.sql(sql).show(max_width=160)


def excerpt(title: str, pattern: str, run: Run) -> None:
    found = re.search(pattern, run.output, re.DOTALL)
    if not found:
        raise SystemExit(f"The demo did not go as planned:\n{run.output}")
    print(f"\n== {title}\n\n{found[0]}")


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    shutil.copytree(Path(__file__).with_name("shop"), FOLDER)
    dbt("deps")

    print(f"Running dbt build {DAYS} times. The clock is shifted, so that the runs fall on the last {DAYS} days.")
    last_run_at = (datetime.now(UTC) - timedelta(hours=7)).replace(hour=6, minute=0)
    runs = []
    for day in range(DAYS):
        minutes_late = 95 if day == LATE_DAY else day * 7 % 25
        moment = last_run_at - timedelta(days=DAYS - 1 - day, minutes=-minutes_late)
        with duckdb.connect(DATABASE) as connection:
            load(connection, day, moment.date())
        with time_machine.travel(moment):
            # The marts are views, so once is enough.
            runs.append(dbt("build", *(["--exclude", "package:hindsight"] if day else [])))
        print(f"  {moment:%d %b}  {'green' if runs[-1].ok else 'red'}", flush=True)

    excerpt("The type guard stops a run", r"hindsight: \w+ would change[^\n]*\n +amount.*?to warn\.", runs[DRIFT_DAY])
    excerpt("Triage at the end of a failing run", r"hindsight: \d+ cause.*?Rerun: [^\n]*", runs[TRIAGE_DAY])
    keep_production_state(FOLDER)
    excerpt("Triage in a pull request", r"hindsight: \d+ cause.*?Rerun: [^\n]*", break_a_test(FOLDER))
    excerpt("A green pull request whose data is wrong", r"hindsight: 3 of .*\S", pass_with_wrong_data(FOLDER))
    excerpt(
        "A monitor finds half a load missing, in a green run",
        r"hindsight: orders: [^\n]*\n[^\n]*WARN[^\n]*",
        runs[HALF_LOAD_DAY + 1],
    )
    show(
        "test_history: the latest results that were not a pass",
        """select date_trunc('minute', executed_at) as executed_at, test_name[:44] as test_name,
            outcome, failures, owner
        from main_hindsight.test_history where outcome not in ('pass', 'skipped') order by 1 desc limit 8""",
    )
    show(
        "test_success_rates: the worst tests",
        """select test_name[:44] as test_name, evaluated_runs, round(success_rate, 2) as success_rate, is_flaky,
            broken_since::date as broken_since
        from main_hindsight.test_success_rates order by 3, 1 limit 6""",
    )
    show(
        "deadline_history: was the revenue dashboard ready by 07:00?",
        """select day, ready_at, is_met, minutes_late, split_part(failed_unique_id, '.', 3) as failed
        from main_hindsight.deadline_history where environment = 'prod' order by day desc limit 8""",
    )

    report = dbt("--quiet", "run-operation", "hindsight.report")
    if not report.ok:
        raise SystemExit(report.output)
    (FOLDER / "report.html").write_text(report.output)
    print(f"\nThe report: {FOLDER / 'report.html'}")


main()
