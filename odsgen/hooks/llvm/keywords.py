"""Directives for the flags and keywords of the llvm dialect's ops."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.enums import parse_enum
from odsgen.ir.reader.generic import kept_apart
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enum import Enum
    from typing import TypeVar

    E = TypeVar("E", bound=Enum)


def _case_or(p: ir.OpParser, usual: E) -> E:
    written = p.optional_enum(type(usual))
    return usual if written is None else written


def parse_overflow(p: ir.OpParser) -> llvm.IntegerOverflowFlags:
    if not p.accept_keyword("overflow"):
        return llvm.IntegerOverflowFlags.none
    p.expect("<")
    flags = p.enum(llvm.IntegerOverflowFlags)
    p.expect(">")
    return flags


def print_overflow(p: ir.OpPrinter, op: ir.Operation, flags: llvm.IntegerOverflowFlags) -> str:
    return f"overflow<{flags!s}>" if flags else ""


def parse_attributes_beside_flags(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> None:
    if p.at("{"):
        attributes.update(kept_apart(p.dictionary().entries, ("overflowFlags", "noWrapFlags")))


def print_attributes_beside_flags(p: ir.OpPrinter, op: ir.Operation, attributes: dict[str, ir.Attribute]) -> str:
    return p.show.dictionary(attributes.items()) if attributes else ""


def parse_no_wrap(p: ir.OpParser) -> llvm.GEPNoWrapFlags:
    return _case_or(p, llvm.GEPNoWrapFlags.none)


def print_no_wrap(p: ir.OpPrinter, op: ir.Operation, flags: llvm.GEPNoWrapFlags) -> str:
    return str(flags) if flags else ""


def _predicate(p: ir.OpParser, cls: type[E]) -> E:
    if not p.at('"'):
        raise p.error("expected a predicate in quotes")
    return parse_enum(p, cls, "predicate")


def parse_integer_predicate(p: ir.OpParser) -> llvm.ICmpPredicate:
    return _predicate(p, llvm.ICmpPredicate)


def print_integer_predicate(p: ir.OpPrinter, op: ir.Operation, predicate: llvm.ICmpPredicate) -> str:
    return f'"{predicate!s}"'


def parse_float_predicate(p: ir.OpParser) -> llvm.FCmpPredicate:
    return _predicate(p, llvm.FCmpPredicate)


def print_float_predicate(p: ir.OpPrinter, op: ir.Operation, predicate: llvm.FCmpPredicate) -> str:
    return f'"{predicate!s}"'


def parse_linkage(p: ir.OpParser, always: bool) -> llvm.LinkageAttr:
    return llvm.LinkageAttr.get(_case_or(p, llvm.Linkage.external))


def print_linkage(p: ir.OpPrinter, op: ir.Operation, linkage: llvm.LinkageAttr, always: bool) -> str:
    return str(linkage.value) if always or linkage.value is not llvm.Linkage.external else ""


def parse_calling_convention(p: ir.OpParser) -> llvm.CConvAttr:
    return llvm.CConvAttr.get(_case_or(p, llvm.CallingConvention.ccc))


def print_calling_convention(p: ir.OpPrinter, op: ir.Operation, convention: llvm.CConvAttr) -> str:
    return "" if convention.value is llvm.CallingConvention.ccc else str(convention.value)


def parse_tail_call(p: ir.OpParser) -> llvm.TailCallKindAttr:
    return llvm.TailCallKindAttr.get(_case_or(p, llvm.TailCall.none))


def print_tail_call(p: ir.OpPrinter, op: ir.Operation, kind: llvm.TailCallKindAttr) -> str:
    return "" if kind.value is llvm.TailCall.none else str(kind.value)


def parse_keyword_choice(p: ir.OpParser, one: str, two: str) -> ir.IntegerAttr:
    number = 1 if p.accept_keyword(one) else 2 if p.accept_keyword(two) else 0
    return ir.IntegerAttr.get(ir.IntegerType.get(64), number)


def print_keyword_choice(p: ir.OpPrinter, op: ir.Operation, number: ir.IntegerAttr, one: str, two: str) -> str:
    return ("", one, two)[number.value]
