"""The success-rate marts: named cases through real runs, and random histories against plain Python."""

import hashlib
import itertools
import random
import re
import statistics
from collections import Counter, defaultdict

import pytest

from harness import REPOSITORY
from made_history import ago, insert, invocation


def accepted(values, **config):
    test = {"accepted_values": {"arguments": {"values": values, "quote": False}, "config": config}}
    return {"models/orders.yml": {"models": [{"name": "orders", "columns": [{"name": "id", "data_tests": [test]}]}]}}


def orders(*ids):
    return {"models/orders.sql": " union all ".join(f"select {number} as id" for number in ids)}


@pytest.mark.same_sql
def test_thresholds_count_as_pass_warn_and_fail(project):
    project.write({**orders(1), **accepted([1], warn_if=">1", error_if=">2")})
    project.build_marts()
    for ids in ([1, 2], [2, 3], [2, 3, 4], [1]):
        project.write(orders(*ids))
        project.build(ok=len(ids) < 3)

    assert project.values("select outcome from <marts>.test_history order by executed_at") == [
        "pass",
        "warn",
        "fail",
        "pass",
    ]
    assert project.values(
        "select passed_runs, warned_runs, failed_runs, success_rate, broken_since from <marts>.test_success_rates"
    ) == [(2, 1, 1, 0.5, None)]
    assert project.values("select broken_runs, model_code_changed from <marts>.test_incidents") == [(1, True)]


@pytest.mark.same_sql
def test_an_edited_test_stops_being_broken_without_a_rebuild(project):
    project.write({**orders(1, 2), **accepted([1])})
    project.dbt("build", ok=False)
    assert project.values("select is_broken from <marts>.test_success_rates") == [True]

    project.write(accepted([1, 2]))
    project.dbt("run", "--select", "orders")

    assert project.values("select is_active, is_broken, broken_since from <marts>.test_success_rates") == [
        (False, False, None)
    ]
    assert project.values("select is_active, seconds_to_resolve from <marts>.test_incidents") == [(False, None)]


@pytest.mark.same_sql
def test_slower_than_usual_compares_like_with_like(project):
    def runs(name, seconds, last_is_full=False):
        return [
            invocation(
                ago(days=len(seconds) - day),
                {f"model.shop.{name}": "success"},
                execution_seconds=value,
                materialization="incremental",
                is_full_refresh=value == 600 or (last_is_full and day == len(seconds) - 1),
            )
            for day, value in enumerate(seconds)
        ]

    project.build_marts()
    insert(
        project,
        *runs("slowed", [10, 600, 600, 600, 12, 11, 40]),
        *runs("refreshed", [10, 12, 11, 500], last_is_full=True),
        *runs("tiny", [0.1, 0.1, 0.1, 2]),
        *runs("young", [10, 40]),
    )

    assert project.values(
        "select model_name, typical_seconds, is_slower_than_usual from <marts>.model_health order by model_name"
    ) == [("refreshed", None, False), ("slowed", 11, True), ("tiny", 0.1, False), ("young", 10, False)]


TESTS = [f"test.shop.t{number}" for number in range(8)]
MODELS = [f"model.shop.m{number}" for number in range(3)]
BROKEN = {"fail", "error", "partial success"}
EVALUATED = BROKEN | {"pass", "warn", "success"}


