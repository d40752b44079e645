"""Suggests the name that a misspelt one was meant to be."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import SequenceMatcher

_LEAST_LIKENESS = 0.7
_MOST_SEARCHES = 30
_LONGEST_NAME = 100  # Comparing is quadratic, and nobody types a longer name.


def did_you_mean(name: str, candidates: Iterable[str], *, only_slips: bool = False) -> str | None:
    """The hint "did you mean 'x'?" for the candidate most like `name`, or None if none is like it."""
    if len(name) > _LONGEST_NAME:
        return None
    # Sorted so that the hint does not depend on the order of a set.
    others = sorted(set(candidates) - {name})
    if only_slips:
        others = [other for other in others if _is_slip(_folded(name), _folded(other))]
    best = max(others, key=lambda other: _likeness(name, other), default=None)
    if best is None or _likeness(name, best) < _LEAST_LIKENESS:
        return None
    return f"did you mean '{best}'?"


class Suggester:
    """`did_you_mean` for many names among the same candidates, at a cost that does not grow with their product.

    A single slip is always found. Anything further off is looked for only in the first names that need it.
    """

    def __init__(self, candidates: Iterable[str]) -> None:
        self._candidates = set(candidates)
        self._by_remnant: dict[str, list[str]] = {}
        self._searched: dict[str, str | None] = {}
        for candidate in self._candidates:
            for remnant in _remnants(candidate):
                self._by_remnant.setdefault(remnant, []).append(candidate)

    def did_you_mean(self, name: str) -> str | None:
        near = {other for remnant in _remnants(name) for other in self._by_remnant.get(remnant, ()) if other != name}
        if slips := [other for other in near if _is_slip(_folded(name), _folded(other))]:
            return did_you_mean(name, slips)
        if name not in self._searched and len(self._searched) < _MOST_SEARCHES:
            self._searched[name] = did_you_mean(name, self._candidates)
        return self._searched.get(name)


def _remnants(name: str) -> set[str]:
    """What is left with at most one letter taken out. Two names that are one slip apart share one."""
    folded = _folded(name) if len(name) <= _LONGEST_NAME else ""
    return {folded[:at] + folded[at + 1 :] for at in range(len(folded) + 1)}


def _is_slip(a: str, b: str) -> bool:
    return a == b or _one_slip_apart(a, b)


def _likeness(name: str, other: str) -> float:
    a, b = _folded(name), _folded(other)
    if a == b:
        return 1.0
    if _one_slip_apart(a, b):
        return 0.99 if sorted(a) == sorted(b) else 0.98
    matcher = SequenceMatcher(None, a, b)
    likeness = min(matcher.ratio(), 0.97) if matcher.quick_ratio() >= _LEAST_LIKENESS else 0.0
    abbreviates = min(len(a), len(b)) >= 3 and (a.startswith(b) or b.startswith(a))
    return max(likeness, _LEAST_LIKENESS) if abbreviates else likeness


def _folded(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


def _one_slip_apart(a: str, b: str) -> bool:
    """Whether one letter is wrong, missing or extra, or two neighbours are swapped."""
    if max(len(a), len(b)) < 2 or abs(len(a) - len(b)) > 1:
        return False
    first = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[first:], b[first:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
