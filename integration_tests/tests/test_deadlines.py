"""Was the data ready on time? The mart and the alerts, on real runs and on made ones."""

import random
from datetime import date, datetime, timedelta

import pytest

from made_history import NOW, insert, invocation
from report_data import data_of, records
from test_alert import news
from test_dbt_versions import use
from test_monitors import on_the_clock

duckdb = pytest.mark.only("duckdb")
local = pytest.mark.only("duckdb", "postgres")
ORDERS, USERS, BOARD = "model.shop.orders", "model.shop.users", "exposure.shop.board"
CHECK, OTHER_CHECK = "test.shop.check", "test.shop.other_check"
# A Monday, two to three weeks ago.
MONDAY = datetime.combine(NOW.date() - timedelta(days=14 + NOW.weekday()), datetime.min.time())


def at(day, time):
    hours, minutes = map(int, time.split(":"))
    return MONDAY + timedelta(days=day, hours=hours, minutes=minutes)


def write_shop(project, orders=None, board=None):
    exposure = {"name": "board", "type": "dashboard", "owner": {"name": "Board"}, "config": {"meta": board or {}}}
    project.write(
        {
            "models/orders.sql": "select {{ var('id', 1) }} as id",
            "models/users.sql": "select 1 as id",
            "models/people.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('users') }}",
            "models/shop.yml": {
                "models": [
                    {
                        "name": "orders",
                        "config": {"meta": {"owner": "finance, o'neil", **(orders or {})}},
                        "columns": [{"name": "id", "data_tests": ["not_null"]}],
                    }
                ],
                "exposures": [{**exposure, "depends_on": ["ref('orders')", "ref('people')"]}],
            },
        }
    )


def build(project, moment, *words, **options):
    with on_the_clock(moment):
        return project.dbt("build", "--exclude", "package:hindsight", *words, **options)


def set_up(project, moment, **meta):
    """Returns a function that makes the rows of a run with these deadlines."""
    write_shop(project, **meta)
    project.build_marts()
    build(project, moment, "--select", "users")
    [deadlines] = project.stored("deadlines", "deadlines is not null")

    def run(time, statuses, **facts):
        rows = invocation(time, statuses, **facts)
        rows[0]["deadlines"] = deadlines
        return rows

    return run


def history(project, columns, name="orders", days=99):
    until = (MONDAY + timedelta(days=days)).date()
    where = f"name = '{name}' and day < date '{until}'"
    return project.values(f"select {columns} from <marts>.deadline_history where {where} order by day")


def told(project, moment, **arguments):
    with on_the_clock(moment):
        return [(item["change"], item["message"]) for item in news(project, **arguments)["changes"]]


@pytest.mark.main_path
def test_a_week_of_mornings(project):
    due = {"hindsight_due_by": "07:00"}
    run = set_up(project, at(0, "05:00"), orders=due, board={**due, "hindsight_due_days": ["Mon", "tuesday", "fri"]})
    good = {ORDERS: "success", CHECK: "pass"}
    of_both = {"tested_unique_id": None, "model_name": None, "model_refs": "orders,users"}
    insert(
        project,
        run(at(-1, "06:00"), good)[1:],
        run(at(0, "06:00"), good, execution_seconds=600),
        run(at(0, "15:00"), {**good, CHECK: "fail"}),
        run(at(1, "06:00"), {**good, CHECK: "fail", USERS: "success"}),
        run(at(1, "07:45"), {CHECK: "warn"}),
        # No run on Wednesday. On Thursday, the test comes after the deadline.
        run(at(3, "06:50"), {ORDERS: "success"}),
        run(at(3, "07:10"), {CHECK: "fail"}),
        run(at(4, "06:00"), good),
        run(at(4, "06:30"), {USERS: "success"}, is_partial_data=True),
        run(at(4, "08:00"), {USERS: "success"}),
        run(at(5, "06:00"), {ORDERS: "skipped"}, blocked_by=f"{USERS},model.shop.more"),
        run(at(6, "06:00"), {**good, OTHER_CHECK: "fail"}, details={OTHER_CHECK: of_both}),
    )

    assert history(project, "ready_at, is_met, minutes_late, failed_unique_id", days=7) == [
        (at(0, "06:10"), True, 0, None),
        (at(1, "07:45"), False, 45, CHECK),
        (None, False, None, None),
        (None, False, None, CHECK),
        (at(4, "06:00"), True, 0, None),
        (None, False, None, USERS),
        (None, False, None, OTHER_CHECK),
    ]
    assert history(project, "unique_id, owner, day, due_at, minutes_late", "board", days=7) == [
        (BOARD, "Board", at(day, "00:00").date(), at(day, "07:00"), late) for day, late in [(0, 0), (1, 45), (4, 60)]
    ]
    assert history(project, "day")[-1] >= NOW.date() - timedelta(days=1)

    assert [change for change, _ in told(project, at(7, "07:30"), owner="o'neil")] == ["late"]
    shown = records(data_of(project.operation("report").output), "deadlines")
    assert {(row["name"], row["due_by"], row["time_zone"]) for row in shown} == {
        ("orders", 25200, "UTC"),
        ("board", 25200, "UTC"),
    }


