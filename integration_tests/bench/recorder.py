"""What the package's hooks add to a build. Every run is a new process, so Jinja's compile time counts."""

import json
import statistics
import subprocess
import sys
from typing import Any, NamedTuple

from bench.figures import show
from harness import REPOSITORY
from harness.project import Project
from harness.runner import DBT

OWN_NODES = ("--exclude", "package:hindsight")


def write_models(project: Project, count: int) -> None:
    """Tables with four tests each, all downstream of the first, which fails while FIRST is "missing"."""
    columns = [{"name": name, "data_tests": ["unique", "not_null"]} for name in ("id", "code")]
    for number in range(count):
        parent = f"select * from {{{{ ref('model_{(number - 1) // 10}') }}}}"
        properties = {"name": f"model_{number}", "config": {"meta": {"owner": "data"}}, "columns": columns}
        project.write(
            {
                f"models/model_{number}.sql": parent
                if number
                else "select {{ env_var('FIRST', '1') }} as id, 'a' as code",
                f"models/model_{number}.yml": {"models": [properties]},
            }
        )


class Seconds(NamedTuple):
    recorder: float
    settings_check: float
    rest: float


def latest_run(project: Project) -> Seconds:
    """From dbt's own timings."""
    report = project.artifact()
    times = {result["unique_id"]: result["execution_time"] for result in report["results"]}
    end, start = (times[f"operation.hindsight.hindsight-on-run-{hook}-0"] for hook in ("end", "start"))
    return Seconds(end, start, report["elapsed_time"] - end - start)


def build(project: Project, *words: str, **options: Any) -> Seconds:
    runs = []
    for _ in range(5):
        project.build(*words, **options)
        runs.append(latest_run(project))
    return Seconds(*map(statistics.median, zip(*runs, strict=True)))


def probe(project: Project) -> dict[str, float]:
    command = [
        sys.executable,
        "-c",
        f"import sys; sys.path[0] = {str(REPOSITORY / 'integration_tests')!r}; import bench.probe",
    ]
    subprocess.run([*command, "build", *OWN_NODES], cwd=project.folder, check=True)
    figures: dict[str, float] = json.loads((project.folder / "probe.json").read_text())
    return figures


def measure(project: Project) -> None:
    project.executable = DBT
    project.target("dev", threads=4)
    project.configure({"models": {"shop": {"+materialized": "table"}}})
    write_models(project, 200)
    project.build_marts()

    full = build(project)
    show("1,000 nodes: the rest of the build", full.rest, "s")
    show(f"the recorder, {full.recorder:.3f} s, as a share of that", 100 * full.recorder / full.rest, "%", 2)
    show(f"the settings check, {full.settings_check:.3f} s", 100 * full.settings_check / full.rest, "%")
    show("statements, commit included", probe(project)["statements"], limit=3)
    failing = build(project, ok=False, env={"FIRST": "missing"}).recorder
    show(f"999 skips behind one failure, {failing:.3f} s, against a green run", failing / full.recorder, "x", 3)
    project.dbt("run", *OWN_NODES, env={"FIRST": "null"})
    project.dbt("test", ok=False, env={"FIRST": "null"})
    failing = latest_run(project).recorder
    show(f"200 of 800 tests fail, one run, {failing:.3f} s, against a green run", failing / full.recorder, "x", 3)

    write_models(project, 2000)
    large = probe(project)
    seconds_large = latest_run(project).recorder
    show(f"10,000 nodes, one run, {seconds_large:.2f} s, against 1,000", seconds_large / full.recorder, "x", 11)
    show("  longest statement", large["longest"] / 1e6, "MB", 1)
    show("  peak memory added", large["megabytes"], "MB", 100)
