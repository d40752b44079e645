"""A dialect's rewrites: its patterns and passes, its fold and canonicalize hooks, and its constant ops."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from odsgen.compiler.diagnostics import Note, Report, did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, gather, reporting
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Expr, Hook, Role
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.resolve import hooks
from odsgen.compiler.resolve.definitions import ops, rules
from odsgen.compiler.resolve.hooks import Signature
from odsgen.compiler.resolve.layers import layers_of
from odsgen.compiler.resolve.namespace import Entry, Namespace, prose
from odsgen.compiler.resolve.patterns import op_calls
from odsgen.compiler.resolve.patterns.loops import matches_own_result
from odsgen.compiler.resolve.patterns.matches import MatchResolver
from odsgen.compiler.resolve.patterns.replacements import ReplacementResolver, count_values
from odsgen.compiler.resolve.scope import Scope
from odsgen.compiler.resolve.sorts import typed
from odsgen.compiler.syntax.parse import parse_expression
from odsgen.compiler.syntax.tree import Node

MOST_COMMUTATIVE_OPS = 12  # Each doubles the orders to try, and nests one more loop in the matcher.


def resolve_rewrites(space: Namespace, own_ops: Sequence[Op]) -> pt.Rewrites:
    """What has a mistake is reported and left out."""
    errors = space.report.error_count
    rewrites = resolve_some(space, {*space.patterns.own.values(), *space.passes.own.values()})
    patterns = rewrites.all_patterns
    folds = _hooks(space, own_ops, "fold", [file.folds for file in space.files])
    canonicalizers = _hooks(space, own_ops, "canonicalize", [file.canonicalizers for file in space.files])
    runners = _hooks(space, own_ops, "run", [file.runners for file in space.files])
    constants = _named_constants(space) or [op for op in own_ops if _holds_constant(op)]
    if (folds or patterns or any(op.meaning for op in own_ops)) and not any(file.constants for file in space.files):
        constants += _imported_constants(space)
    if not constants and space.report.error_count == errors:
        _report_needed_constants(patterns, space)
    return replace(rewrites, constants=tuple(constants), folds=folds, canonicalizers=canonicalizers, runners=runners)


def resolve_some(space: Namespace, chosen: Collection[Entry[decl.Decl]]) -> pt.Rewrites:
    """The chosen patterns and passes, with no hooks or constants. A pass that uses another pattern is left out."""
    canonical, passes = {}, []
    for entry in (each for each in space.patterns.own.values() if each in chosen):
        space.report.checkpoint()
        with reporting(space.report):
            canonical[entry] = _resolve_pattern(entry)
    for named in (each for each in space.passes.own.values() if each in chosen):
        with reporting(space.report):
            passes.append(_resolve_pass(named, canonical))
    return pt.Rewrites(patterns=_in_order(canonical.values()), passes=tuple(passes))


def _in_order(patterns: Iterable[pt.Pattern]) -> tuple[pt.Pattern, ...]:
    return tuple(sorted(patterns, key=lambda pattern: -len(_producers(pattern.match))))


def _resolve_pass(entry: Entry[decl.PassDecl], canonical: Mapping[Entry[decl.PatternDecl], pt.Pattern]) -> pt.Pass:
    name, declared, space = entry.name, entry.decl, entry.space
    if declared.broken:
        raise AlreadyReported
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_.-]*", name.value):
        advice = "use ASCII letters, digits and hyphens, as in lower-poly"
        raise Mistake("bad-name", name.span, f"'{name.value}' cannot be the name of a pass", help=advice)
    if not (declared.patterns or declared.uses):
        advice = "write them under 'patterns', or name some of the dialect's under 'uses'"
        raise Mistake("missing-key", name.span, f"pass '{name.value}' has no patterns", help=advice)

    def used(pattern: Text) -> pt.Pattern:
        found = space.patterns.named(pattern)
        if found.space is not space:
            raise Mistake("bad-pattern", pattern.span, "a pass can only use the patterns of its own dialect")
        if found not in canonical:
            raise AlreadyReported
        return canonical[found]

    own = gather(lambda pattern: _resolve_pattern(Entry(*pattern, space, "patterns")), declared.patterns)
    patterns = _in_order(dict.fromkeys([*own, *gather(used, declared.uses)]))
    anchor = _anchor(declared.anchor, space) if declared.anchor else None
    return pt.Pass(name.value, prose(declared.summary), prose(declared.description), anchor, patterns, name.span)


def _anchor(name: Text, space: Namespace) -> str:
    op = ops.resolve_op(space.ops.named(name))
    if not op.has_trait("IsolatedFromAbove"):
        raise Mistake("ill-typed", name.span, f"a pass cannot run on '{op.name}', which is not IsolatedFromAbove")
    return op.name


def _resolve_pattern(entry: Entry[decl.PatternDecl]) -> pt.Pattern:
    declared = entry.decl
    if declared.broken:
        raise AlreadyReported
    match, matcher = parse_expression(declared.match), MatchResolver(entry.space)
    root = matcher.resolve(match)
    if sum(bool(each.swappable) for each in _producers(root)) > MOST_COMMUTATIVE_OPS:
        message = f"this matches more than {MOST_COMMUTATIVE_OPS} commutative ops, which is the limit"
        raise Mistake("too-large", match.span, message)
    conditions = [*matcher.conditions, *(_condition(rule, matcher.scope) for rule in declared.where)]
    nodes = [_parse_bound(text, matcher.scope) for text in declared.replace]
    replacement = ReplacementResolver(matcher.scope, matcher.own_results).resolve(nodes, root.op)
    pattern = pt.Pattern(
        name=entry.name.value,
        summary=prose(declared.summary),
        description=prose(declared.description),
        source=f"{match.text} -> {', '.join(node.text for node in nodes) or 'nothing'}",
        match=root,
        conditions=tuple(conditions),
        written_conditions=(
            *matcher.written_conditions,
            *((rule if isinstance(rule, Text) else rule[0]).value for rule in declared.where),
        ),
        replacement=replacement,
        benefit=declared.benefit,
        span=entry.name.span,
    )
    _check_replacement(pattern, declared, entry.space.report)
    return pattern


def _report_needed_constants(patterns: Sequence[pt.Pattern], space: Namespace) -> None:
    for pattern in patterns:
        if any(isinstance(each, pt.Materialized) for each in pt.walk_replacement(pattern.replacement)):
            message = f"pattern '{pattern.name}' makes a constant, but there is no op to hold it"
            advice = "add 'arith' to 'imports', or give the dialect an op with the trait ConstantLike"
            space.report.warning("bad-pattern", pattern.span, message, help=advice)


def _producers(root: pt.Producer) -> list[pt.Producer]:
    return [each for each in pt.walk_matcher(root) if isinstance(each, pt.Producer)]


def _parse_bound(text: Text, scope: Scope) -> Node:
    """An expression whose variables are the pattern's, or those of its own loops."""
    tree = parse_expression(text)
    looped = [word for node in tree.walk() if node.kind == "targets" for word in node.word.split()]
    bound = [f"${name.removeprefix('$')}" for name in (*scope.parts, *scope.names, *looped)]
    for node in tree.walk():
        if node.kind == "variable" and node.word not in bound:
            message = f"'{node.word}' is not bound by the pattern's 'match'"
            advice = did_you_mean(node.word, bound) or (f"it binds {', '.join(bound)}" if bound else None)
            raise Mistake("unbound-variable", node.span, message, help=advice)
    return tree


