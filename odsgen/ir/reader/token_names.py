"""The names by which generated code speaks of tokens.

A keyword or punctuation mark is its own name. A string, or a name with a sigil, goes by its first character, and a
dialect's attribute also by `#dialect.mnemonic`. A comma or colon followed by a name stands for those two tokens.
The other names are in angle brackets. `compiler/readback/tokens.py` is the compiler's side.
"""

from __future__ import annotations

from functools import cache

from odsgen.ir.reader.attributes import is_attribute_keyword
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.types import is_type_keyword

_TOKEN = lazy_pattern(
    r"""(?x) \s*+ (?:
        (?P<keyword> [A-Za-z_][\w$.]* )
      | (?P<number> 0x(?=[0-9a-fA-F]) | \d+\.? )
      | (?P<dialect> [!\#][\w$-]+ ) (?: \. | <"? ) (?P<mnemonic> [\w$.]+ )
      | " (?P<string> [^"]* )
      | (?P<other> -> | \.\.\. | .? )
    )"""
)
_SEPARATORS = lazy_pattern(r"[\s,|]+")
_OPEN_A_TYPE = ("(", "!")
_OPEN_AN_ATTRIBUTE = ("-", '"', "#", "@", "[", "{")


def starts_with_any(text: str, pos: int, names: str) -> bool:
    """Whether the token at `pos` has one of the names, which have spaces between them."""
    wanted, initials = _names_and_initials(names)
    first = text[pos : pos + 2].lstrip()[:1]
    if first and initials and first not in initials:
        return False
    return not wanted.isdisjoint(_names_at(text, pos, wanted))


@cache
def _names_and_initials(names: str) -> tuple[set[str], set[str] | None]:
    """Most tokens are told from all the names by their first character, unless a name is in angle brackets."""
    wanted = set(names.split())
    return wanted, None if any(name[0] == "<" and name[1:] for name in wanted) else {name[0] for name in wanted}


def _names_at(text: str, pos: int, wanted: set[str]) -> set[str]:
    token = _TOKEN.match(text, pos)
    assert token
    names = {"<anything>"}
    if word := token["keyword"]:
        names |= {word, "<x>"} if word[0] == "x" else {word}
        names |= {"<type>", "<attribute>"} if is_type_keyword(word) else set()
        return names | {"<attribute>"} if is_attribute_keyword(word) else names
    if number := token["number"]:
        kinds = {"<integer>", "<float>"} if number == "0x" else {"<float>" if "." in number else "<integer>"}
        return names | kinds | {"<attribute>"}
    first = token[0].lstrip()[0] if token["other"] is None else token["other"]
    names.add(first)
    if first in _OPEN_A_TYPE or first in _OPEN_AN_ATTRIBUTE:
        names |= {"<type>", "<attribute>"} if first in _OPEN_A_TYPE else {"<attribute>"}
    if token["dialect"]:
        names.add(f"{token['dialect']}.{token['mnemonic']}")
    elif token["string"] is not None:
        # An enum takes a string only if that holds nothing but its cases.
        if all(word in wanted or word.isdigit() for word in _SEPARATORS.split(token["string"]) if word):
            names.add("<cases>")
    elif first in (",", ":") and (second := {name[1:] for name in wanted if name[0] == first and name[1:]}):
        names |= {first + name for name in _names_at(text, token.end(), second)}
    return names
