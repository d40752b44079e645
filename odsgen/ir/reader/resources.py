"""Reads the `{-# ... #-}` section, which holds the data of resources."""

from __future__ import annotations

from odsgen.ir.builtin.resources import Resource, spell_blob
from odsgen.ir.writer.spelling import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from odsgen.ir.reader.attributes import AttributeParser


def resource_handle(parser: AttributeParser) -> Resource:
    """Reads a key. The attributes that use it and the section that gives its data share one `Resource`."""
    name = parser.optional_keyword_or_string()
    if name is None:
        raise parser.syntax_error("expected identifier key for 'resource' entry")
    return parser.resources.setdefault(name, Resource(name))


def hex_bytes(text: str) -> bytes | None:
    """The bytes of `0x0123`; `None` for any other string."""
    digits = text[2:]
    try:
        data = bytes.fromhex(digits)
    except ValueError:
        return None
    return data if text.startswith("0x") and 2 * len(data) == len(digits) else None  # `fromhex` skips spaces


def file_metadata(parser: AttributeParser) -> None:
    parser.expect("{-#")
    _entries_until(parser, "#-}", lambda: _section(parser))


def _entries_until(parser: AttributeParser, close: str, read_entry: Callable[[], None]) -> None:
    if not parser.at(close):
        parser.comma_separated(read_entry)
    if not parser.accept(close):
        raise parser.unexpected(f"expected ',' or '{close}'")


def _section(parser: AttributeParser) -> None:
    start = parser.pos
    title = parser.optional_keyword()
    if title is None:
        raise parser.syntax_error("expected identifier key in file metadata dictionary")
    parser.expect(":")
    if title not in ("dialect_resources", "external_resources"):
        raise parser.syntax_error(f"unknown key '{title}' in file metadata dictionary", start)
    parser.expect("{")
    _entries_until(parser, "}", lambda: _group(parser, external=title == "external_resources"))


def _group(parser: AttributeParser, external: bool) -> None:
    start = parser.pos
    owner = parser.optional_keyword()
    if owner is None:
        raise parser.syntax_error("expected identifier key for 'resource' entry")
    parser.expect(":")
    parser.expect("{")
    if external:
        entries = parser.source.external_resources.setdefault(owner, {})
        _entries_until(parser, "}", lambda: _external_entry(parser, entries))
    elif owner == "builtin":
        _entries_until(parser, "}", lambda: _builtin_entry(parser))
    elif parser.context.dialect(owner) is None:
        raise parser.syntax_error(f"dialect '{owner}' is unknown", start)
    else:
        raise parser.syntax_error(f"unexpected 'resource' section for dialect '{owner}'")


def _builtin_entry(parser: AttributeParser) -> None:
    resource = resource_handle(parser)
    parser.expect(":")
    resource.data, resource.alignment = _blob(parser, resource.name)


def _external_entry(parser: AttributeParser, entries: dict[str, str]) -> None:
    key = parser.optional_keyword_or_string()
    if key is None:
        raise parser.syntax_error("expected identifier key for 'external_resources' entry")
    parser.expect(":")
    if parser.peek_keyword() in ("true", "false"):
        entries[key] = parser.keyword()
    elif parser.at('"0x'):
        entries[key] = spell_blob(*_blob(parser, key))
    elif parser.at('"'):
        entries[key] = quote(parser.string())
    else:
        raise parser.syntax_error(f"expected string value for key '{key}'")


def _blob(parser: AttributeParser, key: str) -> tuple[bytes, int]:
    """The data, and the alignment that its first four bytes give."""
    start = parser.pos
    complaint = f"expected hex string blob for key '{key}'"
    data = hex_bytes(parser.optional_string() or "")
    if data is None:
        raise parser.syntax_error(complaint, start)
    if len(data) < 4:
        raise parser.syntax_error(f"{complaint} to encode alignment in first 4 bytes", start)
    alignment = int.from_bytes(data[:4], "little")
    if alignment & (alignment - 1):
        message = f"{complaint} to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
        raise parser.syntax_error(message, start)
    return data[4:], alignment
