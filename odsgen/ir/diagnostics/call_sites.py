"""The places in users' Python that build ops, remembered cheaply so that an error can point at one.

An op without a location keeps its site's number, which is negative, where a parsed op keeps its offset.
"""

from __future__ import annotations

import sys
from itertools import islice

from odsgen.ir.builtin.locations import FileLineColLoc, Location
from odsgen.ir.diagnostics.source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType

_BUILD_FOR_OTHERS = ("odsgen.hooks.", "odsgen.frontend.", "odsgen.ir.support.")
_DIALECT, _ODSGEN = 1, 2
_INSTRUCTION_BITS = 32

# By the identity of a function's code, whose hash is slow: one of those two, or for a user's, its first site's number.
_authors: dict[int, int] = {}
_codes: dict[int, CodeType] = {}  # Kept, so that no other takes its identity.


def current_site(skipped: int = 0) -> int:
    """The call that led, through a dialect's constructors and builders, to our caller; 0 if odsgen made it.

    Looking at a frame takes time, so those that are known to be a dialect's are `skipped`.
    """
    frame: FrameType | None = sys._getframe(2 + skipped)
    while frame is not None:
        author = _authors.get(id(frame.f_code)) or _find_author(frame)
        if author != _DIALECT:
            return 0 if author == _ODSGEN else author - frame.f_lasti
        frame = frame.f_back
    return 0


def is_users(frame: FrameType) -> bool:
    return (_authors.get(id(frame.f_code)) or _find_author(frame)) < 0


def _find_author(frame: FrameType) -> int:
    names, identity = frame.f_globals, id(frame.f_code)
    module = str(names.get("__name__"))
    is_generated = "__all__" in names and getattr(names.get("rt"), "__name__", None) == "odsgen.ir.support"
    if is_generated or module.startswith(_BUILD_FOR_OTHERS) or module == "contextlib":
        author = _DIALECT
    else:
        author = _ODSGEN if module.startswith("odsgen.") else -(identity << _INSTRUCTION_BITS)
    _codes[identity], _authors[identity] = frame.f_code, author
    return author


def describe_site(number: int) -> tuple[Location, Source]:
    """The place of the call, and its line of text if the file can be read."""
    import linecache

    identity, instruction = divmod(-number, 1 << _INSTRUCTION_BITS)
    where = site_location(_codes[identity], instruction)
    return where, Source(linecache.getline(where.filename, where.line), where.filename, where.line)


def site_location(code: CodeType, instruction: int) -> FileLineColLoc:
    line, _, column, _ = next(islice(code.co_positions(), instruction // 2, None))
    return Location.file(code.co_filename, line or code.co_firstlineno, (column or 0) + 1)
