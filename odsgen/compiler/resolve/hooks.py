"""Hand-written functions: finding them in hook modules, which are read and never imported."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import odsgen
from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import SourceFile, Span, did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import HookModule
from odsgen.compiler.model.expressions import Hook, Part
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.model.sorts import Kind, Sort
from odsgen.compiler.resolve.namespace import Namespace

_PYTHON_NAMES = {
    Kind.BOOL: "bool",
    Kind.INT: "int",
    Kind.FLOAT: "float",
    Kind.STR: "str",
    Kind.SHAPE: "tuple[int, ...]",
    Kind.VALUE: "ir.Value",
    Kind.REGION: "ir.Region",
    Kind.BLOCK: "ir.Block",
    Kind.OP: "ir.Operation",
}


@frozen.entity
class Signature:
    """What generated code passes to a hook and expects back, as Python annotations."""

    parameters: tuple[str, ...]
    returns: str

    def definition(self, name: str) -> str:
        return f"def {name}({', '.join(self.parameters)}) -> {self.returns}"


def op_signatures(op_class: str) -> dict[str, Signature]:
    """Of the hooks that any op can have, by kind."""
    op, names = f"op: {op_class}", "Iterable[tuple[ir.Value, str]]"
    return {
        "verify": Signature((op,), "None"),
        "verify_regions": Signature((op,), "None"),
        "verify_symbols": Signature((op, "symbols: ir.SymbolTables"), "None"),
        "parse": Signature(("p: ir.OpParser",), op_class),
        "print": Signature(("p: ir.OpPrinter", op), "str | None"),
        "result_names": Signature((op,), names),
        "argument_names": Signature((op,), names),
        "build": Signature((op,), "None"),
        "fold": Signature((op,), "rewrite.Folded"),
        "canonicalize": Signature((op, "rewriter: rewrite.Rewriter"), "bool"),
    }


def signature_of(parameters: Sequence[Part], returns: Part | None, first: Sequence[str] = ()) -> Signature:
    rest = [f"{part.name}: {annotation(part.sort, optional=part.may_be_absent)}" for part in parameters]
    return Signature((*first, *rest), annotation(returns.sort, optional=returns.may_be_absent) if returns else "None")


def annotation(sort: Sort, *, optional: bool = False) -> str:
    """For the signatures in messages."""
    if sort.item:
        text = f"tuple[{annotation(sort.item)}, ...]"
    elif sort.enum:
        text = f"{sort.enum.dialect}.{sort.enum.name}"
    else:
        text = _PYTHON_NAMES.get(sort.kind) or (f"{sort.cls.dialect or 'ir'}.{sort.cls.name}" if sort.cls else "object")
    return f"{text} | None" if optional else text


def listed_hooks(declared: tuple[Text, ...] | decl.Named[Text], subject: str) -> Iterator[tuple[Text, Text]]:
    """Each hook's kind and function. In a list, `verify` of `subject` is `verify_<subject>`."""
    for hook in declared:
        yield hook if isinstance(hook, tuple) else (hook, Text.at(f"{hook.value}_{snake_case(subject)}", hook.span))


def resolve_listed_hook(space: Namespace, kind: Text, function: Text, signatures: Mapping[str, Signature]) -> Hook:
    """`function` may name its module too: `package.module.function`."""
    if kind.value not in signatures:
        advice = did_you_mean(kind.value, signatures) or f"the hooks here are {', '.join(signatures)}"
        raise Mistake("unknown-name", kind.span, f"unknown hook '{kind.value}'", help=advice)
    module, _, name = function.value.rpartition(".")
    elsewhere = Text.at(module, function.span) if module else None
    return resolve_hook(space, name, function.span, signatures[kind.value], module=elsewhere)


def resolve_hook(space: Namespace, name: str, span: Span, signature: Signature, *, module: Text | None = None) -> Hook:
    module = module or space.main.hooks
    wanted = signature.definition(name)
    if module is None:
        advice = f"name a Python module under the top-level key 'hooks', and define there: {wanted}"
        raise Mistake("missing-hook", span, f"hook '{name}' is needed, but there is no hook module", help=advice)
    functions = space.once(("hooks", module.value), module, lambda: _defined_names(space, module))
    if name not in functions and "*" not in functions:
        near = did_you_mean(name, functions)
        advice = f"define: {wanted}" + (f" (or {near})" if near else "")
        raise Mistake("missing-hook", span, f"hook module '{module.value}' does not define '{name}'", help=advice)
    if not name.isidentifier() or not _can_take(functions.get(name), len(signature.parameters)):
        raise Mistake("hook-signature", span, f"hook '{name}' takes the wrong arguments", help=f"it must be: {wanted}")
    return Hook(module.value, name)


def hook_module(space: Namespace) -> HookModule | None:
    module = space.main.hooks
    if module is None:
        return None
    space.once(("hooks", module.value), module, lambda: _defined_names(space, module))
    return HookModule(module.value, _find_module(space, module.value))


def _find_module(space: Namespace, module: str) -> Path | None:
    for folder in (space.path.parent, *map(Path, sys.path), Path(odsgen.__file__).parent.parent):
        stem = folder.joinpath(*module.split("."))
        for path in stem / "__init__.py", stem.with_suffix(".py"):
            if os.path.isfile(path):
                return path
    return None


def _defined_names(space: Namespace, module: Text) -> dict[str, ast.arguments | None]:
    """The module's top-level names, with the parameters of those that are plain functions."""
    if not all(word.isidentifier() for word in module.value.split(".")) or module.value.endswith(".py"):
        message = f"'{module.value}' is not the name of a Python module"
        raise Mistake("missing-hook", module.span, message, help="write it as in an import, without '.py'")
    path = _find_module(space, module.value)
    if path is None:
        advice = f"create {module.value.replace('.', '/')}.py beside this file, or put it on the import path"
        raise Mistake("missing-hook", module.span, f"cannot find hook module '{module.value}'", help=advice)
    space.files_read.append(path)
    try:
        return dict(_bindings(ast.parse(path.read_bytes(), str(path)).body))
    except SyntaxError as error:
        text = path.read_text(encoding="utf-8", errors="replace")
        start = sum(map(len, text.splitlines(keepends=True)[: (error.lineno or 1) - 1])) + max(
            (error.offset or 1) - 1, 0
        )
        span = Span(SourceFile(str(path), text), min(start, len(text)), min(start + 1, len(text)))
        raise Mistake("hook-syntax", span, f"hook module '{module.value}' is not valid Python: {error.msg}") from None
    except (OSError, ValueError, RecursionError) as error:
        raise Mistake("hook-syntax", module.span, f"cannot read hook module '{module.value}': {error}") from None


def _bindings(statements: Sequence[ast.AST]) -> Iterator[tuple[str, ast.arguments | None]]:
    for statement in statements:
        match statement:
            case ast.FunctionDef(name=name, args=arguments, decorator_list=decorators):
                yield name, None if decorators else arguments
            case ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                yield name, None
            case ast.alias(name=name, asname=alias):
                yield alias or name, None
            case _:
                yield from _bindings(list(ast.iter_child_nodes(statement)))


def _can_take(arguments: ast.arguments | None, count: int) -> bool:
    if arguments is None:
        return True
    positional = len(arguments.posonlyargs) + len(arguments.args)
    return positional - len(arguments.defaults) <= count and (count <= positional or arguments.vararg is not None)
