"""From a format's syntax tree to its elements."""

from __future__ import annotations

import re
from collections.abc import Iterator

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, gather, reporting
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.expressions import Arity, Literal, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.sorts import STR
from odsgen.compiler.resolve.expressions import names
from odsgen.compiler.resolve.formats import directives
from odsgen.compiler.resolve.scope import Scope, check_count, string_value
from odsgen.compiler.syntax.parse import parse_expression
from odsgen.compiler.syntax.tree import Node

_PUNCTUATION = ("->", "...", *":,=<>(){}[]?+*|-/")
_WHITESPACE = {"": "", " ": " ", "\\n": "\n", "\n": "\n"}
_OP_WORDS = ("attr-dict", "attr-dict-with-keyword", "prop-dict", *names.GROUPS)
_OP_DIRECTIVES = ("type", "functional-type", "qualified", "ref", "arguments", "custom", "oilist")
_TYPE_DIRECTIVES = ("params", "struct", "qualified", "ref", "custom")


def resolve_elements(format: Node, scope: Scope) -> tuple[Element, ...]:
    """All elements, or after reporting each mistake, none."""
    report = scope.space.report
    errors, elements = report.error_count, []
    for node in format.children:
        with reporting(report):
            elements.append(_standalone(node, scope))
    if report.error_count > errors:
        raise AlreadyReported
    return tuple(elements)


def unmentioned(format: Node, scope: Scope) -> Iterator[Part | None]:
    """The parts, and None for `attr-dict`, that nothing in the format can have been meant as."""
    words = {node.word for node in format.walk() if node.kind == "word"}
    variables = {node.word[1:] for node in format.walk() if node.kind == "variable"}
    if scope.is_op and not any(word.startswith("attr-dict") or word not in _OP_WORDS for word in words):
        yield None
    if variables <= set(scope.parts) and words <= {"attr-dict", "attr-dict-with-keyword", "prop-dict"}:
        yield from (part for name, part in scope.parts.items() if part and name not in variables)


def _standalone(node: Node, scope: Scope) -> Element:
    element = _element(node, scope)
    if isinstance(element, fm.Ref | fm.Arguments | fm.Constant):
        raise _mistake(node, f"'{node.text}' can only be an argument of a custom directive")
    subject = element.part.role if isinstance(element, fm.Variable) else getattr(element, "role", None)
    if subject is Role.RESULT:
        raise _mistake(node, "a result has no place in a format, only its type", f"write type({node.text})")
    return element


def _element(node: Node, scope: Scope) -> Element:
    match node.kind:
        case "literal":
            return _literal(node)
        case "variable":
            reference = names.resolve_variable(node, replace(scope, is_op=False), None)
            return fm.Variable(node.span, reference.part)  # type: ignore[union-attr]
        case "string":
            value = parse_expression(Text.at(string_value(node), node.span))
            return fm.Constant(node.span, scope.top().expression(value))
        case "word":
            return _word(node, scope)
        case "directive":
            return _directive(node, scope)
        case "custom":
            return directives.resolve_custom(node, tuple(gather(lambda n: _argument(n, scope), node.children)), scope)
        case "optional":
            return _optional_group(node, scope)
        case "oilist" if not all(clause.children for clause in node.children):
            raise _mistake(node, "a clause of an oilist cannot be empty")
        case "oilist" if scope.is_op:
            return fm.Oilist(node.span, tuple(gather(lambda clause: _clause(clause, scope), node.children)))
        case "oilist":
            raise _mistake(node, "'oilist' is only for ops", "struct(...) takes parameters in any order")
    message = "'^' marks the anchor of an optional group, but this is not directly in one"
    raise _mistake(node, message, "write ($x^)? or (type($x)^)?")


def _literal(node: Node) -> Element:
    text = node.word[1:-1]
    if text in _WHITESPACE:
        return fm.Whitespace(node.span, _WHITESPACE[text])
    if text not in _PUNCTUATION and not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_$.]*", text):
        pieces = re.findall(r"[A-Za-z_][A-Za-z0-9_$.]*|->|\S", text)
        is_several = all(piece in _PUNCTUATION or piece[0].isalpha() for piece in pieces) and " ".join(pieces) != text
        advice = f"write {' '.join(f'`{piece}`' for piece in pieces)}" if is_several or " " in text else None
        raise _mistake(node, f"{node.word} is not one keyword or punctuation mark", advice)
    return fm.Token(node.span, text)


def _word(node: Node, scope: Scope) -> Element:
    word = node.word
    if scope.is_op and word in names.GROUPS:
        return fm.Every(node.span, names.GROUPS[word])
    if scope.is_op and word in _OP_WORDS:
        return fm.PropDict(node.span) if word == "prop-dict" else fm.AttrDict(node.span, word != "attr-dict")
    if not scope.is_op and word == "params":
        return fm.Params(node.span, tuple(fm.Variable(node.span, p) for p in scope.parts.values() if p), keyed=False)
    known = (*_OP_WORDS, *_OP_DIRECTIVES) if scope.is_op else _TYPE_DIRECTIVES
    if word in known and word not in scope.parts:
        raise _mistake(node, f"'{word}' needs arguments", f"write {word}(...); a keyword is written `{word}`")
    if word in ("attr-dict", "attr-dict-with-keyword", "prop-dict", "params") and word not in scope.parts:
        raise _not_here(node, scope)
    advice = f"did you mean '${word}'?" if word in scope.parts else did_you_mean(word, set(known) - {word})
    raise Mistake(
        "unknown-name", node.span, f"unknown directive '{word}'", help=advice or f"a keyword is written `{word}`"
    )


