"""Assembly formats in ODS's spelling."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import assert_never

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.syntax.elements import constant_argument
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.formats import Element


def directives_in(elements: Iterable[Element]) -> Iterator[str]:
    yield from dict.fromkeys(each.directive.name for each in fm.flattened(elements) if isinstance(each, fm.Custom))


def spell_format(unit: Unit, elements: Iterable[Element], anchor: Element | None = None) -> str:
    return " ".join(_spell(unit, each) + "^" * (each is anchor) for each in elements)


def _spell(unit: Unit, element: Element) -> str:
    match element:
        case fm.Token(text=token) | fm.Whitespace(text=token):
            return "`\\n`" if token == "\n" else f"`{token}`"
        case fm.Variable(part=part):
            return _qualified(f"${unit.names.of(part)}", element.qualified)
        case fm.Every(role=role):
            return f"{role.value}s"
        case fm.TypeOf(subject=subject):
            return _qualified(f"type({_spell(unit, subject)})", element.qualified)
        case fm.FunctionalType(inputs=inputs, results=results):
            return f"functional-type({_spell(unit, inputs.subject)}, {_spell(unit, results.subject)})"
        case fm.AttrDict(keyword=keyword):
            return "attr-dict" + "-with-keyword" * keyword
        case fm.PropDict():
            return "prop-dict"
        case fm.OptionalGroup():
            then, otherwise = (spell_format(unit, each, element.anchor) for each in (element.then, element.otherwise))
            return f"({then}) : ({otherwise})?" if otherwise else f"({then})?"
        case fm.Oilist(clauses=clauses):
            return f"oilist({' | '.join(spell_format(unit, clause) for clause in clauses)})"
        case fm.Custom(directive=directive, arguments=arguments):
            return f"custom<{text.identifier(directive.name)}>({', '.join(_spell(unit, a) for a in arguments)})"
        case fm.Ref(target=target):
            return f"ref({_spell(unit, target)})"
        case fm.Arguments():
            raise text.InexpressibleError("names a region's arguments, which an ODS format cannot")
        case fm.Constant(value=value):
            return text.string(" ".join(constant_argument(unit, value, "$_ctxt").splitlines()))
        case fm.Params(variables=variables, keyed=keyed):
            names = [_spell(unit, variable) for variable in variables]
            return f"struct({', '.join(names)})" if keyed else "params"
        case _:
            assert_never(element)


def _qualified(spelled: str, is_qualified: bool) -> str:
    return f"qualified({spelled})" if is_qualified else spelled
