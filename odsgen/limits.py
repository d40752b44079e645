"""The limits on what the runtime reads, and the room on Python's stack that they need."""

from __future__ import annotations

import sys
from _thread import allocate_lock

MAX_NESTING = 500
MAX_INTEGER_DIGITS = 20_000
MAX_INTEGER_WIDTH = 16_777_215
MAX_EXPANSION = 50_000_000  # characters that aliases may add to a text
MAX_DIMENSION = 2**63 - 1

# Frames for one level of regions and one level of attributes, with a margin for hooks.
_EXTRA_FRAMES = MAX_NESTING * 40


class deep_recursion:
    """Makes room for IR nested up to the limit. The host's own limit is back when the last user leaves."""

    __slots__ = ()
    _lock = allocate_lock()
    _users = 0
    _host_limit = 0

    def __enter__(self) -> None:
        with deep_recursion._lock:
            if not deep_recursion._users:
                deep_recursion._host_limit = sys.getrecursionlimit()
                sys.setrecursionlimit(min(deep_recursion._host_limit + _EXTRA_FRAMES, 2**31 - 1))
            deep_recursion._users += 1

    def __exit__(self, *exception: object) -> None:
        with deep_recursion._lock:
            deep_recursion._users -= 1
            if not deep_recursion._users:
                sys.setrecursionlimit(deep_recursion._host_limit)
