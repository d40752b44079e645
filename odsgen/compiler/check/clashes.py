"""Names of a definition that would be one name in the generated Python."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from odsgen.compiler.check.context import described
from odsgen.compiler.diagnostics import Diagnostic, Note, Span
from odsgen.compiler.model.definitions import Dialect, Grouping, Op
from odsgen.compiler.model.expressions import Role
from odsgen.compiler.model.python_names import (
    case_name,
    function_name,
    member_name,
    method_name,
    module_name,
    parameter_name,
    python_name,
)


class _Name(NamedTuple):
    python: str
    what: str
    span: Span


def find_module_clashes(dialect: Dialect) -> Iterator[Diagnostic]:
    definitions = (*dialect.types, *dialect.attributes)
    members = [
        *(_Name(python_name(e.name), f"enum '{e.name}'", e.span) for e in dialect.enums),
        *(_Name(python_name(i.name), f"interface '{i.name}'", i.span) for i in dialect.interfaces),
        *(_Name(python_name(d.cls.name), f"{d.cls.kind.value} '{d.cls.mnemonic}'", d.span) for d in definitions),
        *(_Name(python_name(op.class_name), f"the class of op '{op.mnemonic}'", op.span) for op in dialect.ops),
        *(_Name(function_name(op.mnemonic), f"the function of op '{op.mnemonic}'", op.span) for op in dialect.ops),
    ]
    yield from _clashes(members, "module", "rename one of them; 'class:' gives a class another name")
    for enum in dialect.enums:
        yield from _clashes((_Name(case_name(word), f"case '{word}'", enum.span) for word, _ in enum.cases), "enum")
    for definition in definitions:
        methods = {method.name: method for interface in definition.interfaces for method in interface.methods}
        answers = [_Name(method_name(m.name, m.kind), f"method '{m.name}'", m.span) for m in methods.values()]
        fields = [_Name(parameter_name(p.name), described(p), p.span) for p in definition.parameters]
        builders = [_Name(parameter_name(b.name), f"builder '{b.name}'", b.span) for b in definition.builders]
        yield from _clashes([*answers, *fields, *builders])
        for builder in definition.builders:
            parameters = (_Name(parameter_name(p.name), described(p), p.span) for p in builder.parameters)
            yield from _clashes(parameters, "builder")
    for interface in dialect.interfaces:
        yield from _clashes(_Name(method_name(m.name, m.kind), f"method '{m.name}'", m.span) for m in interface.methods)
        for method in interface.methods:
            parameters = (_Name(python_name(p.name), described(p), p.span) for p in method.parameters)
            yield from _clashes(parameters, "method")


def find_class_clashes(op: Op) -> Iterator[Diagnostic]:
    uses = {(trait.dialect, trait.short_name): trait.span for trait in op.traits}
    methods = {
        method.name: _Name(
            method_name(method.name),
            f"method '{method.name}' of {interface.name}",
            uses[interface.dialect, interface.name],
        )
        for interface in op.interfaces
        for method in interface.methods
    }
    accessors = [_Name(member_name(part.name), described(part), part.span) for part in op.parts]
    builders = [_Name(member_name(builder.name), f"builder '{builder.name}'", builder.span) for builder in op.builders]
    yield from _clashes([*methods.values(), *accessors, *builders])
    for builder in op.builders:
        yield from _clashes((_Name(member_name(p.name), described(p), p.span) for p in builder.parameters), "builder")
    sizes = {f"{role.value}SegmentSizes" for role in (Role.OPERAND, Role.RESULT) if op.grouping(role) is Grouping.SIZES}
    for part in op.of_role(Role.ATTRIBUTE):
        if part.name in sizes:
            message = f"{described(part)} clashes with the one that holds the sizes of the op's variadic groups"
            yield Diagnostic("error", "name-clash", part.span, message, "remove it: the trait declares it")


def _clashes(
    members: Iterable[_Name], place: str = "class", advice: str = "rename one of them"
) -> Iterator[Diagnostic]:
    first: dict[str, _Name] = {}
    reported: set[Span] = set()
    for member in members:
        other = first.setdefault(member.python, member)
        if other is not member and member.span not in reported:
            reported.add(member.span)
            message = f"{member.what} clashes with {other.what}: both are '{member.python}' in the generated {place}"
            notes = (Note(other.span, f"{other.what} is declared here"),) if other.span != member.span else ()
            yield Diagnostic("error", "name-clash", member.span, message, advice, notes)


def find_shadowed_module(dialect: Dialect) -> Iterator[Diagnostic]:
    """Bundled dialects are always in a package."""
    module = module_name(dialect.name)
    if module in sys.stdlib_module_names and dialect.name not in dialect.bundled_imports:
        message = f"dialect '{dialect.name}' is named like a module of Python's standard library"
        advice = f"'import {module}' finds only one of the two: generate it into a package, or rename the dialect"
        yield Diagnostic("warning", "shadows-module", dialect.span, message, advice)
