"""What becomes of the attributes of arguments and results, on functions and on calls."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import UnsupportedError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.passes.llvm.builder import Builder
    from odsgen.passes.llvm.calling import Convention

_NONE = ir.DictionaryAttr.get({})
# These say how a value is passed. The others are hints, which may be dropped.
_OF_THE_CONVENTION = ("llvm.byref", "llvm.byval", "llvm.inalloca", "llvm.nest", "llvm.preallocated", "llvm.sret")


def of_arguments(convention: Convention, given: ir.ArrayAttr | None, types: Sequence[ir.Type]) -> ir.ArrayAttr | None:
    """Those of a descriptor are dropped: they are about the buffer, and not true of each field."""
    dictionaries: list[ir.DictionaryAttr] = []
    for dictionary, type in _paired(given, types):
        if not convention.is_descriptor(type):
            dictionaries.append(_converted(convention.b, dictionary))
            continue
        if name := next((name for name in _OF_THE_CONVENTION if name in dictionary.entries), None):
            raise UnsupportedError(f"'{name}' is for one pointer, and '{type}' is passed as several values")
        dictionaries += [_NONE] * len(convention.parameter_types(type))
    return _unless_empty(dictionaries)


def of_results(b: Builder, given: ir.ArrayAttr | None, types: Sequence[ir.Type]) -> ir.ArrayAttr | None:
    """Only a single result that is no memref keeps them. The others become fields of a struct, which have none."""
    if len(types) != 1 or isinstance(types[0], ir.BaseMemRefType):
        return None
    return _unless_empty([_converted(b, dictionary) for dictionary, _ in _paired(given, types)])


def of_c_arguments(b: Builder, given: ir.ArrayAttr | None, types: Sequence[ir.Type], added: int) -> ir.ArrayAttr | None:
    """For a C interface, with `added` arguments in front. What holds for a buffer does not for its descriptor."""
    dictionaries = [_NONE] * added
    for dictionary, type in _paired(given, types):
        if isinstance(type, ir.BaseMemRefType):
            entries = dictionary.entries.items()
            dictionary = ir.DictionaryAttr.get({name: value for name, value in entries if not name.startswith("llvm.")})
        dictionaries.append(_converted(b, dictionary))
    return _unless_empty(dictionaries)


def _paired(given: ir.ArrayAttr | None, types: Sequence[ir.Type]) -> list[tuple[ir.DictionaryAttr, ir.Type]]:
    dictionaries = [each for each in given or () if isinstance(each, ir.DictionaryAttr)]
    return list(zip(dictionaries, types, strict=True)) if len(dictionaries) == len(types) else []


def _converted(b: Builder, dictionary: ir.DictionaryAttr) -> ir.DictionaryAttr:
    """With LLVM's types in the attributes that say what a pointer points to."""
    entries = dict(dictionary.entries)
    for name, value in dictionary.entries.items():
        if name.startswith("llvm.") and isinstance(value, ir.TypeAttr):
            entries[name] = ir.TypeAttr.get(b.type(value.value))
    return ir.DictionaryAttr.get(entries)


def _unless_empty(dictionaries: Sequence[ir.DictionaryAttr]) -> ir.ArrayAttr | None:
    return ir.ArrayAttr.get(dictionaries) if any(each.entries for each in dictionaries) else None