def _condition(declared: Text | tuple[Text, decl.RuleDecl], scope: Scope) -> Expr:
    if isinstance(declared, Text):
        return typed.resolve_condition(_parse_bound(declared, scope), scope)
    if not (declared[1].broken or declared[1].each):
        _parse_bound(declared[1].holds, scope)
    rule = rules.resolve_rule(*declared, scope)
    return rule.holds_for_each


def _check_replacement(pattern: pt.Pattern, declared: decl.PatternDecl, report: Report) -> None:
    root, count = pattern.match.op, count_values([pattern.replacement])
    span = declared.replace[0].span if declared.replace else declared.key_spans["replace"]
    results = root.of_role(Role.RESULT)
    least = sum(part.arity is Arity.ONE for part in results)
    if count is not None and (count < least or (count > len(results) and not any(part.is_list for part in results))):
        message = f"{op_calls.result_count(root)}, but is replaced by {count or 'no'} value{'s' * (count != 1)}"
        raise Mistake("argument-count", span, message)
    built = [each.op for each in pt.walk_replacement(pattern.replacement) if isinstance(each, pt.Built)]
    if root.has_trait("Terminator") != any(op.has_trait("Terminator") for op in built):
        message = "a terminator can replace only a terminator, and nothing else can"
        if root.has_trait_called("Terminator") != any(op.has_trait_called("Terminator") for op in built):
            raise Mistake("bad-pattern", span, message)
        report.warning("bad-pattern", span, message, help="a dialect's own Terminator is not prelude.Terminator")
    if matches_own_result(pattern):
        message = f"pattern '{pattern.name}' would always match its own result, and so never stop"
        advice = "replace by something simpler, or add a 'where' that the result does not meet"
        notes = [Note(declared.match.span, "this matches it again")]
        raise Mistake("pattern-loops", span, message, help=advice, notes=notes)