def random_history(generator):
    invocations = []
    for _ in range(160):
        # Few distinct times, so that runs share them; none at the edge of a 7- or 30-day window.
        at = ago(days=generator.randrange(40), hours=generator.choice([3, 9, 15]))
        statuses = {
            test: generator.choice(["pass"] * 4 + ["fail", "fail", "warn", "error", "skipped"]) for test in TESTS
        }
        statuses |= {m: generator.choice(["success"] * 6 + ["error", "partial success", "skipped"]) for m in MODELS}
        statuses[TESTS[0]] = "skipped"
        chosen = dict(generator.sample(sorted(statuses.items()), generator.randint(1, len(statuses))))
        details = {
            node: {
                "checksum": generator.choice("ab"),
                "execution_seconds": generator.choice([1, 2, 4, 8, 30]),
                "tested_unique_id": MODELS[int(node[-1]) % 2] if node in TESTS else None,
                "column_name": f"c{int(node[-1]) % 3}" if node in TESTS else None,
            }
            for node in chosen
        }
        invocations.append(
            invocation(
                at,
                chosen,
                graph=generator.sample(TESTS, 6) + MODELS,
                details=details,
                project_name=generator.choice(["shop", "shop", "other"]),
                environment=generator.choice(["dev", "dev", "prod"]),
                is_partial_data=generator.random() < 0.1,
            )
        )
    return invocations


def share(part, whole):
    return pytest.approx(part / whole) if whole else None


def pass_rate(runs):
    return share(sum(run["status"] == "pass" for run in runs), len(runs))


def expected_marts(rows):
    rows = sorted((r for r in rows if not r["is_partial_data"]), key=lambda r: (r["executed_at"], r["invocation_id"]))
    graphs = {(r["project_name"], r["environment"]): r["project_nodes"] for r in rows if "project_nodes" in r}
    by_node, by_day = defaultdict(list), defaultdict(list)
    for row in rows:
        place = row["project_name"], row["environment"]
        by_node[*place, row["unique_id"]].append(row)
        if row["unique_id"] in TESTS:
            by_day[*place, row["tested_unique_id"], row["executed_at"].date()].append(row)

    rates, incidents, daily, health = {}, [], {}, {}
    for key, all_runs in by_node.items():
        runs = [run for run in all_runs if run["status"] in EVALUATED]
        broken = [run["status"] in BROKEN for run in runs]
        if key[2] in MODELS and runs:
            earlier = [run["execution_seconds"] for run in runs[:-1] if run["status"] == "success"][-20:]
            typical, last = statistics.median(earlier) if earlier else None, runs[-1]["execution_seconds"]
            slower = not broken[-1] and len(earlier) >= 3 and last >= max(1.5 * typical, typical + 5)
            tests = [
                r
                for r in rows
                if (r["project_name"], r["environment"], r["tested_unique_id"]) == key
                and r["status"] in EVALUATED
                and r["executed_at"] > ago(days=30)
            ]
            coverage = len({r["unique_id"] for r in tests}), len({r["column_name"] for r in tests}), bool(tests)
            health[key] = (share(broken.count(False), len(runs)), runs[-1]["status"], last, typical, slower, *coverage)
        if key[2] not in TESTS:
            continue

        is_active = hashlib.md5(key[2].encode()).hexdigest()[:10] in graphs[key[:2]]
        since = None
        for is_broken, group in itertools.groupby(range(len(runs)), broken.__getitem__):
            spell = list(group)
            if is_broken:
                opened = runs[spell[0]]["executed_at"]
                resolved = runs[spell[-1] + 1]["executed_at"] if spell[-1] + 1 < len(runs) else None
                changed = runs[spell[0]]["checksum"] != runs[spell[0] - 1]["checksum"] if spell[0] else None
                seconds = resolved and int((resolved - opened).total_seconds())
                incidents.append((*key, opened, resolved, len(spell), seconds, is_active, changed))
                since = opened if is_active and not resolved else None
        counts = Counter(run["status"] for run in all_runs)
        rates[key] = (
            *(counts[status] for status in ("pass", "warn", "fail", "error", "skipped")),
            *(pass_rate([run for run in runs if run["executed_at"] > ago(days=days)]) for days in (99, 7, 30)),
            *((runs[-1]["status"], runs[-1]["executed_at"]) if runs else (None, None)),
            since,
            sum(a != b for a, b in itertools.pairwise(broken[-10:])) >= 3,
            is_active,
        )
    for key, all_runs in by_day.items():
        runs = [run for run in all_runs if run["status"] in EVALUATED]
        last = {run["unique_id"]: run["status"] for run in runs}
        broken_tests = sum(status in BROKEN for status in last.values())
        daily[key] = (len(runs), pass_rate(runs), len(last), broken_tests, share(len(runs), len(all_runs)))
    return rates, incidents, daily, health


