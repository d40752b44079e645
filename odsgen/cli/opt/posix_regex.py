"""POSIX regular expressions, which `expected-*-re` comments hold, in Python's spelling."""

from __future__ import annotations

import re

_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
_WORD_ENDS = {"[[:<:]]": r"\b(?=\w)", "[[:>:]]": r"\b(?<=\w)"}
_NAMED = r"\[:(?P<class>.*?):\]|\[[.=](?P<character>.)[.=]\]"
# A `]` that comes first is a member of the set.
_ESCAPE_OR_SET = re.compile(r"\\.|\[(?P<negation>\^?+)(?P<members>\]?+(?>(?:\[([:.=]).*?\3\]|[^]])*))\]")


def to_python(expression: str) -> str:
    """Only the sets in brackets differ. Raises `re.error` for an unknown class."""
    return _ESCAPE_OR_SET.sub(_set, expression)


def _set(match: re.Match[str]) -> str:
    if match["members"] is None:
        return match[0]
    return _WORD_ENDS.get(match[0]) or f"[{match['negation']}{re.sub(f'{_NAMED}|[^-]', _member, match['members'])}]"


def _member(match: re.Match[str]) -> str:
    """Inside brackets, a backslash stands for itself."""
    if match["class"] is None:
        return re.escape(match["character"] or match[0])
    if match["class"] not in _CLASSES:
        raise re.error("invalid character class")
    return _CLASSES[match["class"]]
