"""What a person would do last: list the imports, drop what nothing uses, and put the sections in order."""

from __future__ import annotations

import re

from odsgen.importer.document.nodes import Node
from odsgen.importer.names import catalog

_ORDER = (
    "odsgen",
    "dialect",
    "summary",
    "description",
    "imports",
    "partial",
    "opaque",
    "unknown_ops",
    "properties",
    "constraints",
    "enums",
)
_PROSE = ("summary", "description", "examples")


def _words(definition: Node) -> set[str]:
    """The names in all but its prose."""
    if isinstance(definition.value, str):
        return set(re.findall(r"(?<![\w$.!#])[A-Za-z_][\w.]*", definition.value))
    if isinstance(definition.value, dict):
        is_prose = {key: key in _PROSE and not each.children for key, each in definition.value.items()}
        return {word for key, each in definition.value.items() if not is_prose[key] for word in _words(each)}
    return {word for each in definition.children for word in _words(each)}


def set_imports(document: Node, name: str) -> None:
    """List the bundled dialects that the definition of dialect `name` refers to."""
    prefixes = {word.partition(".")[0] for word in _words(document) if re.match(r"\w+\.[A-Z]", word)}
    prefixes |= {word.partition(".")[0] for word in _words(document.entries.get("patterns", Node({}))) if "." in word}
    document.entries.pop("imports", None)
    document.put("imports", sorted(prefix for prefix in prefixes if prefix != name and catalog.bundled(prefix)))


def remove_unused(document: Node) -> None:
    """The constraints that only something lost referred to."""
    constraints = document.entries.pop("constraints", Node({})).entries
    stubs = Node([each.stub for each in document.walk() if each.stub])  # An overlay that starts from them needs those.
    used = list((_words(document) | _words(stubs)) & set(constraints))
    for name in used:
        used += (_words(constraints[name]) & set(constraints)) - set(used)
    document.put("constraints", {name: each for name, each in constraints.items() if name in used})


def put_in_order(document: Node) -> None:
    last = ("bases", "ops", "patterns", "passes")
    rank = {key: at - len(_ORDER) for at, key in enumerate(_ORDER)} | {key: at + 1 for at, key in enumerate(last)}
    document.value = dict(sorted(document.entries.items(), key=lambda entry: rank.get(entry[0], 0)))
