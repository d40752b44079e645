"""Small pieces of Python source: literals, calls, blocks and function definitions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from odsgen.compiler import frozen
from odsgen.compiler.emit.python.layout import WIDTH, tidied

Lines = list[str]


class Def:
    """A function or method, for the template to lay out."""

    def __init__(
        self,
        name: str,
        parameters: Sequence[str],
        returns: str,
        body: Sequence[str],
        doc: str = "",
        decorator: str = "",
    ) -> None:
        self.name = name
        self.parameters = parameters
        self.returns = returns
        self.body = tidied(body)
        self.doc = doc
        self.decorator = decorator

    @property
    def fits_one_line(self) -> bool:
        return len(f"def {self.name}({', '.join(self.parameters)}) -> {self.returns}:") <= WIDTH


def _escaped(text: str) -> str:
    if text.isprintable():
        return text.replace("\\", "\\\\")
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text.replace("\\", "\\\\"))


def string(text: str) -> str:
    if '"' in text and "'" not in text:
        return f"'{_escaped(text)}'"
    return '"' + _escaped(text).replace('"', '\\"') + '"'


def docstring(*paragraphs: str) -> str:
    """A literal of the paragraphs that are not empty; itself empty if all are."""
    text = "\n\n".join(paragraph.strip() for paragraph in paragraphs if paragraph.strip())
    lines = [_escaped(line.rstrip()) for line in text.split("\n")]
    body = "\n".join(lines).replace('"""', '\\"\\"\\"')
    if len(lines) > 1:
        body += "\n"
    elif body.endswith('"'):
        body += " "
    return f'"""{body}"""' if text else ""


def tuple_of(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"


def frozenset_of(texts: Iterable[str]) -> str:
    return f"frozenset({{{', '.join(map(string, sorted(set(texts))))}}})"


def call(function: str, *arguments: str) -> str:
    return f"{function}({', '.join(arguments)})"


def indented(lines: Iterable[str]) -> Lines:
    return [f"    {line}" for line in lines]


def block(header: str, body: Iterable[str]) -> Lines:
    return [f"{header}:", *(indented(body) or ["    pass"])]


def without_trailing(arguments: Sequence[str], *defaults: str) -> list[str]:
    """Positional arguments, less those at the end that say only what is assumed."""
    kept = list(arguments)
    while kept and kept[-1] in defaults:
        kept.pop()
    return kept


@frozen.value
class Computed:
    """A piece of text that an expression gives, among pieces that are fixed."""

    code: str


def concatenation(pieces: Iterable[str | Computed]) -> str:
    """An expression for the text, with f-strings where Python 3.11 allows them."""
    runs: list[list[str | Computed]] = [[]]
    for piece in pieces:
        if isinstance(piece, Computed) and any(each in piece.code for each in "\"'\\:{!#"):
            runs += [[piece], []]
        elif piece:
            runs[-1].append(piece)
    return " + ".join(_formatted(run) for run in runs if run) or '""'


def _formatted(run: list[str | Computed]) -> str:
    if len(run) == 1 and isinstance(run[0], Computed):
        return run[0].code
    if all(isinstance(piece, str) for piece in run):
        return string("".join(map(str, run)))
    doubled = (p.replace("{", "{{").replace("}", "}}") if isinstance(p, str) else f"{{{p.code}}}" for p in run)
    return "f" + string("".join(doubled))
