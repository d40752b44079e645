"""A dialect's attributes on the arguments and results of functions."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.compiler.diagnostics.mistake import reporting
from odsgen.compiler.model.expressions import Expr, Function, Local, Satisfies, conjuncts
from odsgen.compiler.model.sorts import ATTRIBUTE, TYPE
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Namespace, prose
from odsgen.compiler.resolve.sorts import typed
from odsgen.compiler.syntax.parse import parse_expression


def resolve_signature_attributes(space: Namespace) -> Iterator[Function]:
    for name, declared in (entry for file in space.files for entry in file.signature_attributes):
        attribute, type = Local("attribute", ATTRIBUTE), Local("type", TYPE)
        with reporting(space.report):
            scope = DialectScope(space, names={"self": attribute, "type": type})
            holds = typed.resolve_condition(parse_expression(declared.holds), scope)
            summary = prose(declared.summary) or _in_words(
                holds, {attribute: "its value", type: "the type that it is on"}
            )
            yield Function(f"{space.name}.{name.value}", summary, (attribute, type), holds)


def only_on_arguments(space: Namespace) -> tuple[str, ...]:
    entries = (entry for file in space.files for entry in file.signature_attributes)
    return tuple(f"{space.name}.{name.value}" for name, declared in entries if not declared.on_results)


def _in_words(holds: Expr, nouns: dict[Expr, str]) -> str:
    """For those who write IR and have never seen the rule."""

    def said(test: Expr) -> str:
        if isinstance(test, Satisfies) and test.subject in nouns:
            return f"{nouns[test.subject]} is {test.constraint.summary}"
        return "it suits its argument or result"

    return " and ".join(dict.fromkeys(map(said, conjuncts(holds))))
