"""Makes the cyclic collector's full collections rarer while IR is being made.

A full collection walks all the IR and frees next to none of it. At Python's usual rate they take half the time of
building. Young collections go on as ever, and the host's own setting is back when the `with` ends.
"""

from __future__ import annotations

import gc

_RARE = 100  # Collections of the middle generation between two full ones. Python's default is 10.


class rare_full_collections:
    """Only the outermost use changes the setting. When it ends, uses in other threads go on at the usual rate."""

    __slots__ = ("_usual",)

    def __enter__(self) -> None:
        young, middle, self._usual = gc.get_threshold()
        if self._usual < _RARE:
            gc.set_threshold(young, middle, _RARE)

    def __exit__(self, *_: object) -> None:
        young, middle, full = gc.get_threshold()
        if self._usual < _RARE == full:  # Or else the host has chosen another rate meanwhile.
            gc.set_threshold(young, middle, self._usual)
