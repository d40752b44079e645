"""Settles the marks that a generated printer leaves where its parser makes a choice that could go wrong.

A guard names tokens that must not come next. A seam stands between two pieces that may run into one token.
"""

from __future__ import annotations

import re

from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.token_names import starts_with_any
from odsgen.ir.writer.spelling import GUARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.writer.spelling import Speller

    OpenEnd = list[tuple[str, str]]
    """For each guard that looks beyond the text: what is left of the text after it, and its tokens."""

# The last run of text before a seam, a space, and what comes after it.
_ONE_TOKEN = lazy_pattern(
    r"""(?ax)
        [%^!\#][\w$.-]*\ [\w$.-] | [!\#][\w$.-]+\ < | %[\w$.-]+\ \#
      | [A-Za-z_][\w$.]*\ [\w$.] | \d\ [\d.] | \b0\ x[0-9a-fA-F]
      | -\ > | \{-\ \# | /\ /
    """
)
_BRACKETS = lazy_pattern(r'"[^"]*"|->|(?<= )>= 0|[][<>(){}]')  # The comparison is that of an integer set.
_TWO_WORDS = re.compile(r"\s*\S*\s*\S*")
_LONGEST_NAME = 500
_CLOSING = {"<": ">", "(": ")", "[": "]", "{": "}"}


def settle(show: Speller, text: str) -> tuple[str, OpenEnd] | None:
    """The text without its marks, or None if it would be misread."""
    pieces = text.split(GUARD)
    rest, open_end = pieces.pop(), []
    while pieces:
        names = pieces.pop()
        ahead = show.with_sigils(_TWO_WORDS.match(rest)[0])  # type: ignore[index]
        if not names:
            rest = " " + rest if _run_together(show.with_sigils("".join(pieces[::2])), ahead) else rest
        elif starts_with_any(ahead, 0, names):
            return None
        elif ahead.strip() in ("", ",", ":"):
            open_end.append((rest, names))
        rest = pieces.pop() + rest
    return rest, open_end


def takes(open_end: OpenEnd, following: str) -> bool:
    """Whether the parser of a text with this end would take the start of what follows it."""
    return any(starts_with_any(f"{rest} {following}", 0, names) for rest, names in open_end)


def settle_body(show: Speller, text: str) -> str | None:
    """The same for what follows the mnemonic of a type or attribute, whose end the parser finds by its brackets."""
    settled = settle(show, text)
    if settled is None or end_of_brackets(f"<{settled[0]} >", 0) != len(settled[0]) + len("< >"):
        return None
    body = settled[0]
    seems_enclosed = body.startswith("<") and body.endswith(">") and end_of_brackets(body, 0) != len(body)
    return body + " " if seems_enclosed or body.endswith(("-", "/")) else body


def end_of_brackets(text: str, start: int) -> int | None:
    """The offset past the bracket that closes the one at `start`; None if they do not nest."""
    awaited = []
    for found in _BRACKETS.finditer(text, start):
        if found[0] in _CLOSING:
            awaited.append(_CLOSING[found[0]])
        elif len(found[0]) == 1:
            if awaited.pop() != found[0]:
                return None
            if not awaited:
                return found.end()
    return None


def lacks_type(attribute: str) -> bool:
    """Whether the text is of a string or a dialect's attribute, without the `: type` that the parser looks for."""
    if attribute.startswith('"'):
        return attribute.endswith('"')
    name, bracket, _ = attribute.partition("<")
    end = end_of_brackets(attribute, len(name)) if bracket else len(name)
    return name.startswith("#") and " " not in name and end == len(attribute)


def _run_together(before: str, after: str) -> bool:
    """At the start of the text, the name of the op or type is before it."""
    last = before[-_LONGEST_NAME:].rpartition(" ")[2] if before else "name"
    return _ONE_TOKEN.search(f"{last} {after[:2].partition(' ')[0]}") is not None
