"""How templates are found and read."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
from jinja2 import BaseLoader, ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, TemplateNotFound, nodes
from jinja2.loaders import split_template_path
from jinja2.utils import missing

from odsgen import files
from odsgen.compiler.diagnostics import SourceFile, Span, did_you_mean
from odsgen.compiler.emit.python.code.literals import string
from odsgen.compiler.emit.template_error import TemplateError
from odsgen.compiler.resources import CACHE, TEMPLATES

if TYPE_CHECKING:
    from jinja2.ext import Extension

    from odsgen.compiler.emit.templating import Templates

STOCK_PREFIX = "odsgen"
LARGEST_TEMPLATE = 1 << 20


def environment(templates: Templates, extensions: Sequence[type[Extension]] = ()) -> Environment:
    stock = FileSystemLoader(TEMPLATES)
    compiled = jinja2.MemcachedBytecodeCache(_CompiledTemplates(), prefix=f"jinja {jinja2.__version__} ")
    made = Environment(
        loader=ChoiceLoader([PrefixLoader({STOCK_PREFIX: stock}), _UsersLoader(templates), stock]),
        undefined=_Undefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        autoescape=False,
        auto_reload=False,
        extensions=extensions,
        bytecode_cache=None if extensions else compiled,
    )
    made.filters["literal"] = string
    return made


def line_span(source: SourceFile, line: int) -> Span:
    """Jinja knows no columns, so this is all of the line's text."""
    line = min(line, source.position(len(source.text))[0])
    text, start = source.line_text(line), source.line_start(line)
    return Span(source, start + len(text) - len(text.lstrip()), start + len(text))


class _Undefined(jinja2.StrictUndefined):
    __slots__ = ()

    @property
    def _undefined_message(self) -> str:
        name, owner = self._undefined_name, self._undefined_obj
        if owner is missing or not (isinstance(name, str) and type(owner).__module__.startswith("odsgen.")):
            return super()._undefined_message
        known = sorted(each for each in dir(owner) if not each.startswith("_"))
        return f"{type(owner).__name__} has no '{name}'; " + (did_you_mean(name, known) or f"it has {', '.join(known)}")


class _UsersLoader(BaseLoader):
    def __init__(self, templates: Templates) -> None:
        self._templates = templates

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool] | None]:
        for folder in self._templates.folders:
            path = folder.joinpath(*split_template_path(template))
            data = path.read_bytes() if path.is_file() else None
            self._templates.files_read[os.path.abspath(path)] = data
            if data is not None:
                source = self._templates.sources[str(path)] = _decoded(path, data)
                _check_extension(environment, template, source)
                return source.text, str(path), None
        raise TemplateNotFound(template)


def _decoded(path: Path, data: bytes) -> SourceFile:
    start = Span(SourceFile(str(path), ""), 0, 0)
    if len(data) > LARGEST_TEMPLATE:
        raise TemplateError(start, f"a template has at most {LARGEST_TEMPLATE:,} bytes")
    try:
        text = files.decode(data)
        text.encode()
    except UnicodeError:
        raise TemplateError(start, "this file is not valid UTF-8", "save it as UTF-8") from None
    return SourceFile(str(path), text)


def _check_extension(environment: Environment, name: str, source: SourceFile) -> None:
    """Where one template extends another, Jinja drops without a word what has no place there."""
    body = environment.parse(source.text, name, source.path).body
    at, parent = next(((at, each) for at, each in enumerate(body) if isinstance(each, nodes.Extends)), (0, None))
    if parent is None or not isinstance(parent.template, nodes.Const):
        return
    if parent.template.value == name:
        advice = f'the stock template is "{STOCK_PREFIX}/{name}"'
        raise TemplateError(line_span(source, parent.lineno), "this template extends itself", advice)
    known = _blocks(environment, parent.template.value)
    for node in body[at:]:
        if isinstance(node, nodes.Block) and known is not None and node.name not in known:
            advice = did_you_mean(node.name, known) or f"its blocks are {', '.join(known)}"
            message = f"{parent.template.value} has no block '{node.name}'"
            raise TemplateError(line_span(source, node.lineno), message, advice)
        for piece in node.nodes if isinstance(node, nodes.Output) else ():
            text = piece.data if isinstance(piece, nodes.TemplateData) else "{{"
            if text.strip():
                line = piece.lineno + text[: len(text) - len(text.lstrip())].count("\n")
                raise TemplateError(line_span(source, line), "this is outside every block, so it would be left out")


def _blocks(environment: Environment, name: str) -> list[str] | None:
    """Those of a stock template and of what it extends. None for any other template."""
    folder, _, rest = name.partition("/")
    if folder != STOCK_PREFIX or not (TEMPLATES / rest).is_file():
        return None
    tree = environment.parse((TEMPLATES / rest).read_text(encoding="utf-8"))
    parents = [each.template.value for each in tree.find_all(nodes.Extends) if isinstance(each.template, nodes.Const)]
    inherited = [block for parent in parents for block in _blocks(environment, parent) or ()]
    return list(dict.fromkeys([*inherited, *(block.name for block in tree.find_all(nodes.Block))]))


def replaced_blocks(environment: Environment, name: str) -> list[str]:
    """The stock template's blocks that a user's replaces or wraps: all of them, unless it extends the stock one."""
    assert environment.loader
    text, path, _ = environment.loader.get_source(environment, name)
    tree, stock = environment.parse(text, name, path), f"{STOCK_PREFIX}/{name}"
    if [getattr(each.template, "value", None) for each in tree.find_all(nodes.Extends)] == [stock]:
        return [block.name for block in tree.find_all(nodes.Block)]
    return _blocks(environment, stock) or []


class _CompiledTemplates:
    """The user's cache, as the key-value store that Jinja asks for."""

    def get(self, key: str) -> bytes:
        return CACHE.get(key) or b""

    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        CACHE.put(key, value, {})
