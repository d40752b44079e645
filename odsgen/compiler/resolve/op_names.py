"""Which op a name stands for. ODS names an op by its class, as in `YieldOp` or `func::FuncOp`."""

from __future__ import annotations

import re

from odsgen.compiler.load.declarations import OpDecl
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.resolve.namespace import Entry, Namespace, class_name
from odsgen.compiler.resolve.scope import Argument, Scope, plain_word
from odsgen.compiler.syntax.tree import Node


def full_op_name(argument: Argument) -> str:
    """An op of this or an imported dialect must exist. One of any other dialect is taken on trust."""
    found = argument.followed()
    space, name = found.scope.space, plain_word(found)
    if entry := space.ops.find(name):
        space.link(found.node, entry)
        return name_of(entry)
    if entry := op_of_class(name, space):
        space.link(found.node, entry, class_of(entry))
        return name_of(entry)
    *prefixes, last = re.split(r"::|\.", name)
    if last == "ModuleOp" and prefixes[-1:] in ([], ["mlir"], [""], ["builtin"]):
        return "builtin.module"
    if "::" in name and last.endswith("Op") and not _is_visible(prefixes[-1], space):
        return f"{prefixes[-1]}.{snake_case(last.removesuffix('Op'))}"
    if "." in name and not _is_visible(prefixes[0], space):
        return name
    return name_of(space.ops.get(name, found.node.span))


def op_of_class(name: str, space: Namespace) -> Entry[OpDecl] | None:
    *prefixes, wanted = re.split(r"::|\.", name)
    home = space.imports.get(prefixes[-1]) if prefixes and prefixes[-1] != space.name else space
    if home is None:
        return None
    return home.cached("ops by class", lambda: {class_of(op): op for op in home.ops.own.values()}).get(wanted)


def name_of(op: Entry[OpDecl]) -> str:
    return f"{op.space.name}.{op.name.value}"


def class_of(op: Entry[OpDecl]) -> str:
    return class_name(op.name, op.decl.class_, "Op").value


def _is_visible(dialect: str, space: Namespace) -> bool:
    return dialect == space.name or dialect in space.imports


def named_op(node: Node, scope: Scope) -> Entry[OpDecl] | None:
    """The op whose class stands where a constraint can."""
    found = Argument(node, scope).followed()
    if found.node.kind != "name" or found.scope.space.constraints.find(found.node.word):
        return None
    if op := op_of_class(found.node.word, found.scope.space):
        found.scope.space.link(found.node, op, class_of(op))
    return op


def advice_for_field(name: str, space: Namespace) -> str | None:
    """For one that was asked of an op whose class is not known."""
    ops = reversed(space.ops.own.values())
    owners = space.cached("ops by attribute", lambda: {key.value: op for op in ops for key, _ in op.decl.attributes})
    return f"say which op it is: (... as {class_of(owners[name])}).{name}" if name in owners else None
