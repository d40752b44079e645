"""Prepares the text that is kept for a type or attribute whose syntax is not known."""

from __future__ import annotations

from odsgen.ir.builtin.locations import Location
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.writer.spelling import Speller
from odsgen.limits import MAX_EXPANSION, deep_recursion

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

    from odsgen.ir.interned import Interned
    from odsgen.ir.reader.attributes import AttributeParser

STRING = r'"(?>(?:[^"\\\n]++|\\.)*)"'
_ALIAS_OR_PARENTHESIS = lazy_pattern(STRING + r"|(?P<alias>[!#][\w$-]++)(?![.<])|\bloc\s*\(|[()]")
_LINE_BREAKS = lazy_pattern(rf"({STRING})|[ \t]*+(?:(?://[^\n]*+|[\r\n])[ \t]*+)+")
# A number ends where a word starts, and the `x` after a dimension is a token of its own.
_NUMBER = r"\d+(?:\.\d*(?:[eE][-+]?\d+)?)?"
_TOKEN = lazy_pattern(STRING + "|" + _NUMBER + r"|(?:(?<=[\d?*\]])|(?<=[\d?*\]]\s))x|[\w$.]+|\S")


def without_aliases(parser: AttributeParser, text: str, offset: int) -> str:
    """The text with its aliases written out, as their definitions will not be printed."""
    if not (parser.alias_nesting and ("#" in text or "!" in text)):
        return text
    if text in parser.written_out:
        return parser.written_out[text]
    pieces: list[str] = []
    done, in_location = 0, [False]  # The second has a flag for each open parenthesis.
    while found := _ALIAS_OR_PARENTHESIS.search(text, done):
        pieces += text[done : found.start()], _written_out(parser, found, in_location[-1], offset)
        done = found.end()
        if found[0].endswith("("):
            in_location.append(in_location[-1] or found[0] != "(")
        elif found[0] == ")" and len(in_location) > 1:
            in_location.pop()
    return parser.written_out.setdefault(text, "".join(pieces) + text[done:])


def _written_out(parser: AttributeParser, found: re.Match[str], in_location: bool, offset: int) -> str:
    alias = found["alias"] or ""
    meant: Interned | None = (parser.type_aliases if alias[:1] == "!" else parser.attribute_aliases).get(alias[1:])
    if meant is None:
        return found[0]
    show = Speller(aliases=False, keeps_distinct_ids=True)
    with deep_recursion():
        text = show.resolve(show.spell(meant))
    parser.written_out_length += len(text)
    if parser.written_out_length > MAX_EXPANSION + len(parser.text):
        problem = f"aliases in types and attributes that are kept as text grow it by more than {MAX_EXPANSION:,}"
        raise parser.plain_error(f"{problem} characters, which is the limit", offset)
    return text[len("loc(") : -1] if in_location and isinstance(meant, Location) else text


def as_first_spelt(parser: AttributeParser, owner: object, text: str) -> str:
    """For a known dialect, whose parser would pass over blanks: the first text of the same tokens in the context.

    `owner` is the class that the text is for, or else the dialect. Line breaks and comments become blanks.
    """
    if "\n" in text or "//" in text:
        text = _LINE_BREAKS.sub(lambda found: found[1] or " ", text)
    return parser.context._spellings.setdefault((owner, *_TOKEN.findall(text)), text)
