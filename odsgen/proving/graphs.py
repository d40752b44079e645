"""The ops and values that a pattern matches, and the types that they can have."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, assert_never

from odsgen import ir
from odsgen.compiler.lower import lower_rule
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.definitions import Op, Rule, Stage
from odsgen.compiler.model.expressions import Arity, Literal, Part, Role, parts_in
from odsgen.compiler.model.sorts import Kind
from odsgen.proving.terms.evaluation import OpenEvaluator
from odsgen.proving.terms.truths import Truth, UnsupportedError
from odsgen.proving.terms.values import Node

WIDTHS = (8, 1, 2, 3, 4, 5, 6, 7, 16, 32, 64)  # A byte comes first, as its counterexamples are easy to follow.
FLOATS = ("f16", "bf16", "f32", "f64")
_NUMBER_ATTRIBUTES = ("IntegerAttr", "FloatAttr", "TypedAttr")


def scalar_types() -> list[ir.Type]:
    integers = [ir.IntegerType.get(width, sign) for sign in ("signless", "signed", "unsigned") for width in WIDTHS]
    return [*integers[: len(WIDTHS)], ir.IndexType.get(), *map(ir.FloatType.get, FLOATS), *integers[len(WIDTHS) :]]


def with_containers(scalars: Sequence[ir.Type]) -> list[ir.Type]:
    """For patterns that apply to no scalar."""
    return [*scalars, *(cls.get([1], each) for cls in (ir.RankedTensorType, ir.VectorType) for each in scalars)]


class Call:
    """An op. For an operand or result, `parts` has a node, a tuple of them or None; for an attribute, its value."""

    def __init__(self, op: Op) -> None:
        if not (op.meaning or op.has_trait("ConstantLike")):
            raise UnsupportedError(
                f"'{op.name}' does not say what it computes", "give it 'computes'; the prover cannot read a 'run' hook"
            )
        self.op = op
        self.parts: dict[Any, Any] = {}
        self.attribute_types: dict[Part, Node] = {}  # Of the numbers whose constraint leaves the type open.
        self.is_defined: Truth = True
        self.is_kept: Truth = True  # Unless `poison_if` holds.

    def nodes(self, role: Role) -> list[Node]:
        return [node for part in self.op.of_role(role) for node in nodes_of(self.parts[part])]

    @property
    def values(self) -> list[Node]:
        return [*self.nodes(Role.OPERAND), *self.nodes(Role.RESULT)]


def nodes_of(part: Node | tuple[Node, ...] | None) -> tuple[Node, ...]:
    return () if part is None else part if isinstance(part, tuple) else (part,)


class Graph:
    """Its nodes get their types and elements anew for each assignment of types."""

    def __init__(self, root: pt.Producer) -> None:
        self.calls: list[Call] = []  # Each after those that give its operands.
        self.inputs: list[Node] = []
        self.constants: dict[Node, Literal | pt.Reading] = {}
        self.bound: dict[Part, Any] = {}  # The variables for values.
        self.twins: list[tuple[Node, Node]] = []  # One value that the pattern describes twice.
        self.tests: list[tuple[pt.Matcher, Call | Node, Part | None]] = []  # On an op's attribute, or on a constant.
        self.root = self._call(root)

    def _call(self, producer: pt.Producer) -> Call:
        call, given = Call(producer.op), dict(producer.arguments)
        for part in producer.op.parts:
            matcher = given.get(part, pt.Anything())
            if part.role is Role.OPERAND:
                call.parts[part] = self._values(matcher, part)
            elif part.role is Role.RESULT:
                call.parts[part] = Node()
                self._name(matcher, call.parts[part])
            elif part.role is Role.ATTRIBUTE:
                self.tests.append((matcher, call, part))
                cls, constraint = part.sort.cls, part.constraint
                is_number = cls and not cls.dialect and (cls.name in _NUMBER_ATTRIBUTES or not call.op.meaning)
                if is_number and constraint and not constraint.value_type and cls and cls.name != "BoolAttr":
                    call.attribute_types[part] = Node()
        self.calls.append(call)
        return call

    def _name(self, matcher: pt.Matcher, found: Any) -> None:
        for each in pt.walk_matcher(matcher):
            if isinstance(each, pt.Capture) and (known := self.bound.setdefault(each.variable, found)) is not found:
                self.twins += zip(nodes_of(known), nodes_of(found), strict=False)

    def _values(self, matcher: pt.Matcher, part: Part, *, is_item: bool = False) -> Any:
        is_list = part.is_list and not is_item
        match matcher:
            case pt.Absent():
                return None
            case pt.Capture(variable) if variable in self.bound:
                return self.bound[variable]
            case pt.Anything() | pt.Capture():
                may_be_absent = (matcher.variable if isinstance(matcher, pt.Capture) else part).arity is Arity.OPTIONAL
                if is_list or may_be_absent:
                    remedy = (
                        "a variable there stands for all of them; list them, as in [$x] or [$x, $y]"
                        if is_list
                        else None
                    )
                    raise UnsupportedError(f"it does not say how many values '{part.name}' has", remedy)
                self.inputs.append(node := Node())
                self._name(matcher, node)
                return node
            case pt.Number(literal):
                self.constants[node := Node(is_constant=True)] = literal
                return node
            case pt.Constant(reading, inner):
                self.constants[node := Node(is_constant=True)] = reading
                self.tests.append((inner, node, None))
                return node
            case pt.Items(items):
                return tuple(self._values(item, part, is_item=True) for item in items)
            case pt.Named(inner, capture):
                self._name(capture, found := self._values(inner, part, is_item=is_item))
                return found
            case pt.Producer(result=index):
                results = self._call(matcher).nodes(Role.RESULT)
                return tuple(results) if is_list else results[index or 0]
            case pt.Fixed():
                raise AssertionError("this is only for attributes")
            case _:
                assert_never(matcher)


class Typing:
    """Which types suit which ops."""

    def __init__(self, evaluator: OpenEvaluator) -> None:
        self._evaluator = evaluator
        self._verdicts: dict[tuple[object, ...], bool] = {}
        self._rules: dict[Op, tuple[list[Rule], list[Rule]]] = {}

    def rules_of(self, op: Op) -> tuple[list[Rule], list[Rule]]:
        """Those about types alone, and the others."""
        if op not in self._rules:
            self._rules[op] = [], []
            for rule in (rule for rule in op.rules if rule.stage is not Stage.PRINTING):
                self._rules[op][not _is_about_types(rule)].append(rule)
        return self._rules[op]

    def allows(self, call: Call) -> bool:
        parts = [part for part in call.op.parts if part.role in (Role.OPERAND, Role.RESULT)]
        key = call.op, *(tuple(node.type for node in nodes_of(call.parts[part])) for part in parts)
        if key not in self._verdicts:
            accepts = self._evaluator.plain.accepts
            self._verdicts[key] = all(
                accepts(part.constraint, node.type)
                for part in parts
                for node in nodes_of(call.parts[part])
                if part.constraint
            ) and all(assumed(self._evaluator, rule, call) is not False for rule in self.rules_of(call.op)[0])
        return self._verdicts[key]

    def assignments(self, graph: Graph, types: Sequence[ir.Type]) -> Iterator[None]:
        """Gives the nodes each choice of types that their ops allow."""
        groups = _tied(graph)
        level = {node: at for at, group in enumerate(groups) for node in group}
        candidates = [list(types) for _ in groups]
        for call in graph.calls:
            for part, found in call.parts.items():
                for node in nodes_of(found) if part.role is not Role.ATTRIBUTE and part.constraint else ():
                    accepts = self._evaluator.plain.accepts
                    candidates[level[node]] = [t for t in candidates[level[node]] if accepts(part.constraint, t)]
            for node in call.attribute_types.values():
                candidates[level[node]] = [t for t in candidates[level[node]] if not isinstance(t, ir.ShapedType)]
        complete = [
            [c for c in graph.calls if max(map(level.__getitem__, c.values), default=0) == at]
            for at in range(len(groups))
        ]

        def assign(at: int) -> Iterator[None]:
            for type in candidates[at]:
                for node in groups[at]:
                    node.type = type
                if all(map(self.allows, complete[at])):
                    yield from assign(at + 1) if at + 1 < len(groups) else [None]

        yield from assign(0) if groups else [None]


def _is_about_types(rule: Rule) -> bool:
    """It reads no attribute, and of values only their types."""
    exprs = ex.walk(rule.holds_for_each)
    calls = (each.arguments for each in exprs if isinstance(each, ex.HookCall | ex.Invoke))
    hands_on_values = any(argument.sort.leaf.kind is Kind.VALUE for arguments in calls for argument in arguments)
    return not hands_on_values and all(part.role is not Role.ATTRIBUTE for part in parts_in(rule.holds_for_each))


def assumed(evaluator: OpenEvaluator, rule: Rule, call: Call) -> Truth:
    return if_understood(lambda: evaluator.evaluate(lower_rule(rule), call.parts))


def if_understood(check: Callable[[], Truth]) -> Truth:
    """A check of the verifier's. Leaving one out only asks more of a proof, and a counterexample is verified anyway."""
    try:
        return check()
    except UnsupportedError:
        return True


def _tied(graph: Graph) -> list[list[Node]]:
    """The nodes, in groups of those that are sure to have one type."""
    groups = {node: [node] for call in graph.calls for node in (*call.values, *call.attribute_types.values())}
    pairs = list(graph.twins)
    for call in graph.calls:
        singles = {part: found for part, found in call.parts.items() if isinstance(found, Node)} | call.attribute_types
        for part, node in singles.items():
            pairs += [(node, singles[other]) for other in call.op.same_typed(part, always=True) if other in singles]
    for first, second in pairs:
        if groups[first] is not groups[second]:
            joined = groups[first] + groups[second]
            groups |= dict.fromkeys(joined, joined)
    return list({id(group): group for group in groups.values()}.values())