@pytest.mark.parametrize(
    ("zone", "due_by", "first_day", "due_at"),
    [
        ("Europe/Berlin", "07:00", date(2026, 10, 24), ["24 05:00", "25 06:00", "26 06:00"]),
        pytest.param(
            "Europe/Berlin", "2:30", date(2026, 3, 28), ["28 01:30", "29 01:30", "30 00:30"], marks=pytest.mark.same_sql
        ),
        pytest.param(
            "Australia/Sydney",
            "7am",
            date(2026, 10, 3),
            ["02 21:00", "03 20:00", "04 20:00"],
            marks=pytest.mark.same_sql,
        ),
    ],
)
def test_days_without_a_run_follow_the_clocks(project, zone, due_by, first_day, due_at):
    project.configure({"vars": {"hindsight_time_zone": zone}})
    start = datetime.combine(first_day, datetime.min.time())
    run = set_up(project, start + timedelta(hours=2), orders={"hindsight_due_by": due_by})
    # Just after midnight on the third day, which in UTC is still the day before.
    midnight = start + timedelta(days=2) - timedelta(hours=11 if "Sydney" in zone else 1)
    insert(project, run(midnight + timedelta(minutes=5), {ORDERS: "success"}))

    days = history(project, "day, due_at, is_met")[:3]
    assert [day for day, _, _ in days] == [first_day + timedelta(days=number) for number in range(3)]
    assert [f"{due:%d %H:%M}" for _, due, _ in days] == due_at
    assert [is_met for _, _, is_met in days] == [False, False, True]


def ready_time(results, due):
    """The rule in plain words: replay the day, with each test's first result after a build moved to that build."""
    events, built_at, judged = [], None, set()
    for time, node, status in results:
        if node == ORDERS and status == "success":
            built_at, judged = time, set()
            events.append((time, node, True))
        elif node != ORDERS and status != "skipped":
            events.append((built_at if built_at and node not in judged else time, node, status != "fail"))
            judged.add(node)

    def is_ready(moment):
        states = {ORDERS: False} | {node: is_good for time, node, is_good in events if time <= moment}
        return all(states.values())

    moments = sorted({time for time, _, _ in events})
    setbacks = [moment for moment in moments if moment <= due and not is_ready(moment)]
    return next((moment for moment in moments if is_ready(moment) and moment > max(setbacks, default=MONDAY)), None)


@local
def test_any_day_is_judged_as_if_it_were_replayed(project):
    chance = random.Random(30)
    first = -200
    run = set_up(project, at(first, "00:00"), orders={"hindsight_due_by": "07:00"})
    statuses = {
        ORDERS: ["success", "success", "error"],
        CHECK: ["pass", "fail"],
        OTHER_CHECK: ["warn", "fail", "skipped"],
    }
    days = []
    for day in range(first, 0):
        minutes = sorted(chance.sample(range(300, 540, 5), chance.randrange(9)))
        nodes = chance.choices(list(statuses), k=len(minutes))
        times = [at(day, f"0:{minute}") for minute in minutes]
        days.append([(time, node, chance.choice(statuses[node])) for time, node in zip(times, nodes, strict=True)])
    insert(project, *(run(time, {node: status}) for results in days for time, node, status in results))

    def expected(day, results):
        start, due = at(day, "00:00"), at(day, "07:00")
        ready = ready_time([(time - start + MONDAY, *rest) for time, *rest in results], at(0, "07:00"))
        return (ready - MONDAY + start, ready - MONDAY + start <= due) if ready else (None, False)

    found = history(project, "ready_at, is_met", days=0)
    assert found == [expected(day, results) for day, results in enumerate(days, first)]
    assert 30 < sum(is_met for _, is_met in found) < 170


@local
def test_each_missed_day_is_told_once_and_so_is_the_data(project):
    def due(day):
        return f"Due by 07:00 UTC on {at(day, '0:0'):%a %-d %b}, and "

    write_shop(project, orders={"hindsight_due_by": "07:00", "hindsight_due_days": "mon, tue, wed, thu, fri"})
    build(project, at(0, "06:00"))
    assert told(project, at(0, "07:01")) == told(project, at(1, "06:59")) == []

    assert told(project, at(1, "07:01")) == [("late", due(1) + "not ready yet.")]
    assert told(project, at(1, "07:01"), owner="board") == told(project, at(1, "07:30")) == []
    build(project, at(1, "08:30"))
    assert told(project, at(1, "08:31")) == [("recovered", due(1) + "ready 1 hour 30 minutes late.")]
    assert told(project, at(1, "09:00")) == []

    # The job itself is the first to call.
    build(project, at(2, "07:20"))
    assert told(project, at(2, "07:21")) == [("late", due(2) + "ready 20 minutes late.")]
    assert told(project, at(2, "08:00")) == []

    build(project, at(3, "06:00"), vars={"id": "cast(null as integer)"}, ok=False)
    assert ("late", due(3) + "not ready yet. not_null_orders_id failed.") in told(project, at(3, "07:05"))
    with on_the_clock(at(4, "07:05")):
        assert f"Late: orders\n  {due(4)}not ready yet." in project.operation("alert", {"format": "text"}).output
    assert told(project, at(4, "07:05")) == [("late", due(4) + "not ready yet.")]
    build(project, at(5, "09:00"))
    assert ("recovered", due(4) + "ready 1 day 2 hours late.") in told(project, at(5, "09:01"))
    assert told(project, at(6, "09:00")) == []


