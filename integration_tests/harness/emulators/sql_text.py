"""Takes apart the SQL of the warehouses in whose literals a backslash starts an escape."""

import re

STRING = r"'(?:[^'\\\n]|\\.)*'"
_COMMENT = r"/\*.*?\*/|--[^\n]*"
_BLOCK = rf"(?s)\s*(?:(?:{_COMMENT})\s*)*execute immediate ({STRING})"


def split_statements(script: str) -> list[str]:
    """Without their comments."""
    pieces = re.findall(rf"(?s)(?:{STRING}|{_COMMENT}|[^;])+", script)
    bare = (re.sub(rf"(?s)({STRING})|{_COMMENT}", lambda found: found[1] or "", piece).strip() for piece in pieces)
    return [sql for sql in bare if sql]


def is_block(sql: str) -> bool:
    return re.match(_BLOCK, sql) is not None


def unwrapped(sql: str) -> str:
    """The text of the Snowflake scripting block that the statement runs."""
    escapes = {"n": "\n", "r": "\r"}
    return re.sub(r"\\(.)", lambda found: escapes.get(found[1], found[1]), re.findall(_BLOCK, sql)[0][1:-1])
