"""Packs the report's HTML, CSS and JavaScript into one macro, because a dbt macro cannot read files."""

import argparse
import re
from graphlib import TopologicalSorter
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
MACRO = SOURCES.parent / "macros/operations/report/page.sql"

HEADER = "{# Generated from the files in report/ by `make report`. Do not edit. #}"
DATA_TAG = '<script id="data" type="application/json">'
IMPORT = re.compile(r'^import \{[\w\s,]+\} from "\./(\w+\.js)";\n', re.MULTILINE)
EXPORT = re.compile(r"^export ", re.MULTILINE)


def read(name: str) -> str:
    """ASCII only, so that the page survives being printed in any encoding."""
    return (SOURCES / name).read_text(encoding="ascii")


def joined_scripts() -> str:
    """Each module comes after those that it imports. They share one scope, so top-level names must differ."""
    modules = {path.name: read(path.name) for path in sorted(SOURCES.glob("*.js"))}
    imports = {name: IMPORT.findall(code) for name, code in modules.items()}
    script = "\n".join(modules[name] for name in TopologicalSorter(imports).static_order())
    return EXPORT.sub("", IMPORT.sub("", script))


def packed_macro() -> str:
    page = read("page.html").strip()
    replacements = {
        '<link rel="stylesheet" href="style.css">': f"<style>\n{read('style.css')}</style>",
        '<script type="module" src="main.js">': f'<script type="module">\n{joined_scripts()}',
        DATA_TAG: DATA_TAG + "{% endraw %}{{ json }}{% raw %}",
    }
    for placeholder, content in replacements.items():
        if page.count(placeholder) != 1:
            raise SystemExit(f"report/page.html must hold this exactly once: {placeholder}")
        page = page.replace(placeholder, content)
    return HEADER + "\n{% macro _report_page(json) %}{% raw %}" + page + "{% endraw %}{% endmacro %}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the macro is out of date")
    if not parser.parse_args().check:
        MACRO.write_text(packed_macro())
    elif MACRO.read_text() != packed_macro():
        raise SystemExit("macros/operations/report/page.sql does not match the files in report/. To fix: make report")


if __name__ == "__main__":
    main()
