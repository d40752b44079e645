"""The names of an op's parts in ODS, where they become those of C++ accessors and parameters."""

from __future__ import annotations

import re
from typing import Any

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Part, Role

_USED_BY_OPS = "attributes builder context loc location operands operation properties regions successors"
_USED_BY_TYPES = "allocator context dialect emitError impl mnemonic"


def part_name(part: Part) -> str:
    """With an underscore if its accessor, or its parameter in `build`, would clash with what MLIR has."""
    is_all = part.is_list and part.name == f"{part.role.value}s"
    clashes = part.name in (_USED_BY_TYPES if part.role is Role.PARAMETER else _USED_BY_OPS).split() and not is_all
    return text.identifier(part.name) + "_" * clashes


def with_part_names(op: Op, source: Any) -> Any:
    """Source text, or maps and lists of it, with each `$name` as the exported op has it."""
    if isinstance(source, dict):
        return {key: with_part_names(op, value) for key, value in source.items()}
    if isinstance(source, list):
        return [with_part_names(op, item) for item in source]
    names = {f"${part.name}": f"${part_name(part)}" for part in op.parts}
    return re.sub(r"\$\w+", lambda match: names.get(match[0], match[0]), source)