@local
def test_a_deadline_counts_from_the_day_that_it_is_set_until_it_is_removed(project):
    project.build_marts()
    for day, time, meta in [(0, "06:00", None), (1, "10:00", "07:00"), (3, "08:00", "09:00"), (5, "04:00", None)]:
        write_shop(project, orders={"hindsight_due_by": meta})
        build(project, at(day, time))

    # Moving it does not mend a day that was missed.
    assert history(project, "due_at") == [at(1, "07:00"), at(2, "07:00"), at(3, "07:00"), at(4, "09:00")]
    assert told(project, NOW) == []


@duckdb
@pytest.mark.parametrize(
    "version", [None, *(pytest.param(name, marks=pytest.mark.thorough) for name in ("dbt-1.9", "dbt-2.0"))]
)
def test_times_are_read_as_people_type_them(project, version):
    if version:
        use(project, version)
    typed = {"a": "7:00", "b": "07:00", "c": '"7:00 AM"', "d": "7:00:00", "e": "19:30", "f": "7:30pm", "g": '"12am"'}
    entries = [
        f"  - name: {name}\n    config:\n      meta:\n        hindsight_due_by: {time}" for name, time in typed.items()
    ]
    board = "{name: h, type: ml, owner: {name: x}, depends_on: [ref('a')], config: {meta: {hindsight_due_by: '8:15'}}}"
    project.write({f"models/{name}.sql": "select 1 as id" for name in typed})
    project.write({"models/shop.yml": "\n".join(["models:", *entries, f"exposures: [{board}]"])})
    project.configure({"vars": {"hindsight_time_zone": "Asia/Tokyo"}})
    project.dbt("build")

    shown = records(data_of(project.operation("report").output), "deadlines")
    hours = {row["name"]: row["due_by"] / 3600 for row in shown}
    assert hours == {"a": 7, "b": 7, "c": 7, "d": 7, "e": 19.5, "f": 19.5, "g": 0, "h": 8.25}


@duckdb
@pytest.mark.parametrize(
    ("meta", "error"),
    [
        ({"hindsight_due_by": 7}, 'takes a time of day in quotes, such as "07:00", but got "7"'),
        ({"hindsight_due_by": "25:00"}, 'but got "25:00"'),
        ({"hindsight_due_by": "07:00 CET"}, 'but got "07:00 CET"'),
        (
            {"hindsight_due_days": "mon-fri"},
            'takes a list of days, such as [mon, tue, wed, thu, fri], but got "mon-fri"',
        ),
        ({"hindsight_due": "07:00"}, "Did you mean hindsight_due_by?"),
    ],
)
def test_a_deadline_that_cannot_be_read_stops_the_run(project, meta, error):
    write_shop(project, board=meta)

    assert error in " ".join(project.dbt("run", ok=False).output.split())


@duckdb
def test_pruning_makes_no_day_look_missed(project):
    project.configure({"vars": {"hindsight_time_zone": "Australia/Sydney"}})
    run = set_up(project, at(-40, "18:00"), orders={"hindsight_due_by": "07:00"})
    nights = [run(at(day, "18:00"), {ORDERS: "success"}) for day in range(-40, 1)]
    insert(project, *nights, *(run(at(day, "01:00"), {USERS: "success"}) for day in range(-39, 1)))

    project.operation("prune", {"keep_days": 35})
    assert set(history(project, "is_met", days=0)) == {True}


@duckdb
def test_a_job_that_alerts_only_at_its_end_tells_of_the_day_on_which_it_did_not_run(project):
    # Ahead of the warehouse's clock, which dates the channel's last call.
    write_shop(project, orders={"hindsight_due_by": "07:00"})
    for day, expected in [(21, []), (23, ["ready 23 hours late."]), (24, [])]:
        build(project, at(day, "06:00"))
        messages = [message for change, message in told(project, at(day, "06:05")) if change == "late"]
        assert [message.split(", and ")[1] for message in messages] == expected


@duckdb
def test_the_tests_of_an_ephemeral_model_count(project):
    run = set_up(project, at(0, "05:00"), board={"hindsight_due_by": "07:00"})
    on_people = {"model_name": "people", "tested_unique_id": "model.shop.people"}
    for day, status in enumerate(["pass", "fail"]):
        statuses = {ORDERS: "success", USERS: "success", CHECK: status}
        insert(project, run(at(day, "06:00"), statuses, details={CHECK: on_people}))

    assert history(project, "is_met, failed_unique_id", "board", days=2) == [(True, None), (False, CHECK)]
