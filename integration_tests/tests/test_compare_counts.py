"""compare's counts are exact: for random edits, for every kind of value, and for edits that fool a simple hash."""

import random
from collections import Counter

import pytest

from comparing import changes, compared, counts, declare, make_pairs, verdicts

TYPES = {"id": "bigint", "part": "text", "code": "text", "amount": "bigint", "share": "double precision"}
CHOICES = {
    "code": [None, "", "a", "A", "a ", "null", "a,b", "é"],
    "amount": [None, 0, 1, -1, 2**32, -(2**32)],
    "share": [None, 0.0, 0.1, 1.0, 1.000001, -1.0, 1e-9, 1e15],
}
KEYS = [["id"], ["id", "part"], []]


def random_row(chance, number):
    values = {name: chance.choice(choices) for name, choices in CHOICES.items()}
    return {"id": number, "part": chance.choice([None, "x", "y"]), **values}


def edited(chance, rows, edits):
    rows = [dict(row) for row in rows]
    for _ in range(edits):
        edit, column = chance.choice(["add", "remove", "set", "set", "swap", "repeat"]), chance.choice(list(CHOICES))
        first, second = chance.sample(rows, 2)
        if edit == "add":
            rows.append(random_row(chance, 100 + chance.randrange(10**6)))
        elif edit == "remove":
            rows.remove(first)
        elif edit == "set":
            first[column] = chance.choice(CHOICES[column])
        elif edit == "swap":
            first[column], second[column] = second[column], first[column]
        else:
            rows.append(dict(first))
    chance.shuffle(rows)
    return rows


def expected(before, after, key):
    """The key that holds, the counts, and the changed rows of each column."""
    old, new = ({tuple(row[name] for name in key): row for row in rows} for rows in (before, after))
    if not key or len(old) < len(before) or len(new) < len(after):
        old_rows, new_rows = (Counter(tuple(row.values()) for row in rows) for rows in (before, after))
        return [], ((new_rows - old_rows).total(), (old_rows - new_rows).total(), 0), {}

    shared = old.keys() & new.keys()
    columns = Counter(name for row in shared for name in TYPES if old[row][name] != new[row][name])
    rows = (len(new) - len(shared), len(old) - len(shared), sum(old[row] != new[row] for row in shared))
    return key, rows, {name: ("values", count) for name, count in columns.items()}


def expected_shift(before, after):
    old, new = ([row["code"] for row in rows] for rows in (before, after))
    old_values, new_values = set(old) - {None}, set(new) - {None}
    shift = {}
    if old.count(None) != new.count(None):
        shift["nulls"] = {"production": old.count(None), "here": new.count(None)}
    if old_values != new_values:
        shift["distinct"] = {"production": len(old_values), "here": len(new_values)}
        shift["distinct"] |= {"gone": len(old_values - new_values), "new": len(new_values - old_values)}
    return shift


@pytest.mark.main_path
@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.thorough)])
def test_random_edits_are_counted_as_python_counts_them(project, seed):
    chance = random.Random(seed)
    cases = {}
    for number in range(24 if project.warehouse.name in ("duckdb", "postgres") else 6):
        name, key = f"model_{number}", KEYS[number % 3]
        before = [random_row(chance, chance.choice([row, row, None]) if row == 0 else row) for row in range(12)]
        after = edited(chance, before, [8, 1, 0, 2, 1][number % 5])
        cases[name] = (before, after, key)

        # Here the columns have another order, and the floats have noise.
        order = chance.sample(list(TYPES), len(TYPES))
        noise = chance.choice([1, 1 + 1e-13, 1 - 1e-13])
        noisy = [{**row, "share": row["share"] and row["share"] * noise} for row in after]
        project.create_table(f"<prod>.{name}", TYPES, [list(row.values()) for row in before])
        project.create_table(f"<dev>.{name}", {c: TYPES[c] for c in order}, [[row[c] for c in order] for row in noisy])
        declare(project, name, unique_key=key)

    models = compared(project, select="tag:made", show_values=True)

    assert [model["reason"] for model in models.values() if model["reason"]] == []
    assert {"same", "changed"} == set(verdicts(models).values())
    for name, (before, after, key) in cases.items():
        model = models[name]
        found = ([column.lower() for column in model["key"]], counts(model), changes(model))
        assert found == expected(before, after, key), name
        assert (model["rows"]["production"], model["rows"]["here"]) == (len(before), len(after))
        assert model["verdict"] == ("changed" if any(counts(model)) else "same")
        assert len(model["samples"]) <= sum(min(count, 5) for count in counts(model))
        shifts = {shift.pop("name").lower(): shift for shift in model["shifts"]}
        assert shifts.get("code", {}) == expected_shift(before, after)


