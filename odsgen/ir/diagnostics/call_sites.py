"""The places in users' Python that build ops, remembered cheaply so that an error can point at one.

An op without a location keeps its site's number, which is negative, where a parsed op keeps its offset.
"""

from __future__ import annotations

import sys
from functools import cache
from itertools import islice

from odsgen.ir.builtin.locations import FileLineColLoc, Location
from odsgen.ir.diagnostics.source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

_USER, _DIALECT, _ODSGEN = range(3)
_BUILD_FOR_OTHERS = ("odsgen.hooks.", "odsgen.frontend.", "odsgen.ir.support.")
_INSTRUCTION_BITS = 32


class _Sites(dict[int, int]):
    """The numbers of one function's calls, by instruction. They are all 0 unless a user wrote it."""

    __slots__ = ("author", "code")

    def __init__(self, frame: FrameType) -> None:
        names = frame.f_globals
        module = str(names.get("__name__"))
        is_generated = "__all__" in names and getattr(names.get("rt"), "__name__", None) == "odsgen.ir.support"
        if is_generated or module.startswith(_BUILD_FOR_OTHERS) or module == "contextlib":
            self.author = _DIALECT
        else:
            self.author = _ODSGEN if module.startswith("odsgen.") else _USER
        self.code = frame.f_code

    def __missing__(self, instruction: int) -> int:
        number = -(id(self.code) << _INSTRUCTION_BITS | instruction) if self.author == _USER else 0
        return self.setdefault(instruction, number)


_functions: dict[int, _Sites] = {}  # by the identity of the code, whose hash is slow


def current_site(skipped: int = 0) -> int:
    """The call that led, through a dialect's constructors and builders, to our caller; 0 if odsgen made it.

    Looking at a frame takes time, so those that are known to be a dialect's are `skipped`.
    """
    frame: FrameType | None = sys._getframe(2 + skipped)
    while frame is not None:
        try:
            sites = _functions[id(frame.f_code)]
        except KeyError:
            sites = _sites_in(frame)
        if sites.author != _DIALECT:
            return sites[frame.f_lasti]
        frame = frame.f_back
    return 0


def users_site(skipped_files: tuple[str, ...]) -> int:
    """The innermost call in a user's file that starts with none of the prefixes; 0 if there is none."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        site = _sites_in(frame)[frame.f_lasti]
        if site and not frame.f_code.co_filename.startswith(skipped_files):
            return site
        frame = frame.f_back
    return 0


def _sites_in(frame: FrameType) -> _Sites:
    identity = id(frame.f_code)
    return _functions[identity] if identity in _functions else _functions.setdefault(identity, _Sites(frame))


@cache
def site_location(number: int) -> FileLineColLoc:
    identity, instruction = divmod(-number, 1 << _INSTRUCTION_BITS)
    code = _functions[identity].code
    line, _, column, _ = next(islice(code.co_positions(), instruction // 2, None))
    return Location.file(code.co_filename, line or code.co_firstlineno, (column or 0) + 1)


def describe_site(number: int) -> tuple[Location, Source]:
    """The place of the call, and its line of text if the file can be read."""
    import linecache

    where = site_location(number)
    return where, Source(linecache.getline(where.filename, where.line), where.filename, where.line)
