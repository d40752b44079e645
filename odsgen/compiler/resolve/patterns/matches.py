"""A pattern's `match`: the ops to find and the variables that it binds."""

from __future__ import annotations

from odsgen.compiler.diagnostics import Note
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Expr, Part, Role
from odsgen.compiler.model.patterns import Matcher, Reading
from odsgen.compiler.model.primitives import FLOAT_MODULE
from odsgen.compiler.model.sorts import ATTRIBUTE, BOOL, FLOAT, INT, Kind
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Namespace
from odsgen.compiler.resolve.patterns import op_calls
from odsgen.compiler.resolve.scope import Scope
from odsgen.compiler.resolve.sorts import coercion, typed
from odsgen.compiler.syntax.tree import Node

_READ_SORTS = {Reading.ATTRIBUTE: ATTRIBUTE, Reading.INTEGER: INT, Reading.FLOAT: FLOAT}
_READINGS = {reading.value: reading for reading in Reading}
_IDENTICAL = ex.Hook(FLOAT_MODULE, "identical")  # Unlike `==`, it tells -0.0 from 0.0.
_OPERAND_ADVICE = "write a variable, '_', a number, an op, or constant($c), int($n) or float($f)"


class MatchResolver:
    def __init__(self, space: Namespace) -> None:
        self.space = space
        self.variables: dict[str, Part] = {}
        self.conditions: list[Expr] = []
        self.written_conditions: list[str] = []
        self.own_results: set[Part] = set()  # The variables for results of the op that is replaced.

    @property
    def scope(self) -> Scope:
        return DialectScope(self.space, parts=self.variables)

    def resolve(self, node: Node) -> pt.Producer:
        call = node.children[0] if node.kind == "as" else node
        if call.kind != "call":
            raise Mistake("bad-pattern", node.span, "a pattern matches an op, written as a call")
        root = self._producer(call, self._op(call))
        if call is not node:
            result = op_calls.only_result(call, root.op)
            root = replace(root, arguments=(*root.arguments, (result, self._name(node, result))))
        named = [each for part, inner in root.arguments if part.role is Role.RESULT for each in pt.walk_matcher(inner)]
        self.own_results = {each.variable for each in named if isinstance(each, pt.Capture)}
        return root

    def _op(self, call: Node) -> Op:
        op = op_calls.called_op(call, self.space)
        if op is None:
            if self.space.ops.find(call.word.rpartition(".")[0]):
                raise Mistake("bad-pattern", call.word_span, "a builder can only stand in 'replace'")
            self.space.ops.get(call.word, call.word_span, also=_reading_names)
        assert op
        return op

    def _producer(self, call: Node, op: Op) -> pt.Producer:
        positional = op_calls.positional_parts(op)
        given = op_calls.assign_arguments(call, self.space.links, positional, op.of_role(Role.RESULT))
        arguments = [(part, self._argument(node, part, op)) for part, node in given.items()]
        for part in positional:
            if part not in given and part.role is not Role.ATTRIBUTE:
                arguments.append((part, pt.Items(()) if part.is_list else pt.Absent()))
        return pt.Producer(op, tuple(arguments))

    def _argument(self, node: Node, part: Part, owner: Op) -> Matcher:
        first = node.children[0] if node.children else node
        if node.text in ("_", "$_"):
            return pt.Anything()
        if node.kind == "variable":
            return self._capture(node, part, owner)
        if node.kind == "as":
            return pt.Named(self._argument(first, part, owner), self._name(node, _present(part)))
        if node.kind == "is" and first.kind == "variable":
            capture = self._capture(first, part, owner)
            self.conditions.append(typed.resolve_condition(node, self.scope))
            self.written_conditions.append(node.text)
            return capture
        if part.is_list:
            return self._list(node, part, owner)
        if part.role is Role.OPERAND:
            return self._operand(node, part, owner)
        if part.role in (Role.RESULT, Role.SUCCESSOR):
            raise Mistake("bad-pattern", node.span, f"a {part.role.value} can only be given a name, as in $name")
        return self._fixed(node, part)

    def _name(self, node: Node, part: Part) -> pt.Capture:
        name = node.children[1]
        if name.kind != "variable":
            raise Mistake("bad-pattern", name.span, "in a pattern's 'match', 'as' is followed by a variable")
        return self._capture(name, part, None)

    def _capture(self, node: Node, part: Part, owner: Op | None) -> pt.Capture:
        name = node.word[1:]
        known = self.variables.setdefault(name, replace(part, name=name, span=node.span))
        self.space.links.add(node, known.span)
        if coercion.general(known.sort) != coercion.general(part.sort):
            message = f"'{node.word}' is {part.sort.with_article} here, but {known.sort.with_article} before"
            raise Mistake("ill-typed", node.span, message, notes=[Note(known.span, "it is bound here")])
        if owner:
            op_calls.check_types_meet(node, known, part, owner)
        return pt.Capture(known)

    def _list(self, node: Node, part: Part, owner: Op) -> Matcher:
        assert part.sort.item
        item = replace(part, arity=Arity.VARIADIC if part.arity is Arity.NESTED else Arity.ONE, sort=part.sort.item)
        if node.kind == "list":
            return pt.Items(tuple(self._argument(child, item, owner) for child in node.children))
        op = op_calls.called_op(node, self.space)
        gives_several = op and [result.arity for result in op.of_role(Role.RESULT)] not in ([], [Arity.ONE])
        if op and gives_several and not item.is_list:
            return self._producer(node, op)
        return pt.Items((self._argument(node, item, owner),))

    def _operand(self, node: Node, part: Part, owner: Op) -> Matcher:
        if node.kind == "index" and node.children[0].kind == "call":
            op = self._op(node.children[0])
            index = op_calls.picked_result(node, op)
            op_calls.check_types_meet(node, op_calls.result_part(op, index), part, owner)
            return replace(self._producer(node.children[0], op), result=index)
        if node.kind != "call":
            return self._number(node)
        if node.word in _READINGS and not self.space.ops.find(node.word):
            return self._constant(node, owner)
        op = self._op(node)
        op_calls.check_types_meet(node, op_calls.only_result(node, op), part, owner)
        return self._producer(node, op)

    def _number(self, node: Node) -> pt.Number:
        is_plain = node.kind in ("number", "minus") or node.word in ("true", "false")
        value = DialectScope(self.space).expression(node) if is_plain else None
        if not isinstance(value, ex.Literal) or isinstance(value.value, str):
            advice = f"did you mean '${node.word}'?" if node.kind == "name" else _OPERAND_ADVICE
            if node.text.startswith("not(") and self.space.ops.find("not"):
                advice = "'not' is an operator here; call the op by its class, as in NotOp($x)"
            raise Mistake("bad-pattern", node.span, f"'{node.text}' cannot match an operand", help=advice)
        return pt.Number(ex.Literal(int(value.value), INT) if value.sort == BOOL else value)

    def _constant(self, node: Node, owner: Op) -> pt.Constant:
        reading = _READINGS[node.word]
        held = Part("value", Role.PARAMETER, Arity.ONE, _READ_SORTS[reading], None, node.span)
        return pt.Constant(
            reading, self._argument(op_calls.assign_arguments(node, self.space.links, [held])[held], held, owner)
        )

    def _fixed(self, node: Node, part: Part) -> pt.Fixed:
        found = ex.PartRef(variable := replace(part))
        expected = coercion.unwrapped(found, self.scope).sort
        value = self.scope.expression(node, expected)
        pair = coercion.unify(found, value, self.scope)
        if pair is None or value.sort.leaf.kind is Kind.VALUE:
            message = f"'{node.text}' is {value.sort.with_article}, but '{part.name}' is {expected.with_article}"
            raise Mistake("ill-typed", node.span, message)
        if any(side.sort.leaf.kind is Kind.FLOAT for side in pair):
            return pt.Fixed(variable, ex.HookCall(_IDENTICAL, pair, BOOL, optional=False), node.text)
        return pt.Fixed(variable, ex.Compare("==", *pair), node.text)


def _reading_names(_: Namespace) -> list[str]:
    return list(_READINGS)


def _present(part: Part) -> Part:
    """What has matched something is there, though its part is optional."""
    return replace(part, arity=Arity.ONE) if part.may_be_absent else part
