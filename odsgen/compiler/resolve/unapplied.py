"""What takes arguments is typed only where it is used. This finds the mistakes that are there with no use at all."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.resolve import op_names
from odsgen.compiler.resolve.constraints import constraints
from odsgen.compiler.resolve.definitions import rules
from odsgen.compiler.resolve.expressions import calls, functions
from odsgen.compiler.resolve.formats import directives, pieces
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Entry, Namespace, check_name
from odsgen.compiler.resolve.scope import check_count, cycle_among
from odsgen.compiler.syntax.parse import parse_each, parse_expression
from odsgen.compiler.syntax.tree import MAX_NESTING, Node

Check = Callable[[], object]


def check_without_uses(space: Namespace, only: Collection[Entry[Any]] | None = None) -> None:
    """Runs after all uses, and says nothing where one of those has."""
    blamed = {(found.span.file, found.span.start) for found in space.report.diagnostics}
    pending = list(_checks(space, only))
    while pending:
        try:
            more = pending.pop()()
            pending += more if isinstance(more, Iterator) else ()
        except Mistake as mistake:
            if (mistake.diagnostic.span.file, mistake.diagnostic.span.start) not in blamed:
                space.report.add(mistake.diagnostic)
        except AlreadyReported:
            pass


def _checks(space: Namespace, only: Collection[Entry[Any]] | None) -> Iterator[Check]:
    """A check raises a mistake, or may yield further checks."""
    for table in space.constraints, space.traits, space.functions, space.directives:
        for entry in (each for each in table.own.values() if only is None or each in only):
            declared = entry.decl
            if not isinstance(declared, decl.TypeDecl) or declared.class_:
                yield partial(check_name, entry.name)
            if declared.broken:
                continue
            if isinstance(declared, decl.TraitDecl):
                yield partial(_trait, entry, declared)
            elif isinstance(declared, decl.ConstraintDecl) and (declared.parameters or declared.optional):
                yield partial(_constraint, declared, space)
            elif isinstance(declared, decl.DirectiveDecl):
                yield partial(_directive, entry, declared)
            elif isinstance(declared, decl.FunctionDecl) and declared.is_:
                yield partial(_parameters, calls.macro_parameters(declared) or ())
                yield partial(_expression, declared.is_, space)
    yield from (partial(check_name, entry.decl.class_) for entry in space.ops.own.values() if entry.decl.class_)


def _parameters(names: Sequence[Text]) -> None:
    seen = set()
    for name in names:
        if re.fullmatch(r"\$\w+", name.value):
            raise Mistake("bad-name", name.span, "a parameter is declared without '$'", help=f"write {name.value[1:]}")
        check_name(name)
        if name.value in seen:
            raise Mistake("duplicate-name", name.span, f"parameter '{name.value}' is listed twice")
        seen.add(name.value)


def _signature(declared: decl.Parametrized, space: Namespace) -> Iterator[Check]:
    yield partial(_parameters, declared.parameter_names)
    yield from (partial(_expression, default, space) for _, default in declared.optional)


def _directive(entry: Entry[Any], declared: decl.DirectiveDecl) -> Iterator[Check]:
    if declared.format:
        yield partial(_parameters, pieces.parameter_names(declared))
        yield partial(pieces.check_piece, entry)
    yield from (partial(directives.check_kinds, each[1]) for each in declared.parameters if isinstance(each, tuple))


def _trait(entry: Entry[decl.Documented], declared: decl.TraitDecl) -> Iterator[Check]:
    space = entry.space
    yield from _signature(declared, space)
    yield partial(_refuse_cycle, [entry], set())
    yield from (partial(_trait_use, text, space) for text in (*declared.traits, *declared.bare))
    yield from (partial(_expression, body, space) for _, body in declared.methods)
    for _, rule in declared.rules:
        yield from (partial(_expression, text, space) for text in (rule.holds, rule.at) if text)
        yield from [partial(parse_each, rule.each)] if rule.each else []


def _trait_use(text: Text, space: Namespace) -> Iterator[Check]:
    use = parse_expression(text)
    if use.kind == "variable":
        return
    declared = rules.trait_named(use, space).decl
    yield from (check for argument in use.children for check in _names(argument, space))
    use = rules.without_resource(use, declared, DialectScope(space))[1]
    if not (declared.broken or rules.is_bare(use, declared)):
        names = [name.value for name in getattr(declared, "parameter_names", ())]
        yield partial(
            check_count, rules.without_comparator(use), names, optional=len(getattr(declared, "optional", ()))
        )


def _refuse_cycle(chain: list[Entry[decl.Documented]], seen: set[Entry[decl.Documented]]) -> None:
    for text in getattr(chain[-1].decl, "traits", ()):
        following = chain[-1].space.traits.find(text.value.partition("<")[0].strip())
        if following is chain[0]:
            raise cycle_among([entry.name for entry in chain])
        if following and following not in seen and len(chain) <= MAX_NESTING:
            seen.add(following)
            _refuse_cycle([*chain, following], seen)


def _constraint(declared: decl.ConstraintDecl, space: Namespace) -> Iterator[Check]:
    variables = ["self", *(name.value.removeprefix("$") for name in declared.parameter_names)]
    yield from _signature(declared, space)
    yield from [partial(_expression, declared.buildable, space, variables)] if declared.buildable else []
    if declared.is_:
        yield partial(_expression, declared.is_, space, variables, is_constraint=True)
    yield from (partial(_expression, text, space, variables) for text in constraints.rule_texts(declared.rules))


def _expression(
    text: Text, space: Namespace, variables: Collection[str] | None = None, *, is_constraint: bool = False
) -> Iterator[Check]:
    """`variables` is None where any may be a part of the op."""
    root = parse_expression(text)
    yield from _names(root, space, is_constraint=is_constraint)
    if variables is not None:
        targets = [word for node in root.walk() if node.kind == "targets" for word in node.word.split()]
        known = [f"${name.removeprefix('$')}" for name in (*variables, *targets)]
        yield from (partial(_variable, node, known) for node in root.walk() if node.kind == "variable")


def _variable(node: Node, known: Collection[str]) -> None:
    if node.word not in known and node.word != "$_self":
        raise Mistake("unknown-name", node.span, f"unknown variable '{node.word}'", help=did_you_mean(node.word, known))


def _names(node: Node, space: Namespace, *, is_constraint: bool = False) -> Iterator[Check]:
    """The look-ups of the functions and constraints in an expression."""
    if node.kind == "generic" and not is_constraint and space.functions.find(node.word):
        yield partial(calls.function_named, node, space)
    elif node.kind == "generic" or (node.kind == "name" and is_constraint):
        if node.word != "AllOf" and not op_names.named_op(node, DialectScope(space)):
            yield partial(constraints.constraint_named, node, space)
    elif (
        node.kind == "call"
        and node.word not in (*functions.BUILT_IN, "zip")
        and not space.constraints.find(node.word)
        and ("." not in node.word or space.dialect_named(node.word.partition(".")[0]))  # Or else it may be a method.
    ):
        yield partial(calls.function_named, node, space)
    for position, child in enumerate(node.children):
        joins = is_constraint and node.kind in ("union", "intersection", "not", "list")
        yield from _names(child, space, is_constraint=joins or (node.kind in ("is", "as") and position == 1))
