"""What a pattern matches, as a source dag. What a dag cannot say becomes a constraint."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.cpp.values import converted, literal, taken
from odsgen.compiler.emit.tablegen.patterns.symbols import Symbols, dag, use
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.patterns import Matcher, Reading
from odsgen.compiler.model.sorts import ATTRIBUTE, FLOAT, INT, list_of

_READERS = {
    Reading.ATTRIBUTE: ("::odsgen::constant", ATTRIBUTE),
    Reading.INTEGER: ("::odsgen::integerValue", INT),
    Reading.FLOAT: ("::odsgen::floatValue", FLOAT),
}


def orders(matcher: Matcher) -> Iterator[Matcher]:
    """One for each order of the operands of commutative ops. `either` would not try the other after a constraint."""
    match matcher:
        case pt.Producer(arguments=arguments):
            for chosen in product(*(orders(inner) for _, inner in arguments)):
                given = dict(zip((part for part, _ in arguments), chosen, strict=True))
                yield replace(matcher, arguments=tuple(given.items()))
                if pair := matcher.swappable:
                    swapped = given | {pair[0]: given[pair[1]], pair[1]: given[pair[0]]}
                    yield replace(matcher, arguments=tuple(swapped.items()))
        case pt.Items(items):
            yield from map(pt.Items, product(*map(orders, items)))
        case pt.Named(inner, capture):
            yield from (pt.Named(each, capture) for each in orders(inner))
        case _:
            yield matcher


def result_codes(symbol: str, results: tuple[Part, ...]) -> dict[Part, str]:
    if any(part.arity is Arity.OPTIONAL for part in results):
        raise text.InexpressibleError("matches an op with an optional result")
    symbols = [f"{symbol}__{at}" for at in range(len(results))] if results[1:] else [symbol] * len(results)
    return {part: converted(use(each), part.sort) for part, each in zip(results, symbols, strict=True)}


class SourceWriter:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self._operands: dict[Part, str] = {}  # The symbols of the variables that stand directly for an operand.

    def op(self, producer: pt.Producer, symbol: str) -> str:
        op, given, record = producer.op, dict(producer.arguments), self.symbols.record(producer.op)
        if any(part.role is Role.SUCCESSOR or part.arity is Arity.NESTED for part in op.parts):
            raise text.InexpressibleError(f"matches '{op.name}', which has successors or groups of operands")
        parts = [part for part in op.parts if part.role in (Role.OPERAND, Role.ATTRIBUTE)]
        arguments = [self._argument(given.get(part, pt.Anything()), part) for part in parts]
        for part, code in result_codes(symbol, op.of_role(Role.RESULT)).items():
            self._test(given.get(part, pt.Anything()), code)
        return dag(f"{record}:${symbol}", arguments)

    def _argument(self, matcher: Matcher, part: Part) -> str:
        core = matcher
        while isinstance(core, pt.Named):
            core = core.inner
        named = matcher.capture if isinstance(matcher, pt.Named) else matcher
        if isinstance(matcher, pt.Anything):
            return "$_"
        if isinstance(matcher, pt.Capture) and (symbol := self._repeated(matcher.variable, part)):
            return f"${symbol}"
        symbol = self.symbols.fresh(named.variable.name if isinstance(named, pt.Capture) else part.name)
        self._test(matcher, use(symbol) if part.role is Role.ATTRIBUTE else converted(use(symbol), part.sort))
        if isinstance(core, pt.Items):
            item = replace(part, arity=Arity.ONE, sort=part.sort.leaf, role=Role.PARAMETER)
            return dag(f"variadic:${symbol}", [self._argument(each, item) for each in core.items])
        if isinstance(matcher, pt.Capture) and part.role is Role.OPERAND:
            self._operands.setdefault(matcher.variable, symbol)
        if not isinstance(core, pt.Producer):
            return f"${symbol}"
        if part.arity is not Arity.ONE or [each.arity for each in core.op.of_role(Role.RESULT)] != [Arity.ONE]:
            raise text.InexpressibleError(f"matches '{core.op.name}' where it is not one value for one operand")
        return self.op(core, symbol)

    def _repeated(self, variable: Part, part: Part) -> str | None:
        """The symbol, if naming it twice says that two operands are the same."""
        is_plain = all(each.role is Role.OPERAND and each.arity is Arity.ONE for each in (variable, part))
        return self._operands.get(variable) if is_plain else None

    def _test(self, matcher: Matcher, code: str) -> None:
        symbols = self.symbols
        match matcher:
            case pt.Capture(variable) if variable in symbols.parts:
                symbols.parts[again := replace(variable)] = code
                symbols.require(symbols.emitter.condition(_is_same(variable, again)))
            case pt.Capture(variable):
                symbols.parts[variable] = code
            case pt.Fixed(variable, condition):
                symbols.parts[variable] = code
                symbols.require(symbols.emitter.condition(condition))
            case pt.Absent():
                symbols.require(f"!{code}")
            case pt.Number(number):
                symbols.require(
                    f"::odsgen::isNumber({code}, {'::odsgen::Int' * (number.sort == INT)}({literal(number)}))"
                )
            case pt.Constant(reading, inner):
                reader, sort = _READERS[reading]
                symbols.require(f"bool({reader}({code}))")
                self._test(inner, taken(f"{reader}({code})", sort))
            case pt.Named(inner, capture):
                self._test(capture, code)
                self._test(inner, code)


def _is_same(first: Part, second: Part) -> ex.Expr:
    """Two optional parts that are absent are the same too."""
    left, right = (
        ex.Call("listed", (ex.PartRef(part),), list_of(part.sort)) if first.may_be_absent else ex.PartRef(part)
        for part in (first, second)
    )
    return ex.Compare("==", left, right)
