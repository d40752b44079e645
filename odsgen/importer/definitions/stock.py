"""Recognising the records that ODS's stock classes make, to write them with the prelude's names."""

from __future__ import annotations

import re
from collections.abc import Callable

from odsgen.importer.cpp.terms import quoted
from odsgen.importer.names import catalog, fingerprints
from odsgen.importer.tablegen.predicates import combiner
from odsgen.importer.tablegen.records import Record

_ELEMENTS = ("allowed", "element", "type", "array")
_LISTS = ("ranks", "lengths", "widths", "values")
_NUMBERS = ("n", "count", "width", "rank", "index", "value", "min", "max")


def same_words(one: str, other: str) -> bool:
    return one.split() == other.split()


def stock_name(record: Record) -> str | None:
    """The record's own name, if the prelude has it with the same meaning."""
    is_shared = record.is_stock and not catalog.constraint_parameters(record.name)
    stock = catalog.stock_constraint(record.name) if is_shared else None
    if not (stock and fingerprints.is_stock_definition(record)):
        return None
    # An old dump does not say where a record is from, and then only its summary can.
    return record.name if record.place[0] or same_words(stock.summary, record.summary) else None


def stock_instance(record: Record, text_of: Callable[[Record], str]) -> str | None:
    """`TensorOf<[F32]>` and the like. A dump has no template arguments: they are read from the predicate and the
    summary, and are right if the prelude makes the same summary of them."""
    for cls in reversed(record.classes):
        parameters = catalog.constraint_parameters(cls)
        if not parameters or not set(parameters) <= {*_ELEMENTS, *_LISTS, *_NUMBERS, "summary"}:
            continue
        if not fingerprints.is_stock_instance(record, cls):
            continue
        elements = _elements(record, cls) if set(parameters) & set(_ELEMENTS) else []
        listed = " or ".join(element.summary for element in elements)
        numbers = re.findall(r"(?<!\w)-?\d+", record.summary.replace(listed, "", 1))
        trial = _written(cls, parameters, record, numbers, ["AnyType"] if elements else [])
        made = catalog.stock_constraint(trial) if trial else None
        if made and same_words(made.summary.replace("any type", listed, bool(elements)), record.summary):
            return _written(cls, parameters, record, numbers, [text_of(element) for element in elements])
    return None


def _written(cls: str, parameters: list[str], record: Record, numbers: list[str], elements: list[str]) -> str | None:
    arguments, left = [], list(numbers)
    for parameter in parameters:
        if parameter == "summary":
            arguments.append(quoted(record.summary))
        elif not (elements if parameter in _ELEMENTS else left):
            return None
        elif parameter in _ELEMENTS:
            is_list = parameter == "allowed" and "summary" not in parameters
            arguments.append(f"[{', '.join(elements)}]" if is_list else " | ".join(elements))
        else:
            arguments.append(f"[{', '.join(left)}]" if parameter in _LISTS else left.pop(0))
    return f"{cls}<{', '.join(arguments)}>"


def _elements(record: Record, cls: str) -> list[Record]:
    """The constraints that a container's predicate puts on what it holds."""
    inner = fingerprints.element_test(record)
    if inner is None or cls == "TupleOf":
        return []
    predicate = inner.links("children")[0]
    members = predicate.links("children") if combiner(predicate) == "Or" else []
    for predicates in members, [predicate]:
        owners = [owner for each in predicates if (owner := _owner(each, record))]
        if owners and len(owners) == len(predicates):
            return owners
    return []


def _owner(predicate: Record, container: Record) -> Record | None:
    owners = [each for each in predicate.dump.constraints_by_predicate.get(predicate, ()) if each.is_a("Type")]
    quoted_ones = [each for each in owners if each.summary in container.summary] or owners
    return max(quoted_ones, key=lambda each: (len(each.summary), each.is_stock, not each.is_anonymous), default=None)
