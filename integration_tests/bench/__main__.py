"""Measures speed and memory. Usage: python -m bench [NAME ...], with the names in BENCHMARKS."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench import accuracy, age, compare, cost, features, imports, marts, monitors, peers, recorder, shapes, trino
from harness import servers, trino_server
from harness.project import Project
from harness.warehouses import DuckDB, Postgres, Trino, Warehouse

BENCHMARKS = {
    "cost": (cost.measure, ["postgres"]),
    "recorder": (recorder.measure, ["postgres"]),
    "peers": (peers.measure, ["postgres"]),
    "shapes": (shapes.measure, ["postgres"]),
    "marts": (marts.measure, ["duckdb", "postgres"]),
    "guard": (features.measure_guard, ["duckdb", "postgres"]),
    "clone": (features.measure_clone, ["duckdb", "postgres"]),
    "compare": (compare.measure, ["duckdb", "postgres"]),
    "report": (features.measure_report, ["duckdb", "postgres"]),
    "age": (age.measure, ["duckdb", "postgres"]),
    "import": (imports.measure, ["duckdb", "postgres"]),
    "monitors": (monitors.measure, ["duckdb", "postgres"]),
    "accuracy": (accuracy.measure, ["duckdb"]),
    "trino": (trino.measure, ["trino"]),
    "trino-files": (trino.measure_small_files, ["trino"]),
}


@contextmanager
def open_warehouse(name: str, folder: Path) -> Iterator[Warehouse]:
    if name == "postgres":
        with servers.postgres(realistic=True) as port:
            yield Postgres(port)
    elif name == "trino":
        with trino_server.trino(realistic=True) as port:
            yield Trino(port)
    else:
        yield DuckDB(folder / "bench.duckdb")


for name in sys.argv[1:] or BENCHMARKS:
    measure, warehouse_names = BENCHMARKS[name]
    for warehouse_name in warehouse_names:
        print(f"\n== {name} on {warehouse_name}", flush=True)
        with tempfile.TemporaryDirectory() as folder, open_warehouse(warehouse_name, Path(folder)) as warehouse:
            measure(Project(Path(folder) / "shop", warehouse))
