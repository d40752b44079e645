"""Moves what the ops of a base have in common into one class, which they inherit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import fields
from typing import Any

from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.private_names import Namer
from odsgen.compiler.emit.python.views import OpCode
from odsgen.compiler.frozen import replace
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.python_names import python_name

_OWN = ("class_name", "superclasses", "docstring", "fields", "methods")
_MEMBERS: dict[str, Any] = {field.name: field.default for field in fields(OpCode) if field.name not in _OWN}


def with_bases(ops: Sequence[Op], codes: Sequence[OpCode], namer: Namer) -> list[tuple[Op | None, OpCode]]:
    """Each op with its class. Ahead of the first op of a base stands, with no op, the class that those share."""
    groups: dict[Hashable, list[int]] = {}
    for at, (op, code) in enumerate(zip(ops, codes, strict=True)):
        # An accessor cannot be overridden by one of another type.
        groups.setdefault((op.bases, code.accessors) if op.bases else at, []).append(at)
    classes: list[list[tuple[Op | None, OpCode]]] = [[pair] for pair in zip(ops, codes, strict=True)]
    for group in (group for group in groups.values() if len(group) > 1):
        base = _common(ops[group[0]].bases, [codes[at] for at in group], namer)
        for at in group:
            classes[at] = [(ops[at], _inheriting(codes[at], base))]
        classes[group[0]].insert(0, (None, base))
    return [pair for pairs in classes for pair in pairs]


def _common(bases: Sequence[str], codes: Sequence[OpCode], namer: Namer) -> OpCode:
    members = {name: _usual([getattr(code, name) for code in codes]) or nothing for name, nothing in _MEMBERS.items()}
    # To a type checker, a tuple cannot be overridden by one of another length.
    shared_fields = tuple(
        field
        for field in _usual_by_name([code.fields for code in codes])
        if field.name != "_local" or all(field in code.fields for code in codes)
    )
    methods = _usual_by_name([code.methods for code in codes])
    name = namer.fresh("_" + "".join(python_name(base.rpartition(".")[2]) for base in bases))
    summary = docstring(f"What ops that extend {' and '.join(bases)} have in common.")
    return OpCode(name, ("ir.Operation",), summary, shared_fields, methods=methods, **members)


def _usual_by_name(lists: Sequence[Sequence[Any]]) -> tuple[Any, ...]:
    by_name = [{member.name: member for member in members} for members in lists]
    return tuple(filter(None, (_usual([each.get(name) for each in by_name]) for name in by_name[0])))


def _usual(versions: Sequence[Any]) -> Any:
    """The one that most have, if the others can override it: none lacks it, and it is no list of members."""
    (version, count), *others = Counter(versions).most_common()
    return version if count > 1 and all(versions) and not (others and isinstance(version, tuple)) else None


def _inheriting(code: OpCode, base: OpCode) -> OpCode:
    inherited = {name: nothing for name, nothing in _MEMBERS.items() if getattr(code, name) == getattr(base, name)}
    own_fields = tuple(field for field in code.fields if field not in base.fields)
    own_methods = tuple(method for method in code.methods if method not in base.methods)
    superclasses = base.class_name, *code.superclasses[1:]
    return replace(code, superclasses=superclasses, fields=own_fields, methods=own_methods, **inherited)
