"""Ops written as calls in a pattern: which argument is which part, and which types can meet."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.declarations import OpDecl
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Constraint, Expr, Part, Role
from odsgen.compiler.model.sorts import Class, Kind
from odsgen.compiler.resolve.definitions import ops
from odsgen.compiler.resolve.links import Links
from odsgen.compiler.resolve.namespace import Entry, Namespace
from odsgen.compiler.resolve.op_names import op_of_class
from odsgen.compiler.resolve.scope import check_count
from odsgen.compiler.syntax.tree import Node

_Possible = list[tuple[Class, Expr | None]]
"""Classes of types, each with the only type of it that is allowed, if there is one."""


def op_named(word: str, space: Namespace) -> Entry[OpDecl] | None:
    """A name with a hyphen cannot be called, so an op's class may stand for it."""
    if entry := space.ops.find(word):
        return entry
    return None if space.functions.find(word) or space.constraints.find(word) else op_of_class(word, space)


def called_op(node: Node, space: Namespace) -> Op | None:
    entry = op_named(node.word, space) if node.kind == "call" else None
    if entry is None:
        return None
    space.link(node, entry)
    return ops.resolve_op(entry)


def positional_parts(op: Op) -> list[Part]:
    """The constructor's order, without results and regions."""
    return [part for part in op.arguments if part.role not in (Role.RESULT, Role.REGION)]


def assign_arguments(
    call: Node, links: Links, positional: Sequence[Part], by_keyword: Sequence[Part] = ()
) -> dict[Part, Node]:
    """The node for each part that the call gives. Every part that is neither optional nor a last list needs one."""
    plain = [child for child in call.children if child.kind != "keyword"]
    if misplaced := next((child for child in call.children[len(plain) :] if child.kind != "keyword"), None):
        raise Mistake("syntax", misplaced.span, "an argument without a name cannot follow one with a name")
    required = [part for part in positional if part.arity is not Arity.OPTIONAL]
    if _is_spread(plain, positional):
        rest = plain[len(required) - 1 :]
        plain = [*plain[: len(required) - 1], replace(call, kind="list", children=tuple(rest))]
    given = dict(zip(positional, plain, strict=False))
    _assign_keywords(call, given, [*positional, *by_keyword], links)
    last_single = max((at for at, part in enumerate(required) if not part.is_list), default=-1)
    missing = [part for part in required[: last_single + 1] if part not in given]
    if len(plain) > len(positional) or (missing and len(plain) == len(call.children)):
        names = [part.name for part in positional]
        check_count(replace(call, children=tuple(plain)), names, optional=len(names) - last_single - 1)
    if missing:
        raise Mistake("argument-count", call.span, f"'{call.word}' is not given its '{missing[0].name}'")
    return given


def _is_spread(plain: Sequence[Node], positional: Sequence[Part]) -> bool:
    """Whether the items of an op's only list, which comes last of all, are written without brackets."""
    lists = [part for part in positional if part.sort.item]
    return len(lists) == 1 and lists[0] is positional[-1] and len(plain) > len(positional)


def _assign_keywords(call: Node, given: dict[Part, Node], parts: Sequence[Part], links: Links) -> None:
    by_name = {part.name: part for part in parts}
    for keyword in (child for child in call.children if child.kind == "keyword"):
        part = by_name.get(keyword.word)
        if part is None:
            advice = did_you_mean(keyword.word, by_name) or f"it has {', '.join(by_name) or 'none'}"
            message = f"'{call.word}' has no argument '{keyword.word}'"
            raise Mistake("unknown-name", keyword.word_span, message, help=advice)
        if part in given:
            raise Mistake("duplicate-name", keyword.word_span, f"'{keyword.word}' is given twice")
        links.add(keyword, part.span)
        given[part] = keyword.children[0]


def picked_result(node: Node, op: Op) -> int:
    """The `i` of `op(...)[i]`."""
    index, results = node.children[1], op.of_role(Role.RESULT)
    if index.kind != "number" or not index.word.isdigit() or len(index.word) > 9:
        raise Mistake("bad-pattern", index.span, "a result is picked by its number, as in op(...)[1]")
    if int(index.word) >= len(results) and not any(part.is_list for part in results):
        raise Mistake("argument-count", index.span, f"{result_count(op)}, so there is no result #{index.word}")
    return int(index.word)


def only_result(call: Node, op: Op) -> Part:
    results = op.of_role(Role.RESULT)
    if len(results) != 1:
        advice = f"pick one, as in {call.word}(...)[0]" if results else None
        raise Mistake("argument-count", call.span, f"{result_count(op)}, but one value is needed here", help=advice)
    return results[0]


def result_count(op: Op) -> str:
    count = len(op.of_role(Role.RESULT))
    return f"'{op.name}' has {count or 'no'} result{'s' * (count != 1)}"


def result_part(op: Op, index: int) -> Part | None:
    """The declared result at that place, unless a variadic one makes it unknown."""
    results = op.of_role(Role.RESULT)
    is_known = index < len(results) and all(part.arity is Arity.ONE for part in results[: index + 1])
    return results[index] if is_known else None


def check_types_meet(node: Node, source: Part | None, target: Part | None, owner: Op) -> None:
    """Refuse a value that is known to be `source` where it can never satisfy `target`."""
    if not (source and target and source.constraint and target.constraint):
        return
    given, wanted = _possible(source.constraint), _possible(target.constraint)
    if given and wanted and not any(_overlap(first, second) for first in given for second in wanted):
        message = (
            f"'{node.text}' is {source.constraint.summary}, but {target.role.value} '{target.name}' "
            f"of '{owner.name}' must be {target.constraint.summary}"
        )
        raise Mistake("ill-typed", node.span, message)


@lru_cache(maxsize=256)
def _possible(constraint: Constraint) -> _Possible:
    if constraint.sort.cls is None or constraint.sort.kind not in (Kind.TYPE, Kind.ATTRIBUTE):
        return []
    exact = constraint.exact
    if isinstance(exact, ex.Make) and all(isinstance(argument, ex.Literal) for argument in exact.arguments):
        return [(exact.cls, exact)]
    return _allowed_by(constraint.predicate, constraint.subject) or [(constraint.sort.cls, None)]


def _allowed_by(test: Expr, subject: Expr) -> _Possible | None:
    match test:
        case ex.InstanceOf(tested, cls) if tested is subject:
            return [(cls, None)]
        case ex.Satisfies(tested, constraint) if tested is subject:
            return _possible(constraint)
        case ex.And(operands):
            return next(filter(None, (_allowed_by(operand, subject) for operand in operands)), None)
        case ex.Or(operands):
            choices = [_allowed_by(operand, subject) for operand in operands]
            return [each for choice in choices for each in choice or ()] if all(choices) else None
    return None


def _overlap(first: tuple[Class, Expr | None], second: tuple[Class, Expr | None]) -> bool:
    if first[1] and second[1]:
        return first[1] == second[1]
    return first[0].extends(second[0]) or second[0].extends(first[0])
