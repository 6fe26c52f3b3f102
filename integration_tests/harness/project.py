"""A user's dbt project in a temporary folder, with the package installed."""

import json
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from harness import REPOSITORY
from harness.runner import Run, run_apart, run_here
from harness.warehouses import Row, Warehouse


class Project:
    """Has the targets dev and prod, whose schemas start with a prefix that no other project has."""

    def __init__(self, folder: Path, warehouse: Warehouse) -> None:
        self.folder, self.warehouse = folder, warehouse
        self.prefix = f"h{uuid.uuid4().hex[:8]}_"
        self.schema, self.production = f"{self.prefix}dev", f"{self.prefix}prod"
        self.marts = f"{self.schema}_hindsight"
        self.private = f"{self.marts}_private"
        self.listeners: list[Callable[[Any], None]] = []
        self.executable: Path | None = None
        """Set to run dbt as a process of its own."""
        self.env: dict[str, str] = {}
        self.expects_refusals = False
        """The hook only warns of a statement that the warehouse refuses, so a fault in our SQL could go unseen."""

        self._config: Row = {"name": "shop", "profile": "shop", "flags": {"use_colors": False}}
        self._outputs: dict[str, Row] = {}
        self.configure({})
        self.target("dev", schema=self.schema)
        self.target("prod", schema=self.production)
        self.write({"packages.yml": {"packages": [{"local": str(REPOSITORY)}]}})
        self.write(warehouse.project_files)
        (folder / "dbt_packages").mkdir()
        self.install(REPOSITORY)

    def install(self, package: Path) -> None:
        """Uses another copy of the package from here on."""
        (self.folder / "dbt_packages/hindsight").unlink(missing_ok=True)
        (self.folder / "dbt_packages/hindsight").symlink_to(package)
        (self.folder / "target/partial_parse.msgpack").unlink(missing_ok=True)

    def write(self, files: Mapping[str, str | Row | None]) -> None:
        """Writes text as it is and a dict as YAML. None removes the file."""
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_text(content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False))
        # Not from the start, since dbt warns of a config that nothing uses.
        if self.warehouse.merge_config and "snapshots" in str(files) and "snapshots" not in self._config:
            self.configure({"snapshots": self.warehouse.merge_config})

    def configure(self, config: Row) -> None:
        self._config.update(config)
        self.write({"dbt_project.yml": self._config})

    def target(self, name: str, **settings: Any) -> None:
        self._outputs[name] = {**self._outputs.get(name, self.warehouse.output), **settings}
        self.write({"profiles.yml": {"shop": {"target": "dev", "outputs": self._outputs}}})

    def guard_types(self) -> None:
        self.configure({"dispatch": [{"macro_namespace": "dbt", "search_order": ["shop", "hindsight", "dbt"]}]})

    def dbt(self, *words: str, ok: bool | None = True, vars: Row | None = None, env: Row | None = None) -> Run:
        """Runs dbt, and insists that it succeeds or fails as `ok` says."""
        arguments = [*words, *(["--vars", json.dumps(vars)] if vars else [])]
        variables = {**self.env, **(env or {})}
        if self.executable:
            run = run_apart(self.folder, arguments, variables, self.executable)
        else:
            run = run_here(self.folder, arguments, variables, self.listeners)
        if ok is not None and run.ok != ok:
            raise AssertionError(f"dbt {' '.join(words)} should have {'passed' if ok else 'failed'}:\n{run.output}")
        if not self.expects_refusals and re.search("because the warehouse (said|refused)", run.output):
            raise AssertionError(f"The warehouse refused one of the package's statements:\n{run.output}")
        return run

    def build(self, *words: str, **options: Any) -> Run:
        """Builds the user's own nodes, which spares the time of building the marts again."""
        return self.dbt("build", "--exclude", "package:hindsight", *words, **options)

    def build_marts(self, *words: str) -> Run:
        return self.dbt("run", "--select", "package:hindsight", *words)

    def operation(self, name: str, arguments: Row | None = None, *words: str, **options: Any) -> Run:
        command = ["run-operation", f"hindsight.{name}", "--args", json.dumps(arguments or {})]
        return self.dbt("--quiet", "--no-write-json", *command, *words, **options)

    def _in_schemas(self, sql: str) -> str:
        schemas = {"dev": self.schema, "prod": self.production, "marts": self.marts, "private": self.private}
        for word, schema in schemas.items():
            sql = sql.replace(f"<{word}>", schema)
        return sql

    def query(self, sql: str) -> list[Row]:
        """Here and below, <dev>, <prod>, <marts> and <private> stand for the project's schemas."""
        return self.warehouse.query(self._in_schemas(sql))

    def create_table(self, table: str, columns: Mapping[str, str], rows: Sequence[Sequence[Any]] = ()) -> None:
        """`columns` has each one's type, as Postgres spells it. The schema is made too."""
        definitions = ", ".join(f"{name} {self.warehouse.type(kind)}" for name, kind in columns.items())
        self.query(f"create schema if not exists {table.split('.')[0]}")
        self.query(f"create table {table} ({definitions})")
        self.insert(table, list(columns), rows)

    def insert(self, table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
        self.warehouse.insert(self._in_schemas(table), columns, rows)

    def values(self, sql: str) -> list[Any]:
        """One column as a list of values, several as a list of tuples."""
        return [row[0] if len(row) == 1 else row for row in self.warehouse.fetch(self._in_schemas(sql))[1]]

    def stored(self, columns: str, where: str = "true") -> list[Any]:
        """Values from the history table, oldest first."""
        return self.values(
            f"select {columns} from <marts>.hindsight_results where {where} order by recorded_at, unique_id"
        )

    def mart(self, name: str, key: str) -> dict[Any, Row]:
        rows = self.query(f"select * from <marts>.{name}")
        by_key = {row[key]: row for row in rows}
        if len(by_key) != len(rows):
            raise AssertionError(f"{key} repeats in {name}: {rows}")
        return by_key

    def artifact(self, name: str = "run_results") -> Any:
        return json.loads((self.folder / f"target/{name}.json").read_text())
