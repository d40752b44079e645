"""Affine maps and integer sets, and the attributes that hold them."""

from __future__ import annotations

from odsgen.ir.builtin.affine_expr import AffineBinaryExpr, AffineConstantExpr, AffineDimExpr, AffineExpr
from odsgen.ir.builtin.shaped import DYNAMIC, LayoutAttr
from odsgen.ir.interned import Attribute, Unique

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import ClassVar

    from odsgen.ir.writer.spelling import Speller


class AffineMap(Unique):
    """`(d0, d1)[s0] -> (d0 + s0, d1)`. Equal maps are the same object."""

    __slots__ = ("num_dims", "num_symbols", "results")
    __match_args__ = ("num_dims", "num_symbols", "results")
    _instances: ClassVar[dict[object, AffineMap]] = {}
    num_dims: int
    num_symbols: int
    results: tuple[AffineExpr, ...]

    @classmethod
    def get(cls, num_dims: int, num_symbols: int, results: Iterable[AffineExpr | int]) -> AffineMap:
        given = num_dims, num_symbols, tuple(results)
        if known := cls._instances.get(given):
            return known
        self = object.__new__(cls)
        expressions = _checked_expressions(*given)
        key = int(num_dims), int(num_symbols), expressions
        self.num_dims, self.num_symbols, self.results = key
        return cls._instances.setdefault(given, cls._instances.setdefault(key, self))

    @classmethod
    def get_identity(cls, num_dims: int) -> AffineMap:
        return cls.get(num_dims, 0, map(AffineExpr.get_dim, range(num_dims)))

    @property
    def num_results(self) -> int:
        return len(self.results)

    @property
    def is_identity(self) -> bool:
        """Whether the results are the dimensions in order, whatever the symbols."""
        return self.results == tuple(map(AffineExpr.get_dim, range(self.num_dims)))

    @property
    def is_permutation(self) -> bool:
        return len(self.results) == self.num_dims and self.is_projected_permutation

    @property
    def is_projected_permutation(self) -> bool:
        """Whether there are no symbols, and the results are dimensions, none of them twice."""
        dimensions = {result for result in self.results if isinstance(result, AffineDimExpr)}
        return not self.num_symbols and len(dimensions) == len(self.results)

    def __str__(self) -> str:
        return f"{_spell_variables(self.num_dims, self.num_symbols)} -> ({', '.join(map(str, self.results))})"

    def __repr__(self) -> str:
        return f"AffineMap({self})"


class IntegerSet(Unique):
    """`(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)`. Equal sets are the same object."""

    __slots__ = ("constraints", "equalities", "num_dims", "num_symbols")
    __match_args__ = ("num_dims", "num_symbols", "constraints", "equalities")
    _instances: ClassVar[dict[object, IntegerSet]] = {}
    num_dims: int
    num_symbols: int
    constraints: tuple[AffineExpr, ...]
    equalities: tuple[bool, ...]

    @classmethod
    def get(
        cls, num_dims: int, num_symbols: int, constraints: Iterable[AffineExpr | int], equalities: Iterable[bool]
    ) -> IntegerSet:
        """Each constraint is `== 0` where `equalities` is true, and `>= 0` elsewhere. None at all is `0 == 0`."""
        expressions, flags = _checked_expressions(num_dims, num_symbols, constraints), tuple(map(bool, equalities))
        if len(expressions) != len(flags):
            raise ValueError(f"got {len(expressions)} constraints, but {len(flags)} equality flags")
        self = object.__new__(cls)
        key = int(num_dims), int(num_symbols), expressions or (AffineExpr.get_constant(0),), flags or (True,)
        self.num_dims, self.num_symbols, self.constraints, self.equalities = key
        return cls._instances.setdefault(key, self)

    def __str__(self) -> str:
        pairs = zip(self.constraints, self.equalities, strict=True)
        constraints = ", ".join(f"{expression} {'==' if equal else '>='} 0" for expression, equal in pairs)
        return f"{_spell_variables(self.num_dims, self.num_symbols)} : ({constraints})"

    def __repr__(self) -> str:
        return f"IntegerSet({self})"


