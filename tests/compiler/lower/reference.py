"""The three-valued meaning of typed expressions, straight from docs/rules.md and without the core form."""

import math
import operator
from functools import partial, reduce

from odsgen import ir
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.python_names import member_name
from odsgen.compiler.model.sorts import BOOL, Kind
from odsgen.ir.support import rules as rt

from . import reference_floats as floats
from .reference_floats import Real

LONGEST_LIST = 2**24
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "%": operator.mod}
_ARITHMETIC |= {"//": operator.floordiv, "&": operator.and_, "|": operator.or_}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class UnknownError(Exception):
    """The expression has no value."""


def require(condition):
    if not condition:
        raise UnknownError


def every(truths):
    truths = list(truths)
    return False if False in truths else None if None in truths else True


def negated(truth):
    return None if truth is None else not truth


def some(truths):
    return negated(every(map(negated, truths)))


class Reference:
    def __init__(self, catalog, op):
        self.catalog, self.op = catalog, op

    def find(self, expr, variables):
        """Its value, or None if that is unknown."""
        try:
            return self.optional(expr, variables)
        except UnknownError:
            return None

    def truth(self, expr, variables):
        found = self.find(expr, variables)
        return None if found is None else bool(found)

    def value(self, expr, variables):
        require((found := self.optional(expr, variables)) is not None)
        return found

    def rounds(self, loop, variables):
        lists = [self.value(items, variables) for items in loop.lists]
        require(len(set(map(len, lists))) == 1)
        return [variables | dict(zip(loop.variables, row, strict=True)) for row in zip(*lists, strict=True)]

    def optional(self, expr, variables):
        value, truth = partial(self.value, variables=variables), partial(self.truth, variables=variables)
        match expr:
            case ex.Literal(constant, sort, digits):
                plain = self.catalog.python_class(sort.enum)(constant) if sort.enum else constant
                return floats.literal(digits) if digits else plain
            case ex.PartRef(part):
                return getattr(self.op, member_name(part.name))
            case ex.Local():
                return variables[expr]
            case ex.This():
                return self.op
            case ex.ListOf(items):
                return tuple(x for i in items for x in (value(i.items) if isinstance(i, ex.Splice) else [value(i)]))
            case ex.Field(subject, name):
                return _field(value(subject), name)
            case ex.Cast(subject, sort):
                return found if isinstance(found := value(subject), self.catalog.python_class(sort.cls)) else None
            case ex.InstanceOf(subject, cls):
                return isinstance(value(subject), self.catalog.python_class(cls))
            case ex.Satisfies(subject, constraint):
                return self.truth(constraint.predicate, {constraint.subject: value(subject)}) is True
            case ex.Make(cls, arguments):
                return self._made(cls, arguments, variables)
            case ex.Invoke(function, arguments, sort):
                found = self.find(function.body, dict(zip(function.parameters, map(value, arguments), strict=True)))
                return bool(found) if sort == BOOL else found
            case ex.HookCall(hook, arguments):
                return self.catalog.hook(hook)(*(plain_value(value(argument)) for argument in arguments))
            case ex.Implements(subject):  # Only a box is sized.
                return type(value(subject)).__name__ == "BoxType"
            case ex.MethodCall(_, (subject, each)):
                box, divisor = value(subject), value(each)
                if not (divisor and isinstance(getattr(box, "item", None), ir.IntegerType)):
                    raise UnknownError
                return box.size * box.item.width // divisor
            case ex.Not(operand):
                return negated(truth(operand))
            case ex.And(operands) | ex.Or(operands):
                return (every if isinstance(expr, ex.And) else some)(map(truth, operands))
            case ex.UnlessAbsent(parts, operand):
                return any(self.find(ex.PartRef(part), {}) is None for part in parts) or truth(operand)
            case ex.If(condition, then, otherwise):
                return value(then if value(condition) else otherwise)
            case ex.Comprehension(item, loop):
                kept = [v for v in self.rounds(loop, variables) if not loop.condition or self.value(loop.condition, v)]
                return tuple(self.value(item, inside) for inside in kept)
            case ex.Quantifier(is_all, body, loop):
                kept = loop.condition or ex.TRUE
                test = ex.Or((ex.Not(kept), body)) if is_all else ex.And((kept, body))
                return (every if is_all else some)(self.truth(test, each) for each in self.rounds(loop, variables))
            case ex.Compare("==" | "!=" as word, left, right):
                return _equal(self._side(left, variables), self._side(right, variables), _has_floats(left, right)) == (
                    word == "=="
                )
            case ex.Compare("in", item, items):
                sought, among = value(item), value(items)
                if not items.sort.item:
                    return sought in among
                return any(_equal(sought, other, _has_floats(item, items)) for other in among)
            case ex.Compare(word, left, right):
                sides = value(left), value(right)
                return _ORDERS[word](*([x.value for x in floats.met(*sides)] if _has_floats(left, right) else sides))
            case ex.Call("present", (subject,)):
                return self.find(subject, variables) is not None
            case ex.Call("listed", (subject,)):
                return () if (found := self.find(subject, variables)) is None else (found,)
            case ex.Call("lookup", (symbol,)):
                return ir.SymbolTables().lookup(self.op, value(symbol))
            case ex.Call("index", (items, position)):
                among, at = value(items), value(position)
                require((-len(among) if isinstance(position, ex.Literal) else 0) <= at < len(among))
                return among[at]
            case ex.Call(function, arguments):
                values = [value(argument) for argument in arguments]
                return _on_floats(function, *values) if _has_floats(*arguments) else _called(function, *values)
        raise AssertionError(expr)

    def _side(self, expr, variables):
        """A `repeat` is compared without being built, and a field that is absent equals only another such."""
        if isinstance(expr, ex.Call) and expr.function == "repeat":
            item, count = (self.value(argument, variables) for argument in expr.arguments)
            require(count >= 0)
            return _Repeated(item, count)
        return (self.optional if isinstance(expr, ex.Field) else self.value)(expr, variables)

    def _made(self, cls, arguments, variables):
        def given(argument):
            may_be_absent = isinstance(argument, ex.Field) and argument.sort.kind is Kind.ATTRIBUTE
            return argument and (self.optional if may_be_absent else self.value)(argument, variables)

        values = list(map(given, arguments))
        if cls.name == "FloatAttr":
            values[1] = floats.rounded(values[1], values[0].name)
        try:
            return self.catalog.python_class(cls).get(*map(plain_value, values))
        except ValueError:
            return None


