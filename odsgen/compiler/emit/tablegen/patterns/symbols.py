"""The symbols of one rewrite rule, and the C++ over them that its constraints and calls hold."""

from __future__ import annotations

import re

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Part

CONTEXT = "$_builder.getContext()"
_USE = re.compile("\x01(\\w+)\x01")
_RESERVED = re.compile(
    r"(op|castedOp|tblgen|ods|nativeVar|variadic_operand)\w*|rewriter|diag|v|ops"
)  # By `mlir-tblgen`.
_MOST_ENTITIES = 4


def use(symbol: str) -> str:
    """How C++ names the symbol, until it is given a number."""
    return f"\x01{symbol}\x01"


def dag(operator: str, arguments: list[str]) -> str:
    return f"({operator} {', '.join(arguments)})" if arguments else f"({operator})"


def symbols_in(code: str) -> list[str]:
    return list(dict.fromkeys(_USE.findall(code)))


def only_symbol(code: str) -> str | None:
    return found[1] if (found := _USE.fullmatch(code)) else None


class Symbols:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.parts: dict[Part, str] = {}  # The C++ for each variable of the pattern.
        self.emitter = Emitter(unit.names, CONTEXT, self.parts)
        self.constraints: list[str] = []
        self._taken: set[str] = set()

    def fresh(self, wanted: str) -> str:
        """Two underscores would pick a result."""
        stem = re.sub(r"_+", "_", text.identifier(wanted)).strip("_")
        stem = f"the_{stem}" if _RESERVED.fullmatch(stem) or stem != text.identifier(stem) else stem
        names = (f"{stem}_{number}" if number > 1 else stem for number in range(1, len(self._taken) + 2))
        self._taken.add(name := next(each for each in names if each not in self._taken))
        return name

    def record(self, op: Op) -> str:
        if op not in self.unit.dialect.ops:
            raise text.InexpressibleError(f"has '{op.name}', whose record is in another file")
        return self.unit.record_name(op.class_name)

    def require(self, condition: str) -> None:
        if len(symbols_in(condition)) > _MOST_ENTITIES:
            raise text.InexpressibleError(f"has a condition on more than {_MOST_ENTITIES} variables")
        if condition != "true" and (made := _over_symbols("Constraint<CPred<{}>>", condition)) not in self.constraints:
            self.constraints.append(made)


def native_call(code: str) -> str:
    return _over_symbols("NativeCodeCall<{}>", code)


def _over_symbols(operator: str, code: str) -> str:
    symbols = symbols_in(code)
    numbered = text.code(_USE.sub(lambda found: f"${symbols.index(found[1])}", code))
    return dag(operator.format(numbered), [f"${each}" for each in symbols])
