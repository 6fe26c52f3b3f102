"""Reads the data out of a report's page."""

import json
import re
from datetime import datetime, timedelta


def data_of(page):
    return json.loads(re.search(r'(?s)<script id="data"[^>]*>(.*?)</script>', page)[1])


def records(data, section):
    return [dict(zip(data[section]["columns"], row, strict=True)) for row in data[section]["rows"]]


def incidents_of(data):
    """Unpacked, as report/incidents.js does, with each one's name."""
    start = datetime.fromisoformat(data["first_day"])
    names = {node["id"]: node["name"] for node in records(data, "tests") + records(data, "models")}
    incidents = []
    for record in records(data, "incidents"):
        for packed in record["packed"].split(";"):
            opened, resolved, runs, seconds, changed = (int(field) if field else None for field in packed.split(","))
            incidents.append(
                {
                    "name": names[record["id"]],
                    "owner": record["owner"],
                    "opened_at": str(start + timedelta(seconds=opened)),
                    "resolved_at": None if resolved is None else str(start + timedelta(seconds=resolved)),
                    "broken_runs": runs,
                    "seconds_to_resolve": seconds,
                    "model_code_changed": None if changed is None else bool(changed),
                }
            )
    return incidents
