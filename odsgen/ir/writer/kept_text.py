"""Prints text that was kept from the input, and that refers to something outside itself."""

from __future__ import annotations

import re
from contextlib import suppress

from odsgen.ir.diagnostics.errors import ParseError
from odsgen.ir.reader.kept_text import STRING
from odsgen.ir.reader.scanner import unescape
from odsgen.ir.reader.text import parse_attribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.writer.spelling import Speller

_REFERENCE = re.compile(
    rf"{STRING}|\bdistinct\[\s*(?P<id>\d{{1,20}})\s*\]|\bdense_resource<\s*(?P<key>[\w$.]+|{STRING})"
    r"|(?P<set>\baffine_set<(?>(?:[^<>]++|>=)*)>)"
)


def spell_with_references(show: Speller, text: str) -> str:
    """Tells the speller of distinct ids and resources. An integer set gets an alias: MLIR trips over its `>=`."""
    pieces: list[str] = []
    done = 0
    for found in _REFERENCE.finditer(text):
        if found["id"]:
            show.ids_in_text.add(int(found["id"]))
        elif key := found["key"]:
            show.resources_in_text[unescape(key[1:-1]) if key[0] == '"' else key] = None
        elif found["set"] and ">=" in found["set"]:
            with suppress(ParseError):
                pieces += show.guarded(text[done : found.start()]), show.spell(parse_attribute(found["set"]))
                done = found.end()
    return "".join(pieces) + show.guarded(text[done:])
