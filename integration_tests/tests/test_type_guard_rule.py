"""The guard stops if, and only if, plain dbt would retype the column, or change or refuse a value.

Each random case is built twice, with and without the guard. What plain dbt did is judged here, in Python.
"""

import json
import random
import struct
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

import pytest

UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
TEXTS = ["a", "abc", "abcdef", "ab ", "7", "007", "1.50", "2026-01-02", UUID, UUID.upper(), "é" * 40, "[1]", "true"]
TIMES = ["2026-01-02 00:00:00", "2026-01-02 03:04:05", "2026-01-02 03:04:05.678901"]
FLOATS = ["1", "0.5", "0.1", "19.99", "1234567.89", "1e30", "NaN", "-Infinity"]

# Each type's kind, and values that it can hold.
TYPES = {
    "smallint": ("number", ["0", "1", "-32768"]),
    "integer": ("number", ["1", "40000", "16777217"]),
    "bigint": ("number", ["1", "2147483648", "9007199254740993"]),
    "numeric(4,2)": ("number", ["1", "0.1", "-99.99"]),
    "numeric(12,4)": ("number", ["1", "1.25", "1.2345", "1234567.89"]),
    "numeric(38,20)": ("number", ["1", "19.99", "0.12345678901234567891"]),
    "real": ("float", FLOATS),
    "double precision": ("float", [*FLOATS, "0.30000000000000004", "1e300"]),
    "boolean": ("boolean", ["true", "false"]),
    "text": ("text", TEXTS),
    "date": ("day", ["2026-01-02"]),
    "timestamp(0)": ("time", TIMES[:2]),
    "timestamp": ("time", TIMES),
    "timestamptz": ("instant", TIMES[1:]),
    "uuid": ("other", [UUID]),
    "interval": ("other", ["2 days", "1.5 seconds"]),
    "json": ("json", ["[1]", "[1,   2]", "7"]),
}
MORE_TYPES = {
    "duckdb": {
        "hugeint": ("number", ["1", "9" * 30]),
        "utinyint": ("number", ["1", "255"]),
        "enum('a', 'abc')": ("text", ["a", "abc"]),
    },
    "postgres": {
        "numeric": ("number", ["1", "1.50", "NaN", "1e40"]),
        "varchar(3)": ("text", ["a", "abc"]),
        "varchar(6)": ("text", ["a", "abc", "abcdef"]),
        "varchar(300)": ("text", TEXTS),
        "char(3)": ("text", ["abc"]),
        "name": ("text", ["a", "abcdef"]),
        "jsonb": ("json", ["[1]", "[1, 2]"]),
        "interval(0)": ("other", ["2 days"]),
        "inet": ("other", ["10.0.0.1/8", "10.0.0.0/8"]),
        "cidr": ("other", ["10.0.0.0/8"]),
        "bit(3)": ("other", ["101"]),
        "varbit": ("other", ["1", "101"]),
    },
}
RELATED_KINDS = [{"number", "float"}, {"text"}, {"day", "time", "instant"}, {"other"}, {"json", "text"}]


class Case(NamedTuple):
    name: str
    stored: str
    incoming: str
    value: str

    @property
    def sql(self):
        return f"cast('{self.value}' as {self.incoming})"


def random_cases(types, seed, count):
    """Two in three pair related types, where the value decides."""
    chance = random.Random(seed)
    for number in range(count):
        kinds = chance.choice(RELATED_KINDS + RELATED_KINDS[:1])
        related = [name for name, (kind, _) in types.items() if kind in kinds]
        stored, incoming = chance.sample(related if number % 3 else list(types), 2)
        yield Case(f"case_{number}", stored, incoming, chance.choice(types[incoming][1]))


def meaning(text, type_name, kind, other_kind):
    """What a value stands for, when it is compared with one of the other kind."""
    if kind == "json" and other_kind != "json":
        text = json.loads(text) if text.startswith('"') else text
        kind = other_kind
    if "text" in (kind, other_kind):
        return text
    if kind == "json":
        return json.loads(text)
    if kind == "float" and other_kind == "float":
        return repr(float(text))
    if kind == "float" and other_kind == "json":
        return repr(struct.unpack("f", struct.pack("f", float(text)))[0] if type_name == "real" else float(text))
    if kind == "boolean":
        return Decimal(text == "true")
    if kind in ("number", "float"):
        return "nan" if Decimal(text).is_nan() else Decimal(text)
    if kind in ("day", "time", "instant"):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=None) if other_kind == "day" else moment
    return text


def column_types(project):
    if project.warehouse.name == "duckdb":
        return dict(project.values("select table_name, data_type from duckdb_columns() where column_name = 'value'"))
    return dict(
        project.values(
            "select relname, format_type(atttypid, atttypmod) from pg_attribute join pg_class c on c.oid = attrelid"
            " where attname = 'value' and relnamespace = '<dev>'::regnamespace"
        )
    )


def disagreements(project, seed, count):
    types = TYPES | MORE_TYPES[project.warehouse.name]
    cases = list(random_cases(types, seed, count))
    project.guard_types()
    project.configure({"models": {"shop": {"+materialized": "incremental"}}})
    project.configure({"vars": {"hindsight_backup_max_rows": 1}})
    tables = [f"create table <dev>.{side}_{c.name} (value {c.stored})" for c in cases for side in ("plain", "guarded")]
    project.query("; ".join(["create schema <dev>", *tables]))
    for case in cases:
        off = "{{ config(meta={'hindsight_type_guard': 'off'}) }}"
        project.write({f"models/guarded_{case.name}.sql": f"select {case.sql} as value"})
        project.write({f"models/plain_{case.name}.sql": f"{off} select {case.sql} as value"})
    before = column_types(project)
    project.build(ok=False)
    after = column_types(project)
    categories = dict(project.stored("name, category"))

    def text(value, type_name, source):
        # A cast would take a char's padding off.
        spelling = f"concat({value})" if type_name == "char(3)" else f"cast({value} as text)"
        return project.values(f"select {spelling} from {source}")

    for case in cases:
        plain, guarded = f"plain_{case.name}", f"guarded_{case.name}"
        stored_kind, incoming_kind = types[case.stored][0], types[case.incoming][0]
        [given] = text(case.sql, case.incoming, "(select 1) as one")
        written = text("value", case.stored, f"<dev>.{plain}")
        is_changed = not written or (
            meaning(written[0], case.stored, stored_kind, incoming_kind)
            != meaning(given, case.incoming, incoming_kind, stored_kind)
        )
        # dbt takes text for a varchar(256). The guard keeps it from shrinking that, and need not stop.
        is_retyped = after[plain] != before[plain] and case.stored != "text"

        expected = ("type_drift", []) if is_changed or is_retyped else (None, written)
        actual = (categories[guarded], text("value", case.stored, f"<dev>.{guarded}"))
        if actual != expected or after[guarded] != before[guarded]:
            yield case, expected, actual


@pytest.mark.only("duckdb", "postgres")
def test_the_guard_stops_exactly_what_plain_dbt_would_harm(project):
    assert list(disagreements(project, seed=13, count=75)) == []
