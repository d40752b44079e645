"""The sections for what a dialect offers to definitions: constraints, traits, functions and the like.

These can take parameters, so they are shown as they were written.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from odsgen.compiler.emit.markdown.definitions import constraint_in_words
from odsgen.compiler.emit.markdown.page import Entry, Section, bullets, labelled, table
from odsgen.compiler.emit.markdown.text import code, inline, prose
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.model.written import Written, as_list, as_map

Declared = Mapping[str, Any]

_PATTERN_HEAD = ("Pattern", "Matches", "Where", "Becomes", "Meaning")


def declared_sections(dialect: Dialect, written: Written) -> Iterator[Section]:
    def each(section: str) -> list[tuple[str, Declared]]:
        return [(name, as_map(declared)) for name, declared in as_map(written.sections.get(section)).items()]

    summaries = {constraint.name: constraint_in_words(constraint) for constraint in dialect.constraints}
    constraints = (_constraint(name, declared, summaries) for name, declared in each("constraints"))
    yield Section("Constraints", table=table(["Constraint", "In words", "Definition"], constraints))
    natives = (_native(*native) for native in each("natives"))
    yield Section("Classes", table=table(["Class", "In words", "Extends", "Fields", "Made from"], natives))
    yield Section("Traits", [_trait(*trait) for trait in each("traits")])
    yield Section("Interfaces", [_interface(*interface) for interface in each("interfaces")])
    functions = (_function(*function) for function in each("functions"))
    yield Section("Functions", table=table(["Function", "Meaning", "Definition"], functions))
    directives = ([code(f"custom<{name}>({_parameters(d)})"), _words(d)] for name, d in each("directives"))
    yield Section("Directives", table=table(["Directive", "Reads and prints"], directives))
    patterns = (_pattern(*pattern) for pattern in each("patterns"))
    yield Section("Patterns", table=table(_PATTERN_HEAD, patterns))
    yield Section("Passes", [_pass(*declared) for declared in each("passes")])
    yield Section("Discardable attributes", [_discardable(dialect, *entry) for entry in each("discardable_attributes")])
    yield Section(
        "Resources", table=table(["Resource", "Meaning"], ([code(n), _words(d)] for n, d in each("resources")))
    )


def _words(declared: Declared) -> str:
    return inline(f"{declared.get('summary', '')} {declared.get('description', '')}")


def _with_parameters(text: str) -> str:
    """`$name` and `${name|separator}` stand for a parameter."""
    return inline(re.sub(r"\$\{(\w+)\|[^{}]*\}|\$(\w+)", lambda match: f"`{match[1] or match[2]}`", text))


def _parameters(declared: Declared, key: str = "parameters") -> str:
    given = declared.get(key)
    return ", ".join([f"{name}: {kind}" for name, kind in given.items()] if isinstance(given, dict) else as_list(given))


def _generic(name: str, declared: Declared) -> str:
    optional = (f"{word}?" for word in as_map(declared.get("optional")))
    parameters = ", ".join(filter(None, [_parameters(declared), *optional]))
    return f"{name}<{parameters}>" if parameters else name


def _conditions(rules: object) -> str:
    return " and ".join(code(as_map(rule, "holds").get("holds", "")) for rule in as_list(rules))


def _constraint(name: str, declared: Declared, summaries: Mapping[str, str]) -> list[str]:
    words = inline(summaries[name]) if name in summaries else _with_parameters(declared.get("summary", ""))
    definition = " where ".join(filter(None, [code(declared.get("is", "")), _conditions(declared.get("rules"))]))
    return [code(_generic(name, declared)), f"{words} {inline(declared.get('description', ''))}".strip(), definition]


def _native(name: str, declared: Declared) -> list[str]:
    fields = (f"{field.rpartition('.')[2]}: {kind}" for field, kind in as_map(declared.get("fields")).items())
    made = code(f"({_parameters(declared, 'get')})") if "get" in declared else ""
    return [code(name), _words(declared), code(declared.get("extends", "")), ", ".join(map(code, fields)), made]


def _trait(name: str, declared: Declared) -> Entry:
    entry = Entry(_generic(name, declared), inline(declared.get("summary", "")))
    entry.add(prose(declared.get("description", "")), labelled("Brings", map(code, as_list(declared.get("traits")))))
    rules = as_map(declared.get("rules")).items()
    entry.add(bullets("Rules", (f"{_with_parameters(words)}: {_conditions([rule])}" for words, rule in rules)))
    methods = as_map(declared.get("methods")).items()
    entry.add(bullets("Methods", (f"{code(method)} gives {code(body)}" for method, body in methods)))
    return entry


def _interface(name: str, declared: Declared) -> Entry:
    entry = Entry(name, inline(declared.get("summary", "")))
    methods = ((method, as_map(each)) for method, each in as_map(declared.get("methods")).items())
    rows = ([_signature(method, each), _words(each), code(each.get("default", ""))] for method, each in methods)
    owners = f"It is for {declared['for']}." if declared.get("for", "ops") != "ops" else ""
    entry.add(prose(declared.get("description", "")), owners, table(["Method", "Meaning", "Default"], rows))
    return entry


def _signature(name: str, declared: Declared) -> str:
    return code(f"{name}({_parameters(declared)})" + (f" -> {declared['returns']}" if declared.get("returns") else ""))


def _function(name: str, declared: Declared) -> list[str]:
    return [_signature(name, declared), _words(declared), code(declared.get("is", "")) or "in Python"]


def _pattern(name: str, declared: Declared) -> list[str]:
    becomes = ", ".join(map(code, as_list(declared.get("replace"))))
    return [
        inline(name),
        code(declared.get("match", "")),
        _conditions(declared.get("where")),
        becomes,
        _words(declared),
    ]


def _pass(name: str, declared: Declared) -> Entry:
    entry = Entry(f"--{name}", inline(declared.get("summary", "")))
    entry.add(
        prose(declared.get("description", "")), labelled("It runs on", map(code, as_list(declared.get("anchor"))))
    )
    patterns = as_map(declared.get("patterns")).items()
    entry.add(table(_PATTERN_HEAD, (_pattern(key, as_map(pattern)) for key, pattern in patterns)))
    entry.add(labelled("Of the dialect's patterns, it applies", map(inline, as_list(declared.get("uses")))))
    return entry


def _discardable(dialect: Dialect, name: str, declared: Declared) -> Entry:
    entry = Entry(f"{dialect.name}.{name}", inline(declared.get("summary", "")))
    entry.add(prose(declared.get("description", "")), labelled("Constraint", map(code, as_list(declared.get("is")))))
    rules = [f"{inline(words)}: {_conditions([rule])}" for words, rule in as_map(declared.get("rules")).items()]
    entry.add(bullets("Rules", [*rules, *["what its hand-written verifier checks"] * bool(declared.get("hooks"))]))
    return entry
