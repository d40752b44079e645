"""What `$variable`, a bare name and `.field` mean in an expression."""

from __future__ import annotations

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr, Role
from odsgen.compiler.model.sorts import BLOCK, INT, REGION, VALUE, Kind, Sort, list_of, sort_of
from odsgen.compiler.resolve import op_names
from odsgen.compiler.resolve.scope import Argument, Scope
from odsgen.compiler.resolve.sorts import classes, coercion, enums, fields
from odsgen.compiler.syntax.tree import Node

_CONSTANTS: dict[str, Expr] = {"true": ex.TRUE, "false": ex.FALSE, "dynamic": ex.Literal(ex.DYNAMIC, INT)}
GROUPS = {"operands": Role.OPERAND, "results": Role.RESULT, "regions": Role.REGION, "successors": Role.SUCCESSOR}


def resolve_variable(node: Node, scope: Scope, expected: Sort | None) -> Expr:
    name = node.word[1:]
    found = _bound(name, node, scope, expected) or _part(name, node, scope)
    if found is None and scope.is_op and name in ("self", "_self"):
        return ex.This()
    if found is None:
        if scope.is_incomplete:
            raise AlreadyReported
        if name == "self" and scope.expanding:
            raise _only_for_ops(node)
        known = [f"${known}" for known in {**scope.names, **scope.parts} if known != "_self"]
        advice = did_you_mean(node.word, known) or (f"the variables here are {', '.join(known)}" if known else None)
        if scope.is_op and name in (*GROUPS, "parent"):
            advice = f"write '{name}' without '$'"
        elif scope.is_op and scope.expanding and not did_you_mean(node.word, known):
            advice = f"'{scope.expanding[-1].value}' needs the op to declare '{name}'"
        raise Mistake("unknown-name", node.span, f"unknown variable '{node.word}'", help=advice)
    return found


def _only_for_ops(node: Node) -> Mistake:
    return Mistake("ill-typed", node.span, "this needs an op, so a type, attribute or constraint cannot use it")


def _bound(name: str, node: Node, scope: Scope, expected: Sort | None) -> Expr | None:
    value = scope.names.get(name)
    if not isinstance(value, Argument):
        if value and name in scope.lets and not isinstance(value, ex.Local):
            scope.space.links.add(node, scope.lets[name])
        elif isinstance(value, ex.Local | ex.PartRef):
            scope.space.links.add(node, value if isinstance(value, ex.Local) else value.part.span)
        return value
    if name in scope.lets and not scope.expanding:  # Inside a trait or macro, it is a parameter.
        scope.space.links.add(node, scope.lets[name])
    scope.count_expansion(node)
    return value.scope.expression(value.node, expected)


def _part(name: str, node: Node, scope: Scope) -> Expr | None:
    if name not in scope.parts:
        return None
    part, head = scope.parts[name], node.word.partition(".")[0]
    scope.space.links.add(node, part.span if part else scope.lost_parts.get(name), head, is_first=True)
    if part is None:
        raise AlreadyReported
    return ex.PartRef(part)


def resolve_name(node: Node, scope: Scope, expected: Sort | None) -> Expr:
    if node.kind == "name":
        head, *path = node.word.split(".")
        found = _simple_name(head, node, scope, None if path else expected)
        if found is not None:
            for field in path:
                found = resolve_field(found, field, node, scope)
            return found
        owner, _, case = node.word.rpartition(".")
        if (entry := scope.space.constraints.find(owner)) and entry.section == "enums":
            scope.space.link(replace(node, word=owner), entry)
            return _required_case(case, node, Sort(Kind.ENUM, enum=enums.resolve_enum(entry)), scope)
        if not scope.space.constraints.find(node.word):
            raise _unknown_name(node, scope, expected)
    constraint = scope.constraint(node)
    if constraint.exact is None:
        message = f"'{node.text}' is a constraint that more than one {constraint.sort} satisfies, not a value"
        raise Mistake("ill-typed", node.span, message, help=f"to test something, write '... is {node.text}'")
    return constraint.exact


def _simple_name(name: str, node: Node, scope: Scope, expected: Sort | None) -> Expr | None:
    if isinstance(local := scope.names.get(name), ex.Local):
        scope.space.links.add(node, local, name, is_first=True)
        return local
    if scope.bare_parts and name in scope.parts:
        return _part(name, node, scope)
    if expected and expected.enum and name in dict(expected.enum.cases):
        return enum_case(name, node, expected, scope)
    if scope.is_op and name in GROUPS:
        return group(GROUPS[name], scope)
    if scope.is_op and name == "parent":
        return resolve_field(ex.This(), "parent_op", node, scope)
    return _CONSTANTS.get(name)


