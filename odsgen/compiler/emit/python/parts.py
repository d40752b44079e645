"""Splits a large dialect into parts, one for each file of its definition, that load on first use."""

from __future__ import annotations

from pathlib import Path

from odsgen.compiler.emit.python.private_names import Namer, private_name
from odsgen.compiler.frozen import replace
from odsgen.compiler.model.definitions import Dialect, Op, TypeDef
from odsgen.compiler.model.python_names import function_name, module_name, python_name
from odsgen.compiler.model.sorts import Enum

LEAST_CLASSES = 100  # Fewer load in less time than Python takes to start.


def split(dialect: Dialect) -> dict[str, Dialect]:
    """Each part by its module's name, as a dialect with only those classes. Empty if one module will do.

    Interfaces are in no part. As they are the bases of classes, parts could otherwise need each other to load.
    """
    classes: tuple[Enum | TypeDef | Op, ...] = (*dialect.enums, *dialect.types, *dialect.attributes, *dialect.ops)
    paths = sorted({each.span.file.path for each in classes}, key=lambda path: Path(path).parts[::-1])
    if len(classes) < LEAST_CLASSES or len(paths) < 2:
        return {}
    namer, parts = Namer(taken=[common_name(dialect)]), {}
    for path in paths:
        parts[namer.fresh(f"_{module_name(dialect.name)}{private_name(Path(path).stem)}")] = replace(
            dialect,
            path=Path(path),
            enums=tuple(each for each in dialect.enums if each.span.file.path == path),
            types=tuple(each for each in dialect.types if each.span.file.path == path),
            attributes=tuple(each for each in dialect.attributes if each.span.file.path == path),
            ops=tuple(each for each in dialect.ops if each.span.file.path == path),
            interfaces=(),
        )
    return parts


def common_name(dialect: Dialect) -> str:
    """Of the module with the constraints and functions of all parts."""
    return f"_{module_name(dialect.name)}_common"


def class_names(dialect: Dialect) -> list[str]:
    names = [*(enum.name for enum in dialect.enums), *(interface.name for interface in dialect.interfaces)]
    names += [op.class_name for op in dialect.ops]
    names += [each.cls.name for each in (*dialect.types, *dialect.attributes)]
    return [*map(python_name, names)]


def public_names(dialect: Dialect) -> list[str]:
    return [*class_names(dialect), *(function_name(op.mnemonic) for op in dialect.ops)]
