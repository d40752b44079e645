"""The code of a file as a member of a private package, from the cache if it is there."""

from __future__ import annotations

from odsgen import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from types import CodeType

    from odsgen.cache import Cache


def member_code(path: str, package: str, members: Mapping[str, str], cache: Cache) -> tuple[CodeType, list[str]]:
    """What `compile_redirected` gives for a file."""
    key = ("member", path, package, sorted(members.items()))
    compiled: tuple[CodeType, list[str]] | None = cache.get(key)
    if compiled is None:
        from odsgen.loading.redirecting import compile_redirected  # `ast` is slow to import.

        compiled = compile_redirected(source := files.read_bytes(path), path, package, members)
        cache.put(key, compiled, {path: source})
    return compiled
