"""Measures speed and memory. Usage: python -m bench [NAME ...], with the names in BENCHMARKS."""

import sys
import tempfile
from pathlib import Path

from bench import age, features, imports, marts, monitors, recorder, shapes
from harness import servers
from harness.project import Project
from harness.warehouses import DuckDB, Postgres

BENCHMARKS = {
    "recorder": (recorder.measure, ["postgres"]),
    "shapes": (shapes.measure, ["postgres"]),
    "marts": (marts.measure, ["duckdb", "postgres"]),
    "guard": (features.measure_guard, ["duckdb", "postgres"]),
    "clone": (features.measure_clone, ["duckdb", "postgres"]),
    "report": (features.measure_report, ["duckdb", "postgres"]),
    "age": (age.measure, ["duckdb", "postgres"]),
    "import": (imports.measure, ["duckdb", "postgres"]),
    "monitors": (monitors.measure, ["duckdb"]),
}

for name in sys.argv[1:] or BENCHMARKS:
    measure, warehouse_names = BENCHMARKS[name]
    for warehouse_name in warehouse_names:
        print(f"\n== {name} on {warehouse_name}", flush=True)
        with tempfile.TemporaryDirectory() as folder, servers.postgres(realistic=True) as port:
            warehouse = Postgres(port) if warehouse_name == "postgres" else DuckDB(Path(folder) / "bench.duckdb")
            measure(Project(Path(folder) / "shop", warehouse))
