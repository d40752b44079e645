"""Values that are equal when two pieces of different compilations mean the same, whatever their names and prose."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from odsgen import files
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import HookModule
from odsgen.compiler.model.expressions import Part, Role
from odsgen.compiler.model.sorts import Class, Enum, Sort

Names = Mapping[Any, Hashable]
"""What stands for each part and variable."""


def places(parts: Sequence[Part]) -> dict[Part, Hashable]:
    """What stands for each part in IR: an attribute's name, and any other's position."""
    return {
        part: (role, part.name if role is Role.ATTRIBUTE else at)
        for role in Role
        for at, part in enumerate(each for each in parts if each.role is role)
    }


def class_key(cls: Class | Enum) -> Hashable:
    if isinstance(cls, Enum):
        return cls.dialect, cls.name
    return cls.kind, cls.dialect, cls.mnemonic or cls.name


class Fingerprints:
    def __init__(self, hook_modules: Iterable[HookModule]) -> None:
        self._hook_files = {each.module: each.path for each in hook_modules}
        self._statements = cache(_top_statements)
        self._closed: dict[ex.Constraint | ex.Function, Hashable] = {}

    def of(self, piece: Any, names: Names) -> Hashable:
        """Of an expression, a constraint, a hook, an element of a format, or a tuple of those."""
        match piece:
            case Part() | ex.Local():
                return names.get(piece, piece.name)
            case Class() | Enum():
                return class_key(piece)
            case Sort():
                return piece.kind, self.of((piece.cls, piece.enum, piece.item), names)
            case ex.Constraint() | ex.Function():
                return self._of_closed(piece)
            case ex.Hook(module, function):
                path = self._hook_files.get(module)
                return (
                    _code_of(self._statements(path), function) if path and not piece.is_bundled else (module, function)
                )
            case ex.And(operands) | ex.Or(operands):
                return type(piece).__name__, frozenset(self.of(each, names) for each in operands)
            case ex.Compare("==" | "!=" as operator, left, right):
                return operator, frozenset([self.of(left, names), self.of(right, names)])
            case ex.Comprehension(loop=loop) | ex.Quantifier(loop=loop):
                depth = sum(isinstance(name, ex.Local) for name in names)
                names = {**names, **{variable: depth + at for at, variable in enumerate(loop.variables)}}
            case fm.Params(variables=variables, keyed=True):
                return frozenset((each.part.name, self.of(each, names)) for each in variables)
            case fm.Directive():
                return self.of(piece.parse, names)
            case tuple():
                return tuple(self.of(each, names) for each in piece if not isinstance(each, Span | fm.Whitespace))
        if is_dataclass(piece):
            return type(piece).__name__, self.of(tuple(getattr(piece, field.name) for field in fields(piece)), names)
        plain: Hashable = piece
        return plain

    def _of_closed(self, piece: ex.Constraint | ex.Function) -> Hashable:
        if piece not in self._closed:
            if isinstance(piece, ex.Constraint):
                self._closed[piece] = self.of(piece.predicate, {piece.subject: "subject"})
            else:
                self._closed[piece] = self.of(piece.body, {each: at for at, each in enumerate(piece.parameters)})
        return self._closed[piece]


def _code_of(defining: Mapping[str, list[ast.stmt]], function: str) -> frozenset[str]:
    """The function, and all else at the top of its module that it can reach."""
    reached = [function]
    for name in reached:
        used = (node.id for top in defining.get(name, ()) for node in ast.walk(top) if isinstance(node, ast.Name))
        reached += [other for other in dict.fromkeys(used) if other not in reached]
    return frozenset(ast.dump(top) for name in reached for top in defining.get(name, ()))


def _top_statements(path: Path) -> dict[str, list[ast.stmt]]:
    """By the names that they bind."""
    found: dict[str, list[ast.stmt]] = {}
    for top in ast.parse(files.read_bytes(str(path))).body:
        if isinstance(top, ast.FunctionDef | ast.ClassDef):
            names = [top.name]
        else:
            names = [n.id for n in ast.walk(top) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
            names += [n.asname or n.name for n in ast.walk(top) if isinstance(n, ast.alias)]
        for name in names:
            found.setdefault(name, []).append(top)
    return found