def _hooks(
    space: Namespace, own_ops: Sequence[Op], kind: str, sections: Sequence[decl.OpHooksDecl | None]
) -> tuple[tuple[Op, Hook], ...]:
    """The hooks of one kind, from the ops' own entries and from the files' sections for them."""
    found = {op: op.hooks[kind] for op in own_ops if kind in op.hooks}
    for section in sections:
        for listed in section.ops if section and not section.broken else ():
            name = listed if isinstance(listed, Text) else listed[0]
            with reporting(space.report):
                op = _own_op(space, name, kind)
                if op in found:
                    raise Mistake("duplicate-name", name.span, f"'{op.name}' already has a '{kind}' hook")
                made_up = Text.at(f"{kind}_{snake_case(op.mnemonic)}", name.span)
                function = made_up if isinstance(listed, Text) else listed[1]
                home, _, word = function.value.rpartition(".")
                module = Text.at(home, function.span) if home else section.module if section else None
                found[op] = hooks.resolve_hook(space, word, function.span, _signature(op, kind), module=module)
    return tuple(found.items())


def _own_op(space: Namespace, name: Text, kind: str) -> Op:
    entry = space.ops.named(name)
    if entry.space is not space:
        raise Mistake("bad-pattern", name.span, f"only dialect '{entry.space.name}' can give its op a '{kind}' hook")
    return ops.resolve_op(entry)


def _signature(op: Op, kind: str) -> Signature:
    return hooks.op_signatures(f"{op.name.partition('.')[0]}.{op.class_name}")[kind]


def _holds_constant(op: Op) -> bool:
    names = [part.name for part in op.of_role(Role.ATTRIBUTE)]
    return op.has_trait("ConstantLike") and ("value" in names or len(names) == 1)


def _named_constants(space: Namespace) -> list[Op]:
    found = []
    for name in (name for file in space.files for name in file.constants):
        with reporting(space.report):
            op = ops.resolve_op(space.ops.named(name))
            if _holds_constant(op):
                found.append(op)
                continue
            advice = "it needs the prelude's trait ConstantLike, and one attribute or one called 'value'"
            has_namesake = op.has_trait_called("ConstantLike") and not op.has_trait("ConstantLike")
            say = space.report.warning if has_namesake else space.report.error
            say("bad-pattern", name.span, f"'{op.name}' cannot hold a constant", help=advice)
    return found


def _imported_constants(space: Namespace) -> Iterator[Op]:
    """Only ops that name the trait are resolved, as a dialect may have hundreds of others."""
    for entry in (entry for other in space.imports.values() for entry in other.ops.own.values()):
        with reporting(space.report):
            names_trait = any(t.value.endswith("ConstantLike") for layer in layers_of(entry) for t in layer.decl.traits)
            if names_trait and _holds_constant(op := ops.resolve_op(entry)):
                yield op
