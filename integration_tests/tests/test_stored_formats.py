"""History written by each released format opens, whole, in this one. The files are never edited."""

import json
import re
from pathlib import Path

import pytest

from made_history import insert

FORMATS = sorted(Path(__file__).with_name("stored_formats").iterdir())


@pytest.mark.parametrize(
    "path",
    [FORMATS[0], *(pytest.param(path, marks=pytest.mark.same_sql) for path in FORMATS[1:])],
    ids=lambda path: path.stem,
)
def test_released_history_opens_whole(shop, path):
    stored = json.loads(path.read_text())
    shop.create_table("<marts>.hindsight_results", stored["columns"])
    insert(shop, stored["rows"])

    shop.dbt("build")

    released = {"environment": "released"}

    def read(columns, mart):
        return shop.values(f"select {columns} from <marts>.{mart} where environment = 'released' order by 1")

    assert len(shop.stored("name")) == len(stored["rows"]) + 2
    assert read("tests_passed, tests_failed, models_skipped", "run_history") == [(0, 1, 1), (1, 0, 0)]
    assert read("test_name, owner, success_rate, is_broken, is_active", "test_success_rates") == [
        ("not_null_orders_id", "crm", 0.5, True, True)
    ]
    assert read("category, blocked_count", "failure_causes") == [("test_failure", 1)]
    assert re.search(r"--select (not_null_orders_id|orders) summary\+", shop.operation("triage", released).output)
    assert "1 broke" in shop.operation("alert", released).output


@pytest.mark.only("duckdb")
@pytest.mark.main_path
def test_the_present_format_has_a_file(shop):
    shop.build()

    newest = json.loads(FORMATS[-1].read_text())
    assert shop.values("select column_name from (describe <marts>.hindsight_results)") == list(newest["columns"])
