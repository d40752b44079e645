"""Reads affine maps and integer sets."""

from __future__ import annotations

from odsgen.ir.builtin.affine import AffineMap, AffineMapAttr, IntegerSet, IntegerSetAttr
from odsgen.ir.builtin.affine_expr import AffineExpr
from odsgen.limits import MAX_DIMENSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from odsgen.ir.diagnostics.errors import ParseError
    from odsgen.ir.interned import Attribute
    from odsgen.ir.reader.attributes import AttributeParser

    MapOrSet = TypeVar("MapOrSet", AffineMap, IntegerSet)

_DIVISIONS = {"floordiv": AffineExpr.__floordiv__, "ceildiv": AffineExpr.ceil_div, "mod": AffineExpr.__mod__}


def affine_attribute(parser: AttributeParser, keyword: str) -> Attribute:
    """Reads what follows `affine_map` or `affine_set`."""
    context = "in affine map" if keyword == "affine_map" else "in integer set"
    parser.expect("<", context)
    attribute: Attribute
    if keyword == "affine_map":
        attribute = AffineMapAttr.get(bare_map(parser))
    else:
        attribute = IntegerSetAttr.get(_read(parser, IntegerSet))
    parser.expect(">", context)
    return attribute


def bare_map(parser: AttributeParser) -> AffineMap:
    return _read(parser, AffineMap)


def _read(parser: AttributeParser, wanted: type[MapOrSet]) -> MapOrSet:
    start = parser.pos
    try:
        value = AffineReader(parser).map_or_set()
    except RecursionError:  # simplifying a sum of many thousand terms
        raise parser.too_deep() from None
    if not isinstance(value, wanted):
        raise parser.syntax_error(f"expected {wanted.__name__}, but got {type(value).__name__}", start)
    return value


class AffineReader:
    """Reads one map or set, and knows the names of its variables."""

    def __init__(self, parser: AttributeParser) -> None:
        self._parser = parser
        self._variables: dict[str, AffineExpr] = {}

    def map_or_set(self) -> AffineMap | IntegerSet:
        parser, variables = self._parser, self._variables
        parser.delimited(
            "(", ")", lambda: self._declare(AffineExpr.get_dim(len(variables))), "in dimensional identifier list"
        )
        num_dims = len(variables)
        if parser.at("["):
            parser.delimited(
                "[", "]", lambda: self._declare(AffineExpr.get_symbol(len(variables) - num_dims)), "in symbol list"
            )
        num_symbols = len(variables) - num_dims
        if parser.accept("->"):
            return AffineMap.get(
                num_dims, num_symbols, parser.delimited("(", ")", self.expression, "in affine map range")
            )
        if not parser.accept(":"):
            raise parser.unexpected("expected '->' or ':'")
        pairs = parser.delimited("(", ")", self._constraint, "in integer set constraint list")
        return IntegerSet.get(num_dims, num_symbols, [pair[0] for pair in pairs], [pair[1] for pair in pairs])

    def _declare(self, variable: AffineExpr) -> None:
        name = self._parser.peek_keyword()
        if not name:
            raise self._parser.unexpected("expected bare identifier")
        if name in self._variables:
            raise self._parser.syntax_error(f"redefinition of identifier '{name}'")
        self._variables[self._parser.keyword()] = variable

    def _constraint(self) -> tuple[AffineExpr, bool]:
        """The expression that is compared with zero, and whether it must equal it."""
        parser = self._parser
        lhs = self.expression()
        relation = parser.peek()
        if relation not in (">", "<", "=") or not (parser.accept(relation) and parser.accept("=")):
            raise parser.syntax_error("expected '== affine-expr' or '>= affine-expr' at end of affine constraint")
        rhs = self.expression()
        return (rhs - lhs if relation == "<" else lhs - rhs), relation == "="

    def expression(self) -> AffineExpr:
        total = self._product(after_operator=False)
        while True:
            if self._parser.accept("+"):
                total += self._product(after_operator=True)
            elif self._parser.accept("-"):
                total -= self._product(after_operator=True)
            else:
                return total

    def _product(self, after_operator: bool) -> AffineExpr:
        parser = self._parser
        lhs = self.operand(after_operator)
        while (operator := "*" if parser.at("*") else parser.peek_keyword()) == "*" or operator in _DIVISIONS:
            start = parser.pos
            parser.advance_to(start + len(operator))
            rhs = self.operand(after_operator=True)
            if not (rhs.is_symbolic or (operator == "*" and lhs.is_symbolic)):
                culprit = "at least one of the multiply operands" if operator == "*" else f"right operand of {operator}"
                message = f"non-affine expression: {culprit} has to be either a constant or symbolic"
                raise parser.syntax_error(message, start)
            lhs = lhs * rhs if operator == "*" else _DIVISIONS[operator](lhs, rhs)
        return lhs

    def operand(self, after_operator: bool) -> AffineExpr:
        parser, start = self._parser, self._parser.pos
        if name := parser.peek_keyword():
            if name not in self._variables:
                raise parser.unexpected("use of undeclared identifier")
            return self._variables[parser.keyword()]
        if parser.at("(") or parser.at("-"):
            parser.descend()
            try:
                return -self.operand(after_operator) if parser.accept("-") else self._parenthesized()
            finally:
                parser.nesting -= 1
        value = parser.optional_unsigned()
        if value is None:
            raise self._missing_operand(after_operator)
        if value > MAX_DIMENSION:
            raise parser.syntax_error("constant too large for index", start)
        return AffineExpr.get_constant(value)

    def _parenthesized(self) -> AffineExpr:
        self._parser.expect("(")
        if self._parser.at(")"):
            raise self._parser.syntax_error("no expression inside parentheses")
        expression = self.expression()
        self._parser.expect(")")
        return expression

    def _missing_operand(self, after_operator: bool) -> ParseError:
        parser = self._parser
        if parser.at("%"):
            return parser.syntax_error("unexpected ssa identifier")
        if after_operator:
            return parser.syntax_error("missing right operand of binary operator")
        if parser.at("+") or parser.at("*"):
            return parser.syntax_error("missing left operand of binary operator")
        return parser.syntax_error("expected affine expression")
