"""Any text as a Python literal that says just that text."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache


def _escaped(text: str) -> str:
    if text.isprintable():
        return text.replace("\\", "\\\\")
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text.replace("\\", "\\\\"))


@lru_cache(maxsize=4096)
def string(text: str) -> str:
    if '"' in text and "'" not in text:
        return f"'{_escaped(text)}'"
    return '"' + _escaped(text).replace('"', '\\"') + '"'


def docstring(*paragraphs: str, examples: Iterable[str] = ()) -> str:
    """A literal of the paragraphs that are not empty; itself empty if all are."""
    paragraphs += tuple("Example:\n" + "\n".join(f"    {line}" for line in each.split("\n")) for each in examples)
    text = "\n\n".join(paragraph.strip() for paragraph in paragraphs if paragraph.strip())
    lines = [_escaped(line.rstrip()) for line in text.split("\n")]
    body = "\n".join(lines).replace('"""', '\\"\\"\\"')
    if len(lines) > 1:
        body += "\n"
    elif body.endswith('"'):
        body += " "
    return f'"""{body}"""' if text else ""
