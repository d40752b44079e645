"""Checks a data layout string, as LLVM's language reference describes it."""

from __future__ import annotations

import re

_SIZE_BITS, _ALIGNMENT_BITS = 24, 16


def data_layout_fault(layout: str) -> str | None:
    """The first specification that LLVM would refuse, in quotes."""
    return next((f'"{each}"' for each in layout.split("-") if not _is_valid(each)), None) if layout else None


def _is_valid(specification: str) -> bool:
    head, *fields = specification.split(":")
    kind, first = head[:1], head[1:]
    if head == "ni":
        return bool(fields) and all(map(_size, fields))
    if kind == "n":
        return all(map(_size, [first, *fields]))
    if kind in ("i", "f", "v"):
        is_odd_byte = kind == "i" and _size(first) == 8 and fields and _number(fields[0], _ALIGNMENT_BITS) != 8
        return bool(_size(first)) and _are_alignments(fields) and not is_odd_byte
    if kind == "a":
        return (not first or _number(first, 32) == 0) and _are_alignments(fields, may_be_zero=True)
    if kind == "p":
        return _is_pointer(first, fields)
    if kind in ("P", "A", "G"):
        return not fields and _number(first, _SIZE_BITS) is not None
    if kind == "S":
        return not fields and _are_alignments([first])
    if kind == "F":
        return not fields and first[:1] in ("i", "n") and _are_alignments([first[1:]])
    return re.fullmatch(r"[eE]|s.*|m:[aelmowx]", specification) is not None


def _is_pointer(head: str, fields: list[str]) -> bool:
    """`p`, flags and an address space; then the size, one or two alignments, and the size of an index."""
    space = head.lstrip("ue")
    number = _number(space, _SIZE_BITS) if space else 0
    if number is None or (space != head and number == 0) or not 2 <= len(fields) <= 4:
        return False
    size = _size(fields[0])
    return size > 0 and _are_alignments(fields[1:3]) and all(0 < _size(index) <= size for index in fields[3:])


def _are_alignments(fields: list[str], *, may_be_zero: bool = False) -> bool:
    """The least alignment, and perhaps a preferred one."""
    bits = [_number(field, _ALIGNMENT_BITS) for field in fields]
    if may_be_zero and bits[:1] == [0]:
        bits[0] = 8
    valid = [each for each in bits if each and each >= 8 and each.bit_count() == 1]
    return 1 <= len(fields) <= 2 and len(valid) == len(fields) and valid[0] <= valid[-1]


def _size(text: str) -> int:
    """0 if it is none."""
    return _number(text, _SIZE_BITS) or 0


def _number(text: str, bits: int) -> int | None:
    digits = re.fullmatch(r"0*([0-9]{1,10})", text)
    return int(digits[1]) if digits and int(digits[1]) >> bits == 0 else None
