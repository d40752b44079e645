"""A format that an import keeps though it cannot work yet. It comes alive once nothing is missing."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Dormant, Format, Inference
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.resolve import hooks
from odsgen.compiler.resolve.formats.formats import UnknownTypes, resolve_op_format
from odsgen.compiler.resolve.namespace import Namespace
from odsgen.compiler.resolve.scope import Scope
from odsgen.compiler.syntax.parse import parse_format
from odsgen.compiler.syntax.tree import Node


def resolve_dormant(text: Text, scope: Scope, equations: Sequence[Inference] | None) -> Format | Dormant:
    uses = [node for node in parse_format(text).walk() if node.kind == "custom"]
    missing = {use.word: tuple(each.text for each in use.children) for use in uses if _is_missing(use, scope.space)}
    if missing:
        return Dormant(missing, ())
    try:
        return resolve_op_format(text, scope, equations)
    except UnknownTypes as unknown:
        return Dormant({}, unknown.parts)


def _is_missing(use: Node, space: Namespace) -> bool:
    """A directive of the prelude counts only if it is named as such: one in C++ may share no more than its name."""
    if "." in use.word or use.word in space.directives.own:
        return False
    return hooks.module_with(space, f"parse_{snake_case(use.word)}") is None