class AffineMapAttr(LayoutAttr):
    """`affine_map<(d0) -> (d0)>`."""

    __slots__ = ("value",)
    __match_args__ = ("value",)
    _instances: ClassVar[dict[AffineMap, AffineMapAttr]] = {}
    value: AffineMap

    @classmethod
    def get(cls, value: AffineMap) -> AffineMapAttr:
        if not isinstance(value, AffineMap):
            raise ValueError(f"expected an affine map, not {value!r}")
        if known := cls._instances.get(value):
            return known
        self = object.__new__(cls)
        self.value = value
        return cls._instances.setdefault(value, self)

    def spell(self, show: Speller) -> str:
        return f"affine_map<{self.value}>"

    def _alias_stem(self) -> str:
        return "#map"

    def _for_rank(self, rank: int) -> LayoutAttr | None:
        if self.value.num_dims != rank:
            raise ValueError(f"memref layout mismatch between rank and affine map: {rank} != {self.value.num_dims}")
        return None if self.value.is_identity else self

    def _strides_and_offset(self, shape: tuple[int, ...]) -> tuple[tuple[int, ...], int] | None:
        coefficients = linear_form(self.value.results[0], len(shape)) if len(self.value.results) == 1 else None
        if coefficients is None:
            return None
        *strides, offset = [each.value if isinstance(each, AffineConstantExpr) else DYNAMIC for each in coefficients]
        return tuple(strides), offset


class IntegerSetAttr(Attribute):
    """`affine_set<(d0) : (d0 >= 0)>`."""

    __slots__ = ("value",)
    __match_args__ = ("value",)
    _instances: ClassVar[dict[IntegerSet, IntegerSetAttr]] = {}
    value: IntegerSet

    @classmethod
    def get(cls, value: IntegerSet) -> IntegerSetAttr:
        if not isinstance(value, IntegerSet):
            raise ValueError(f"expected an integer set, not {value!r}")
        self = object.__new__(cls)
        self.value = value
        return cls._instances.setdefault(value, self)

    def spell(self, show: Speller) -> str:
        return f"affine_set<{self.value}>"

    def _alias_stem(self) -> str:
        return "#set"


def _checked_expressions(num_dims: int, num_symbols: int, given: Iterable[AffineExpr | int]) -> tuple[AffineExpr, ...]:
    if not (hasattr(num_dims, "__index__") and hasattr(num_symbols, "__index__")):
        raise ValueError("the numbers of dimensions and symbols must be integers")
    if num_dims < 0 or num_symbols < 0:
        raise ValueError("the numbers of dimensions and symbols must not be negative")
    expressions = tuple(each if isinstance(each, AffineExpr) else AffineExpr.get_constant(each) for each in given)
    for expression in expressions:
        if expression.num_dims > num_dims or expression.num_symbols > num_symbols:
            raise ValueError(f"'{expression}' uses a variable that is not in {_spell_variables(num_dims, num_symbols)}")
    return expressions


def _spell_variables(num_dims: int, num_symbols: int) -> str:
    dimensions = f"({', '.join(f'd{position}' for position in range(num_dims))})"
    symbols = ", ".join(f"s{position}" for position in range(num_symbols))
    return f"{dimensions}[{symbols}]" if symbols else dimensions


def linear_form(expression: AffineExpr, num_dims: int) -> list[AffineExpr] | None:
    """The factor of each dimension and then the rest, or `None` if the expression divides."""
    coefficients: list[AffineExpr] = [AffineExpr.get_constant(0)] * (num_dims + 1)
    pending: list[tuple[AffineExpr, AffineExpr]] = [(expression, AffineExpr.get_constant(1))]
    while pending:
        term, factor = pending.pop()
        if isinstance(term, AffineDimExpr):
            coefficients[term.position] += factor
        elif not isinstance(term, AffineBinaryExpr):
            coefficients[-1] += term * factor
        elif term.operator == "+":
            pending += (term.rhs, factor), (term.lhs, factor)
        elif term.operator == "*" and term.rhs.is_symbolic:
            pending.append((term.lhs, factor * term.rhs))
        else:
            return None
    return coefficients
