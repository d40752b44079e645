"""Constraints: `I32`, `TensorOf<[F32, F64]>`, `A | B`, an enum, or the class of a type or attribute."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, gather, used_at
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Constraint, Expr, Function, Local
from odsgen.compiler.model.sorts import ATTRIBUTE, INT, OP, STR, TYPE, Class, Enum, Kind, Sort, list_of, sort_of
from odsgen.compiler.resolve import habits, op_names, texts
from odsgen.compiler.resolve.chains import once_in_chain
from odsgen.compiler.resolve.constraints import kinds, parts
from odsgen.compiler.resolve.namespace import Entry, Namespace, prose
from odsgen.compiler.resolve.scope import Argument, Scope, check_count, string_value
from odsgen.compiler.resolve.sorts import classes, coercion, enums, fields, interface_names, typed
from odsgen.compiler.syntax.parse import parse_expression
from odsgen.compiler.syntax.tree import Node

_SYNTAXES = ("symbol", "untyped")


def resolve_constraint(node: Node, scope: Scope) -> Constraint:
    found = Argument(node, scope).followed()
    node, scope = found.node, found.scope
    match node.kind:
        case "generic" if node.word == "AllOf":
            check_count(node, ["constraints"])
            return _combined(Argument(node.children[0], scope).items(), found, every=True)
        case "name" | "generic":
            return _named(found)
        case "union" | "list" | "intersection":
            members = [Argument(child, scope) for child in node.children]
            return _combined(members, found, every=node.kind == "intersection")
        case "not" if node.children[0].kind in ("union", "intersection") and not _is_bracketed(node):
            # The grammar gives `not` the low precedence that it has in rules; here it binds to the first member.
            joined = node.children[0]
            negated = replace(node, children=joined.children[:1], end=joined.children[0].end)
            return resolve_constraint(
                replace(joined, children=(negated, *joined.children[1:]), start=node.start), scope
            )
        case "not":
            inner = resolve_constraint(node.children[0], scope)
            subject = Local("self", coercion.general(inner.sort))
            predicate = ex.Not(ex.Satisfies(subject, inner))
            return Constraint(found.written, f"not {inner.summary}", subject.sort, subject, predicate)
    raise Mistake("ill-typed", node.span, f"'{node.text}' is not a constraint")


def _is_bracketed(negation: Node) -> bool:
    return "(" in negation.source.value[negation.start : negation.children[0].start]


def _named(use: Argument) -> Constraint:
    node, scope = use.node, use.scope
    if node.word in parts.WRAPPERS and not scope.space.constraints.find(node.word):
        advice = "it can only be the outermost constraint of an operand, result, attribute, region or successor"
        raise Mistake("misplaced-constraint", node.word_span, f"'{node.word}' cannot stand here", help=advice)
    if op := op_names.named_op(node, scope):
        return _of_op(op)
    entry = constraint_named(node, scope.space)
    declared = entry.decl
    if declared.broken:
        raise AlreadyReported
    if isinstance(declared, decl.NativeDecl) and declared.generic and node.kind == "generic":
        entry = entry.space.constraints.own[declared.generic.value]
        declared = entry.decl
    if not (isinstance(declared, decl.ConstraintDecl) and (declared.parameters or declared.optional)):
        check_count(node, [])
        return entry_constraint(entry, scope)
    if (at := _summary_position(node, declared)) is not None:
        plain = _named(Argument(replace(node, children=node.children[:at], end=node.children[at].start), scope))
        return replace(plain, name=use.written, summary=string_value(node.children[at]) or plain.summary)

    def instantiate() -> Constraint:
        body = scope.entered(entry.name, declared.parameters, entry.space, node, declared.optional)
        with used_at(node.span, f"constraint '{node.word}'"):
            made = _declared(use.written, declared, replace(body, parts={}, is_op=False))
        if ex.parts_in(made.predicate):
            advice = "write a rule; in one, a class makes a type from any values, as in IntegerType($n + 1)"
            raise Mistake("ill-typed", node.span, "a constraint's arguments must be constants", help=advice)
        return made

    if any(inner.kind == "variable" for inner in node.walk()):
        return instantiate()
    constraint, first = scope.space.cached(("instance", node.text), lambda: (instantiate(), node))
    if first is not node:
        scope.space.links.repeat(node, first)
    return constraint


def _summary_position(use: Node, declared: decl.ConstraintDecl) -> int | None:
    """Text after the arguments that it needs is its summary, as in ODS's `AnyTypeOf<[I1, I8], "small integer">`.

    If it has an optional parameter for that, the arguments that ODS takes after it may follow.
    """
    at, optional = len(declared.parameters), [name.value for name, _ in declared.optional]
    if len(use.children) <= at or use.children[at].kind != "string":
        return None
    if optional[:1] == ["summary"]:
        return at if declared.summary is None and len(use.children) <= at + len(optional) else None
    takes_text = bool(optional) and parse_expression(declared.optional[0][1]).kind == "string"
    return at if len(use.children) == at + 1 and not takes_text else None


def constraint_named(use: Node, space: Namespace) -> Entry[decl.Documented]:
    if entry := space.constraints.find(use.word):
        space.link(use, entry)
        return entry
    advice = dict(habits.CONSTRAINTS)
    if space.traits.find(use.word):
        advice[use.word] = f"'{use.word}' is a trait"
    elif (enum := space.constraints.find(use.word.removesuffix("Attr"))) and enum.section == "enums":
        advice[use.word] = f"did you mean '{use.word.removesuffix('Attr')}'? An enum is its own constraint"
    with habits.advising(use.word, advice):
        return space.constraints.get(use.word, use.word_span, also=_wrappers_and_op_classes)


def _wrappers_and_op_classes(space: Namespace) -> list[str]:
    return [*parts.WRAPPERS, *map(op_names.class_of, space.ops.own.values())]


def entry_constraint(entry: Entry[decl.Documented], scope: Scope) -> Constraint:
    """The constraint of a name that takes no arguments."""

    def resolve() -> Constraint:
        if isinstance(entry.decl, decl.ConstraintDecl):
            return replace(_declared(entry.name.value, entry.decl, scope.top(entry.space)), span=entry.name.span)
        if isinstance(entry.decl, decl.EnumDecl):
            return _of_enum(enums.resolve_enum(entry), entry.space)
        if isinstance(entry.decl, decl.InterfaceDecl):
            return _of_interface(interface_names.interface_name(entry))
        return _of_class(classes.resolve_class(entry), entry)

    return once_in_chain("constraint", entry, resolve)


def _combined(members: Sequence[Argument], whole: Argument, *, every: bool) -> Constraint:
    resolved = gather(lambda member: resolve_constraint(member.node, member.scope), members)
    if not resolved:
        raise Mistake("ill-typed", whole.node.span, "a list of constraints cannot be empty")
    if len(resolved) == 1:
        return resolved[0]
    for member, constraint in zip(members, resolved, strict=True):
        if constraint.sort.kind is not resolved[0].sort.kind:
            kinds = f"{constraint.sort.with_article}, but '{resolved[0].name}' on {resolved[0].sort.with_article}"
            raise Mistake("ill-typed", member.node.span, f"'{constraint.name}' is a constraint on {kinds}")
    subject = Local("self", coercion.general(resolved[0].sort))
    checks = tuple(ex.Satisfies(subject, constraint) for constraint in resolved)
    summary = (" and " if every else " or ").join(constraint.summary for constraint in resolved)
    sorts = [constraint.sort for constraint in resolved]
    if not every:
        widest = reduce(lambda a, b: coercion.join(a, b) or a, sorts)
        return Constraint(whole.written, summary, widest, subject, ex.Or(checks))
    narrowest = reduce(lambda a, b: b if a.cls and b.cls and b.cls.extends(a.cls) and not a.float_array else a, sorts)
    return _inheriting(Constraint(whole.written, summary, narrowest, subject, ex.And(checks)), resolved)


def _inheriting(constraint: Constraint, narrowed: Sequence[Constraint]) -> Constraint:
    """What is known of everything that satisfies a constraint is known of what satisfies a narrower one."""
    for other in narrowed:
        constraint = replace(
            constraint,
            exact=constraint.exact or other.exact,
            value_type=constraint.value_type or other.value_type,
            conversion=constraint.conversion or other.conversion,
            item=constraint.item or other.item,
            enum=constraint.enum or other.enum,
            syntax=constraint.syntax or other.syntax,
            usual=constraint.usual or other.usual,
        )
    return constraint


def _declared(name: str, declared: decl.ConstraintDecl, scope: Scope) -> Constraint:
    if declared.broken:
        raise AlreadyReported
    base = resolve_constraint(parse_expression(declared.is_), scope) if declared.is_ else None
    sort = base.sort if base else ATTRIBUTE if name.partition("<")[0].endswith("Attr") else TYPE
    subject = Local("self", coercion.general(sort))
    narrowed = subject if sort == subject.sort else ex.Cast(subject, sort)
    inside = scope.binding({"self": narrowed, "_self": narrowed})
    written = gather(lambda text: _conditions(parse_expression(text), narrowed, inside), rule_texts(declared.rules))
    written += _woken(declared, inside)
    rules = [rule for conditions in written for rule in conditions]
    built = _built(declared.buildable, scope) if declared.buildable else None
    checks = [ex.Satisfies(subject, base), *rules] if base else rules
    if declared.summary:
        summary = texts.constraint_summary(declared.summary, scope)
    else:
        summary = base.summary if base and not rules else name
    constraint = Constraint(
        name,
        summary,
        sort,
        subject,
        predicate=checks[0] if len(checks) == 1 else ex.And(tuple(checks)) if checks else ex.TRUE,
        exact=_fixed(narrowed, subject, rules) or (built if sort.kind is Kind.TYPE else None),
        value_type=_value_type(narrowed, subject, rules) or (built if sort.kind is Kind.ATTRIBUTE else None),
        conversion=_conversion(name, declared, sort, scope),
        item=_convertible_item(narrowed, rules, scope),
        syntax=_syntax(declared.syntax),
        usual=typed.resolve_as(parse_expression(declared.usual), scope, TYPE) if declared.usual else None,
    )
    if constraint.exact and constraint.exact.sort.cls and sort.cls and constraint.exact.sort.cls.extends(sort.cls):
        constraint = replace(constraint, sort=constraint.exact.sort)
    if sort.is_of_native("DenseArrayAttr") and constraint.value_type:
        is_float = constraint.value_type.sort.is_of_native("FloatType")
        constraint = replace(constraint, sort=replace(constraint.sort, float_array=is_float))
    return _inheriting(constraint, [base] if base else [])


def _woken(declared: decl.ConstraintDecl, scope: Scope) -> Iterator[list[Expr]]:
    """Those of its dormant rules that compile."""
    for rule in declared.rules:
        if isinstance(rule, tuple) and rule[1].dormant:
            with suppress(Mistake):
                yield [typed.resolve_condition(parse_expression(rule[1].holds), scope)]


def _conditions(rule: Node, subject: Expr, scope: Scope) -> list[Expr]:
    """A rule that is only a parameter stands for what is passed: constraints, or expressions over `$self`."""
    passed = scope.names.get(rule.word[1:]) if rule.kind == "variable" else None
    if not isinstance(passed, Argument):
        return [typed.resolve_condition(rule, scope)]

    def condition(item: Argument) -> Expr:
        if not texts.is_constraint(item):
            inside = item.scope.binding({"self": subject, "_self": subject, **item.scope.names})
            return typed.resolve_condition(item.node, inside)
        constraint = item.scope.constraint(item.node)
        return ex.Satisfies(coercion.require(subject, constraint.subject.sort, scope, item.node), constraint)

    return gather(condition, passed.items())


def _built(type: Text, scope: Scope) -> Expr | None:
    """None where an argument is a constraint that several types satisfy."""
    node = parse_expression(type)
    passed = (Argument(inner, scope).followed() for inner in node.walk() if inner.kind == "variable")
    if any(texts.is_constraint(each) and not each.scope.constraint(each.node).exact for each in passed):
        return None
    return typed.resolve_as(node, scope, TYPE)


def rule_texts(rules: tuple[Text, ...] | decl.Named[decl.RuleDecl]) -> Iterator[Text]:
    """The expressions of rules that may be written with or without messages, less the dormant ones."""
    for rule in rules:
        if isinstance(rule, tuple) and rule[1].broken:
            raise AlreadyReported
        if not (isinstance(rule, tuple) and rule[1].dormant):
            yield rule[1].holds if isinstance(rule, tuple) else rule


def _fixed(target: Expr, subject: Local, rules: Sequence[Expr]) -> Expr | None:
    """What the rules say that `target` equals, whatever the subject is."""
    for fact in (fact for rule in rules for fact in ex.conjuncts(rule)):
        if isinstance(fact, ex.Compare) and fact.operator == "==":
            for one, other in (fact.left, fact.right), (fact.right, fact.left):
                if one == target and subject not in ex.walk(other):
                    return other
    return None


def _value_type(narrowed: Expr, subject: Local, rules: Sequence[Expr]) -> Expr | None:
    types = (_fixed(ex.Field(narrowed, field, TYPE), subject, rules) for field in ("type", "element_type"))
    return next(filter(None, types), None) if subject.sort == ATTRIBUTE else None


def _convertible_item(narrowed: Expr, rules: Sequence[Expr], scope: Scope) -> Constraint | None:
    """The `C` of a rule `$self.elements is C`, if a plain value can stand for such an element."""
    for fact in (fact for rule in rules for fact in ex.conjuncts(rule)):
        match fact:
            case ex.Quantifier(
                True, ex.Satisfies(subject, item), ex.Loop((each,), (ex.Field(owner, "elements"),), None)
            ):
                if subject == each and owner == narrowed and (conversion := fields.conversion_of(item, scope)):
                    return replace(item, conversion=conversion)
    return None


def _conversion(name: str, declared: decl.ConstraintDecl, sort: Sort, scope: Scope) -> Function | None:
    if not declared.from_:
        return None
    if len(declared.from_) > 1 or sort.kind is not Kind.ATTRIBUTE:
        raise Mistake("ill-typed", declared.key_spans["from"], "'from' holds one entry, in a constraint on attributes")
    kind, body = declared.from_[0]
    value = Local("value", kinds.resolve_kind(kind, scope).sort)
    made = typed.resolve_as(parse_expression(body), scope.binding({"value": value}), sort)
    return Function(f"make {name}", "", (value,), made, True)


def _syntax(written: Text | None) -> str | None:
    if written and written.value not in _SYNTAXES:
        advice = did_you_mean(written.value, _SYNTAXES) or f"it is one of {', '.join(_SYNTAXES)}"
        raise Mistake("unknown-name", written.span, f"unknown syntax '{written.value}'", help=advice)
    return prose(written) or None


def _of_class(cls: Class, entry: Entry[decl.Documented]) -> Constraint:
    declared, sort = entry.decl, sort_of(cls)
    subject = Local("self", coercion.general(sort))
    predicate = ex.InstanceOf(subject, cls) if cls.base else ex.TRUE
    has_one_instance = declared.get == () if isinstance(declared, decl.NativeDecl) else False
    if isinstance(declared, decl.TypeDecl):
        has_one_instance = not declared.parameters
    exact = ex.Make(cls, (), sort) if has_one_instance else None
    return Constraint(cls.name, prose(declared.summary) or cls.name, sort, subject, predicate, exact)


def _of_interface(interface: ex.InterfaceName) -> Constraint:
    subject = Local("self", interface_names.owner_sort(interface.kind))
    summary = f"{interface.name} instance"
    return Constraint(interface.name, summary, subject.sort, subject, ex.Implements(subject, interface))


def _of_enum(enum: Enum, space: Namespace) -> Constraint:
    """An integer attribute that holds a case's value."""
    integer_attr, integer_type = classes.native(space, "IntegerAttr"), classes.native(space, "IntegerType")
    sort, subject, value = sort_of(integer_attr), Local("self", ATTRIBUTE), Local("value", Sort(Kind.ENUM, enum=enum))
    stored = ex.Make(integer_type, (ex.Literal(enum.width, INT), ex.Literal("signless", STR)), sort_of(integer_type))
    number, values = ex.Field(ex.Cast(subject, sort), "unsigned", INT), [number for _, number in enum.cases]
    if enum.bits:
        mask = ex.Literal(reduce(int.__or__, values), INT)
        is_case = ex.Compare("==", ex.Call("|", (number, mask), INT), mask)
    else:
        is_case = ex.Compare("in", number, ex.ListOf(tuple(ex.Literal(v, INT) for v in values), list_of(INT)))
    has_type = ex.Compare("==", ex.Field(ex.Cast(subject, sort), "type", TYPE), stored)
    summary = enum.summary or f"allowed {enum.width}-bit signless integer cases: {', '.join(map(str, values))}"
    made = ex.Make(integer_attr, (stored, ex.Field(value, "value", INT)), sort)
    predicate = ex.And((ex.InstanceOf(subject, integer_attr), has_type, is_case))
    conversion = Function(f"make {enum.name}", "", (value,), made, True)
    return Constraint(enum.name, summary, sort, subject, predicate, None, stored, conversion, enum)


def _of_op(op: Entry[decl.OpDecl]) -> Constraint:
    subject, name = Local("self", OP), op_names.name_of(op)
    is_it = ex.Compare("==", ex.Field(subject, "name", STR), ex.Literal(name, STR))
    return op.space.cached(("constraint", op), lambda: Constraint(op_names.class_of(op), name, OP, subject, is_it))
