"""Python's lines as the locations of the ops that they build."""

from __future__ import annotations

import sys
from contextlib import contextmanager
from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.ir.builtin.locations import LocationScope
from odsgen.ir.diagnostics.call_sites import is_users, site_location

if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType, FrameType


@contextmanager
def python_locations(*, skip_file_prefixes: tuple[str, ...] = ()) -> Iterator[None]:
    """Inside `with`, each new op has the file, line and column of the call that builds it.

    Calls in files that start with one of the prefixes are passed over, so a library can point at its user's code.
    """
    known: dict[tuple[CodeType, str, int], ir.Location] = {}

    def locate() -> ir.Location:
        frame: FrameType | None = sys._getframe(1)
        while frame and (not is_users(frame) or frame.f_code.co_filename.startswith(skip_file_prefixes)):
            frame = frame.f_back
        if frame is None:
            return ir.Location.unknown()
        key = frame.f_code, frame.f_code.co_filename, frame.f_lasti  # Code from two files can be equal.
        return known.get(key) or known.setdefault(key, site_location(frame.f_code, frame.f_lasti))

    LocationScope.enter(locate)
    try:
        yield
    finally:
        LocationScope.leave()