def group(role: Role, scope: Scope) -> Expr:
    """All of an op's operands, results, regions or successors."""
    if scope.is_incomplete or None in scope.parts.values():
        raise AlreadyReported
    items = [coercion.as_item(ex.PartRef(part)) for part in scope.parts.values() if part and part.role is role]
    if len(items) == 1 and isinstance(items[0], ex.Splice):
        return items[0].items
    return ex.ListOf(tuple(items), list_of({Role.REGION: REGION, Role.SUCCESSOR: BLOCK}.get(role, VALUE)))


def is_unknown_word(node: Node, scope: Scope) -> bool:
    """Whether `node` can only be an enum's case, so that the other side of a comparison must say which."""
    found = Argument(node, scope).followed()
    node, scope = found.node, found.scope
    if node.kind in ("list", "union"):
        return any(is_unknown_word(child, scope) for child in node.children)
    if node.kind != "name" or "." in node.word:
        return node.kind in ("string", "quoted")
    return not (_simple_name(node.word, node, scope, None) or scope.space.constraints.find(node.word))


def enum_case(word: str, node: Node, expected: Sort | None, scope: Scope) -> Expr | None:
    return _required_case(word, node, expected, scope) if expected and expected.enum else None


def _required_case(word: str, node: Node, sort: Sort, scope: Scope) -> Expr:
    assert sort.enum
    cases = dict(sort.enum.cases)
    if word not in cases:
        advice = scope.space.suggest(word, sort.enum, lambda: cases) or f"its cases are {', '.join(cases)}"
        raise Mistake("unknown-name", node.span, f"'{word}' is not a case of enum '{sort.enum.name}'", help=advice)
    scope.space.links.add(node, (sort.enum.span, word), word)
    return ex.Literal(cases[word], sort)


def _unknown_name(node: Node, scope: Scope, expected: Sort | None) -> Exception:
    word = node.word
    if scope.is_incomplete or scope.space.is_incomplete:
        return AlreadyReported()
    if word in scope.parts or word in scope.names:
        return Mistake("unknown-name", node.span, f"unknown name '{word}'", help=f"did you mean '${word}'?")
    if word in (*GROUPS, "parent"):
        return _only_for_ops(node)
    if word in ("None", "null", "nullptr"):
        return Mistake("unknown-name", node.span, f"unknown name '{word}'", help="ask with present(...)")
    enum_case(word, node, expected, scope)
    near = [*(name if scope.bare_parts else f"${name}" for name in scope.parts), *_CONSTANTS, *GROUPS]
    advice = did_you_mean(word, near) or scope.space.constraints.suggest(word)
    if advice is None and expected and expected.kind is Kind.STR:
        advice = f'text needs quotes: "{word}"'
    elif advice is None and scope.bare_parts and scope.parts:
        advice = f"the op has {', '.join(scope.parts)}"
    return Mistake("unknown-name", node.span, f"unknown name '{word}'", help=advice)


def resolve_field(subject: Expr, name: str, node: Node, scope: Scope) -> Expr:
    space, sort = scope.space, subject.sort
    if sort.item:
        return coercion.mapped(subject, lambda item: resolve_field(item, name, node, scope))
    cls = classes.class_of(sort)
    own = fields.all_fields(cls, scope) if cls else {}
    if name in own:
        if name in node.word.split("."):  # Not for a word that only stands for a field, as `parent` does.
            space.links.add(node, own[name].span, name)
        return coercion.read_field(subject, own[name])
    if sort.kind is Kind.VALUE:
        type = coercion.type_of(subject)
        try:
            return type if name == "type" else resolve_field(type, name, node, scope)
        except Mistake as mistake:
            if mistake.diagnostic.code != "unknown-name":
                raise
            advice = mistake.diagnostic.help or did_you_mean(name, own) or f"a value has type, {', '.join(own)}"
            message = f"neither a value nor its type has a field '{name}'"
            raise Mistake("unknown-name", node.word_span, message, help=advice) from None
    narrower = list(classes.subclasses(space, cls)) if cls else []
    owners = [other for other in narrower if name in scope.members(other).fields]
    owners = [owner for owner in owners if not any(owner is not base and owner.extends(base) for base in owners)]
    owners = [owner for owner in owners if owner.dialect] or owners
    if len(owners) == 1:
        return resolve_field(ex.Cast(subject, sort_of(owners[0])), name, node, scope)
    if owners:
        message = f"'{name}' could be a field of {' or '.join(owner.name for owner in owners)}"
        raise Mistake("ill-typed", node.word_span, message, help=f"say which: (... as {owners[0].name}).{name}")
    known = [*own, *(field for other in narrower for field in scope.members(other).fields)]
    message = f"{cls.name if cls else sort.with_article} has no field '{name}'"
    which_op = op_names.advice_for_field(name, space) if sort.kind is Kind.OP else None
    any_op = f'for an attribute of any op, write attribute(..., "{name}")' if sort.kind is Kind.OP else None
    raise Mistake("unknown-name", node.word_span, message, help=which_op or did_you_mean(name, known) or any_op)
