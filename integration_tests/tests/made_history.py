"""Writes rows into the history table, for stories that would take too many real runs."""

import hashlib
import itertools
from datetime import UTC, datetime, timedelta

import time_machine


def real_now():
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


NOW = real_now()
_numbers = itertools.count()


def ago(**span):
    return NOW - timedelta(**span)


def clock_at_now():
    """Stops dbt's clock at the time that `ago` counts back from, which may be yesterday by the time a test runs."""
    return time_machine.travel(NOW.replace(tzinfo=UTC), tick=False)


def invocation(at, statuses, *, graph=None, details=None, **facts):
    """The rows of one invocation. `statuses` is by unique id, and `graph` lists the project's nodes."""
    invocation_id = f"{next(_numbers):06}"
    rows = []
    for unique_id, status in statuses.items():
        kind, _, name = unique_id.split(".")[:3]
        is_test = kind == "test"
        rows.append(
            {
                "invocation_id": invocation_id,
                "run_id": invocation_id,
                "project_name": "shop",
                "environment": "dev",
                "command": "build",
                "is_partial_data": False,
                "started_at": at,
                "executed_at": at,
                "recorded_at": at,
                "unique_id": unique_id,
                "resource_type": kind,
                "name": name,
                "status": status,
                "model_name": "orders" if is_test else name,
                "tested_unique_id": "model.shop.orders" if is_test else None,
                "materialization": None if is_test else "table",
                "is_full_refresh": False,
                **facts,
                **(details or {}).get(unique_id, {}),
            }
        )
    hashes = graph and ",".join(hashlib.md5(node.encode()).hexdigest()[:10] for node in graph)
    rows[0].update(result_count=len(rows), project_nodes=hashes)
    return rows


def insert(project, *invocations):
    rows = [row for rows in invocations for row in rows]
    columns = sorted({name for row in rows for name, value in row.items() if value is not None})
    project.insert("<marts>.hindsight_results", columns, [[row.get(name) for name in columns] for row in rows])