def doubles(*values):
    return [f"cast('{value}' as <float>)" for value in values]


# A value, another way to write it, and a value that differs.
EVERYWHERE = {
    "tiny": doubles(0, 5e-17, 1e-9),
    "second": doubles(1800000000, 1800000000.0000002, 1800000001),
    "flag": ["true", "1 = 1", "false"],
    "day": ["date '2026-01-31'", "date '2026-01-31'", "date '2026-01-30'"],
    "moment": [f"timestamp '2026-01-31 09:00:00.00000{digit}'" for digit in (1, 1, 2)],
}
SPECIAL_FLOATS = {"nan": doubles("NaN", "NaN", 1), "infinite": doubles("Infinity", "Infinity", 1e280)}
JSON_TEXTS = ['{"a": 1, "b": [1, {"c": null}]}', '{"b":[1,{"c":null}],"a":1}', '{"a": "1", "b": [1, {"c": null}]}']
VALUES = {
    "duckdb": {
        **SPECIAL_FLOATS,
        "single": ["0.1::real", "0.10000001::real", "0.1001::real"],
        "list": ["['a', 'b']", "['a'] || ['b']", "['a, b']"],
        "wide": ["0::hugeint", "0::hugeint", "-1::hugeint"],
        "no_list": ["[]::int[]", "[]::int[]", "null::int[]"],
        "record": ["{'a': 1, 'b': 'x'}", "{'a': 1, 'b': 'x'}", "{'a': 1, 'b': 'y'}"],
        "lookup": ["map {'a': 1, 'b': 2}", "map {'b': 2, 'a': 1}", "map {'a': 2, 'b': 1}"],
        "document": [f"'{text}'::json" for text in JSON_TEXTS],
        "no_document": ["'null'::json", "' null'::json", "null::json"],
        "anything": ["1::variant", "1::variant", "'1'::variant"],
        "amounts": [f"[1.00000000000000000{digit}]" for digit in (1, 1, 2)],
        "letters": ["'a' collate nocase", "'a' collate nocase", "'A' collate nocase"],
        "bytes": ["'a'::blob", "'a'::blob", "'b'::blob"],
    },
    "postgres": {
        **SPECIAL_FLOATS,
        "single": ["0.1::real", "0.10000001::real", "0.1001::real"],
        "no_number": ["'NaN'::numeric", "'NaN'::numeric", "1.0"],
        "scaled": ["1.0", "1.00", "-1.0"],
        "list": ["array['a', 'b']", "array['a', 'b']", "array['a,b']"],
        "document": [f"'{text}'::json" for text in JSON_TEXTS],
        "place": ["point(1, 2)", "point(1, 2)", "point(2, 1)"],
        "guid": [f"md5('{text}')::uuid" for text in "aab"],
    },
    "snowflake": {"document": [f"parse_json('{JSON_TEXTS[place]}')" for place in (0, 0, 2)]},
    "bigquery": {
        "list": ["['a', 'b']", "['a', 'b']", "['a,b']"],
        "record": ["struct(1 as a, 'x' as b)", "struct(1 as a, 'x' as b)", "struct(1 as a, 'y' as b)"],
        "document": [f"json '{JSON_TEXTS[place]}'" for place in (0, 0, 2)],
    },
    "trino": {
        **SPECIAL_FLOATS,
        "list": [
            f"cast({items} as array(varchar))" for items in ("array['a', 'b']", "array['a', 'b']", "array['a,b']")
        ],
        "record": [f"cast(row(1, '{text}') as row(a integer, b varchar))" for text in "xxy"],
        "lookup": ["map(array[1, 2], array[1, 2])", "map(array[2, 1], array[2, 1])", "map(array[1, 2], array[2, 1])"],
        "document": [f"json '{text}'" for text in JSON_TEXTS],
        "bytes": ["x'01'", "x'01'", "x'02'"],
    },
    "spark": {
        **SPECIAL_FLOATS,
        "list": ["array('a', 'b')", "array('a', 'b')", "array('a, b')"],
        "record": [f"named_struct('a', timestamp '2026-01-31 09:00:00.00000{digit}')" for digit in (1, 1, 2)],
        "lookup": ["map(1, 1, 2, 2)", "map(2, 2, 1, 1)", "map(1, 2, 2, 1)"],
        "bytes": ["x'fe'", "x'fe'", "x'ff'"],
    },
}
VALUES["databricks"] = VALUES["spark"]