class _Repeated:
    def __init__(self, item, count):
        self.item, self.count = item, count


def plain_value(value):
    return float(floats.rounded(value, "f64").value) if isinstance(value, Real) else value


def _has_floats(*exprs):
    return any(expr.sort.leaf.kind is Kind.FLOAT for expr in exprs)


def _field(subject, name):
    if isinstance(subject, ir.FloatAttr) and name == "value":
        return floats.decoded(subject.type.name, subject.bits)
    if isinstance(subject, ir.DenseArrayAttr) and name == "values" and isinstance(subject.element_type, ir.FloatType):
        return tuple(_field(ir.FloatAttr.get(subject.element_type, item), "value") for item in subject.values)
    found = operator.attrgetter(name)(subject)
    return tuple(found) if isinstance(found, list) else found


def _equal(a, b, has_floats):
    if isinstance(a, _Repeated) and isinstance(b, _Repeated):
        return a.count == b.count and (not a.count or _equal(a.item, b.item, has_floats))
    if isinstance(a, _Repeated) or isinstance(b, _Repeated):
        repeated, items = (a, b) if isinstance(a, _Repeated) else (b, a)
        return len(items) == repeated.count and all(_equal(item, repeated.item, has_floats) for item in items)
    if not has_floats:
        return a == b
    if type(a) is tuple:
        return len(a) == len(b) and all(_equal(*pair, True) for pair in zip(a, b, strict=True))
    return operator.eq(*(number.value for number in floats.met(a, b)))


def _on_floats(function, first, *rest):
    if function in _ARITHMETIC:
        require(function not in "/%" or not _equal(rest[0], 0, True))
        return floats.computed(_ARITHMETIC[function], first, rest[0])
    if function not in ("same", "distinct", "sum", "product", "min", "max", "sorted"):
        return _called(function, first, *rest)
    numbers = floats.met(*first)
    nans = list(filter(floats.is_nan, numbers))
    ordered = sorted(
        (number for number in numbers if not floats.is_nan(number)),
        key=lambda number: (number.value, 0 if number.value else math.copysign(1, number.value)),
    )
    pairs = [a.value == b.value for at, a in enumerate(numbers) for b in numbers[:at]]
    match function:
        case "same" | "distinct":
            return all(pairs) if function == "same" else not any(pairs)
        case "sum" | "product":
            operation, empty = (operator.add, 0) if function == "sum" else (operator.mul, 1)
            return reduce(partial(floats.computed, operation), numbers or floats.met(empty))
        case "sorted":
            return (*ordered, *nans)
    require(numbers)
    return (nans or ordered)[0 if function == "min" else -1]


def _called(function, first, *rest):
    match function, *rest:
        case ("//" | "%", 0):
            return None
        case (_, second) if function in _ARITHMETIC:
            return _ARITHMETIC[function](first, second)
        case ("slice", start, *stop):
            return first[start : (*stop, None)[0]]
        case ("repeat", count):
            return (first,) * count if 0 <= count <= LONGEST_LIST else None
        case ("range", stop):
            return tuple(range(first, stop)) if stop - first <= LONGEST_LIST else None
    return _OF_ONE[function](first)


def _type(values):
    return tuple(map(_type, values)) if isinstance(values, tuple) else values.type


def _are_compatible(a, b):
    if not (isinstance(a, ir.ShapedType) and isinstance(b, ir.ShapedType)):
        return a is b
    if not (a.has_rank and b.has_rank):
        return a.element_type is b.element_type
    fits = all(x == y or ir.DYNAMIC in (x, y) for x, y in zip(a.shape, b.shape, strict=False))
    return a.element_type is b.element_type and len(a.shape) == len(b.shape) and fits


_OF_ONE = {
    "type": _type,
    "shape": lambda type: (type.shape if type.has_rank else rt.UNRANKED) if isinstance(type, ir.ShapedType) else None,
    "dimensions": lambda shape: None if shape is rt.UNRANKED else shape,
    "element_type": lambda type: type.element_type if isinstance(type, ir.ShapedType) else type,
    "element_count": lambda sizes: None if ir.DYNAMIC in sizes else math.prod(sizes),
    "count": len,
    "same": lambda items: len(set(items)) <= 1,
    "distinct": lambda items: len(set(items)) == len(items),
    "compatible": lambda types: all(_are_compatible(type, types[-1]) for type in types),
    "sum": sum,
    "product": math.prod,
    "min": lambda numbers: min(numbers, default=None),
    "max": lambda numbers: max(numbers, default=None),
    "sorted": lambda numbers: tuple(sorted(numbers)),
    "reversed": lambda items: items[::-1],
    "flatten": lambda lists: sum(lists, ()),
    "arguments": lambda region: tuple(region.blocks[0].arguments) if region.blocks else (),
    "text": rt.text,
}