def _not_here(node: Node, scope: Scope) -> Mistake:
    return _mistake(node, f"'{node.word}' is not for the format of {'an op' if scope.is_op else 'a type or attribute'}")


def _directive(node: Node, scope: Scope) -> Element:
    if node.word not in (_OP_DIRECTIVES if scope.is_op else _TYPE_DIRECTIVES):
        raise _not_here(node, scope)
    if node.word == "struct":
        return _struct(node, scope)
    if node.word == "functional-type":
        check_count(node, ["inputs", "results"])
        return fm.FunctionalType(node.span, *gather(lambda child: _type_of(child, child, scope), node.children))
    check_count(node, ["element"])
    (argument,) = node.children
    if node.word == "type":
        return _type_of(node, argument, scope)
    inner = _element(argument, scope)
    if node.word == "qualified" and isinstance(inner, fm.TypeOf | fm.Variable):
        return replace(inner, qualified=True)
    if node.word == "arguments" and isinstance(inner, fm.Variable) and inner.part.role is Role.REGION:
        if inner.part.arity is Arity.ONE:
            return fm.Arguments(node.span, inner.part)
    elif node.word == "ref" and isinstance(inner, fm.TypeOf | fm.Variable | fm.AttrDict | fm.Arguments):
        return fm.Ref(node.span, inner)
    raise _mistake(argument, f"'{node.word}' cannot take '{argument.text}'")


def _type_of(node: Node, argument: Node, scope: Scope) -> fm.TypeOf:
    inner = _element(argument, scope)
    if isinstance(inner, fm.Variable | fm.Every):
        role = inner.part.role if isinstance(inner, fm.Variable) else inner.role
        if role in (Role.OPERAND, Role.RESULT):
            return fm.TypeOf(node.span, inner)
    raise _mistake(argument, f"only operands and results have a type to write, and '{argument.text}' is neither")


def _struct(node: Node, scope: Scope) -> Element:
    variables: list[fm.Variable] = []
    for child in node.children:
        inner = _element(child, scope)
        if not isinstance(inner, fm.Params | fm.Variable):
            raise _mistake(child, "'struct' takes parameters, or 'params' for all of them")
        variables += inner.variables if isinstance(inner, fm.Params) else [inner]
    return fm.Params(node.span, tuple(variables), keyed=True)


def _argument(node: Node, scope: Scope) -> Element:
    if node.kind == "literal":
        return fm.Constant(node.span, Literal(node.word[1:-1], STR))
    element = _element(node, scope)
    if isinstance(element, fm.Variable) and element.part.role is Role.RESULT:
        raise _mistake(node, "a result has no place in a format, only its type", f"write type({node.text})")
    is_whole = isinstance(element, fm.Every) or (
        isinstance(element, fm.TypeOf) and isinstance(element.subject, fm.Every)
    )
    if is_whole or not isinstance(element, fm.Variable | fm.TypeOf | fm.AttrDict | fm.Ref | fm.Arguments | fm.Constant):
        raise _mistake(node, f"'{node.text}' cannot be an argument of a custom directive")
    return element


def _optional_group(node: Node, scope: Scope) -> Element:
    def unmarked(child: Node) -> Element:
        return _standalone(child.children[0] if child.kind == "anchored" else child, scope)

    anchors: list[tuple[Element, int]] = []
    branches = [*gather(lambda sequence: gather(unmarked, sequence.children), node.children), []]
    for number, sequence in enumerate(node.children):
        for child, element in zip(sequence.children, branches[number], strict=True):
            if child.kind == "anchored":
                if anchors:
                    raise _mistake(child, "an optional group has only one anchor")
                anchors.append((element, number))
    if not anchors:
        raise _mistake(node, "this optional group has no anchor", "put '^' after the element whose presence decides")
    if all(isinstance(element, fm.Whitespace) for element in branches[0]):
        raise _mistake(node, "an optional group cannot be empty")
    return fm.OptionalGroup(node.span, tuple(branches[0]), tuple(branches[1]), anchors[0][0], anchors[0][1] == 1)


def _clause(node: Node, scope: Scope) -> tuple[Element, ...]:
    elements = tuple(gather(lambda child: _standalone(child, scope), node.children))
    if not isinstance(elements[0], fm.Token):
        raise _mistake(node, "a clause of an oilist must start with a literal")
    return elements


def _mistake(node: Node, message: str, advice: str | None = None) -> Mistake:
    return Mistake("bad-format", node.span, message, help=advice)
