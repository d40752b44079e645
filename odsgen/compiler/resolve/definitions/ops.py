"""Ops: merged with their bases, and resolved piece by piece so that one mistake hides no other."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import ParamSpec, TypeVar

from odsgen.compiler.diagnostics import Note, Span
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, reporting
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.declarations import OpDecl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import (
    Broken,
    Dormant,
    Format,
    Grouping,
    Inference,
    Interface,
    Method,
    Op,
    Rule,
    Template,
)
from odsgen.compiler.model.expressions import Arity, Expr, Hook, Part, PartRef, Role
from odsgen.compiler.model.sorts import Kind
from odsgen.compiler.resolve import hooks, inference, op_names, texts
from odsgen.compiler.resolve.constraints.parts import shared_part
from odsgen.compiler.resolve.definitions import builders, interfaces, meanings
from odsgen.compiler.resolve.definitions.rules import Traits, resolve_rule, sleeps
from odsgen.compiler.resolve.expressions import names
from odsgen.compiler.resolve.formats import dormant, formats
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.layers import Layer, layers_of
from odsgen.compiler.resolve.namespace import Namespace, check_name, class_name, prose
from odsgen.compiler.resolve.scope import Argument, Scope, plain_word
from odsgen.compiler.syntax.parse import parse_expression
from odsgen.compiler.syntax.tree import Node

P = ParamSpec("P")
T = TypeVar("T")

_GROUPINGS = {
    Role.OPERAND: {"AttrSizedOperandSegments": Grouping.SIZES, "SameVariadicOperandSize": Grouping.EQUAL},
    Role.RESULT: {"AttrSizedResultSegments": Grouping.SIZES, "SameVariadicResultSize": Grouping.EQUAL},
}


def resolve_op(entry: Layer) -> Op:
    """Raises `AlreadyReported` if the op has a mistake."""
    op = op_or_remains(entry)
    if isinstance(op, Broken):
        raise AlreadyReported
    return op


def op_or_remains(entry: Layer) -> Op | Broken:
    """Reports every mistake that does not follow from another."""

    def resolve() -> Op | Broken:
        resolver = _OpResolver(entry)
        inherited = [text.span for base in resolver.layers[:-1] for text in _texts_about_parts(base.decl)]
        with entry.space.report.noting(inherited, Note(entry.name.span, f"op '{entry.name.value}' inherits this")):
            return resolver.resolve()

    return entry.space.once(("op", entry), entry.name, resolve)


def _texts_about_parts(base: OpDecl) -> list[Text]:
    """Whether these are right depends on the op."""
    expressions = [*(text for _, text in base.let), *(rule.holds for _, rule in base.rules)]
    expressions += [text for _, text in base.computes]
    return [*base.traits, *expressions, *filter(None, [base.format, base.poison_if, base.undefined_if])]


def check_base(entry: Layer) -> None:
    """Report what is wrong with a base whatever extends it. A name that it lacks may be that op's."""
    with entry.space.report.counting_only_findings():
        _OpResolver(entry, is_base=True).resolve()


