"""An op's `computes` and its conditions, typed once for each way in which its parts can hold integers or floats."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from odsgen.compiler.diagnostics import Note, did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake, gather
from odsgen.compiler.load.declarations import TypeDecl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Constraint, Expr, Local, Part, Role
from odsgen.compiler.model.meanings import STORED_AS_NUMBER, Case, Meaning
from odsgen.compiler.model.sorts import BOOL, FLOAT, INT, Class, Kind, Sort, list_of, sort_of
from odsgen.compiler.resolve import trait_names
from odsgen.compiler.resolve.expressions import numbers
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.layers import Layer
from odsgen.compiler.resolve.namespace import Namespace, prose
from odsgen.compiler.resolve.scope import Argument, Scope
from odsgen.compiler.resolve.sorts import classes, coercion, typed
from odsgen.compiler.syntax.parse import parse_expression

MOST_OPEN_TYPES = 6  # Each doubles the cases.

_CONDITIONS = ("undefined_if", "poison_if", "approximate_if", "fold_if")
_NUMBERS = {INT: "IntegerType", FLOAT: "FloatType"}
_SCALARS = {"IntegerType": INT, "IndexType": INT, "FloatType": FLOAT}

_Written = tuple[Text, Namespace]
_Held = frozenset[Sort | Class] | None  # Numbers, and the classes of dialects. None stands for anything.
_Element = tuple[Sort, Class]  # A number, and the class of its type.


def resolve_meaning(op: Op, layers: Sequence[Layer]) -> Meaning | None:
    """The conditions of a base mean nothing to an op that does not say what it computes."""
    computes = {name.value: (name, (text, each.space)) for each in layers for name, text in each.decl.computes}
    conditions = {
        key: (text, each.space) for each in layers for key in _CONDITIONS if (text := getattr(each.decl, key))
    }
    own = [span for key, span in layers[-1].decl.key_spans.items() if key in ("computes", *_CONDITIONS)]
    if not (computes or own):
        return None
    span = own[0] if own else next(iter(computes.values()))[0].span
    _check_parts(op, [name for name, _ in computes.values()])
    for result in op.of_role(Role.RESULT):
        if result.name not in computes:
            message = f"nothing says what result '{result.name}' of '{op.name}' is"
            notes = [Note(result.span, "it is declared here")]
            raise Mistake("missing-meaning", span, message, help=f"add '{result.name}' under 'computes'", notes=notes)
    for result in op.of_role(Role.RESULT):
        layers[-1].space.links.add(computes[result.name][0], result.span)
    values = [computes[result.name][1] for result in op.of_role(Role.RESULT)]
    cases, mistakes = [], []
    for sorts in _ways(op, layers[-1].space):
        try:
            cases.append(_CaseResolver(op, layers, sorts).resolve(values, conditions))
        except Mistake as mistake:
            mistakes.append(mistake)
    if not cases:
        raise mistakes[0]
    written = {key: (prose(text), text.span) for key, (text, _) in conditions.items()}
    return Meaning(tuple(cases), {word: prose(text) for word, (_, (text, _)) in computes.items()}, written, span)


def _check_parts(op: Op, computed: Sequence[Text]) -> None:
    results = {part.name: part for part in op.of_role(Role.RESULT)}
    for name in computed:
        if name.value not in results:
            advice = did_you_mean(name.value, results) or f"its results are {', '.join(results) or 'none'}"
            raise Mistake("unknown-name", name.span, f"'{name.value}' is not a result", help=advice)
    for part in op.parts:
        if part.role is Role.RESULT and part.arity is not Arity.ONE:
            raise _needs_hook(part, "is not a single value")
        if part.role in (Role.REGION, Role.SUCCESSOR) or part.arity is Arity.NESTED:
            raise _needs_hook(part, "holds no numbers")


def _needs_hook(part: Part, reason: str, first_advice: str = "") -> Mistake:
    message = f"{part.role.value} '{part.name}' {reason}, so 'computes' cannot say what the op does"
    return Mistake("ill-typed", part.span, message, help=f"{first_advice}give the op a 'run' hook")


def _ways(op: Op, space: Namespace) -> Iterator[dict[Part, _Element]]:
    """Whether each operand and result holds integers or floats. Those of one type agree."""
    groups: dict[tuple[Part, ...], list[_Element]] = {}
    for part in (*op.of_role(Role.OPERAND), *op.of_role(Role.RESULT)):
        if not any(part in group for group in groups):
            group = (part, *op.same_typed(part, always=True))
            groups[group] = _elements(part, _all(_held(each.constraint) for each in group if each.constraint), space)
    if sum(len(sorts) > 1 for sorts in groups.values()) > MOST_OPEN_TYPES:
        message = f"more than {MOST_OPEN_TYPES} types of this op can hold integers or floats, which is the limit"
        raise Mistake("too-large", op.span, message)
    for chosen in product(*groups.values()):
        yield {part: element for group, element in zip(groups, chosen, strict=True) for part in group}


def _elements(part: Part, held: _Held, space: Namespace) -> list[_Element]:
    """Only where a single class of a dialect is allowed does `type($x)` have that class's parameters."""
    held = frozenset(_NUMBERS) if held is None else held
    own = sorted((each for each in held if isinstance(each, Class)), key=lambda cls: cls.name)
    stored = [cls for cls in own if _is_stored_as_number(cls, space)]
    sorts = [sort for sort in _NUMBERS if sort in held or stored]
    if not sorts:
        advice = f"if a {own[0].name} is one number, give it the interface {STORED_AS_NUMBER}; else " if own else ""
        raise _needs_hook(part, "holds no numbers", advice)
    return [(sort, stored[0] if stored and len(held) == 1 else classes.native(space, _NUMBERS[sort])) for sort in sorts]


