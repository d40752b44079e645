"""Finds the line of a user's template that is to blame for an exception, or for Python that does not compile."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from odsgen.compiler.diagnostics import SourceFile, Span
from odsgen.compiler.emit.jinja.environment import environment, line_span
from odsgen.compiler.emit.template_error import TemplateError

if TYPE_CHECKING:
    from odsgen.compiler.emit.templating import Templates

# Characters of Unicode's private use, around the path and line that a line of output comes from.
_OPEN, _CLOSE = "\ue000", "\ue001"
_MARK = re.compile(f"{_OPEN}([^{_CLOSE}]*):([0-9]+){_CLOSE}")


def located(error: Exception, sources: Mapping[str, SourceFile]) -> Exception:
    """A `TemplateError` if one of the `sources` was being read or run; else the error as it is."""
    # Jinja gives each frame of a template the template's own path and line.
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    path, line = next(((path, line) for path, line in reversed(places) if path in sources), ("", 0))
    if not path or (isinstance(error, TemplateError | OSError) and not isinstance(error, jinja2.TemplateNotFound)):
        return error
    match error:
        case jinja2.TemplateNotFound():
            message = f"there is no template '{error.name}'"
        case jinja2.TemplateError():
            message = str(error.message).removesuffix(".")
        case RecursionError():
            message = "templates or macros use one another without end"
        case _:
            message = f"{type(error).__name__}: {error}"
    return TemplateError(line_span(sources[path], line), message)


def invalid_python(
    error: Exception, templates: Templates, name: str, values: Mapping[str, object], origin: Span
) -> TemplateError:
    """Renders again, with a mark on each line that says which line of a template ended it."""
    problem = error.msg if isinstance(error, SyntaxError) else str(error) or type(error).__name__
    if templates.sources and isinstance(error, SyntaxError) and error.lineno:
        lines = environment(templates, [_Marking]).get_template(name).render(values).split("\n")
        own = _MARK.search("\n".join(lines[error.lineno - 1 :]))
        # Python may notice a slip only on a later line.
        places = [*([own.groups()] if own else []), *_MARK.findall("\n".join(lines[: error.lineno - 1]))[::-1]]
        for path, line in places:
            if path in templates.sources:
                shown = f"the line that it cannot read is: {error.text.strip()}" if error.text else None
                message = f"this does not give valid Python: {re.sub(r' (on|at) line [0-9]+', '', problem)}"
                return TemplateError(line_span(templates.sources[path], int(line)), message, shown)
    return TemplateError(origin, f"Python cannot compile the module of this dialect: {problem}")


class _Marking(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                *ended, last = token.value.split("\n")
                marked = (
                    f"{text}{_OPEN}{stream.filename}:{line}{_CLOSE}" for line, text in enumerate(ended, token.lineno)
                )
                token = Token(token.lineno, token.type, "\n".join([*marked, last]))
            yield token
