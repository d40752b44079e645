"""Directives for the gpu dialect's types and attributes."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.support.syntax import stripped, struct_keys
from odsgen_dialects import gpu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_LOOP_KEYS = ("processor", "map", "bound")


def parse_loop_dimension_map(p: ir.AttributeParser) -> tuple[gpu.Processor, ir.AffineMapAttr, ir.AffineMapAttr]:
    processors, maps = [], {}
    for key in struct_keys(p, _LOOP_KEYS, _LOOP_KEYS):
        if key == "processor":
            processors.append(p.enum(gpu.Processor))
        else:
            maps[key] = ir.AffineMapAttr.get(p.affine_map())
    return processors[0], maps["map"], maps["bound"]


def print_loop_dimension_map(
    show: ir.Speller, processor: gpu.Processor, map: ir.AffineMapAttr, bound: ir.AffineMapAttr
) -> str:
    return f"processor = {processor!s}, map = {map.value}, bound = {bound.value}"


def parse_object(p: ir.AttributeParser) -> tuple[gpu.CompilationTarget, ir.StringAttr]:
    format = gpu.CompilationTarget.fatbin
    if p.peek_keyword():
        format = p.enum(gpu.CompilationTarget)
        p.expect("=")
    start, contents = p.pos, p.attribute()
    if not isinstance(contents, ir.StringAttr):
        raise p.error("expected the object as a string", start)
    return format, contents


def print_object(show: ir.Speller, format: gpu.CompilationTarget, object: ir.StringAttr) -> str:
    return ("" if format is gpu.CompilationTarget.fatbin else f"{format!s} = ") + show.spell(object)


def parse_sorted_kernels(p: ir.AttributeParser) -> tuple[gpu.KernelMetadataAttr, ...]:
    if not p.accept("["):
        return ()
    kernels = p.comma_separated(lambda: stripped(p, gpu.KernelMetadataAttr))
    p.expect("]")
    return tuple(sorted(kernels, key=lambda kernel: kernel.name.value))


def print_sorted_kernels(show: ir.Speller, kernels: Sequence[gpu.KernelMetadataAttr]) -> str:
    return f"[{', '.join([show.spell(kernel) for kernel in kernels])}]" if kernels else ""
