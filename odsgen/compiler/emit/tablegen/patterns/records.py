"""The records of a dialect's patterns and passes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.patterns.results import ResultWriter
from odsgen.compiler.emit.tablegen.patterns.sources import SourceWriter, orders, result_codes
from odsgen.compiler.emit.tablegen.patterns.symbols import Symbols
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.expressions import Role, conjuncts

_MOST_ORDERS = 16
_STEP = 32  # A rule's benefit starts as the number of ops that it matches, which only breaks ties here.


@dataclass(frozen=True)
class PassCode:
    """Its argument, summary and anchor as C++, and the classes of its patterns."""

    arguments: str
    patterns: Sequence[str]


@dataclass(frozen=True)
class Rewriters:
    canonical: Sequence[str]  # Classes that `-gen-rewriters` writes.
    passes: Sequence[PassCode]
    constant_dialects: Sequence[str]

    def __bool__(self) -> bool:
        return bool(self.canonical or self.passes)


def define_rewrites(unit: Unit, dialect: Record) -> Rewriters:
    rewrites, classes = unit.dialect.rewrites, dict[pt.Pattern, list[str]]()
    benefits = sorted({pattern.benefit for pattern in rewrites.all_patterns})
    for pattern in rewrites.all_patterns:
        with unit.losing(dialect, unit.dialect.name, f"the pattern {pattern.name}", pattern.span):
            matches = list(islice(orders(pattern.match), _MOST_ORDERS + 1))
            if len(matches) > _MOST_ORDERS:
                raise text.InexpressibleError(f"matches its operands in more than {_MOST_ORDERS} orders")
            rules = [_rule(unit, pattern, match, _STEP * benefits.index(pattern.benefit)) for match in matches]
            classes[pattern] = [unit.add(_derived(unit.fresh_name(pattern.name), rule)) for rule in rules]

    def named(patterns: Sequence[pt.Pattern]) -> list[str]:
        return [name for pattern in patterns for name in classes.get(pattern, ())]

    passes = []
    for each in rewrites.passes:
        record = _derived(
            unit.fresh_name(f"{text.camel_case(text.identifier(each.name))}Pass"), f"Pass<{text.string(each.name)}>"
        )
        record.document(each.summary, each.description)
        unit.add(record)
        words = [each.name, " ".join(each.summary.split()), *filter(None, [each.anchor])]
        passes.append(PassCode(", ".join(map(text.cpp_string, words)), named(each.patterns)))
    if canonical := named(rewrites.patterns):
        dialect.lets["hasCanonicalizer"] = "1"
    homes = {op.name.partition(".")[0] for op in rewrites.constants if classes} - {unit.dialect.name}
    return Rewriters(canonical, passes, sorted(homes))


def _derived(name: str, base: str) -> Record:
    return Record(name, base, fields={"bit odsgenDerived": "1"})


def _rule(unit: Unit, pattern: pt.Pattern, match: pt.Matcher, benefit: int) -> str:
    assert isinstance(match, pt.Producer)
    symbols = Symbols(unit)
    root = symbols.fresh("root")
    source = SourceWriter(symbols).op(match, root)
    for condition in (each for written in pattern.conditions for each in conjuncts(written)):
        symbols.require(symbols.emitter.condition(condition))
    results = ResultWriter(symbols, pattern.replacement, result_codes(root, match.op.of_role(Role.RESULT))).dags()
    arguments = [source, results[0] if len(results) == 1 else text.listed(results)]
    arguments += [text.listed(symbols.constraints)] if symbols.constraints or benefit else []
    arguments += ["[]", f"(addBenefit {benefit})"] if benefit else []
    return ("Pat" if len(results) == 1 else "Pattern") + text.listed(arguments, "<", ">")
