"""The entries for ops, types, attributes and enums."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from odsgen.compiler.emit.markdown.page import Entry, bullets, labelled, table
from odsgen.compiler.emit.markdown.text import code, fenced, inline, prose
from odsgen.compiler.model import python_names
from odsgen.compiler.model.definitions import Builder, Format, Op, Rule, Stage, TypeDef
from odsgen.compiler.model.expressions import Arity, Constraint, Part, Role, in_call_order
from odsgen.compiler.model.sorts import Enum
from odsgen.compiler.model.written import Written, as_list, as_map

_ARITIES = {Arity.VARIADIC: "any number of: ", Arity.NESTED: "groups of: ", Arity.OPTIONAL: "optional: "}
_CONDITIONS = {
    "undefined_if": "undefined behaviour if",
    "poison_if": "poison if",
    "approximate_if": "it may give other results if",
    "fold_if": "constants fold only if",
}


def op_entry(op: Op, written: Written) -> Entry:
    entry = Entry(op.name, inline(op.summary))
    entry.add(prose(op.description), _syntax(op.name, op.format, "parse" in op.hooks))
    rows = ([code(p.name), p.role.value, _declared(p, written), _in_words(p), inline(p.summary)] for p in op.parts)
    entry.add(table(["Name", "Kind", "Constraint", "In words", "Meaning"], rows))
    entry.add(labelled("Traits", (code(use.written) for use in op.traits if use.is_listed)))
    entry.add(bullets("Names", (f"{code(f'${name}')} is {code(source)}" for name, source in op.lets)))
    entry.add(*_rules(op.rules, has_hook=any(kind.startswith("verify") for kind in op.hooks)))
    entry.add(bullets("Computes", _meaning(op)))
    class_name = python_names.python_name(op.class_name)
    regions = [f"{python_names.member_name(part.name)}=..." for part in op.given_regions if not part.is_list]
    constructor = code(f"{class_name}({', '.join(filter(None, [_parameters(op.arguments), *regions]))})")
    inferred = [code(step.target.name) for step in op.inferences if step.target.role is Role.RESULT]
    constructor += f" works out the type{'s' * (len(inferred) > 1)} of {', '.join(inferred)}." if inferred else ""
    entry.add(bullets("Builders", [constructor, *(_builder(class_name, each) for each in op.builders)]))
    entry.add(_examples(op.examples))
    return entry


def type_entry(definition: TypeDef, written: Written) -> Entry:
    cls = definition.cls
    entry = Entry(definition.name, inline(definition.summary))
    entry.add(prose(definition.description), _syntax(entry.name, definition.format, "parse" in definition.hooks))
    rows = ([code(p.name), _declared(p, written), _in_words(p), inline(p.summary)] for p in definition.parameters)
    entry.add(table(["Parameter", "Kind", "In words", "Meaning"], rows), f"Class and constraint: {code(cls.name)}.")
    entry.add(labelled("Traits", (code(use.written) for use in definition.traits if use.is_listed)))
    entry.add(*_rules(definition.rules, has_hook="verify" in definition.hooks))
    declared = as_map(written.under(definition.span))
    answers = as_map(declared.get("methods")).items()
    entry.add(bullets("Methods", (f"{code(method)} gives {code(body)}" for method, body in answers)))
    builders = (_builder(cls.name, each, python_names.parameter_name) for each in definition.builders)
    entry.add(bullets("Builders", builders), labelled("Alias", map(code, as_list(declared.get("alias")))))
    entry.add(_examples(definition.examples))
    return entry


def enum_entry(enum: Enum) -> Entry:
    entry = Entry(enum.name, inline(enum.summary))
    joined = f"A value is a set of cases, joined by {code(enum.separator or '|')}." if enum.bits else ""
    entry.add(prose(enum.description), joined, table(["Case", "Value"], ([code(n), str(v)] for n, v in enum.cases)))
    return entry


def _syntax(name: str, format: Format | None, has_hook: bool) -> str:
    if format:
        return fenced(" ".join([name, *format.source.split("\n")]).rstrip(), "text")
    return "Its syntax is hand-written." if has_hook else "It has only the generic form."


def _declared(part: Part, written: Written) -> str:
    declared = as_map(written.under(part.span))
    kind = declared.get("is", "")
    spelled = code(f"[{', '.join(as_list(kind))}]" if isinstance(kind, list) else kind)
    return f"{spelled}, by default {code(declared['default'])}" if "default" in declared else spelled


def constraint_in_words(constraint: Constraint) -> str:
    """Its summary is MLIR's error, which lists an enum's cases by number. IR has their keywords."""
    conversion = (constraint.item or constraint).conversion
    if not (conversion and (enum := conversion.parameters[0].sort.enum)):
        return constraint.summary
    cases = ("any of " if enum.bits else "one of ") + ", ".join(code(name) for name, _ in enum.cases)
    return re.sub(r"allowed \d+-bit signless integer cases: \d+(, \d+)*", lambda _: cases, constraint.summary)


def _in_words(part: Part) -> str:
    words = constraint_in_words(part.constraint) if part.constraint else str(part.sort)
    return inline(("" if part.is_unit else _ARITIES.get(part.arity, "")) + words)


def _rules(rules: Iterable[Rule], *, has_hook: bool) -> Iterator[str]:
    """A trait's rules are given in words alone; its own entry has the expressions."""
    checks: dict[str, None] = {}
    printing: dict[str, None] = {}
    for rule in rules:
        words = inline(rule.summary) + ("" if rule.trait else f": {code(rule.source)}")
        (printing if rule.stage is Stage.PRINTING else checks)[words] = None
    yield bullets("Rules", [*checks, *["what its hand-written verifier checks"] * has_hook])
    yield bullets("It is printed in generic form unless", printing)


def _meaning(op: Op) -> Iterator[str]:
    if op.meaning:
        yield from (f"{code(f'${name}')} is {code(source)}" for name, source in op.meaning.computes.items())
        yield from (f"{_CONDITIONS[key]} {code(source)}" for key, (source, _) in op.meaning.conditions.items())


def _parameters(parts: Iterable[Part], spelled: Callable[[str], str] = python_names.member_name) -> str:
    ordered = in_call_order(parts)
    return ", ".join(spelled(part.name) + "=..." * (part.arity is Arity.OPTIONAL) for part in ordered)


def _builder(class_name: str, builder: Builder, spelled: Callable[[str], str] = python_names.member_name) -> str:
    call = code(f"{class_name}.{spelled(builder.name)}({_parameters(builder.parameters, spelled)})")
    requires = " and ".join(inline(rule.summary) for rule in builder.requires)
    words = [inline(builder.summary), inline(builder.description), requires and f"It requires that {requires}."]
    return f"{call}: {' '.join(filter(None, words))}" if any(words) else call


def _examples(examples: tuple[str, ...]) -> str:
    return fenced("\n".join(examples), "mlir") if examples else ""
