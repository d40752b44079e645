"""A pattern's `replace`: the ops to build, and the types that are left unsaid."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.definitions import Builder, Op
from odsgen.compiler.model.expressions import Arity, Expr, Part, Role, in_call_order
from odsgen.compiler.model.patterns import Reading, Replacement
from odsgen.compiler.model.sorts import ATTRIBUTE, BOOL, FLOAT, INT, TYPE, VALUE, Kind, list_of
from odsgen.compiler.resolve.definitions import ops
from odsgen.compiler.resolve.expressions import functions
from odsgen.compiler.resolve.namespace import Namespace
from odsgen.compiler.resolve.patterns import op_calls
from odsgen.compiler.resolve.scope import Scope, check_count
from odsgen.compiler.resolve.sorts import coercion, typed
from odsgen.compiler.syntax.tree import Node

_CONSTANT_SORTS = {Reading.ATTRIBUTE.value: ATTRIBUTE, Reading.INTEGER.value: INT, Reading.FLOAT.value: FLOAT}


class _UntypedError(Mistake):
    """Nothing says which type a constant or a result has, unless the operands beside it do."""


class ReplacementResolver:
    """`wanted` is always the type that the value is known to need, if that is known."""

    def __init__(self, scope: Scope, own_results: Collection[Part]) -> None:
        self.scope = scope
        self.space = scope.space
        self.own_results = own_results
        self._ops: dict[tuple[object, ...], pt.Built] = {}

    def resolve(self, nodes: Sequence[Node], root: Op) -> pt.Listed:
        """Values for the root's results. The count is checked by `count_values`."""
        items: list[Replacement] = []
        for node in nodes:
            position = count_values(items)
            wanted = None if position is None else pt.ReplacedType(position)
            items.append(item := self._values(node, wanted, stands_alone=len(nodes) == 1))
            if position is not None and count_values([item]) == 1:
                op_calls.check_types_meet(node, _declared(item), op_calls.result_part(root, position), root)
        return pt.Listed(tuple(items))

    def _values(self, node: Node, wanted: Replacement | None, *, stands_alone: bool = False) -> Replacement:
        """One value or several."""
        if node.kind == "list":
            return pt.Listed(tuple(self._values(child, wanted) for child in node.children))
        if target := self._called(node):
            built = self._built(node, *target, wanted, replaces_all=stands_alone)
            return pt.Picked(built, 0) if count_values([built]) == 1 else built
        if node.kind == "index" and (target := self._called(node.children[0])):
            return pt.Picked(self._built(node.children[0], *target, None), op_calls.picked_result(node, target[0]))
        if node.kind == "call" and node.word in _CONSTANT_SORTS:
            check_count(node, ["value", "type"], optional=1)
            held = self._held(node.children[0], node.word)
            written = [pt.Given(typed.resolve_as(child, self.scope, TYPE)) for child in node.children[1:]]
            return self._materialized(node, held, written[0] if written else wanted)
        value = self.scope.expression(node)
        if value.sort.leaf.kind is not Kind.VALUE:
            return self._materialized(node, value, wanted)
        if isinstance(value, ex.PartRef) and value.part in self.own_results:
            message = f"'{node.text}' is a result of the op that is replaced, so only its type can be used"
            raise Mistake("bad-pattern", node.span, message)
        return pt.Given(value, node.text)

    def _held(self, node: Node, word: str) -> Expr:
        value = self.scope.expression(node)
        is_truth = value.sort == BOOL and word == Reading.INTEGER.value
        return value if is_truth else coercion.require(value, _CONSTANT_SORTS[word], self.scope, node)

    def _materialized(self, node: Node, value: Expr, wanted: Replacement | None) -> Replacement:
        if value.sort.kind not in (Kind.BOOL, Kind.INT, Kind.FLOAT, Kind.ATTRIBUTE):
            message = (
                f"'{node.text}' is {value.sort.with_article}, but a value, a number or an attribute is needed here"
            )
            raise Mistake("ill-typed", node.span, message)
        if wanted is None:
            word = {Kind.FLOAT: "float", Kind.ATTRIBUTE: "constant"}.get(value.sort.kind, "int")
            advice = f"give it one, as in {word}(..., type($x))"
            raise _UntypedError("unknown-type", node.span, f"nothing says which type '{node.text}' has", help=advice)
        return pt.Materialized(value, wanted, node.text)

    def _called(self, node: Node) -> tuple[Op, Builder | None] | None:
        """The op that a call builds; None for what is not a call, or calls a function."""
        if op := op_calls.called_op(node, self.space):
            return op, None
        if node.kind != "call":
            return None
        owner, _, name = node.word.rpartition(".")
        if entry := op_calls.op_named(owner, self.space):
            self.space.link(replace(node, word=owner), entry)
            op = ops.resolve_op(entry)
            builders = {builder.name: builder for builder in op.builders}
            if name not in builders:
                message = f"'{op.name}' has no builder '{name}'"
                raise Mistake("unknown-name", node.word_span, message, help=did_you_mean(name, builders))
            self.space.links.add(node, builders[name].span, name)
            return op, builders[name]
        is_declared = self.space.functions.find(node.word) or self.space.constraints.find(node.word)
        if not (is_declared or node.word in functions.BUILT_IN or node.word in _CONSTANT_SORTS):
            self.space.ops.get(node.word, node.word_span, also=_function_names)
        return None

    def _built(
        self, call: Node, op: Op, builder: Builder | None, wanted: Replacement | None, *, replaces_all: bool = False
    ) -> pt.Built:
        if op.of_role(Role.REGION):
            advice = "write this rewrite as a 'canonicalize' hook"
            raise Mistake(
                "bad-pattern", call.word_span, f"a pattern cannot fill the regions of '{op.name}'", help=advice
            )
        open_results = [] if builder else _open_results(op)
        positional = in_call_order(builder.parameters) if builder else op_calls.positional_parts(op)
        given = op_calls.assign_arguments(call, self.space.links, positional, open_results)
        arguments: dict[Part, Replacement] = {p: self._plain(n, p) for p, n in given.items() if not _takes_values(p)}
        types = _result_types(op, wanted, replaces_all=replaces_all) | {
            p: arguments[p] for p in given if p in open_results
        }
        arguments |= self._operands({part: node for part, node in given.items() if _takes_values(part)}, op, types)
        for part in open_results:
            if part not in types and part in op.arguments and part.arity is not Arity.OPTIONAL:
                message = f"nothing says which type result '{part.name}' of '{op.name}' has"
                raise _UntypedError("unknown-type", call.span, message, help=f"add the argument {part.name}=type(...)")
        arguments |= {part: types[part] for part in open_results if part in types}
        arguments |= {part: pt.Listed(()) for part in positional if part not in given and part.arity is Arity.VARIADIC}
        ordered = tuple((part, arguments[part]) for part in (*open_results, *positional) if part in arguments)
        return self._ops.setdefault((op, builder, ordered), pt.Built(op, builder, ordered))

    def _plain(self, node: Node, part: Part) -> pt.Given:
        """An argument that is not made of values."""
        if self._called(node) and node.word not in functions.BUILT_IN:
            raise Mistake("ill-typed", node.span, f"'{node.text}' is an op, but '{part.name}' is not an operand")
        if part.role is Role.RESULT:
            value = typed.resolve_as(node, self.scope, list_of(TYPE) if part.is_list else TYPE)
        elif part.role is Role.ATTRIBUTE and part.constraint and part.sort.kind is Kind.ATTRIBUTE:
            value = typed.resolve_attribute_value(node, part.constraint, self.scope, what="the argument")
        else:
            value = typed.resolve_argument(node, part, self.scope)
        return pt.Given(value, node.text)

    def _operands(self, given: dict[Part, Node], op: Op, types: dict[Part, Replacement]) -> dict[Part, Replacement]:
        """Those that have no type of their own come last, and take that of an operand that the rules tie them to."""
        done: dict[Part, Replacement] = {}
        untyped: dict[Part, _UntypedError] = {}
        for part, node in given.items():
            try:
                done[part] = self._operand(node, part, op, _known_type(op, part, types))
                types = {part: pt.TypeOf(done[part]), **types}
            except _UntypedError as mistake:
                if _known_type(op, part, types):
                    raise
                untyped[part] = mistake
        for part, first_mistake in untyped.items():
            if (wanted := _known_type(op, part, types)) is None:
                raise first_mistake
            done[part] = self._operand(given[part], part, op, wanted)
        return done

    def _operand(self, node: Node, part: Part, op: Op, wanted: Replacement | None) -> Replacement:
        if part.sort.item and part.sort.item.item:
            return pt.Given(typed.resolve_as(node, self.scope, part.sort), node.text)
        values = self._values(node, wanted)
        if not part.sort.item:
            values = self._single(node, values)
        for child, item in zip(node.children, values.items, strict=True) if isinstance(values, pt.Listed) else ():
            op_calls.check_types_meet(child, _declared(item), part, op)
        op_calls.check_types_meet(node, _declared(values), part, op)
        return pt.Listed((values,)) if part.sort.item else values

    def _single(self, node: Node, values: Replacement) -> Replacement:
        if isinstance(values, pt.Built):
            op_calls.only_result(node, values.op)
            return pt.Picked(values, 0)
        if isinstance(values, pt.Listed):
            raise Mistake("ill-typed", node.span, f"'{node.text}' is a list, but one value is needed here")
        if isinstance(values, pt.Given):
            return replace(values, value=coercion.require(values.value, VALUE, self.scope, node))
        return values


