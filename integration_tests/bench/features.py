"""The type guard, cloning and the report."""

import importlib.util
import shutil
from pathlib import Path

from bench.figures import seconds, show
from bench.history import generate
from harness.project import Project
from harness.runner import DBT

UNRECORDED = {"hindsight_record": False, "hindsight_triage": False}


def write_incrementals(project: Project, count: int, rows: int) -> None:
    amount = "cast(n {{ env_var('CHANGE', '') }} as {{ env_var('TYPE', 'numeric(12,2)') }})"
    sql = f"select n as id, md5(n::text) as code, {amount} as amount from generate_series(1, {rows}) as numbers (n)"
    project.write({f"models/model_{n}.sql": "{{ config(materialized='incremental') }}" + sql for n in range(count)})


def measure_guard(project: Project) -> None:
    def run(mode: str, ok: bool = True, **env: str) -> tuple[float, int]:
        """The median of the nodes' total seconds, and the statements that the guard sent."""
        runs = []
        for _ in range(3):
            sent = project.build(ok=ok, vars={**UNRECORDED, "hindsight_type_guard": mode}, env=env).statements
            runs.append(sum(r["execution_time"] for r in project.artifact()["results"] if "model" in r["unique_id"]))
        return sorted(runs)[1], len(sent)

    project.guard_types()
    write_incrementals(project, 50, rows=100)
    project.build(vars=UNRECORDED)
    (plain, _), (guarded, statements) = run("off"), run("error")
    show("a small incremental model, unguarded", 1000 * plain / 50, "ms")
    show("types match: added to each model", 1000 * (guarded - plain) / 50, "ms")
    show("types match: statements for each model", statements / 50, limit=2)

    project.write({f"models/model_{number}.sql": None for number in range(1, 50)})
    write_incrementals(project, 1, rows=100_000)
    show("100,000 rows, unguarded", run("off", TYPE="numeric(14,4)")[0], "s")
    show("100,000 rows of a wider type that fit: one scan", run("error", TYPE="numeric(14,4)")[0], "s")
    show(
        "100,000 rows that do not fit: stopped and backed up",
        run("error", False, TYPE="numeric(14,4)", CHANGE="+ 0.001")[0],
        "s",
    )


def measure_clone(project: Project) -> None:
    write_incrementals(project, 200, rows=1000)
    project.build("--target", "prod", vars=UNRECORDED)
    arguments = {"from_schema": project.production, "replace": True}
    sent = project.operation("clone_incremental_models", arguments).statements
    look_ups = [sql for sql in sent if "select" in sql and "from" in sql and "insert into" not in sql]
    show("200 tables of 1,000 rows: look-ups", len(look_ups))
    show(
        "200 tables of 1,000 rows: replacing all",
        seconds(lambda: project.operation("clone_incremental_models", arguments)),
        "s",
    )


def measure_report(project: Project) -> None:
    project.write({"macros/nothing.sql": "{% macro nothing() %}{% endmacro %}"})
    project.build_marts()
    generate(project, runs=90, tests=5000, models=1000, minutes_apart=24 * 60)
    queries: list[object] = []
    project.listeners = [
        lambda event: queries.append(event) if event.info.name == "SQLQuery" and "select" in event.data.sql else None
    ]
    page = project.operation("report", {"days": 90}).output

    project.executable = DBT
    empty = seconds(lambda: project.dbt("--quiet", "run-operation", "nothing"))
    report = seconds(lambda: project.operation("report", {"days": 90}))
    show("5,000 tests over 90 days: queries", len(queries), limit=12)
    show("  size", len(page.encode()) / 1e6, "MB", 5)
    show(f"  {report:.1f} s, against an empty run-operation", report / empty, "x", 5)
    path = project.folder / "report.html"
    path.write_text(page)
    measure_opening(path)


def measure_opening(path: Path) -> None:
    chromium = shutil.which("chromium")
    if not (chromium and importlib.util.find_spec("playwright")):
        print("  Opening the page is not measured. It needs chromium, and the tools that `make test-all` installs.")
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)

        def open_page() -> None:
            page = browser.new_page()
            page.goto(path.as_uri())
            page.wait_for_selector("#grid .cell")

        show("  opening the page in Chromium", seconds(open_page), "s", 2)
