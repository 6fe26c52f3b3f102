"""The packages that the benchmarks compare with, cloned from GitHub."""

import subprocess

from harness.project import Project

COMMITS = {
    "brooklyn-data/dbt_artifacts": "94010019a12650c9fb8990a50b06e9dffe6cfec1",  # 2.10.1
    "dbt-labs/dbt-audit-helper": "3bd0ca4e9d79b7d740ad7e77384b3d03a16cf242",
    "dbt-labs/dbt-utils": "700764ce230b2fb775b5338b6bc77a72233ea34c",
    "elementary-data/dbt-data-reliability": "ccb0de3409756b7c3d2a08a6216be7ba548c18ab",  # Elementary 0.25.1
}


def add_packages(project: Project, *repositories: str) -> None:
    installed = project.folder / "dbt_packages"
    for repository in repositories:
        folder = installed / repository.split("/")[1]
        subprocess.run(["git", "clone", "--quiet", f"https://github.com/{repository}", folder], check=True)
        subprocess.run(["git", "-C", folder, "checkout", "--quiet", COMMITS[repository]], check=True)
    project.write({"packages.yml": {"packages": [{"local": str(folder)} for folder in installed.iterdir()]}})
