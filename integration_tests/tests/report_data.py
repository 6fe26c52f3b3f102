"""Reads the data out of a report's page."""

import json
import re


def data_of(page):
    return json.loads(re.search(r'(?s)<script id="data"[^>]*>(.*?)</script>', page)[1])


def records(data, section):
    return [dict(zip(data[section]["columns"], row, strict=True)) for row in data[section]["rows"]]
