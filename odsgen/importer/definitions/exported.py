"""What `odsgen export tablegen` leaves in its records, so that an import gives the definition back."""

from __future__ import annotations

import re
from typing import Any

import yaml

from odsgen.importer.document.nodes import Node, node
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.tablegen.records import Record

_DEEPEST = 32
_TYPED_KEYS = {
    "optional": bool,
    "partial": bool,
    "opaque": bool,
    "unknown_ops": bool,
    "properties": bool,
    "dormant": bool,
    "bits": bool,
    "benefit": int,
    "width": int,
}


def is_exported(record: Record) -> bool:
    """If so, its C++ was generated and is no loss."""
    return record.has("odsgenSource")


def source_of(record: Record) -> Node:
    text = record.raw_text("odsgenSource")
    try:
        _check_events(text)
        loaded = yaml.load(text, yaml.BaseLoader) if text.strip() else {}  # It makes only strings, lists and maps.
    except yaml.YAMLError as error:
        problem = " ".join(str(error).split())
        raise ImportFailedError(f"{record.dump.name}: odsgenSource of {record.name} is not YAML: {problem}") from None
    return node(_typed(loaded if isinstance(loaded, dict) else {"is": loaded or ""}))


def _check_events(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST or isinstance(event, yaml.AliasEvent):
            raise yaml.YAMLError("it is nested too deeply or has an alias")


def _typed(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _typed(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if _TYPED_KEYS.get(key) is bool and value in ("true", "false"):
        return value == "true"
    return int(value) if _TYPED_KEYS.get(key) is int and re.fullmatch(r"-?\d{1,18}", value) else value


def merge_source(definition: Node, record: Record) -> None:
    """Traits are added, maps are merged by key, and anything else takes the place of what was there."""
    for key, theirs in source_of(record).entries.items():
        ours = definition.entries.get(key)
        if ours and isinstance(ours.value, dict) and isinstance(theirs.value, dict):
            ours.value.update(theirs.value)
        elif ours and key == "traits" and isinstance(ours.value, list):
            ours.value += [trait for trait in theirs.children if trait not in ours.value]
        else:
            definition.entries[key] = theirs
