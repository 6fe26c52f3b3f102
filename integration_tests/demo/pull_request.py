"""A pull request that breaks one test, in a shop whose production already fails another."""

import shutil
from pathlib import Path

from harness.runner import Run, run_here

# Each order now comes twice.
FANNED_OUT = "cross join (values ('web'), ('app')) as channels (channel)\n"


def check_pull_request(folder: Path) -> Run:
    """Builds what changed, and defers the rest to production's last run."""
    shutil.copytree(folder / "target", folder / "production")
    orders = folder / "models/orders.sql"
    before = orders.read_text()
    orders.write_text(before + FANNED_OUT)

    selection = ["--select", "state:modified+", "customers", "--defer", "--state", "production"]
    run = run_here(folder, ["build", "--target", "ci", *selection], {})
    orders.write_text(before)
    return run
