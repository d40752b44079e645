"""The types and attributes that are tried for a constraint, the plainest first."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import Any

from odsgen import ir
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import TypeDef
from odsgen.compiler.model.expressions import Constraint, Expr, Part
from odsgen.compiler.model.python_names import parameter_name
from odsgen.compiler.model.sorts import INT, Class, Kind, Sort
from odsgen.evaluation.evaluator import Evaluator
from odsgen.ir.support.rules import try_make

SYMBOL = "target"
"""The name of the symbol that an example refers to."""

_SCALARS = "i32 f32 i64 index i1 f64 i8 complex<f32> i16 f16 bf16 si32 ui32 complex<f64>"
_OTHER_TYPES = ("none", "tuple<>", "tuple<i32>", "() -> ()", "(i32) -> i32", "vector<[2]xf32>", "vector<[2]xi1>")
_LAID_OUT = (
    "memref<2xi32, strided<[2], offset: 1>>",
    "memref<2xi32, 1>",
    "memref<4xi32, affine_map<(i) -> (i mod 2)>>",
)
_SHAPES = ((2,), (), (ir.DYNAMIC,), (3,), (1,), (2, 3), (ir.DYNAMIC, 3), (2, 3, 4))
_NUMBERS = (1, 0, 2, 3, 4, -1)
_FAR_NUMBERS = (0, 0.0, 100, -100, 2**31, 2**62, 1e30, -1e30)
_NUMBER_LISTS = ((), (1,), (0,), (2,), (0, 1), (1, 1), (1, 0), (0, 0), (2, 3), (1, 2, 3), (-1,), (ir.DYNAMIC,))
_OTHER_ATTRIBUTES = f"""
    true ; false ; 1.0 : f32 ; 1.0 : f64 ; "{SYMBOL}" ; "private" ; "text" ; @{SYMBOL} ; @missing ; @outer::@inner
    unit ; [] ; {{}} ; [{{}}] ; {{key = 1}} ; [[0]] ; [[0, 1]] ; [[0], [1]] ; ["text"] ; [true] ; [i32] ; [@{SYMBOL}]
    [1.0] ; [1.0 : f32] ; [1 : i32] ; array<f32: 1.0> ; array<f64: 1.0> ; array<i1: true> ; dense<1> : tensor<2xi32>
    dense<1> : vector<1xi32> ; dense<1> : tensor<2xi64> ; dense<1> : tensor<2xindex> ; dense<1.0> : tensor<2xf32>
    dense<1.0> : tensor<2xf64> ; dense<1> : tensor<i32> ; affine_map<(i) -> (i)> ; affine_map<() -> ()>
    affine_map<(i, j) -> (j, i)> ; [affine_map<(i) -> (i)>] ; [affine_map<() -> ()>] ; affine_set<(i) : (i >= 0)>
    strided<[1]> ; loc(unknown) ; [1.0 : f32, 2.0 : f32]"""
_SCALABLE = object()  # Among what a constraint mentions: that it asks which dimensions are scalable.
_MOST_INSTANCES = 12
_MOST_ATTEMPTS = 300


def _shaped(elements: Iterable[ir.Type], shapes: Sequence[tuple[int, ...]]) -> Iterator[ir.Type | None]:
    for element in elements:
        for shape in shapes:
            yield try_make(ir.RankedTensorType.get, shape, element)
            yield try_make(ir.MemRefType.get, shape, element)
            yield try_make(ir.VectorType.get, shape, element)
        yield try_make(ir.UnrankedTensorType.get, element)
        yield try_make(ir.UnrankedMemRefType.get, element)


def _scalable(type: ir.Type | None) -> ir.Type | None:
    if not isinstance(type, ir.VectorType):
        return None
    return ir.VectorType.get(type.shape, type.element_type, [True] * len(type.shape))


def _numeric(numbers: Sequence[int], lists: Sequence[tuple[int, ...]], types: Iterable[Any]) -> Iterator[Any]:
    i64 = ir.IntegerType.get(64)
    for type in types:
        if isinstance(type, ir.IntegerType | ir.IndexType):
            yield from (try_make(ir.IntegerAttr.get, type, number) for number in numbers)
        if isinstance(type, ir.IntegerType) and type.is_signless and type.width in (8, 16, 32, 64):
            fitting = (values for values in lists if all(abs(value).bit_length() <= type.width for value in values))
            yield from (try_make(ir.DenseArrayAttr.get, type, values) for values in fitting)
        if isinstance(type, ir.FloatType):
            yield from (ir.FloatAttr.get(type, float(number)) for number in numbers[:1])
    yield from (ir.ArrayAttr.get([ir.IntegerAttr.get(i64, value) for value in values]) for values in lists)


def _unique(items: Iterable[Any]) -> list[Any]:
    return [item for item in dict.fromkeys(items) if item is not None]


@cache
def _scalars() -> list[ir.Type]:
    return [ir.parse_type(text) for text in _SCALARS.split()]


class Pools:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self._candidates: dict[Constraint, list[Any]] = {}
        self._accepted: dict[Constraint, list[Any]] = {}
        self._instances: dict[Class, list[Any]] = {}

    @cached_property
    def _types(self) -> list[ir.Type]:
        others = map(ir.parse_type, (*_OTHER_TYPES, *_LAID_OUT))
        return _unique([*_scalars(), *_shaped(_scalars()[:8], _SHAPES), *others])

    @cached_property
    def _attributes(self) -> list[ir.Attribute]:
        others = (ir.parse_attribute(text) for text in _OTHER_ATTRIBUTES.strip().replace("\n", ";").split(";"))
        return _unique([*_numeric(_NUMBERS, _NUMBER_LISTS, _scalars()), *others, *map(ir.TypeAttr.get, self._types)])

    def accepted(self, constraint: Constraint) -> list[Any]:
        if constraint not in self._accepted:
            self._accepted[constraint] = []  # A type's parameter may have that type's own constraint.
            found = [item for item in self._for(constraint) if self.evaluator.accepts(constraint, item)]
            self._accepted[constraint] = found
        return self._accepted[constraint]

    def refused(self, constraint: Constraint) -> list[Any]:
        """Near misses first: those of the classes that it accepts."""
        classes = {type(item) for item in self.accepted(constraint)}
        found = (item for item in self._for(constraint) if not self.evaluator.accepts(constraint, item))
        return sorted(found, key=lambda item: type(item) not in classes)

    def near(self, constraint: Constraint, *conditions: Expr) -> list[Any]:
        """What it accepts, and also of what some other conditions suggest."""
        bounds = (item for condition in conditions for item in self._mentioned(condition) if type(item) is int)
        beyond = (ex.Literal(bound + 1, INT) for bound in bounds)  # It may be a width.
        mentioning = replace(constraint, predicate=ex.And((constraint.predicate, *conditions, *beyond)))
        suggested = self._suggested(mentioning)
        fitting = (item for item in suggested if item is not None and self.evaluator.accepts(constraint, item))
        return _unique([*self.accepted(constraint), *fitting])

    def variations(self, definition: TypeDef, conditions: Sequence[Expr], most_attempts: int) -> Iterator[Any]:
        """Many more than `instances`, aimed at the conditions: first with one parameter changed, then with several."""
        written = _unique(item for condition in conditions for item in self._mentioned(condition))
        numbers = [n + step for n in (*written, *_FAR_NUMBERS) if type(n) in (int, float) for step in (-1, 0, 1)]
        choices = []
        for part, usual in zip(definition.parameters, self._choices(definition), strict=True):
            leaves = self.near(part.constraint, *conditions) if part.constraint else _like(usual, [*numbers, *written])
            more = leaves if not part.sort.depth else [(leaf,) * length for leaf in leaves for length in (1, 2)]
            lengths = [number for number in numbers if type(number) is int and 0 <= number <= 64 and part.sort.depth]
            choices.append([*usual, *more, *(tuple(leaves[:1]) * length for length in lengths)])
        for item in self.instances(definition.cls)[:2]:
            held = [getattr(item, parameter_name(part.name)) for part in definition.parameters]
            rows = ((*held[:at], other, *held[at + 1 :]) for at, others in enumerate(choices) for other in others)
            yield from filter(None, (item, *self._made(definition, rows)))
        yield from filter(None, self._made(definition, islice(_all_rows(choices), most_attempts)))

    def _for(self, constraint: Constraint) -> list[Any]:
        if constraint not in self._candidates:
            usual = self._types if constraint.sort.kind is Kind.TYPE else self._attributes
            self._candidates[constraint] = _unique([*usual, *self._suggested(constraint)])
        return self._candidates[constraint]

    def _suggested(self, constraint: Constraint) -> Iterator[Any]:
        """What can be made from the classes, constants and numbers that the constraint mentions."""
        mentioned = _unique(self._mentioned(constraint.predicate))
        written = [item for item in mentioned if isinstance(item, int)]
        numbers = _unique(number + step for number in written for step in (0, 1, -1))
        lengths = [number for number in numbers if 0 < number <= 64]
        types = [item for item in mentioned if isinstance(item, ir.Type)]
        types += (
            ir.IntegerType.get(n, sign) for n in written if 0 < n < 4096 for sign in ("signless", "signed", "unsigned")
        )
        shapes = [shape for length in lengths for shape in ((length,), (2,) * length)]
        if constraint.sort.kind is Kind.TYPE:
            yield from (*types, *(try_make(ir.ComplexType.get, type) for type in types))
            yield from _shaped([type for type in types if type not in _scalars()[:8]], _SHAPES[:3])
            shapes += (item for item in mentioned if isinstance(item, tuple))
            shaped = list(_shaped(_unique([*_scalars()[:2], *types[:4]]), [s for s in shapes if len(s) < 20]))
            yield from shaped
            if _SCALABLE in mentioned:
                yield from map(_scalable, shaped)
            return
        attributes = [item for item in mentioned if isinstance(item, ir.Attribute)]
        attributes += (ir.StringAttr.get(item) for item in mentioned if isinstance(item, str))
        lists: list[tuple[int, ...]] = [(number,) for number in numbers if abs(number) < 2**63]
        lists += [values for length in lengths for values in ((1,) * length, tuple(range(length)))]
        yield from (*attributes, *map(ir.TypeAttr.get, types))
        yield from _numeric([*_NUMBERS, *numbers], [*_NUMBER_LISTS, *lists], _unique([*_scalars()[:4], *types]))
        yield from (ir.ArrayAttr.get([item] * length) for item in attributes[:8] for length in (1, 2, *lengths))

    def _mentioned(self, predicate: Expr) -> Iterator[Any]:
        for expr in ex.walk(predicate):
            match expr:
                case ex.Literal(value) if not isinstance(value, bool):
                    yield from (value, _parsed(value) if isinstance(value, str) and value[:1] in ("!", "#") else None)
                case ex.Make() if (made := self.evaluator.find(expr, {})) is not None:
                    yield made
                case ex.ListOf(items) if all(isinstance(item, ex.Literal) and item.sort == INT for item in items):
                    yield self.evaluator.find(expr, {})  # It may be a shape.
                case ex.Field(name="scalable_dims"):
                    yield _SCALABLE
                case ex.InstanceOf(cls=cls) | ex.Cast(sort=Sort(cls=cls)) if cls and cls.dialect:
                    yield from self.instances(cls)
                case ex.Implements(trait=trait) | ex.MethodCall(ex.MethodName(interface=trait)):
                    yield from self.having(trait)
                case ex.Invoke(function):
                    yield from self._mentioned(function.body)
                case ex.Satisfies(subject, inner):
                    yield from self._mentioned(inner.predicate)
                    if not isinstance(subject, ex.Local) or subject.name != "self":
                        yield from self.accepted(inner)[:2]

    def having(self, trait: ex.InterfaceName | str) -> list[Any]:
        """Types and attributes with that interface or trait."""
        name = trait if isinstance(trait, str) else f"{trait.dialect}.{trait.name}"
        return [item for each in self.evaluator.catalog.definitions_with(name) for item in self.instances(each.cls)]

    def instances(self, cls: Class) -> list[Any]:
        """Of a dialect's type or attribute."""
        if cls not in self._instances:
            self._instances[cls] = []  # Its parameters may be of its own class.
            if definition := self.evaluator.catalog.definition(cls):
                made = self._made(definition, islice(_all_rows(self._choices(definition)), _MOST_ATTEMPTS))
                self._instances[cls] = _unique(islice(filter(_reads_back, made), _MOST_INSTANCES))
        return self._instances[cls]

    def _made(self, definition: TypeDef, rows: Iterable[Sequence[Any]]) -> Iterator[Any]:
        get: Callable[..., Any] = self.evaluator.catalog.python_class(definition.cls).get
        names = [parameter_name(part.name) for part in definition.parameters]
        for row in rows:
            yield try_make(get, **{name: value for name, value in zip(names, row, strict=True) if value is not None})

    def _choices(self, definition: TypeDef) -> list[list[Any]]:
        exprs = [expr for rule in definition.rules for expr in ex.walk(rule.holds)]
        written: list[object] = [expr.value for expr in exprs if isinstance(expr, ex.Literal)]
        written += (
            item for expr in exprs if isinstance(expr, ex.Satisfies) for item in self.accepted(expr.constraint)[:2]
        )
        return [self._parameter(part, written) for part in definition.parameters]

    def _parameter(self, part: Part, written: Sequence[object]) -> list[Any]:
        values = self._of_sort(part.sort, part.constraint, written)
        return [None, *values] if part.arity is ex.Arity.OPTIONAL else values

    def _of_sort(self, sort: Sort, constraint: Constraint | None, written: Sequence[object]) -> list[Any]:
        if sort.item:
            items = self._of_sort(sort.item, constraint, written)
            return [*((item,) for item in items[:2]), (), *(tuple(items[:length]) for length in (2, 3))]
        if sort.enum:
            return [self.evaluator.catalog.python_class(sort.enum)(value) for _, value in sort.enum.cases]
        if constraint:
            return self.accepted(constraint)[:6]
        numbers = [number + step for number in written if type(number) is int for step in (0, 1)]
        plain: dict[Kind, list[Any]] = {
            Kind.INT: _unique([2, *_NUMBERS[:2], 3, *numbers, 4]),
            Kind.FLOAT: [1.0, 0.0, 0.5],
            Kind.STR: _unique(["text", "<i32>", *(text for text in written if isinstance(text, str))]),
            Kind.BOOL: [False, True],
            Kind.SHAPE: list(_SHAPES[:3]),
        }
        if sort.kind in plain:
            return plain[sort.kind]
        kind, usual = (ir.Type, self._types) if sort.kind is Kind.TYPE else (ir.Attribute, self._attributes)
        return _unique([*(item for item in written if isinstance(item, kind)), *usual[:4]])