def _function_names(space: Namespace) -> list[str]:
    return space.functions.visible()


def _takes_values(part: Part) -> bool:
    return part.role is not Role.RESULT and part.sort.leaf.kind is Kind.VALUE


def _open_results(op: Op) -> list[Part]:
    """Those whose types the constructor takes; or its only one, if the rules merely suggest a type for that."""
    results = op.of_role(Role.RESULT)
    is_guessed = len(results) == 1 and any(not step.exact for step in op.inferences if step.target is results[0])
    return [part for part in results if part in op.arguments or is_guessed]


def _result_types(op: Op, wanted: Replacement | None, *, replaces_all: bool) -> dict[Part, Replacement]:
    results = op.of_role(Role.RESULT)
    if replaces_all and all(part.arity is Arity.ONE for part in results):
        return {part: pt.ReplacedType(index) for index, part in enumerate(results)}
    if len(results) != 1:
        return {}
    if results[0].is_list:
        return {results[0]: pt.ReplacedType(None)} if replaces_all else {}
    return {results[0]: wanted} if wanted else {}


def _known_type(op: Op, part: Part, types: dict[Part, Replacement]) -> Replacement | None:
    if part.constraint and part.constraint.exact:
        return pt.Given(part.constraint.exact)
    return next((types[other] for other in op.same_typed(part) if other in types), None)


def _declared(value: Replacement) -> Part | None:
    """The part whose constraint the value is known to satisfy."""
    match value:
        case pt.Given(ex.PartRef(part)):
            return part
        case pt.Picked(source, index):
            return op_calls.result_part(source.op, index)
    return None


def count_values(items: Sequence[Replacement]) -> int | None:
    """How many values they are, if the definition alone decides that."""
    counts = [_count(item) for item in items]
    return None if None in counts else sum(filter(None, counts))


def _count(item: Replacement) -> int | None:
    match item:
        case pt.Listed(items):
            return count_values(items)
        case pt.Built(op):
            results = op.of_role(Role.RESULT)
            return len(results) if all(part.arity is Arity.ONE for part in results) else None
        case pt.Given(value):
            return None if value.sort.item else 1
    return 1
