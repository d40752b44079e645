"""The part of loading that needs the compiler; a run that finds everything in the cache never imports it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import CodeType

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report, render_text
from odsgen.compiler.emit.python import module_name, render_module
from odsgen.compiler.emit.template_error import TemplateError
from odsgen.compiler.emit.templating import Templates
from odsgen.compiler.load.sources import RecordedSources
from odsgen.compiler.model.definitions import Dialect
from odsgen.loading.errors import DefinitionError
from odsgen.loading.index import is_bundled

Compiled = tuple[str, CodeType, list[str]]
"""A dialect's name, its module's code, and the paths of the hook modules that it may use."""


def compile_modules(
    paths: Sequence[str], include_dirs: Sequence[str], template_dirs: Sequence[str]
) -> tuple[dict[str, Compiled], dict[str, bytes | None]]:
    """The dialects in the files and those that they import, by module name; and all that they were made from."""
    report, sources = Report(), RecordedSources()
    compilation = compile_definitions([*map(Path, paths)], report, [*map(Path, include_dirs)], sources=sources)
    if report.has_errors:
        raise DefinitionError(render_text(report.diagnostics), report.diagnostics)
    templates = Templates.for_python(template_dirs)
    modules = modules_of((*compilation.dialects, *compilation.imported), compilation.files, templates)
    return modules, sources.seen | templates.files_read


def modules_of(dialects: Iterable[Dialect], files_read: Iterable[Path], templates: Templates) -> dict[str, Compiled]:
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
