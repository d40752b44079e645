"""A definition's text in Markdown, where it must not turn into markup, HTML or the end of a table."""

from __future__ import annotations

import re
from collections.abc import Iterator

_CODE_SPAN = r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)"
_MARKUP = r"[\\`*\[\]<>~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])"
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)")


def inline(text: str) -> str:
    """One line of plain text. Only what it has between backticks keeps its meaning, as code."""
    escaped = re.sub(f"{_CODE_SPAN}|{_MARKUP}", lambda m: m[0] if m[1] else f"\\{m[0]}", " ".join(text.split()))
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[#=+|-]))", r"\1\\", escaped)


def code(text: str) -> str:
    text = " ".join(text.split())
    ticks = "`" * (_longest_run(text) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`" if text else ""


def cell(markdown: str) -> str:
    return markdown.replace("|", "\\|")


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, _longest_run(text) + 1)
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def prose(markdown: str) -> str:
    """A description is Markdown already. But `tensor<f32>` is no HTML, and a code block must not stay open."""
    return "\n".join(_prose_lines(markdown.strip().splitlines()))


def _prose_lines(lines: list[str]) -> Iterator[str]:
    fence, is_indented_code = "", False
    for before, line in zip(["", *lines], lines, strict=False):
        marker = _FENCE.match(line)
        is_indented_code = line.startswith("    ") and (is_indented_code or not before.strip())
        if fence:
            fence = "" if marker and marker[1].startswith(fence) and not marker[2].strip() else fence
        elif marker:
            fence = marker[1]
        elif not is_indented_code:
            line = re.sub(rf"{_CODE_SPAN}|\\.|<(?!https?://)", lambda m: "\\<" if m[0] == "<" else m[0], line)
        yield line
    if fence:
        yield fence


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
