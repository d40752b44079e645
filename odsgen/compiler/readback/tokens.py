"""Sets of tokens, by the names that `ir/reader/token_names.py` gives them at run time."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from odsgen.compiler.model.sorts import ANY_ATTRIBUTE, Class, Kind
from odsgen.compiler.readback import openings

Tokens = frozenset[str]

NONE = Tokens()
ANYTHING = Tokens({"<anything>"})
TYPE, ATTRIBUTE = Tokens({"<type>"}), Tokens({"<attribute>"})
INTEGER, FLOAT = Tokens({"<integer>"}), Tokens({"<float>"})
CASES = Tokens({"<cases>"})  # A string made of the keywords that are in the same set.
WORD_WITH_X = Tokens({"<x>"})
KEYWORD = Tokens({"<keyword>"})  # Only for what can follow: the name of an op.

# What `openings` has no sample for, because it is too rare to be worth a finding.
_RARE = {
    "IntegerAttr": {"true", "false"},
    "BoolAttr": {"1", "-"},
    "ElementsAttr": {"dense_resource"},
    "TypedAttr": {"dense_resource"},
    "DistinctAttr": {"distinct", "#"},
    "Location": {"#"},
}
_COARSE = {
    "<type>": {*openings.ANY_TYPE},
    "<attribute>": {*openings.of_class(ANY_ATTRIBUTE), *(token for rare in _RARE.values() for token in rare)},
    "<integer>": {"1"},
    "<float>": {"1"},
    "<cases>": {'"'},
}


@lru_cache(maxsize=256)
def of_class(cls: Class) -> Tokens:
    """What the text of such a type or attribute can start with, when it is written in full."""
    if cls.dialect:
        return Tokens({f"{sigil_of(cls)}{cls.dialect}.{cls.mnemonic}"})
    if cls.kind is Kind.TYPE or cls.name == "TypeAttr":
        return TYPE
    if cls.base is None:
        return ATTRIBUTE
    rare = next((_RARE[each.name] for each in cls.ancestry() if each.name in _RARE and _is_like(cls, each)), ())
    found = Tokens({*openings.of_class(cls), *rare})
    return found - {"1"} | INTEGER | FLOAT if "1" in found else found


def _is_like(cls: Class, ancestor: Class) -> bool:
    return ancestor is cls or ancestor.name != "TypedAttr"


def sigil_of(cls: Class) -> str:
    return "!" if cls.kind is Kind.TYPE else "#"


def after(separator: str, tokens: Iterable[str]) -> Tokens:
    """A comma or colon and then one of the tokens."""
    return Tokens(separator + token for token in firsts(tokens))


@lru_cache(maxsize=1024)
def past(separator: str, tokens: Tokens) -> Tokens:
    """The reverse of `after`."""
    return Tokens(token[1:] for token in tokens if _is_pair(token) and token[0] == separator)


def firsts(tokens: Iterable[str]) -> Tokens:
    """Without the pairs, whose first tokens are in the set by themselves."""
    return Tokens(token for token in tokens if not _is_pair(token))


def _is_pair(token: str) -> bool:
    return len(token) > 1 and token[0] in ",:"


@lru_cache(maxsize=1024)
def may_meet(taken: Tokens, following: Tokens) -> bool:
    """False only if no text can start with a token of both."""
    if not (taken and following):
        return False
    if ANYTHING & (taken | following):
        return True
    wanted, given = (Tokens(_coarse(side)) for side in (taken, following))
    return (
        not wanted.isdisjoint(given)
        or (given >= KEYWORD and any(is_word(token) or token in WORD_WITH_X for token in wanted))
        or (wanted >= WORD_WITH_X and any(token.startswith("x") for token in given))
        or any(may_meet(past(separator, taken), past(separator, following)) for separator in ",:")
    )


def is_word(token: str) -> bool:
    return token[0].isalpha() or token[0] == "_"


def _coarse(tokens: Tokens) -> Iterator[str]:
    """As `openings` names them, where all numbers are alike, and so are all integer types."""
    for token in tokens:
        yield from () if _is_pair(token) else _COARSE.get(token) or (_coarse_name(token),)


@cache
def _coarse_name(token: str) -> str:
    if token[0] in "!#":
        return token[0]
    return "f32" if re.fullmatch(r"f\dE\w+", token) else openings.token_of(token)


def spelled(tokens: Tokens) -> str:
    """For the runtime."""
    return " ".join(sorted(ANYTHING if tokens >= ANYTHING else tokens))
