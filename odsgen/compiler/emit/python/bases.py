"""Moves what the ops of a base have in common into a class that they inherit, and so for bases with the same parts."""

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


Classes = list[tuple[Op | None, OpCode]]
"""A class and those that inherit from it. One that ops share has no op."""


def with_bases(ops: Sequence[Op], codes: Sequence[OpCode], namer: Namer) -> Classes:
    """Each op with its class. Ahead of the first op of a base stands the class that those share."""
    # An accessor cannot be overridden by one of another type.
    families: dict[Hashable, dict[Sequence[str], list[Classes]]] = {}
    for op, code in zip(ops, codes, strict=True):
        family = families.setdefault(code.accessors if op.bases else op, {})
        family.setdefault(op.bases, []).append([(op, code)])
    classes: Classes = []
    for family in families.values():
        branches = [_under_one(members, bases, namer) for bases, members in family.items()]
        classes += _under_one(branches, (), namer)
    return classes


def _under_one(members: Sequence[Classes], bases: Sequence[str], namer: Namer) -> Classes:
    if len(members) == 1:
        return members[0]
    first = next(op for op, _ in members[0] if op)
    name = f"_Like{python_name(first.class_name)}"
    name = namer.fresh("_" + "".join(python_name(base.rpartition(".")[2]) for base in bases) if bases else name, name)
    alike = f"that extend {' and '.join(bases)}" if bases else f"with the parts of {first.name}"
    base = _common(name, docstring(f"What ops {alike} have in common."), [code for (_, code), *_ in members])
    heirs = ([(op, _inheriting(code, base)), *rest] for (op, code), *rest in members)
    return [(None, base), *(pair for pairs in heirs for pair in pairs)]


def _common(class_name: str, summary: str, codes: Sequence[OpCode]) -> OpCode:
    members = {name: _usual([getattr(code, name) for code in codes]) or nothing for name, nothing in _MEMBERS.items()}
    # To a type checker, a tuple cannot be overridden by one of another length.
    shared_fields = tuple(
        field
        for field in _usual_by_name([code.fields for code in codes])
        if field.name != "_local" or all(field in code.fields for code in codes)
    )
    methods = _usual_by_name([code.methods for code in codes])
    return OpCode(class_name, ("ir.Operation",), summary, shared_fields, methods=methods, **members)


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
