"""A base for each TableGen class that several ops are made from, with what those have in common."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.importer.document.nodes import Node

_SHARED = (
    *("operands", "attributes", "results", "regions", "successors", "traits", "rules"),
    *("format", "dormant_format", "argument_order"),
)


def extract_bases(document: Node) -> None:
    """The ops mean what they meant, as a key moves only if it is the same in all of them.

    A base with no keys is kept too: an overlay can amend its ops in one entry.
    """
    ops = document.entries.get("ops")
    if not ops or "bases" in document.entries:
        return
    groups: dict[tuple[str, ...], list[Node]] = {}
    for op in (op for op in ops.children if "extends" not in op.entries):
        for length in range(1, len(op.origin) + 1):
            groups.setdefault(op.origin[:length], []).append(op)
    bases: dict[str, Node] = {}
    for origin, group in groups.items():  # A class comes before those that are derived from it.
        if len(group) > 1 and (name := _name(origin)) not in bases:
            bases[name] = _move(["extends", *_shared_keys(group)], group, name)
    if bases:
        document.entries["bases"] = Node(bases)
        document.entries["ops"] = document.entries.pop("ops")


def _name(origin: tuple[str, ...]) -> str:
    prefix, _, rest = origin[-1].partition("_")
    return rest if rest[:1].isupper() and rest != "Op" else prefix + rest


def _shared_keys(group: Sequence[Node]) -> list[str]:
    def written(op: Node, key: str) -> object:
        value = op.entries.get(key)
        return value and (value, list(value.value) if isinstance(value.value, dict) else None)  # Order counts.

    return [
        key
        for key in _SHARED
        if key in group[0].entries and all(written(op, key) == written(group[0], key) for op in group)
    ]


def _move(keys: Sequence[str], group: Sequence[Node], name: str) -> Node:
    base = Node({key: group[0].entries[key] for key in keys if key in group[0].entries})
    base.losses = [loss for loss in group[0].losses if all(loss in op.losses for op in group)]
    for op in group:
        op.value = {"extends": Node(name)} | {key: value for key, value in op.entries.items() if key not in keys}
        op.losses = [loss for loss in op.losses if loss not in base.losses]
    return base
