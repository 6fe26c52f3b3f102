"""The marts, the report, triage and alerts agree on what is broken, with each other and with plain Python."""

import itertools
import random
import re
from datetime import timedelta

import pytest
import time_machine

from made_history import NOW, ago, insert, invocation
from report_data import data_of, records
from test_alert import changes

NODES = [f"test.shop.t{number}" for number in range(5)] + [f"model.shop.m{number}" for number in range(2)]
BYSTANDER = "model.shop.bystander"


class World:
    """Writes a random history, and keeps what really happened."""

    def __init__(self, project, seed):
        self.project, self.chance = project, random.Random(seed)
        self.graph = [*NODES, BYSTANDER]
        self.results = {node: [] for node in NODES}
        self.last_run = None

    def run(self, ended_at):
        """A job, a retry, an import or a run on partial data. It may overlap others, and its clock may be wrong."""
        chance = self.chance
        kind = chance.choice(["job", "job", "job", "retry", "import", "partial"])
        started_at = ended_at - timedelta(minutes=chance.choice([1, 1, 95]), seconds=chance.randrange(60))
        skew = timedelta(hours=0 if kind == "import" else chance.choice([0, 0, 2, -2, 24]))
        facts = {"is_partial_data": kind == "partial", "recorded_at": ended_at + skew}
        facts |= {"imported_from": "elementary"} if kind == "import" else {"stored_at": ended_at}
        facts |= {"run_id": self.last_run} if kind == "retry" and self.last_run else {}

        statuses, details = {}, {}
        for node in chance.sample([node for node in NODES if node in self.graph], 3):
            good, bad = ("pass", "fail") if node.startswith("test") else ("success", "error")
            statuses[node] = chance.choice([good, good, bad, bad, "skipped"])
            is_muted = chance.random() < 0.15
            details[node] = {"muted_until": ago(days=-9) if is_muted else None}
            if statuses[node] != "skipped" and kind != "partial":
                result = {"is_broken": statuses[node] == bad, "is_muted": is_muted, "executed_at": started_at + skew}
                self.results[node].append((started_at, result))

        graph = None if kind == "import" else self.graph
        rows = invocation(started_at + skew, statuses, graph=graph, details=details, **facts)
        self.last_run = rows[0]["run_id"]
        return rows

    def work(self, minutes_ago, runs):
        """Some runs, half an hour apart, and then one that tells nothing but the graph."""
        *ends, last = (ago(minutes=minutes_ago + 30 * step) for step in range(runs, -1, -1))
        closing = invocation(last, {BYSTANDER: "success"}, graph=self.graph, stored_at=last)
        insert(self.project, *map(self.run, ends), closing)

    def open_incidents(self):
        """By name, for each node that is in the project and broken: its results since it broke."""
        incidents = {}
        for node in set(NODES) & set(self.graph):
            newest_first = [result for _, result in sorted(self.results[node], key=lambda pair: pair[0], reverse=True)]
            if failures := list(itertools.takewhile(lambda result: result["is_broken"], newest_first)):
                incidents[node.split(".")[-1]] = failures
        return incidents


def broken_in_marts(project):
    tests = project.values("select test_name, broken_since from <marts>.test_success_rates where is_broken")
    models = project.values("select model_name, broken_since from <marts>.model_health where broken_since is not null")
    return dict(tests + models)


def open_incidents_in_marts(project):
    query = "select {0}_name, opened_at, broken_runs from <marts>.{0}_incidents where resolved_at is null and is_active"
    return sorted(project.values(query.format("test")) + project.values(query.format("model")))


def broken_in_report(project):
    data = data_of(project.operation("report", {"days": 7}).output)
    nodes = records(data, "tests") + records(data, "models")
    return {node["name"]: node["broken_since"][:19].replace("T", " ") for node in nodes if node["broken_since"]}


def broken_in_triage(project):
    """How many, and the first few names."""
    output = project.operation("triage").output
    count = re.search(r"(\d+) still failing", output)
    return int(count[1]) if count else 0, set(re.findall(r"\b[tm]\d\b", output))


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in (2, 3, 4))])
@pytest.mark.same_sql
def test_any_history(project, seed):
    project.build_marts()
    world, alerted, incident_count = World(project, seed), set(), 0
    # Every node runs again after the old runs, since triage and alerts leave out what is long past.
    world.work(minutes_ago=60 * 24 * 50, runs=20)
    world.work(minutes_ago=60 * 24 * 3, runs=20)

    for step in range(4):
        if step == 1:
            assert "deleted 0 " not in project.operation("prune", {"keep_days": 1}).output
        if step == 2:
            world.graph.remove(next(node for node in NODES if node[-2:] in alerted or node == NODES[-1]))
        world.work(minutes_ago=(4 - step) * 400, runs=6)

        incidents = world.open_incidents()
        since = {name: failures[-1]["executed_at"] for name, failures in incidents.items()}
        assert broken_in_marts(project) == since
        assert open_incidents_in_marts(project) == sorted((name, since[name], len(incidents[name])) for name in since)
        assert broken_in_report(project) == {name: str(time) for name, time in since.items()}
        count, names = broken_in_triage(project)
        assert (count, len(names), names - set(since)) == (len(since), min(len(since), 5), set())

        unmuted = {name for name, failures in incidents.items() if not failures[0]["is_muted"]}
        for change, name in changes(project):
            alerted = alerted | {name} if change == "broke" else alerted - {name}
        assert unmuted <= alerted & {node.split(".")[-1] for node in world.graph} <= set(since)
        assert set(changes(project, since=ago(days=60).isoformat())) == {("broke", name) for name in unmuted}
        incident_count += len(incidents)

    assert incident_count > 4


@pytest.mark.only("duckdb", "postgres")
@pytest.mark.main_path
def test_a_failure_on_a_machine_whose_clock_is_fast_and_then_a_pass(shop):
    with time_machine.travel(NOW + timedelta(hours=2)):
        shop.dbt("build", ok=False, vars={"nulls": True})
    assert changes(shop) == [("broke", "not_null_orders_id")]
    shop.build()

    assert changes(shop) == [("recovered", "not_null_orders_id")]
    assert "nothing failed." in shop.operation("triage").output
    assert broken_in_marts(shop) == broken_in_report(shop) == {}
    assert shop.values("select resolution from <marts>.test_incidents") == ["passed"]
