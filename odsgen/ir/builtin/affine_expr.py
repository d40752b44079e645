"""Affine expressions, simplified as they are built by the same rules as MLIR's, since the printed form shows it."""

from __future__ import annotations

from math import gcd

from odsgen.ir.interned import Unique

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar, TypeGuard

_INT64 = range(-(2**63), 2**63)


class AffineExpr(Unique):
    """An expression over dimensions and symbols. Equal expressions are the same object.

    Build them with `get_dim`, `get_symbol` and `get_constant`, the operators `+ - * // %`, and `ceil_div`.
    """

    __slots__ = ("is_symbolic", "known_divisor", "num_dims", "num_symbols")
    is_symbolic: bool  # whether it uses no dimension
    known_divisor: int  # every value is a multiple of it
    num_dims: int  # one more than the highest dimension used
    num_symbols: int

    @staticmethod
    def get_dim(position: int) -> AffineDimExpr:
        return AffineDimExpr.get(position)

    @staticmethod
    def get_symbol(position: int) -> AffineSymbolExpr:
        return AffineSymbolExpr.get(position)

    @staticmethod
    def get_constant(value: int) -> AffineConstantExpr:
        return AffineConstantExpr.get(value)

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return _add(self, _expression(other))

    def __radd__(self, other: int) -> AffineExpr:
        return _add(_expression(other), self)

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return _add(self, -_expression(other))

    def __rsub__(self, other: int) -> AffineExpr:
        return _add(_expression(other), -self)

    def __neg__(self) -> AffineExpr:
        return _multiply(self, _constant(-1))

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return _multiply(self, _expression(other))

    def __rmul__(self, other: int) -> AffineExpr:
        return _multiply(_expression(other), self)

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return _divide("floordiv", self, _expression(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return _modulo(self, _expression(other))

    def ceil_div(self, other: AffineExpr | int) -> AffineExpr:
        return _divide("ceildiv", self, _expression(other))

    def __str__(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"AffineExpr({self})"


class AffineConstantExpr(AffineExpr):
    """A 64-bit signed integer."""

    __slots__ = ("value",)
    __match_args__ = ("value",)
    _instances: ClassVar[dict[int, AffineConstantExpr]] = {}
    value: int

    @classmethod
    def get(cls, value: int) -> AffineConstantExpr:
        if known := cls._instances.get(value):
            return known
        if not hasattr(value, "__index__") or int(value) not in _INT64:
            raise ValueError(f"an affine constant must be a 64-bit signed integer, not {value!r}")
        self = object.__new__(cls)
        self.value, self.is_symbolic, self.known_divisor = int(value), True, abs(int(value))
        self.num_dims = self.num_symbols = 0
        return cls._instances.setdefault(value, self)

    def __str__(self) -> str:
        return str(self.value)


class AffineDimExpr(AffineExpr):
    """`d0`."""

    __slots__ = ("position",)
    __match_args__ = ("position",)
    _instances: ClassVar[dict[int, AffineDimExpr]] = {}
    position: int

    @classmethod
    def get(cls, position: int) -> AffineDimExpr:
        if known := cls._instances.get(position):
            return known
        self = object.__new__(cls)
        self.position, self.is_symbolic, self.known_divisor = _checked_position(position), False, 1
        self.num_dims, self.num_symbols = self.position + 1, 0
        return cls._instances.setdefault(position, self)

    def __str__(self) -> str:
        return f"d{self.position}"


class AffineSymbolExpr(AffineExpr):
    """`s0`."""

    __slots__ = ("position",)
    __match_args__ = ("position",)
    _instances: ClassVar[dict[int, AffineSymbolExpr]] = {}
    position: int

    @classmethod
    def get(cls, position: int) -> AffineSymbolExpr:
        if known := cls._instances.get(position):
            return known
        self = object.__new__(cls)
        self.position, self.is_symbolic, self.known_divisor = _checked_position(position), True, 1
        self.num_dims, self.num_symbols = 0, self.position + 1
        return cls._instances.setdefault(position, self)

    def __str__(self) -> str:
        return f"s{self.position}"


class AffineBinaryExpr(AffineExpr):
    """`lhs operator rhs`, where the operator is "+", "*", "floordiv", "ceildiv" or "mod"."""

    __slots__ = ("lhs", "operator", "rhs")
    __match_args__ = ("operator", "lhs", "rhs")
    _instances: ClassVar[dict[tuple[str, AffineExpr, AffineExpr], AffineBinaryExpr]] = {}
    operator: str
    lhs: AffineExpr
    rhs: AffineExpr

    @classmethod
    def _unsimplified(cls, operator: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineBinaryExpr:
        key = operator, lhs, rhs
        if known := cls._instances.get(key):
            return known
        self = object.__new__(cls)
        self.operator, self.lhs, self.rhs = key
        self.is_symbolic = lhs.is_symbolic and rhs.is_symbolic
        self.known_divisor = _known_divisor(operator, lhs, rhs)
        self.num_dims, self.num_symbols = max(lhs.num_dims, rhs.num_dims), max(lhs.num_symbols, rhs.num_symbols)
        return cls._instances.setdefault(key, self)

    def __str__(self) -> str:
        # A long sum is a deep tree, so the pieces wait on a stack of our own.
        texts: list[str] = []
        pending: list[AffineExpr | str] = [self]
        while pending:
            piece = pending.pop()
            if isinstance(piece, AffineBinaryExpr):
                pending += reversed(piece._pieces())
            else:
                texts.append(str(piece))
        return "".join(texts)

    def _pieces(self) -> list[AffineExpr | str]:
        lhs, rhs = self.lhs, self.rhs
        if self.operator == "*" and _value(rhs) == -1:
            return ["-", *_enclosed(lhs)]
        if self.operator != "+":
            return [*_enclosed(lhs), f" {self.operator} ", *_enclosed(rhs)]
        term, factor = _term_and_factor(rhs)
        if factor == -1:
            return [lhs, " - ", *(_enclosed(term) if _is(term, "+") else [term])]
        if factor < -1:
            return [lhs, " - ", *_enclosed(term), f" * {-factor}"]
        if isinstance(rhs, AffineConstantExpr) and rhs.value < 0:
            return [lhs, f" - {-rhs.value}"]
        return [lhs, " + ", rhs]


_constant = AffineConstantExpr.get
_binary = AffineBinaryExpr._unsimplified


def _checked_position(position: int) -> int:
    if not hasattr(position, "__index__") or position < 0:
        raise ValueError(f"invalid position of a dimension or symbol: {position!r}")
    return int(position)


def _expression(operand: AffineExpr | int) -> AffineExpr:
    return operand if isinstance(operand, AffineExpr) else _constant(operand)


def _is(expression: AffineExpr, operator: str) -> TypeGuard[AffineBinaryExpr]:
    return isinstance(expression, AffineBinaryExpr) and expression.operator == operator


def _value(expression: AffineExpr) -> int | None:
    return expression.value if isinstance(expression, AffineConstantExpr) else None


def _enclosed(expression: AffineExpr) -> list[AffineExpr | str]:
    return ["(", expression, ")"] if isinstance(expression, AffineBinaryExpr) else [expression]


def _term_and_factor(expression: AffineExpr) -> tuple[AffineExpr, int]:
    if _is(expression, "*") and isinstance(expression.rhs, AffineConstantExpr):
        return expression.lhs, expression.rhs.value
    return expression, 1


def _known_divisor(operator: str, lhs: AffineExpr, rhs: AffineExpr) -> int:
    if operator == "*":
        product = lhs.known_divisor * rhs.known_divisor
        return product if product in _INT64 else 1
    if operator in ("+", "mod"):
        return gcd(lhs.known_divisor, rhs.known_divisor)
    divisor = _value(rhs)
    return abs(lhs.known_divisor // divisor) if divisor and lhs.known_divisor % divisor == 0 else 1


def _commutative(operator: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """Two bare variables are put in order: dimensions before symbols, and then by position."""
    variables = AffineDimExpr, AffineSymbolExpr
    if (
        isinstance(lhs, variables)
        and isinstance(rhs, variables)
        and (lhs.is_symbolic, lhs.position) > (rhs.is_symbolic, rhs.position)
    ):
        lhs, rhs = rhs, lhs
    return _binary(operator, lhs, rhs)


def _add(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return _simplified_sum(lhs, rhs) or _commutative("+", lhs, rhs)


def _simplified_sum(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    left, right = _value(lhs), _value(rhs)
    if left is not None and right is not None:
        return _constant(left + right) if left + right in _INT64 else None
    if left is not None or (lhs.is_symbolic and not rhs.is_symbolic):
        return _add(rhs, lhs)
    if right == 0:
        return lhs
    if _is(lhs, "+") and right is not None and (addend := _value(lhs.rhs)) is not None:
        return _add(lhs.lhs, _constant(addend + right)) if addend + right in _INT64 else None
    (left_term, left_factor), (right_term, right_factor) = _term_and_factor(lhs), _term_and_factor(rhs)
    if left_term is right_term and left_factor + right_factor in _INT64:
        return _multiply(left_term, _constant(left_factor + right_factor))
    if _is(lhs, "+") and isinstance(lhs.rhs, AffineConstantExpr):
        return _add(_add(lhs.lhs, rhs), lhs.rhs)
    return _as_remainder(lhs, rhs)


def _as_remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """Finds `e mod q` in `e - (e floordiv q) * q`."""
    if not isinstance(rhs, AffineBinaryExpr):
        return None
    if _value(rhs.rhs) == -1 and _is(rhs.lhs, "*"):
        quotient, modulus = rhs.lhs.lhs, rhs.lhs.rhs
        if rhs.operator == "*" and _is(quotient, "floordiv") and quotient.lhs is lhs and quotient.rhs is modulus:
            return _modulo(lhs, modulus)
    quotient = rhs.lhs
    if rhs.operator != "*" or not _is(quotient, "floordiv"):
        return None
    divisor = _value(quotient.rhs) or 0
    if divisor > 0 and quotient.lhs is lhs and _value(rhs.rhs) == -divisor:
        return _modulo(lhs, quotient.rhs)
    if _is(lhs, "+") and (tail := _simplified_sum(lhs.rhs, rhs)):
        return _add(lhs.lhs, tail)
    return None


def _multiply(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    left, right = _value(lhs), _value(rhs)
    if left is not None and right is not None:
        return _constant(left * right) if left * right in _INT64 else _binary("*", lhs, rhs)
    if not lhs.is_symbolic and not rhs.is_symbolic:
        return _commutative("*", lhs, rhs)
    if left is not None or not rhs.is_symbolic:
        return _multiply(rhs, lhs)
    if right in (0, 1):
        return lhs if right else rhs
    term, factor = _term_and_factor(lhs)
    if term is not lhs:
        if right is None:
            return _multiply(_multiply(term, rhs), _constant(factor))
        if factor * right in _INT64:
            return _multiply(term, _constant(factor * right))
    return _commutative("*", lhs, rhs)


def _divide(operator: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    left, right = _value(lhs), _value(rhs)
    if not right:
        return _binary(operator, lhs, rhs)
    if left is not None:
        quotient = left // right if operator == "floordiv" else -(-left // right)
        return _constant(quotient) if quotient in _INT64 else _binary(operator, lhs, rhs)
    if right == 1:
        return lhs
    term, factor = _term_and_factor(lhs)
    if term is not lhs and factor % right == 0 and factor // right in _INT64:
        return _multiply(term, _constant(factor // right))
    if (
        operator == "floordiv"
        and _is(lhs, "+")
        and not (lhs.lhs.known_divisor % right and lhs.rhs.known_divisor % right)
    ):
        return _add(_divide(operator, lhs.lhs, rhs), _divide(operator, lhs.rhs, rhs))
    return _binary(operator, lhs, rhs)


def _modulo(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    modulus = _value(rhs)
    if modulus is None or modulus < 1:
        return _binary("mod", lhs, rhs)
    if isinstance(lhs, AffineConstantExpr):
        return _constant(lhs.value % modulus)
    if lhs.known_divisor % modulus == 0:
        return _constant(0)
    if _is(lhs, "+"):
        if lhs.lhs.known_divisor % modulus == 0:
            return _modulo(lhs.rhs, rhs)
        if lhs.rhs.known_divisor % modulus == 0:
            return _modulo(lhs.lhs, rhs)
    if _is(lhs, "mod") and (inner := _value(lhs.rhs) or 0) >= 1 and inner % modulus == 0:
        return _modulo(lhs.lhs, rhs)
    return _binary("mod", lhs, rhs)
