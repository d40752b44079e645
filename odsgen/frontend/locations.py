"""Python's lines as the locations of the ops that they build."""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.ir.builtin.locations import LocationScope
from odsgen.ir.diagnostics.call_sites import site_location, users_site

if TYPE_CHECKING:
    from collections.abc import Iterator


@contextmanager
def python_locations(*, skip_file_prefixes: tuple[str, ...] = ()) -> Iterator[None]:
    """Inside `with`, each new op has the file, line and column of the call that builds it.

    Calls in files that start with one of the prefixes are passed over, so a library can point at its user's code.
    """

    def locate() -> ir.Location:
        site = users_site(skip_file_prefixes)
        return site_location(site) if site else ir.Location.unknown()

    LocationScope.enter(locate)
    try:
        yield
    finally:
        LocationScope.leave()
