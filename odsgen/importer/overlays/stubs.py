"""The start of a user's overlay: a stub, in a comment, for each piece of syntax that is missing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.load.reader import FORMAT_VERSION
from odsgen.compiler.model.definitions import Dialect, Op
from odsgen.compiler.model.expressions import Role
from odsgen.compiler.resolve.formats.dormant import directives_in
from odsgen.compiler.resolve.formats.formats import typing_rule
from odsgen.importer.document.nodes import node
from odsgen.importer.document.yaml_text import Writer
from odsgen.importer.importing import Imported
from odsgen.importer.overlays.trial import compile_with

_HEAD = """\
# What the records of {name} leave to C++. No import touches this file.
# Fill in a stub and take away its '#'. A directive can also be a pair of functions in a module under 'hooks'.
odsgen: {version}
amends: {name}
"""
_MOST_NAMED = 5
_OF_A_FUNCTION = ("sym_name", "function_type", "arg_attrs", "res_attrs")


@dataclass
class _Stub:
    section: str
    name: str
    keys: dict[str, object]
    blocked: list[str] = field(default_factory=list)  # Ops.
    kept_as_text: list[str] = field(default_factory=list)  # Types and attributes.


def stub_overlay(imported: Imported, shipped: str | None) -> tuple[str, int]:
    """Its text, and the number of stubs. Those that block the most ops come first."""
    dialect = compile_with(imported.text, shipped, Report())
    of_ops = list(_of_ops(dialect.ops, set(imported.cpp_syntax)))
    stubs = [*_directives(dialect, imported.type_formats), *_shared_by_bases(of_ops, dialect.ops)]
    as_text = {} if shipped else imported.as_text
    stubs += [_Stub(section, name, dict(keys.entries)) for (section, name), keys in as_text.items()]
    sections: dict[str, list[str]] = {}
    for stub in sorted(stubs, key=lambda stub: -len(stub.blocked)):
        sections.setdefault(stub.section, []).append(_commented(stub))
    head = _HEAD.format(name=imported.name, version=FORMAT_VERSION)
    kinds = (str(each.value) for keys in as_text.values() for each in keys.walk() if not each.children)
    if others := sorted({name for kind in kinds for name in re.findall(r"(\w+)\.[A-Z]", kind)}):
        head += f"# imports: [{', '.join(others)}]\n"
    return head + "".join(f"\n{section}:\n" + "\n".join(texts) for section, texts in sections.items()), len(stubs)


def _directives(dialect: Dialect, type_formats: Mapping[str, str]) -> list[_Stub]:
    stubs: dict[str, _Stub] = {}
    for op in dialect.ops:
        for name, arguments in op.dormant.directives.items() if op.dormant else ():
            stubs.setdefault(name, _piece(name, arguments)).blocked.append(op.mnemonic)
    for owner, format in type_formats.items():
        for name, arguments in directives_in(Text.at(format, dialect.span)).items():
            stubs.setdefault(name, _piece(name, arguments)).kept_as_text.append(owner)
    return list(stubs.values())


def _piece(name: str, arguments: Sequence[str]) -> _Stub:
    parameters: dict[str, bool] = {}  # Whether the directive reads it.
    for at, argument in enumerate(arguments):
        variable = re.search(r"(type\(\s*)?\$(\w+)", argument) if argument[0] not in '`"' else None
        word = variable[2] + "_type" * bool(variable[1]) if variable else "argument"
        parameters[f"{word}_{at}" if word in parameters else word] = bool(variable) and not argument.startswith("ref")
    format = " `,` ".join(f"${word}" for word, is_read in parameters.items() if is_read)
    summary = f"As in custom<{name}>({', '.join(arguments)})."
    return _Stub("directives", name, {"summary": summary, "parameters": list(parameters), "format": format})


def _of_ops(ops: Sequence[Op], cpp_syntax: set[str]) -> Iterator[_Stub]:
    for op in ops:
        if op.dormant and op.dormant.types:
            rules = {f"the type of {part.name} is known": typing_rule(part) for part in op.dormant.types}
            yield _Stub("ops", op.mnemonic, {"rules": rules}, [op.mnemonic])
        elif op.mnemonic in cpp_syntax and not (op.dormant or op.format or "parse" in op.hooks):
            yield _Stub("ops", op.mnemonic, _first_guess(op), [op.mnemonic])


def _first_guess(op: Op) -> dict[str, object]:
    attributes, regions = [part.name for part in op.of_role(Role.ATTRIBUTE)], op.of_role(Role.REGION)
    if set(_OF_A_FUNCTION).issubset(attributes) and len(regions) == 1:
        variables = ", ".join(f"${name}" for name in (*_OF_A_FUNCTION, regions[0].name))
        return {"format": f"custom<Function>({variables}, attr-dict)"}
    others = [f"{role.value}s" for role in (Role.SUCCESSOR, Role.REGION) if op.of_role(role)]
    return {"format": " ".join(["operands", *others, "attr-dict `:` functional-type(operands, results)"])}


def _shared_by_bases(stubs: list[_Stub], ops: Sequence[Op]) -> Iterator[_Stub]:
    """One stub stands for the ops of a base. Its rules reach them all, so they must all need them.

    Its format reaches those that have none, and is worth having if it serves most.
    """
    by_op = {stub.name: stub for stub in stubs}
    members: dict[str, list[str]] = {}
    for op in ops:
        for base in op.all_bases:
            members.setdefault(base, []).append(op.mnemonic)
    for base, names in sorted(members.items(), key=lambda entry: len(entry[1])):
        alike: dict[str, list[str]] = {}
        for name in filter(by_op.__contains__, names):
            alike.setdefault(repr(by_op[name].keys), []).append(name)
        served = max(alike.values(), key=len, default=[])
        if len(served) == len(names) or (2 * len(served) > len(names) and "format" in by_op[served[0]].keys):
            keys, *_ = [by_op.pop(name).keys for name in served]
            yield _Stub("bases", base, keys, served)
    yield from by_op.values()


def _commented(stub: _Stub) -> str:
    lines = Writer(node({stub.name: stub.keys}), compact=True).text.strip().split("\n")
    uses = []
    if stub.section != "ops" and (count := len(stub.blocked)):
        uses.append(f"for {count} op{'s' * (count > 1)}: {_some(stub.blocked)}")
    if stub.section in ("types", "attributes"):
        uses.append("it works as text without this")
    if stub.kept_as_text:
        uses.append(f"for what is kept as text: {_some(stub.kept_as_text)}")
    lines[0] += f"  # {'; '.join(uses)}" if uses else ""
    return "".join(f"  # {line}\n" for line in lines)


def _some(names: Sequence[str]) -> str:
    return ", ".join([*names[:_MOST_NAMED], *["..."] * (len(names) > _MOST_NAMED)])
