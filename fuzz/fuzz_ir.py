"""Fuzzes the IR parser, verifier and printer: input is refused with a diagnostic, or prints text that reads back."""

from __future__ import annotations

import re

import atheris
from harness import fuzz

with atheris.instrument_imports(include=["odsgen", "odsgen_dialects"]):
    from odsgen import files, ir

    CONTEXT = ir.Context(allow_unregistered_dialects=True)
    for name in CONTEXT.available_dialects():
        CONTEXT.dialect(name)
    for name in ir.__all__:
        getattr(ir, name)

TOKENS = r"""
    0 1 -1 -0 0x 0x7FC00000 1.0e999 2147483648 9223372036854775807 9223372036854775808 -9223372036854775808
    18446744073709551616 ? * i0 i1 si8 ui64 i16777215 i16777216 f4E2M1FN f8E8M0FNU f80 f128 bf16 index none unit
    tensor<*xf32> tensor<f32> tensor<0xi1> memref<*xf32> memref<f32> vector<[4]xf32> tuple<> complex<f32> ()->()
    dense<> dense<0> dense<"0x00"> sparse<> array<i32> array<i64:-1> array<i32:0,0> [] {} () <> "" "\00" "\FF" @""
    affine_map<()->()> affine_set<():()> strided<[]> distinct[0]<> loc(unknown) loc(fused[]) loc("a":1:2) #0 :2 {-# #-}
    @a::@b é ² ٣
""".split()  # noqa: SIM905


def try_input(data: bytes) -> None:
    try:
        module = ir.parse(files.decode(data), CONTEXT)
    except UnicodeError:  # Broken UTF-16, which the command names as such.
        return
    except ir.Error as error:
        for diagnostic in error.diagnostics:
            diagnostic.render()
        return
    generic = ir.to_text(module, generic=True, assume_verified=True)
    assert ir.to_text(_read_back(generic), generic=True) == generic, f"the generic form changes\n{generic}"
    custom = ir.to_text(module, assume_verified=True)
    assert ir.to_text(_read_back(custom), assume_verified=True) == custom, f"the custom form changes\n{custom}"
    _read_back(ir.to_text(module, debug_info=True, assume_verified=True))


def _read_back(text: str) -> ir.Operation:
    try:
        return ir.parse(text, CONTEXT)
    except ir.Error as error:
        kind = re.sub(r"\d+", "", error.diagnostics[0].message)[:50]
        raise AssertionError(f"printed text is refused: {kind}\n{error}\n{text}") from None


if __name__ == "__main__":
    fuzz(try_input, TOKENS)
