"""The part of loading that needs the compiler; a run that finds everything in the cache never imports it."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import CodeType
from typing import TYPE_CHECKING

from odsgen.compiler.diagnostics import Report, render_text
from odsgen.compiler.load import nodes
from odsgen.compiler.load.yaml_reader import read_yaml
from odsgen.loading.errors import DefinitionError
from odsgen.loading.index import is_bundled

if TYPE_CHECKING:
    from odsgen.compiler.emit.templating import Templates
    from odsgen.compiler.model.definitions import Dialect

Compiled = tuple[str, CodeType, list[str]]
"""A dialect's name, its module's code, and the paths of the hook modules that it may use."""


def parse_keys(data: bytes, keys: Sequence[str]) -> list[list[str]]:
    """The texts under each of some top-level keys. Mistakes are left for when the file is compiled."""
    root = read_yaml(data, "", Report())
    return [_texts(root.get(key) if isinstance(root, nodes.Mapping) else None) for key in keys]


def _texts(node: nodes.Node | None) -> list[str]:
    items = node.items if isinstance(node, nodes.Sequence) else [node]
    return [item.value for item in items if isinstance(item, nodes.Text) and item.value]


def compile_modules(
    paths: Sequence[str], include_dirs: Sequence[str], template_dirs: Sequence[str]
) -> tuple[dict[str, Compiled], dict[str, bytes | None] | None]:
    """The dialects in the files and those that they import, by module name; and the content of every file read.

    The latter is None if a file was saved meanwhile, so that it is not known which content was compiled.
    """
    from odsgen.compiler.compilation import compile_definitions

    started, report = time.time_ns(), Report()
    compilation = compile_definitions([*map(Path, paths)], report, include_dirs=[*map(Path, include_dirs)])
    if report.has_errors:
        raise DefinitionError(render_text(report.diagnostics), report.diagnostics)
    inputs: dict[str, bytes | None] = {os.path.abspath(path): path.read_bytes() for path in compilation.files}
    is_settled = not any(started <= os.stat(path).st_mtime_ns <= time.time_ns() for path in inputs)

    from odsgen.compiler.emit.templating import Templates

    templates, dialects = Templates.for_python(template_dirs), (*compilation.dialects, *compilation.imported)
    modules = modules_of(dialects, compilation.files, templates)
    for hooks in (hooks for dialect in dialects for hooks in dialect.hooks):
        # A hook module that appears beside the definition takes the place of one on the import path.
        beside = hooks.beside / f"{hooks.module.replace('.', os.sep)}.py"
        inputs.setdefault(os.path.abspath(beside), None)
    return modules, inputs | templates.files_read if is_settled else None


def modules_of(dialects: Iterable[Dialect], files_read: Iterable[Path], templates: Templates) -> dict[str, Compiled]:
    from odsgen.compiler.emit.python import module_name, render_module
    from odsgen.compiler.emit.templating import TemplateError

    modules: dict[str, Compiled] = {}
    hook_files = [os.path.abspath(path) for path in files_read if path.suffix == ".py"]
    for dialect in dialects:
        try:
            code = module_code(render_module(dialect, templates=templates), dialect.name)
        except TemplateError as error:
            raise DefinitionError(render_text([error.diagnostic]), [error.diagnostic]) from None
        modules[module_name(dialect.name)] = (dialect.name, code, hook_files)
    return modules


def module_code(source: str, dialect: str) -> CodeType:
    path = f"<dialect {dialect}>"
    if is_bundled(dialect):
        from odsgen.loading.redirecting import compile_redirected  # These are seldom needed.
        from odsgen.loading.shadowing import shadowed_modules

        return compile_redirected(source, path, "", shadowed_modules(dialect))[0]
    return compile(source, path, "exec", dont_inherit=True)
