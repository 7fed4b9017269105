"""A table for spaCy's lookup lemmatizer."""

import json

from .target import Entries, Target


def format_entries(entries: Entries) -> str:
    return json.dumps(entries, ensure_ascii=False, indent=0) + "\n"


TARGET = Target(lambda word, label: True, format_entries, is_case_sensitive=True)