@pytest.mark.main_path
def test_every_kind_of_value_is_told_from_another_and_from_no_other_spelling(project):
    def row(number, spelling, differing=None):
        cells = [f"{values[2 if name == differing else spelling]} as {name}_value" for name, values in kinds.items()]
        return f"select {number} as id, {', '.join(cells)}".replace(
            "<float>", project.warehouse.type("double precision")
        )

    kinds = {**EVERYWHERE, **VALUES[project.warehouse.name]}
    all_rows = " union all ".join(row(number, 0) for number in range(len(kinds)))
    one_each = " union all ".join(row(number, 1, name) for number, name in enumerate(kinds))
    pairs = {"respelled": (row(1, 0), row(1, 1)), "keyed": (all_rows, one_each), "keyless": (all_rows, one_each)}
    # With one difference alone, only the fingerprint can notice it.
    if project.warehouse.name in ("duckdb", "postgres"):
        pairs |= {f"only_{name}": (row(1, 0), row(1, 0, name)) for name in kinds}
    make_pairs(project, pairs, kind="view" if project.warehouse.name == "trino" else "table")
    declare(project, "keyed", unique_key="id")

    models = compared(project, select="tag:made")

    assert verdicts(models) == {name: "same" if name == "respelled" else "changed" for name in pairs}
    assert changes(models["keyed"]) == {f"{name}_value": ("values", 1) for name in kinds}
    assert counts(models["keyless"]) == (len(kinds), len(kinds), 0)


def test_a_swap_a_repeat_and_new_types_are_noticed(project):
    two = "select 1 as id, {} as a union all select 2, {}"
    text, midnight = project.warehouse.type("text"), "timestamp '2026-01-31 00:00:00'"
    make_pairs(
        project,
        {
            "swapped": (two.format(3, 4), two.format(4, 3)),
            "doubled": (two.format(3, 4), f"{two.format(3, 4)} union all {two.format(3, 4)} union all select 2, 4"),
            "emptied": (two.format(3, 4), f"select * from ({two.format(3, 4)}) as two where false"),
            "reshaped": (
                "select 1 as id, 5 as a, 7 as b, 1 as old, date '2026-01-31' as day",
                f"select 1 as id, 5.5 as a, cast(7 as {text}) as b, 1 as fresh, {midnight} as day",
            ),
        },
        unique_key="id",
    )

    models = compared(project, select="tag:made")

    assert {name: counts(model) for name, model in models.items()} == {
        "swapped": (0, 0, 2),
        "doubled": (3, 0, 0),
        "emptied": (0, 2, 0),
        "reshaped": (0, 0, 1),
    }
    assert [note.lower() for note in models["doubled"]["notes"]] == [
        "id repeats 3 times here, so whole rows were compared."
    ]
    assert changes(models["reshaped"]) == {
        "a": ("retyped", 1),
        "b": ("retyped", None),
        "day": ("retyped", None),
        "old": ("removed", None),
        "fresh": ("added", None),
    }


@pytest.mark.only("duckdb", "postgres")
def test_noise_across_a_step_of_the_rounding_is_no_difference(project):
    # A twentieth of each column's pairs has a step between them.
    shares = ", ".join(f"(1 + n / {part}.0)::float8 * {{0}}::float8 as share_{part}" for part in (3, 7, 11))
    numbers = f"select {shares} from generate_series(1, 2000) as numbers (n)"
    make_pairs(
        project,
        {
            "noisy": (numbers.format(1), numbers.format(1 + 2.5e-12)),
            "moved": (numbers.format(1), numbers.format(1 + 2e-10)),
        },
    )

    models = compared(project, select="tag:made")

    assert (counts(models["noisy"]), counts(models["moved"])) == ((0, 0, 0), (2000, 2000, 0))


@pytest.mark.only("trino")
def test_a_type_that_cannot_be_compared_is_named_and_is_never_the_same(project):
    make_pairs(project, {"files": ("select 1 as id, array[x'01'] as parts", "select 1 as id, array[x'02'] as parts")})

    [model] = compared(project, select="files").values()
    assert (model["verdict"], model["not_compared_columns"]) == ("not_compared", ["parts"])
    assert "parts (array(varbinary)) cannot be compared" in model["reason"]

    declare(project, "files", meta={"hindsight_compare_ignore": "parts"})
    assert verdicts(compared(project, select="files")) == {"files": "same"}
