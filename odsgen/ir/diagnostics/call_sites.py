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

_USER, _DIALECT, _ODSGEN = range(1, 4)
_BUILD_FOR_OTHERS = ("odsgen.hooks.", "odsgen.frontend.", "odsgen.ir.support.building")

_authors: dict[str, int] = {}  # by file name
_numbers: dict[tuple[int, int], int] = {}  # by the identity of the code, whose hash is slow, and the instruction
_sites: dict[int, tuple[CodeType, int]] = {}


def current_site(skipped: int = 0) -> int:
    """The call that led, through a dialect's constructors and builders, to our caller; 0 if odsgen made it.

    Looking at a frame takes time, so those that are known to be a dialect's are `skipped`.
    """
    frame: FrameType | None = sys._getframe(2 + skipped)
    while frame is not None:
        code = frame.f_code
        author = _authors.get(code.co_filename) or _authors.setdefault(code.co_filename, _author(frame))
        if author == _USER:
            key = id(code), frame.f_lasti
            return _numbers.get(key) or _add_site(key, code)
        frame = frame.f_back if author == _DIALECT else None
    return 0


def is_users(frame: FrameType) -> bool:
    name = frame.f_code.co_filename
    return (_authors.get(name) or _authors.setdefault(name, _author(frame))) == _USER


def _author(frame: FrameType) -> int:
    names = frame.f_globals
    module = str(names.get("__name__"))
    is_generated = "__all__" in names and getattr(names.get("rt"), "__name__", None) == "odsgen.ir.support"
    if is_generated or module.startswith(_BUILD_FOR_OTHERS) or module == "contextlib":
        return _DIALECT
    return _ODSGEN if module.startswith("odsgen.") else _USER


def _add_site(key: tuple[int, int], code: CodeType) -> int:
    number = -(key[0] << 32 | key[1])  # Made of the key, so that two threads cannot give one number to two sites.
    _sites[number] = code, key[1]
    return _numbers.setdefault(key, number)


def describe_site(number: int) -> tuple[Location, Source]:
    """The place of the call, and its line of text if the file can be read."""
    import linecache

    where = site_location(*_sites[number])
    return where, Source(linecache.getline(where.filename, where.line), where.filename, where.line)


def site_location(code: CodeType, instruction: int) -> FileLineColLoc:
    line, _, column, _ = next(islice(code.co_positions(), instruction // 2, None))
    return Location.file(code.co_filename, line or code.co_firstlineno, (column or 0) + 1)
