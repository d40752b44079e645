"""The first line of a file that an import owns. Its checksum tells whether someone has edited the rest."""

from __future__ import annotations

import re
import zlib

_WORDS = "# Written by `odsgen import`, which will replace it: put changes in an overlay. Checksum "


def stamped(text: str) -> str:
    return f"{_WORDS}{zlib.crc32(text.encode(errors='surrogateescape')):08x}\n{text}"


def unstamped(text: str) -> str:
    return re.sub(rf"\A{re.escape(_WORDS)}[0-9a-f]{{8}}\n", "", text)


def is_edited(text: str) -> bool:
    """A file without a stamp may be anyone's work."""
    return text != stamped(unstamped(text))
