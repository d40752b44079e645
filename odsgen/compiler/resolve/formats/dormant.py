"""A format that an import keeps though it cannot work yet. It comes alive once nothing is missing."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.compiler.diagnostics.mistake import reporting
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.declarations import TypeDecl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Dormant, Format, Inference
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.resolve import hooks
from odsgen.compiler.resolve.formats.formats import UnknownTypes, resolve_op_format
from odsgen.compiler.resolve.namespace import Namespace
from odsgen.compiler.resolve.scope import Scope
from odsgen.compiler.syntax.parse import parse_format


def resolve_dormant(text: Text, scope: Scope, equations: Sequence[Inference] | None) -> Format | Dormant:
    if missing := _missing_directives(text, scope.space):
        return Dormant(missing, ())
    try:
        return resolve_op_format(text, scope, equations)
    except UnknownTypes as unknown:
        return Dormant({}, unknown.parts)


def wake_types(space: Namespace) -> None:
    """Give each type and attribute whose dormant format lacks no directive that format and its parameters."""
    for name, entry in space.constraints.own.items():
        declared = entry.decl
        if isinstance(declared, TypeDecl) and declared.dormant_format and declared.dormant_parameters:
            with reporting(space.report):
                if not _missing_directives(declared.dormant_format, space):
                    awake = replace(declared, parameters=declared.dormant_parameters, format=declared.dormant_format)
                    space.constraints.own[name] = replace(entry, decl=awake)
                    space.mnemonics[awake] = space.mnemonics.pop(declared)


def directives_in(format: Text) -> dict[str, tuple[str, ...]]:
    """Each with its arguments, as written."""
    uses = (node for node in parse_format(format).walk() if node.kind == "custom")
    return {use.word: tuple(each.text for each in use.children) for use in uses}


def _missing_directives(format: Text, space: Namespace) -> dict[str, tuple[str, ...]]:
    return {name: arguments for name, arguments in directives_in(format).items() if _is_missing(name, space)}


def _is_missing(name: str, space: Namespace) -> bool:
    """A directive of the prelude counts only if it is named as such: one in C++ may share no more than its name."""
    if "." in name or name in space.directives.own:
        return False
    return hooks.module_with(space, f"parse_{snake_case(name)}") is None