class _OpResolver:
    def __init__(self, entry: Layer, *, is_base: bool = False) -> None:
        self.entry = entry
        self.report = entry.space.report
        layers = self.attempt(layers_of, entry)
        self.layers = layers or (entry,)
        self.class_name = class_name(entry.name, entry.decl.class_, "Op").value
        self.is_base = is_base
        self.is_incomplete = is_base or layers is None or any(layer.decl.broken for layer in self.layers)
        self.first_error = self.report.error_count
        self.by_name: dict[str, Part | None] = {}
        self.lost_parts: dict[str, Span] = {}
        self.lets = self.merged(lambda declared: declared.let)
        self.named: dict[str, Expr | Argument] = {}
        self.may_compute = is_base or any(layer.decl.computes for layer in self.layers)
        self.traits = Traits()
        self.has_all_traits = False

    @property
    def has_failed(self) -> bool:
        return self.is_incomplete or self.report.error_count > self.first_error

    def scope(self, space: Namespace) -> Scope:
        return DialectScope(
            space,
            names=dict(self.named),
            parts=self.by_name,
            lost_parts=self.lost_parts,
            lets={word: name.span for word, (name, _, _) in self.lets.items()},
            is_op=True,
            is_incomplete=self.is_incomplete,
        )

    def attempt(self, resolve: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T | None:
        with reporting(self.report):
            return resolve(*arguments, **keywords)
        return None

    def shared(self, key: Hashable, resolve: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
        """Ops that have their parts from one base come to the same result, so only the first works it out."""
        given = (*self.by_name.items(), *self.lets.values())
        return self.entry.space.cached((key, *given), lambda: resolve(*arguments, **keywords))

    def merged(self, key: Callable[[OpDecl], Sequence[tuple[Text, T]]]) -> dict[str, tuple[Text, T, Namespace]]:
        """A map of all layers; a later entry replaces an earlier one in its place."""
        return {name.value: (name, value, layer.space) for layer in self.layers for name, value in key(layer.decl)}

    def last(self, key: Callable[[OpDecl], T]) -> T:
        return next((value for layer in reversed(self.layers) if (value := key(layer.decl))), key(self.entry.decl))

    def resolve(self) -> Op | Broken:
        name, space = self.entry.name, self.entry.space
        if not self.is_base and not re.fullmatch(r"[A-Za-z0-9_$]+([.-][A-Za-z0-9_$]+)*", name.value):
            advice = "use ASCII letters, digits, underscores, hyphens and dots"
            self.report.error("bad-name", name.span, f"'{name.value}' cannot be the name of an op", help=advice)
        all_parts = self._parts()
        self._name_expressions()
        rules = self._rules()
        equations = None if self.has_failed else self.attempt(self._equations, all_parts, rules)
        if equations is not None and "FirstAttrDerivedResultType" in self.traits.arguments:
            equations += tuple(self._types_from_first_attribute(all_parts))
        groupings = [self.attempt(self._grouping, all_parts, role) for role in _GROUPINGS]
        format = self.attempt(self._format, inference.from_types(equations))
        own_interfaces, methods, own_hooks = self.attempt(self._behaviour) or ((), (), {})
        result_names = self.attempt(lambda: tuple(self._result_names()))
        declared = self.merged(lambda declared: declared.builders)
        known_parts = None if self.is_incomplete or None in self.by_name.values() else all_parts
        for_builders = equations and tuple(each for each in equations if not each.regions_read)
        built = [self.attempt(builders.resolve_builder, key, declared, known_parts, for_builders) for key in declared]
        arguments, inferences = self.attempt(self._constructor, known_parts, equations or ()) or ((), ())
        terminator = None if self.has_failed else self.traits.arguments.get("SingleBlockImplicitTerminator")
        default_dialect = self.traits.arguments.get("DefaultDialect")
        if "-" in name.value and not self.is_base and (format or "parse" in own_hooks):
            message = f"a hyphen ends an op's name in custom form, so '{name.value}' has only the generic form"
            self.report.warning("bad-name", name.span, message, help="write '_' for '-', or remove its syntax")
            format, own_hooks = None, {kind: hook for kind, hook in own_hooks.items() if kind not in ("parse", "print")}
        op = Op(
            name=f"{space.name}.{name.value}",
            mnemonic=name.value,
            class_name=self.class_name,
            bases=tuple(base.value for base in self.entry.decl.extends),
            all_bases=tuple(base.name.value for base in self.layers[:-1]),
            summary=prose(self.last(lambda declared: declared.summary)),
            description=prose(self.last(lambda declared: declared.description)),
            examples=tuple(prose(example) for example in self.entry.decl.examples),
            parts=all_parts,
            operand_grouping=groupings[0] or Grouping.POSITION,
            result_grouping=groupings[1] or Grouping.POSITION,
            traits=tuple(self.traits.uses.values()),
            interfaces=own_interfaces,
            methods=methods,
            lets=tuple((word, prose(text)) for word, (_, text, _) in self.lets.items()),
            rules=inference.without_building(rules),
            equations=equations or (),
            format=format if isinstance(format, Format) else None,
            dormant=format if isinstance(format, Dormant) else None,
            arguments=arguments,
            inferences=inferences,
            builders=tuple(builder for builder in built if builder),
            result_names=result_names or (),
            hooks=own_hooks,
            default_dialect=plain_word(default_dialect[0]) if default_dialect else "",
            implicit_terminator=op_names.full_op_name(terminator[0]) if terminator else None,
            accepts={code.value: code.span for layer in self.layers for code in layer.decl.accept},
            span=name.span,
        )
        if not self.has_failed:
            op = replace(op, meaning=self.attempt(meanings.resolve_meaning, op, self.layers))
        return Broken(op, self.lost_parts) if self.has_failed else op

    def _equations(self, parts: Sequence[Part], rules: tuple[Rule, ...]) -> tuple[Inference, ...]:
        return self.shared(rules, inference.find_equations, parts, rules)

    def _constructor(
        self, parts: Sequence[Part] | None, equations: Sequence[Inference]
    ) -> tuple[tuple[Part, ...], tuple[Inference, ...]]:
        if parts is None:
            raise AlreadyReported
        order = self.last(lambda declared: declared.argument_order)
        return builders.plan_constructor(parts, equations, order, self.entry.space.links)

    def _parts(self) -> tuple[Part, ...]:
        first: dict[str, tuple[Text, Role]] = {}
        for role in Role.OPERAND, Role.ATTRIBUTE, Role.RESULT, Role.REGION, Role.SUCCESSOR:
            for name, declared, space in self.merged(attrgetter(f"{role.value}s")).values():
                other, other_role = first.setdefault(name.value, (name, role))
                if other is name:
                    self.by_name[name.value] = None
                    with reporting(self.report):
                        self.by_name[name.value] = shared_part(name, declared, role, DialectScope(space))
                    continue
                earlier, later = sorted((other, name), key=lambda text: text.span.start)
                message = f"'{name.value}' names both {_with_article(other_role)} and {_with_article(role)}"
                self.report.error(
                    "duplicate-name", later.span, message, notes=[Note(earlier.span, "the other is here")]
                )
                self.by_name[name.value] = None
        self.lost_parts |= {word: name.span for word, (name, _) in first.items() if self.by_name[word] is None}
        for part in list(self.by_name.values()):
            if part and part.sizes_attribute:
                self.attempt(self._check_sizes_attribute, part)
        return tuple(part for part in self.by_name.values() if part)

    def _check_sizes_attribute(self, part: Part) -> None:
        sizes = self.by_name.get(part.sizes_attribute or "")
        if sizes:
            self.entry.space.links.declare((part.span, sizes.name), sizes.span)
        if sizes is None and (self.is_incomplete or part.sizes_attribute in self.by_name):
            raise AlreadyReported
        if not (sizes and sizes.arity is Arity.ONE and sizes.sort.is_of_native("DenseArrayAttr")):
            advice = f"add '{part.sizes_attribute}: DenseI32ArrayAttr' under 'attributes'"
            raise Mistake(
                "missing-sizes", part.span, f"'{part.name}' has no attribute for its groups' sizes", help=advice
            )

    def _name_expressions(self) -> None:
        """Each may use those before it. What uses one that has a mistake stays quiet."""
        for name, text, space in self.lets.values():
            if value := self.attempt(
                self.shared, ("let", name, self.may_compute), self._let, name, text, self.scope(space)
            ):
                self.named[name.value] = value
            else:
                self.is_incomplete = True

    def _let(self, name: Text, text: Text, scope: Scope) -> Expr | Argument:
        check_name(name)
        if name.value in (*self.by_name, "self"):
            raise Mistake("duplicate-name", name.span, f"'${name.value}' already means something in this op")
        node = parse_expression(text)
        try:
            return scope.expression(node)
        except Mistake as mistake:
            if mistake.diagnostic.code != "ill-typed" or not self.may_compute:
                raise
        return Argument(node, scope)  # It may be about elements. A rule that uses it gets the mistake.

    def _rules(self) -> tuple[Rule, ...]:
        errors = self.report.error_count
        known: dict[tuple[Layer, ...], Traits] = self.shared("traits", dict)
        listing = tuple(layer for layer in self.layers if layer.decl.traits)
        for count, layer in enumerate(listing, 1):
            if listing[:count] in known:
                self.traits = known[listing[:count]]
                continue
            self.traits = self.traits.copy()
            for trait in layer.decl.traits:
                self.traits.add(trait, self.scope(layer.space))
            if errors == self.report.error_count:
                known[listing[:count]] = self.traits
        if not (space := self.entry.space).main.properties:
            self.traits = self.traits.copy()
            self.traits.add(
                Text.at("prelude.NoProperties", space.main.key_spans["properties"]), self.scope(space), is_listed=False
            )
        self.has_all_traits = errors == self.report.error_count and not self.is_incomplete
        own: list[Rule] = []
        for key, declared, space in self.merged(lambda declared: declared.rules).values():
            with reporting(self.report):
                if not sleeps(key, declared, self.scope(space)):
                    own.append(self.shared(declared, resolve_rule, key, declared, self.scope(space)))
        return (*self.traits.rules, *own)

    def _types_from_first_attribute(self, parts: Sequence[Part]) -> Iterator[Inference]:
        """As in ODS, it is only what a result is built with: the verifier does not ask for it."""
        first = next((part for part in parts if part.role is Role.ATTRIBUTE), None)
        if first is None or first.may_be_absent:
            return
        with suppress(Mistake):
            type = self.scope(self.entry.space).expression(
                parse_expression(Text.at(f"type(${first.name})", first.span))
            )
            results = (part for part in parts if part.role is Role.RESULT and part.arity is Arity.ONE)
            yield from (Inference(result, type, (), result.span, exact=False) for result in results)

    def _grouping(self, all_parts: Sequence[Part], role: Role) -> Grouping:
        for other in Role.REGION, Role.SUCCESSOR:
            for part in [part for part in all_parts if part.role is other][:-1]:
                if part.is_list:
                    raise Mistake("misplaced-constraint", part.span, f"only the last {other.value} can be variadic")
        chosen = [name for name in _GROUPINGS[role] if name in self.traits.arguments]
        open_ended = [part for part in all_parts if part.role is role and part.arity is not Arity.ONE]
        if len(chosen) > 1:
            later = next(use for use in self.traits.uses.values() if use.name == chosen[1])
            raise Mistake("conflicting-traits", later.span, f"{' and '.join(chosen)} exclude each other")
        is_undivided = len(open_ended) > 1 and not chosen
        if is_undivided and (namesake := next(filter(None, map(self.traits.called, _GROUPINGS[role])), None)):
            chosen = [namesake.short_name]
            message = f"trait '{namesake.name}' does not divide the {role.value}s, so the prelude's is assumed"
            self.report.warning("missing-sizes", namesake.span, message, help=f"add the trait prelude.{chosen[0]}")
        elif is_undivided and self.has_all_traits:
            first, second = open_ended[:2]
            message = f"nothing says where {role.value} '{first.name}' ends and '{second.name}' begins"
            advice = "add the trait {}, or {} if they are equally long".format(*_GROUPINGS[role])
            raise Mistake("missing-sizes", second.span, message, help=advice)
        grouping = _GROUPINGS[role][chosen[0]] if chosen else Grouping.POSITION
        return Grouping.POSITION if grouping is Grouping.EQUAL and len(open_ended) < 2 else grouping

    def _format(self, equations: tuple[Inference, ...] | None) -> Format | Dormant | None:
        for layer in reversed(self.layers):
            if any(kind.value == "parse" for kind, _ in hooks.listed_hooks(layer.decl.hooks, "")):
                if layer.decl.format:
                    raise Mistake(
                        "bad-format", layer.decl.key_spans["format"], "an op has a format or a 'parse' hook, not both"
                    )
                return None
            if text := layer.decl.format:
                return self.shared(
                    (text, equations), formats.resolve_op_format, text, self.scope(layer.space), equations
                )
            if text := layer.decl.dormant_format:
                return self.shared((text, equations), dormant.resolve_dormant, text, self.scope(layer.space), equations)
        return None

    def _behaviour(self) -> tuple[tuple[Interface, ...], tuple[Method, ...], dict[str, Hook]]:
        """The op's interfaces, the methods that it supplies for them, and its other hooks."""
        if not self.has_all_traits:
            raise AlreadyReported
        listed = interfaces.listed_interfaces(self.traits.interfaces, Kind.OP)
        own = [(n, body, self.scope(space), n.span) for n, body, space in self.merged(lambda d: d.methods).values()]
        supplied = {m.name: m for m in interfaces.declared_bodies(list(listed), self.traits.methods, own)}
        methods = interfaces.methods_of(listed)
        qualified = f"{self.entry.space.name}.{self.class_name}"
        signatures = {name: interfaces.hook_signature(method, qualified) for name, method in methods.items()}
        signatures |= {k: v for k, v in hooks.op_signatures(qualified).items() if k != "run" or k not in methods}
        found: dict[str, Hook] = {}
        declared = self.merged(lambda d: list(hooks.listed_hooks(d.hooks, self.entry.name.value)))
        for kind, function, space in declared.values():
            with reporting(self.report):
                home = space if function.style is not None else self.entry.space  # A name that was made up is the op's.
                found[kind.value] = hooks.resolve_listed_hook(home, kind, function, signatures)
        for kind in self.last(lambda d: d.local):
            hooks.mark_local(kind, found)
        if ("parse" in declared) != ("print" in declared):
            raise Mistake("missing-hook", self.entry.name.span, "the hooks 'parse' and 'print' go together")
        supplied |= {
            name: replace(method, body=found.pop(name, None)) for name, method in methods.items() if name in declared
        }
        answers = interfaces.with_remaining_hooks(supplied, listed, signatures, self.entry.name.value, self.entry.space)
        return tuple(listed), answers, found

    def _result_names(self) -> Iterator[tuple[Part, Template]]:
        """As in ODS, an op with several results prints them with their declared names, unless it says otherwise."""
        declared = self.merged(lambda declared: declared.result_names)
        results = [part for part in self.by_name.values() if part and part.role is Role.RESULT]
        if len(results) > 1 and not any("result_names" in layer.decl.key_spans for layer in self.layers):
            yield from ((part, (part.name,)) for part in results)
        for name, template, space in declared.values():
            node = Node("variable", f"${name.value}", (), name, 0, len(name.value))
            result = names.resolve_variable(node, self.scope(space), None)
            if not isinstance(result, PartRef) or result.part.role is not Role.RESULT:
                raise Mistake("unknown-name", name.span, f"'{name.value}' is not a result")
            yield result.part, texts.resolve_name_template(template, self.scope(space))


def _with_article(role: Role) -> str:
    return f"{'an' if role.value[0] in 'ao' else 'a'} {role.value}"