def _is_stored_as_number(cls: Class, space: Namespace) -> bool:
    entry = classes.entry_of(cls, space)
    traits = entry.decl.traits if isinstance(entry.decl, TypeDecl) else ()
    return any(trait_names.means_stock(trait.value, STORED_AS_NUMBER, entry.space) for trait in traits)


def _all(helds: Iterable[_Held]) -> _Held:
    known = [each for each in helds if each is not None]
    return known[0].intersection(*known) if known else None


def _held(constraint: Constraint) -> _Held:
    """What a type which satisfies it may be, or may have as elements."""

    def is_about_it(subject: Expr) -> bool:
        match subject:
            case ex.Call("element_type", (inner,)) | ex.Field(inner, "element_type") | ex.Cast(inner):
                return is_about_it(inner)
        return subject is constraint.subject

    def allowed(test: Expr) -> _Held:
        match test:
            case ex.And(operands):
                return _all(map(allowed, operands))
            case ex.Or(operands):
                options = list(map(allowed, operands))
                return None if None in options else frozenset(each for option in options for each in option or ())
            case ex.InstanceOf(subject, cls) | ex.Compare("==", subject, ex.Make(cls)) if is_about_it(subject):
                return _held_by_class(cls)
            case ex.Satisfies(subject, inner) if is_about_it(subject):
                return _held(inner)
        return None

    return allowed(constraint.predicate)


def _held_by_class(cls: Class) -> _Held:
    if cls.dialect:
        return frozenset([cls])
    if cls.name in _SCALARS:
        return frozenset([_SCALARS[cls.name]])
    return None if cls.base is None or any(base.name == "ShapedType" for base in cls.ancestry()) else frozenset()


class _CaseResolver:
    def __init__(self, op: Op, layers: Sequence[Layer], sorts: Mapping[Part, _Element]) -> None:
        self._op = op
        self._lets = {name.value: (text, each.space) for each in layers for name, text in each.decl.let}
        self._let_places = {name.value: name.span for each in layers for name, _ in each.decl.let}
        space = layers[-1].space
        self._operands = tuple(_element(part, *sorts[part], space) for part in op.of_role(Role.OPERAND))
        self._results = tuple(_element(part, *sorts[part], space) for part in op.of_role(Role.RESULT))

    def resolve(self, values: Sequence[_Written], conditions: Mapping[str, _Written]) -> Case:
        def each(entry: tuple[Local | str, _Written]) -> Expr:
            target, (text, space) = entry
            scope = self._scope(space, has_results=target in _CONDITIONS[1:])
            if isinstance(target, Local):
                return _result(target, text, scope)
            return typed.resolve_condition(parse_expression(text), scope)

        entries: list[tuple[Local | str, _Written]] = [*zip(self._results, values, strict=True), *conditions.items()]
        found, count = gather(each, entries), len(values)
        return Case(
            self._operands, self._results, tuple(found[:count]), **dict(zip(conditions, found[count:], strict=True))
        )

    def _scope(self, space: Namespace, *, has_results: bool) -> Scope:
        """Until the results are computed, their names stand for their types."""
        parts = {part.name: part for part in self._op.of_role(Role.ATTRIBUTE)}
        names: dict[str, Expr | Argument] = {each.name: each for each in self._operands}
        names |= {each.name: each if has_results else each.type or each for each in self._results}
        for word, (text, home) in self._lets.items():
            before = DialectScope(home, names=names, parts=parts, lets=self._let_places)
            names = {**names, word: Argument(parse_expression(text), before)}
        return DialectScope(space, names=names, parts=parts, lets=self._let_places)


def _element(part: Part, sort: Sort, cls: Class, space: Namespace) -> Local:
    may_have_no_type = bool(cls.dialect) and part.arity is not Arity.ONE  # For a number's type, any can stand in.
    type = Local(f"{part.name}_type", sort_of(cls), optional=may_have_no_type)
    element = Local(part.name, list_of(sort) if part.is_list else sort, optional=True, type=type)
    space.links.declare(element, part.span)
    space.links.declare(type, part.span)
    return element


def _result(result: Local, text: Text, scope: Scope) -> Expr:
    assert result.type
    node = parse_expression(text)
    value = coercion.unwrapped(scope.expression(node), scope)
    if value.sort == BOOL:
        value = ex.If(value, ex.Literal(1, INT), ex.Literal(0, INT), INT)
    elif value.sort.kind is Kind.FLOAT and result.sort == INT:
        message = f"'{node.text}' is a float, but result '{result.name}' holds integers"
        raise Mistake("ill-typed", node.span, message, help="truncated(...) gives a float's whole part")
    return numbers.held(typed.as_number(value, node, scope), result.type, is_float=result.sort == FLOAT)