@pytest.mark.parametrize("seed", [1, 2])
def test_random_histories_match_a_calculation_in_python(project, seed):
    history = random_history(random.Random(seed))
    project.build_marts()
    insert(project, *history)
    rates, incidents, daily, health = expected_marts([row for rows in history for row in rows])

    def read(mart, keys, columns):
        rows = project.values(f"select project_name, environment, {keys}, {columns} from <marts>.{mart}")
        width = 3 + keys.count(",")
        assert len({row[:width] for row in rows}) == len(rows)
        return {row[:width]: row[width:] for row in rows}

    assert rates == read(
        "test_success_rates",
        "test_unique_id",
        "passed_runs, warned_runs, failed_runs, errored_runs, skipped_runs, success_rate, success_rate_7d,"
        " success_rate_30d, last_outcome, last_run_at, broken_since, is_flaky, is_active",
    )
    assert daily == read(
        "test_success_daily",
        "tested_unique_id, day",
        "evaluated_runs, success_rate, tests_evaluated, tests_broken, evaluated_share",
    )
    assert health == read(
        "model_health",
        "model_unique_id",
        "success_rate, last_status, last_seconds, typical_seconds, is_slower_than_usual, tests_run_30d,"
        " columns_tested_30d, is_tested",
    )
    assert Counter(incidents) == Counter(
        project.values(
            "select project_name, environment, test_unique_id, opened_at, resolved_at, broken_runs,"
            " seconds_to_resolve, is_active, model_code_changed from <marts>.test_incidents"
        )
    )


@pytest.mark.main_path
def test_the_documented_queries(project):
    project.build_marts()
    good, bad, slow = "test.shop.good", "test.shop.bad", "model.shop.slow"
    runs = [(7500, "fail", 10), (300, "pass", 10), (2, "pass", 10), (1, "fail", 60)]
    for seconds_ago, status, duration in runs:
        statuses = {good: "pass", bad: status, slow: "success", "model.shop.orders": "success"}
        details = {
            slow: {"execution_seconds": duration, "bytes_processed": 5},
            "model.shop.orders": {"declared_columns": "ID,status,Order Id,amount"},
            good: {"column_name": '"Order Id"'},
            bad: {"column_name": "id"},
        }
        insert(
            project, invocation(ago(seconds=seconds_ago), statuses, details=details, environment="prod", owner="crm")
        )

    nags = {"test.shop.nags": "warn"}
    insert(project, *(invocation(ago(seconds=3), nags, environment="prod", owner="crm") for _ in range(5)))

    page = (REPOSITORY / "docs/queries.md").read_text().replace("analytics_hindsight", "<marts>")
    answers = {title: project.values(sql) for title, sql in re.findall(r"(?s)## ([^\n]+).*?```sql\n(.*?)```", page)}

    in_month = [status for seconds_ago, status, _ in runs if ago(seconds=seconds_ago).month == ago(seconds=1).month]
    assert answers == {
        "What is broken now": [("bad", "orders", "crm", ago(seconds=1))],
        "Worst tests this month": [("bad", "orders", in_month.count("fail"), len(in_month))],
        "Mean time to resolve, by owner": [("crm", 1, 2)],
        "Untested models": [("slow", "crm")],
        "Models getting slower": [("slow", 60, 10)],
        "Deadlines met": [],
        "Models that cost the most": [("slow", "crm", 90, 20)],
        "Noisy tests": [("nags", "orders", "crm", False, 5)],
        "Columns without a test": [("orders", "crm", "amount, status")],
    }
