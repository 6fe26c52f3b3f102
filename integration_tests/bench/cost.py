"""What having the package costs a whole dbt command: loading, parsing, its views and its hooks."""

import resource
import shutil
import time
from pathlib import Path
from typing import NamedTuple

from bench.figures import show
from bench.recorder import write_models
from harness import REPOSITORY, VENVS
from harness.other_versions import SECOND_RELEASE, released
from harness.project import Project
from harness.runner import DBT

VERSIONS = {"1.12": DBT, "1.11": VENVS / "dbt-1.11/bin/dbt"}


class Seconds(NamedTuple):
    wall: float
    processor: float


def project_with(package: Path | None, name: str, beside: Project, executable: Path = DBT) -> Project:
    project = Project(beside.folder.with_name(name), beside.warehouse)
    project.executable = executable
    project.target("dev", threads=4)
    if package:
        project.install(package)
    else:
        project.write({"packages.yml": None, "dbt_packages/hindsight": None})
    return project


def timed_build(project: Project, words: list[str], is_cold: bool) -> Seconds:
    """Cold means that dbt has no saved parse, as in most scheduled jobs."""
    if is_cold:
        shutil.rmtree(project.folder / "target", ignore_errors=True)
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    project.dbt("build", *words)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Seconds(time.perf_counter() - started, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def best_of(rounds: int, projects: list[Project], words: list[str], is_cold: bool) -> list[Seconds]:
    """In turns, so that the machine's other work falls on all alike."""
    timings = [[timed_build(project, words, is_cold) for project in projects] for _ in range(rounds)]
    return [
        Seconds(min(seconds.wall for seconds in of_project), min(seconds.processor for seconds in of_project))
        for of_project in zip(*timings, strict=True)
    ]


def measure_one_model(shop: Project) -> None:
    packages = {"without": None, "earlier": released(shop.folder, SECOND_RELEASE), "present": REPOSITORY}
    projects = [project_with(package, name, shop) for name, package in packages.items()]
    for project in projects:
        project.write({"models/orders.sql": "select 1 as id"})
        project.dbt("build")

    without, earlier, present = (seconds.processor for seconds in best_of(5, projects, [], is_cold=True))
    label = f"one model, cold: adds {present - without:.2f} CPU s; 0.2.0 added {earlier - without:.2f}"
    show(label, 100 * (present - without) / (earlier - without), "%", 65)
    macros = projects[-1].artifact("manifest")["macros"]
    show("  the package's macros that it loads", sum(name.startswith("macro.hindsight.") for name in macros), limit=750)


def measure(shop: Project) -> None:
    measure_one_model(shop)
    for version, executable in VERSIONS.items():
        packages = {"without": None, "with": REPOSITORY}
        projects = [project_with(package, name + version, shop, executable) for name, package in packages.items()]
        for project in projects:
            project.configure({"models": {"shop": {"+materialized": "table"}}})
            write_models(project, 200)
            project.dbt("run")

        for nodes, words in (("1,000", []), ("5", ["--select", "model_199"])):
            for start, is_cold in (("cold", True), ("warm", False)):
                without, present = (seconds.wall for seconds in best_of(2, projects, words, is_cold))
                label = f"dbt {version}, {nodes} nodes, {start}: adds {present - without:.1f} s to {without:.1f} s"
                show(label, 100 * (present - without) / without, "%")
