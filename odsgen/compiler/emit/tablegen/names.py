"""The names of parts in ODS, where they become those of C++ accessors, members and parameters."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.model.definitions import Dialect, Op
from odsgen.compiler.model.expressions import Part, Role
from odsgen.compiler.model.sorts import Class

# What MLIR's classes have a getter for, and what the code of `mlir-tblgen` calls its own variables.
_OP_GETTERS = frozenset(
    ["Attributes", "Context", "Loc", "Operands", "Operation", "Properties", "Regions", "Successors"]
)
_OP_VARIABLES = frozenset(["builder", "location"])
_TYPE_GETTERS = frozenset(["Context", "Dialect", "Impl", "Mnemonic"])
_TYPE_VARIABLES = frozenset(["allocator", "emitError"])


class Names:
    """A name gets underscores until it clashes neither with MLIR's nor with that of another part."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._names: dict[Part, str] = {}
        for op in dialect.ops:
            self._assign(sorted(op.parts, key=lambda part: part.role is not Role.ATTRIBUTE))  # Theirs are in the IR.
        for definition in (*dialect.types, *dialect.attributes):
            self._assign(definition.parameters)

    def of(self, part: Part) -> str:
        return self._names[part]

    def getter(self, part: Part) -> str:
        return f"get{text.camel_case(self.of(part))}"

    def parameter_getter(self, cls: Class, name: str) -> str:
        """Of a type or attribute of any dialect."""
        self._assign(parameters := self._dialect.find_definition(cls).parameters)
        return next(self.getter(part) for part in parameters if part.name == name)

    def interface_test(self, full_name: str) -> str | None:
        """C++ that asks the op `{0}` for it, if it is one of the dialect's own interfaces."""
        own = (each for each in self._dialect.interfaces if f"{each.dialect}.{each.name}" == full_name)
        cls = next((f"{text.namespace(each.dialect)}::{text.identifier(each.name)}" for each in own), None)
        return cls and f"::llvm::isa<{cls}>({{0}})"

    def in_source(self, op: Op, source: Any) -> Any:
        """Source text, or maps and lists of it, with each `$name` as the exported op has it."""
        if isinstance(source, dict):
            return {key: self.in_source(op, value) for key, value in source.items()}
        if isinstance(source, list):
            return [self.in_source(op, item) for item in source]
        names = {f"${part.name}": f"${self.of(part)}" for part in op.parts}
        return re.sub(r"\$\w+", lambda match: names.get(match[0], match[0]), source)

    def _assign(self, parts: Sequence[Part]) -> None:
        taken = {each for part in parts if part in self._names for each in _members(part, self._names[part])}
        for part in parts:
            if part not in self._names:
                name = text.identifier(part.name)
                while _is_reserved(part, name) or taken & _members(part, name):
                    name += "_"
                self._names[part] = name
                taken |= _members(part, name)


def _is_reserved(part: Part, name: str) -> bool:
    if part.role is Role.PARAMETER:
        return text.camel_case(name) in _TYPE_GETTERS or name in _TYPE_VARIABLES
    is_all = part.is_list and name == f"{part.role.value}s"
    return not is_all and (text.camel_case(name) in _OP_GETTERS or name in _OP_VARIABLES)


def _members(part: Part, name: str) -> set[str]:
    suffixes = {Role.ATTRIBUTE: ("Attr", "AttrName"), Role.OPERAND: ("Mutable",)}.get(part.role, ())
    return {name, *(f"get{text.camel_case(name)}{suffix}" for suffix in ("", *suffixes))}
