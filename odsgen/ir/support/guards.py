"""How generated printers mark the places where their text could be misread. `writer/marks.py` settles the marks."""

from __future__ import annotations

from odsgen.ir.support.rules import spell_shape
from odsgen.ir.writer.spelling import GUARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.ir.writer.spelling import Speller

SEAM = GUARD * 2
"""Becomes a space if the text on both sides would be read as one token."""


def not_before(tokens: str) -> str:
    """A mark that none of the tokens may come next. `reader/token_names.py` says how they are named."""
    return f"{GUARD}{tokens}{GUARD}" if tokens else ""


def guarded(text: str, *, blank: str = "", written: str = "", untyped: str = "") -> str:
    """An element's text, with the tokens that may not follow: if it is blank, or not, or an attribute with no type."""
    if not text:
        return not_before(blank)
    if untyped:
        from odsgen.ir.writer.marks import lacks_type

        return text + not_before(written) + not_before(untyped if lacks_type(text) else "")
    return text + not_before(written)


class LeftOut:
    """An optional parameter that need not be written, unless one of the `tokens` would be taken for it."""

    __slots__ = ("default", "tokens")

    def __init__(self, tokens: str, default: str = "") -> None:
        self.tokens = tokens
        self.default = default


def parameters(show: Speller, *entries: str | LeftOut | None) -> str:
    """The entries with commas between. A blank one keeps its comma."""
    texts: list[str] = []
    ending = ""
    for entry in reversed(entries):
        if isinstance(entry, str):
            texts.insert(0, entry)
        elif entry and texts:
            marked = not_before(entry.tokens) + texts[0]
            is_misread = entry.default and settled_body(show, marked) is None
            texts[:1] = [entry.default, texts[0]] if is_misread else [marked]
        elif entry and "," in entry.tokens.split():  # After the last one, the parser looks only for a comma.
            ending += not_before(",")
    return ", ".join(texts) + ending


def shape_text(shape: Sequence[int], *, in_list: bool = False) -> str:
    """With a mark that nothing passes if it cannot be read: a size is negative, or it would be no item of its list."""
    text = spell_shape(shape)
    return not_before("<anything>") if "-" in text or (in_list and not text) else text


def settled_body(show: Speller, text: str) -> str | None:
    """What follows the mnemonic of a type or attribute; None if only the generic form would read back."""
    from odsgen.ir.writer.marks import settle_body

    return settle_body(show, text)