def _parsed(text: str) -> ir.Type | ir.Attribute | None:
    """A dialect's type or attribute, by its sigil."""
    try:
        return ir.parse_type(text) if text.startswith("!") else ir.parse_attribute(text)
    except ir.ParseError:
        return None


def _reads_back(item: ir.Type | ir.Attribute | None) -> bool:
    """A directive may print a parameter as it is, so that only some values make sense."""
    return item is not None and _parsed(str(item)) is item


def _like(usual: Sequence[Any], others: Iterable[Any]) -> list[Any]:
    """The items of the usual values, and those of the others that are of their kinds."""
    items = [item for value in usual for item in (value if isinstance(value, tuple) else [value])]
    return _unique([*items, *(other for other in others if type(other) in map(type, items))])


def _all_rows(choices: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
    """Ordered by their sum of positions, so that every parameter varies early."""
    return (row for total in range(sum(map(len, choices)) + 1) for row in _rows(choices, total))


def _rows(choices: Sequence[Sequence[Any]], total: int) -> Iterator[tuple[Any, ...]]:
    """One of each, such that their positions add up to `total`."""
    if not choices:
        yield from [()] * (total == 0)
        return
    for position, choice in enumerate(choices[0][: total + 1]):
        yield from ((choice, *rest) for rest in _rows(choices[1:], total - position))
