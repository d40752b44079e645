"""Rules, and the traits that bring rules, interfaces and methods to an op or type."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from odsgen.compiler.diagnostics import Span, did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, gather, reporting, used_at
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Resource, Rule, Stage, TraitUse
from odsgen.compiler.model.sorts import OP
from odsgen.compiler.resolve import habits, texts, trait_names
from odsgen.compiler.resolve.namespace import Entry, Namespace, check_name
from odsgen.compiler.resolve.scope import Argument, Scope, check_count, plain_word, reading_quotes
from odsgen.compiler.resolve.sorts import typed
from odsgen.compiler.syntax.parse import parse_each, parse_expression
from odsgen.compiler.syntax.tree import Node

_EQUALITIES = ('"std::equal_to<>()"', '"llvm::equal"')
_CHECKED_LATER = (ex.Role.OPERAND, ex.Role.ATTRIBUTE, ex.Role.RESULT)


@dataclass
class Traits:
    """What the traits of one op or type add up to."""

    uses: dict[Hashable, TraitUse] = field(default_factory=dict)  # By trait and arguments, so that each counts once.
    arguments: dict[str, list[Argument]] = field(default_factory=dict)  # Of the last use, by `TraitUse.name`.
    rules: list[Rule] = field(default_factory=list)
    interfaces: dict[Entry[decl.InterfaceDecl], Span] = field(default_factory=dict)
    methods: list[tuple[Text, Text, Scope, Span]] = field(default_factory=list)  # With the span of the trait's use.

    def copy(self) -> Traits:
        return Traits(dict(self.uses), dict(self.arguments), [*self.rules], dict(self.interfaces), [*self.methods])

    def called(self, name: str) -> TraitUse | None:
        """The use of a trait of that name, of whichever dialect."""
        return next((use for use in self.uses.values() if use.short_name == name), None)

    def add(self, written: Text, scope: Scope, *, is_listed: bool = True) -> None:
        with reporting(scope.space.report):
            node = parse_expression(written)
            self._add(node, scope if is_listed else replace(scope, expanding=(written,)), node.span)

    def _add(self, node: Node, scope: Scope, span: Span) -> None:
        if node.kind == "variable" and isinstance(passed := scope.names.get(node.word[1:]), Argument):
            gather(
                lambda item: self._add(item.node, replace(item.scope, expanding=scope.expanding), span), passed.items()
            )
            return
        entry = trait_named(node, scope.space)
        declared, written = entry.decl, Argument(node, scope).written
        if declared.broken:
            raise AlreadyReported
        resource = None
        if isinstance(declared, decl.InterfaceDecl):
            check_count(node, [])
            inside = scope
        else:
            resource, node = without_resource(node, declared, scope)
            if is_bare(node, declared):
                node = replace(node, children=())
                declared = replace(declared, parameters=(), optional=(), traits=declared.bare, rules=(), methods=())
            node = without_comparator(node)
            inside = scope.entered(entry.name, declared.parameters, entry.space, node, declared.optional)
        key = entry, written.partition("<")[2]
        if earlier := self.uses.get(key):
            if not (scope.expanding or earlier.is_listed):
                listed = self.uses[key] = replace(earlier, span=span, is_listed=True)
                self.rules = [replace(r, span=span, trait=listed) if r.trait is earlier else r for r in self.rules]
            return
        name = trait_names.plain_name(entry)
        arguments = self.arguments[name] = [Argument(child, scope) for child in node.children]
        words = tuple(map(plain_word, arguments))
        use = self.uses[key] = TraitUse(name, entry.space.name, written, words, span, not scope.expanding, resource)
        if isinstance(declared, decl.InterfaceDecl):
            self.interfaces.setdefault(cast("Entry[decl.InterfaceDecl]", entry), span)
            return
        with used_at(span, f"trait '{node.word}'"):
            gather(lambda nested: self._add(parse_expression(nested), inside, span), declared.traits)
            rules = gather(lambda rule: reading_quotes(partial(resolve_rule, *rule), inside), declared.rules)
        self.rules += [replace(rule, span=span, trait=use) for rule in rules]
        self.methods += [(method, body, inside, span) for method, body in declared.methods]
        if resource and declared.lists_resource:
            self.methods.append((declared.lists_resource, Text.at(f'"{resource.full_name}"', span), inside, span))


def is_bare(use: Node, declared: decl.TraitDecl | decl.InterfaceDecl) -> bool:
    """Whether the trait can do without arguments, and is given none. An empty list is none."""
    has_none = all(argument.kind == "list" and not argument.children for argument in use.children)
    return has_none and isinstance(declared, decl.TraitDecl) and bool(declared.bare)


def without_resource(
    use: Node, declared: decl.TraitDecl | decl.InterfaceDecl, scope: Scope
) -> tuple[Resource | None, Node]:
    """An effect may name a resource after its values. Without values, what ODS takes after that is left out too."""
    is_effect = isinstance(declared, decl.TraitDecl) and declared.lists_resource
    for at, argument in enumerate(use.children[:2] if is_effect else ()):
        written = Argument(argument, scope).followed()
        entry = written.scope.space.resources.find(written.node.word) if written.node.kind == "name" else None
        if entry and (entry.space is entry.space.core or written.node.word not in scope.parts):
            written.scope.space.link(written.node, entry)
            return resolve_resource(entry), replace(use, children=(use.children[0], *use.children[2:]) if at else ())
    return None, use


def resolve_resource(entry: Entry[decl.ResourceDecl]) -> Resource:
    def resolve() -> Resource:
        check_name(entry.name)
        return Resource(entry.name.value, entry.space.name, entry.name.span)

    return entry.space.once(("resource", entry), entry.name, resolve)


def without_comparator(use: Node) -> Node:
    """ODS lets C++ compare the types of `TypesMatchWith`. Only what means equality can be taken."""
    has_one = use.word.endswith("TypesMatchWith") and len(use.children) == 5 and use.children[4].word in _EQUALITIES
    return replace(use, children=use.children[:4]) if has_one else use


def trait_named(use: Node, space: Namespace) -> Entry[decl.TraitDecl | decl.InterfaceDecl]:
    if use.kind not in ("name", "generic"):
        raise Mistake("syntax", use.span, f"'{use.text}' is not a trait", help="write Name or Name<arguments>")
    if entry := space.traits.find(use.word):
        space.link(use, entry)
        return entry
    is_constraint = {use.word: f"'{use.word}' is a constraint"} if space.constraints.find(use.word) else {}
    with habits.advising(use.word, is_constraint or habits.TRAITS):
        return space.traits.get(use.word, use.word_span)


def resolve_rule(key: Text, declared: decl.RuleDecl, scope: Scope) -> Rule:
    if declared.broken:
        raise AlreadyReported
    each = None
    if declared.each:
        each, scope = typed.resolve_loop(parse_each(declared.each).children, scope)
    node = parse_expression(declared.holds)
    holds = typed.resolve_condition(node, scope)
    summary = texts.fill_parameters(key, scope)
    message = (
        texts.resolve_template(declared.message, scope) if declared.message else (f"failed to verify that {summary}",)
    )
    at = typed.resolve_as(parse_expression(declared.at), scope, OP) if declared.at else None
    used = [
        holds,
        *(each.lists if each else ()),
        *([at] if at else []),
        *(p for p in message if not isinstance(p, str)),
    ]
    stage = _stage(declared, [inner for expr in used for inner in ex.walk(expr)])
    return Rule(summary, message, holds, Argument(node, scope).written, node.span, stage, each, at)


def sleeps(key: Text, declared: decl.RuleDecl, scope: Scope) -> bool:
    """A dormant rule waits for an overlay to give a type the parameters that it reads."""
    try:
        return declared.dormant and not resolve_rule(key, declared, scope)
    except Mistake:
        return True


def resolve_requirement(key: Text, holds: Text, scope: Scope) -> Rule:
    """A builder's rule."""
    node = parse_expression(holds)
    return Rule(key.value, (key.value,), typed.resolve_condition(node, scope), node.text, node.span)


def _stage(declared: decl.RuleDecl, used: list[ex.Expr]) -> Stage:
    """As in MLIR, a rule with a whole message of its own comes after those without."""
    if any(isinstance(expr, ex.Call) and expr.function == "lookup" for expr in used):
        return Stage.SYMBOLS
    written = declared.stage
    if written is None:
        return Stage.OP if declared.message else Stage.INVARIANTS
    stages = [stage.value for stage in Stage]
    if written.value not in stages:
        advice = did_you_mean(written.value, stages) or f"the stages are {', '.join(stages)}"
        raise Mistake("unknown-name", written.span, f"unknown stage '{written.value}'", help=advice)
    if written.value == "structure" and any(isinstance(e, ex.PartRef) and e.part.role in _CHECKED_LATER for e in used):
        message = "a 'structure' rule cannot name operands, attributes or results, which are not checked yet"
        raise Mistake("ill-typed", written.span, message)
    return Stage(written.value)
