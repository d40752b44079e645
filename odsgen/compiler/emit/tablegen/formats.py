"""Assembly formats in ODS's spelling."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import assert_never

from odsgen.compiler.emit.tablegen import constraints, text
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Role
from odsgen.compiler.model.formats import Element


def directives_in(elements: Iterable[Element]) -> Iterator[str]:
    yield from dict.fromkeys(each.directive.name for each in fm.flattened(elements) if isinstance(each, fm.Custom))


def with_named_parts(op: Op, elements: Iterable[Element]) -> Iterator[Element]:
    """The same syntax with names for `operands` and `results`, where it can have them: `ref` needs names."""
    for element in elements:
        if isinstance(element, fm.FunctionalType):
            inputs, results = (_named(op, side) for side in (element.inputs, element.results))
            yield replace(
                element,
                inputs=inputs[0] if len(inputs) == 1 else element.inputs,
                results=results[0] if len(results) == 1 else element.results,
            )
        elif isinstance(element, fm.TypeOf):
            for at, named in enumerate(_named(op, element)):
                yield from (fm.Token(element.span, ","), named) if at else (named,)
        elif isinstance(element, fm.Every) and element.role is Role.OPERAND and len(op.of_role(Role.OPERAND)) == 1:
            yield fm.Variable(element.span, op.of_role(Role.OPERAND)[0])
        else:
            yield element


def _named(op: Op, types: fm.TypeOf) -> list[fm.TypeOf]:
    parts = op.of_role(types.subject.role) if isinstance(types.subject, fm.Every) else ()
    if len(parts) == 1 or (parts and all(part.arity is Arity.ONE for part in parts)):
        return [fm.TypeOf(types.span, fm.Variable(types.span, part), qualified=True) for part in parts]
    return [types]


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
            return f"custom<{text.identifier(directive.name)}>({', '.join(_argument(unit, a) for a in arguments)})"
        case fm.Ref(target=target):
            return f"ref({_spell(unit, target)})"
        case fm.Arguments():
            raise text.InexpressibleError("names a region's arguments, which an ODS format cannot")
        case fm.Constant(value=value):
            is_text = isinstance(value, ex.Literal) and isinstance(value.value, str)
            code = constraints.built(unit, value, "$_ctxt")
            return text.string(" ".join(code.split()) if not is_text else code.removeprefix("std::string"))
        case fm.Params(variables=variables, keyed=keyed):
            names = [_spell(unit, variable) for variable in variables]
            return f"struct({', '.join(names)})" if keyed else "params"
        case _:
            assert_never(element)


def _argument(unit: Unit, element: Element) -> str:
    return text.string(text.cpp_string(element.text)) if isinstance(element, fm.Token) else _spell(unit, element)


def _qualified(spelled: str, is_qualified: bool) -> str:
    return f"qualified({spelled})" if is_qualified else spelled
