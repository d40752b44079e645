"""Advice for names that are right in ODS, IR or Python, and so are no slips of the pen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace

_NO_CPP = "there is no C++ here: write an expression, such as rank($x) == 2"

FUNCTIONS = {
    **dict.fromkeys(("len", "length", "size"), "did you mean 'count'?"),
    **dict.fromkeys(("isa", "isinstance"), "write 'x is Constraint'"),
    "abs": "write max(x, -x)",
    "zip": "zip(...) can only follow 'for ... in'",
}
CONSTRAINTS = {
    "tensor": "a constraint is not written as in IR: write AnyTensor or TensorOf<[F32]>",
    "memref": "a constraint is not written as in IR: write AnyMemRef or MemRefOf<[F32]>",
    "vector": "a constraint is not written as in IR: write AnyVectorOfAnyRank or VectorOfAnyRankOf<[F32]>",
    "int": "write I64 or AnyInteger for a type, and I64Attr for an attribute",
    "float": "write F32 or AnyFloat for a type, and F32Attr for an attribute",
    "bool": "write I1 for a type, and BoolAttr for an attribute",
    "str": "did you mean 'StrAttr'?",
    "CPred": _NO_CPP,
    **dict.fromkeys(("Arg", "Res"), "write {is: ..., summary: ...}, and list effects as traits, such as MemRead<name>"),
}
TRAITS = {
    "DeclareOpInterfaceMethods": "list the interface itself",
    "MemoryEffects": "list each effect as a trait: MemRead, MemWrite, MemAlloc or MemFree",
    "OpAsmOpInterface": "use the key 'result_names', or the trait DefaultDialect",
}


@contextmanager
def advising(name: str, advice: Mapping[str, str]) -> Iterator[None]:
    """If looking `name` up fails and there is advice for it, that takes the place of "did you mean"."""
    try:
        yield
    except Mistake as mistake:
        mistake.diagnostic = replace(mistake.diagnostic, help=advice.get(name, mistake.diagnostic.help))
        raise
