"""What a hook module defines, learnt from its source: the compiler never runs it."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import odsgen
from odsgen.compiler.diagnostics import SourceFile, Span
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.load.sources import Sources

_WORD = re.compile(r"\w+")
_Binder = ast.stmt | ast.expr | ast.alias


class HookSource:
    def __init__(self, path: Path, module: Text, beside: Path, sources: Sources) -> None:
        self.path = path
        self.beside = beside  # The folder that it was looked for in first.
        self.used: set[str] = set()
        try:
            self.data = sources.read(path)
            self._binders = dict(_bindings(ast.parse(self.data, str(path)).body))
            self.names = {name: _plain_function(binder) for name, binder in self._binders.items()}
            """The top-level names, with the definitions of those that are plain functions."""
        except SyntaxError as error:
            span = self._span(error.lineno or 1, max((error.offset or 1) - 1, 0), 1)
            raise Mistake(
                "hook-syntax", span, f"hook module '{module.value}' is not valid Python: {error.msg}"
            ) from None
        except (OSError, ValueError, RecursionError) as error:
            raise Mistake("hook-syntax", module.span, f"cannot read hook module '{module.value}': {error}") from None

    @cached_property
    def file(self) -> SourceFile:
        text = self.data.decode("utf-8-sig", errors="replace")
        return SourceFile(str(self.path), text.replace("\r\n", "\n").replace("\r", "\n"))

    def may_define(self, name: str) -> bool:
        return name in self.names or "*" in self.names

    def is_named_once(self, name: str) -> bool:
        return len(re.findall(rf"\b{name}\b", self.file.text)) == 1

    def span_of(self, statement: ast.stmt) -> Span:
        """Of its first words."""
        head = ast.unparse(statement).partition("(")[0]
        return self._span(statement.lineno, statement.col_offset, len(head))

    def span_of_name(self, name: str) -> Span:
        """Where the module defines or imports it."""
        binder = self._binders.get(name) or self._binders["*"]
        line = self.file.line_text(binder.lineno)
        column = len(line.encode()[: binder.col_offset].decode(errors="ignore"))
        found = next((word for word in _WORD.finditer(line, column) if word[0] == name), None)
        return self._span(binder.lineno, found.start() if found else column, len(name) if found else 1)

    def _span(self, line: int, column: int, length: int) -> Span:
        size = len(self.file.text)
        start = self.file.line_start(min(line, self.file.position(size)[0])) + column
        return Span(self.file, min(start, size), min(start + length, size))


def find_module(module: str, beside: Path, sources: Sources) -> Path | None:
    for folder in (beside, *map(Path, sys.path), Path(odsgen.__file__).parent.parent):
        stem = folder.joinpath(*module.split("."))
        for path in stem / "__init__.py", stem.with_suffix(".py"):
            if sources.is_file(path):
                return path
    return None


def _bindings(statements: Sequence[ast.AST]) -> Iterator[tuple[str, _Binder]]:
    for statement in statements:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                yield name, statement
            case ast.alias(name=name, asname=alias):
                yield alias or name, statement
            case _:
                yield from _bindings(list(ast.iter_child_nodes(statement)))


def _plain_function(binder: _Binder) -> ast.FunctionDef | None:
    return binder if isinstance(binder, ast.FunctionDef) and not binder.decorator_list else None


def can_take(function: ast.FunctionDef, count: int) -> bool:
    arguments = function.args
    positional = len(arguments.posonlyargs) + len(arguments.args)
    return positional - len(arguments.defaults) <= count and (count <= positional or arguments.vararg is not None)


def takes_keyword(function: ast.FunctionDef, name: str) -> bool:
    return any(parameter.arg == name for parameter in function.args.kwonlyargs)


def returned_verdict(function: ast.FunctionDef) -> ast.Return | None:
    """A `return` of an error or a truth value, with which a C++ verifier would fail."""
    for statement in _returns(function):
        match statement.value:
            case ast.Call(func=ast.Attribute(attr="error")) | ast.Constant(False) | ast.Compare():
                return statement
    return None


def dropped_error(function: ast.FunctionDef) -> ast.Expr | None:
    """A statement such as `op.error(...)`, on a parameter: in C++ that reports, but here it only makes the error."""
    parameters = [parameter.arg for parameter in function.args.args]
    for statement in _statements(function):
        match statement:
            case ast.Expr(ast.Call(func=ast.Attribute(ast.Name(owner), "error"))) if owner in parameters:
                return statement
    return None


def forgets_result(function: ast.FunctionDef) -> bool:
    """Whether it does some work, and then always ends without a value."""
    last = function.body[-1]
    if any(statement.value for statement in _returns(function)) or isinstance(last, ast.Raise | ast.Pass):
        return False
    is_stub = isinstance(last, ast.Expr) and isinstance(last.value, ast.Constant)
    return not (is_stub or any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function)))


def _returns(function: ast.FunctionDef) -> list[ast.Return]:
    return [statement for statement in _statements(function) if isinstance(statement, ast.Return)]


def _statements(outer: ast.AST) -> Iterator[ast.AST]:
    """At any depth, but for those of inner functions and classes."""
    for field in "body", "orelse", "handlers", "finalbody", "cases":
        for inner in getattr(outer, field, ()):
            if not isinstance(inner, ast.FunctionDef | ast.ClassDef):
                yield inner
                yield from _statements(inner)
