"""The start of a user's overlay: a stub, in a comment, for each piece of syntax that is missing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load.reader import FORMAT_VERSION
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Role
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


@dataclass
class _Stub:
    section: str
    name: str
    keys: dict[str, object]
    blocked: list[str] = field(default_factory=list)


def stub_overlay(imported: Imported, shipped: str | None) -> str:
    """Those that block the most ops come first."""
    ops = compile_with(imported.text, shipped, Report()).ops
    stubs = [*_directives(ops), *_shared_by_bases(list(_of_ops(ops, imported.cpp_syntax)), ops)]
    sections: dict[str, list[str]] = {}
    for stub in sorted(stubs, key=lambda stub: -len(stub.blocked)):
        sections.setdefault(stub.section, []).append(_commented(stub))
    head = _HEAD.format(name=imported.name, version=FORMAT_VERSION)
    return head + "".join(f"\n{section}:\n" + "\n".join(texts) for section, texts in sections.items())


def _directives(ops: Sequence[Op]) -> list[_Stub]:
    stubs: dict[str, _Stub] = {}
    for op in ops:
        for name, arguments in op.dormant.directives.items() if op.dormant else ():
            names = _parameter_names(arguments)
            keys = {"summary": f"As in custom<{name}>({', '.join(arguments)}).", "parameters": names}
            stub = _Stub("directives", name, {**keys, "format": " `,` ".join(f"${each}" for each in names)})
            stubs.setdefault(name, stub).blocked.append(op.mnemonic)
    return list(stubs.values())


def _parameter_names(arguments: Sequence[str]) -> list[str]:
    names: list[str] = []
    for at, argument in enumerate(arguments):
        variable = re.search(r"(type\(\s*)?\$(\w+)", argument)
        name = variable[2] + "_type" * bool(variable[1]) if variable else "argument"
        names.append(f"{name}_{at}" if name in names else name)
    return names


def _of_ops(ops: Sequence[Op], cpp_syntax: Sequence[str]) -> Iterator[_Stub]:
    for op in ops:
        if op.dormant and op.dormant.types:
            rules = {f"the type of {part.name} is known": typing_rule(part) for part in op.dormant.types}
            yield _Stub("ops", op.mnemonic, {"rules": rules}, [op.mnemonic])
        elif op.mnemonic in cpp_syntax and not (op.dormant or op.format or "parse" in op.hooks):
            yield _Stub("ops", op.mnemonic, {"format": _plain_format(op)}, [op.mnemonic])


def _plain_format(op: Op) -> str:
    others = [f"{role.value}s" for role in (Role.SUCCESSOR, Role.REGION) if op.of_role(role)]
    return " ".join(["operands", *others, "attr-dict `:` functional-type(operands, results)"])


def _shared_by_bases(stubs: list[_Stub], ops: Sequence[Op]) -> Iterator[_Stub]:
    """One stub stands for all the ops of a base, if it is the same for each."""
    by_op = {stub.name: stub for stub in stubs}
    members: dict[str, list[str]] = {}
    for op in ops:
        for base in op.all_bases:
            members.setdefault(base, []).append(op.mnemonic)
    for base, names in sorted(members.items(), key=lambda entry: -len(entry[1])):
        if all(name in by_op and by_op[name].keys == by_op[names[0]].keys for name in names):
            keys, *_ = [by_op.pop(name).keys for name in names]
            yield _Stub("bases", base, keys, names)
    yield from by_op.values()


def _commented(stub: _Stub) -> str:
    lines = Writer(node({stub.name: stub.keys}), compact=True).text.strip().split("\n")
    if stub.section != "ops":
        count = len(stub.blocked)
        named = ", ".join([*stub.blocked[:_MOST_NAMED], *["..."] * (count > _MOST_NAMED)])
        lines[0] += f"  # for {count} op{'s' * (count > 1)}: {named}"
    return "".join(f"  # {line}\n" for line in lines)
