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
    **dict.fromkeys(("log2", "clog2"), "did you mean 'ceil_log2'?"),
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
    **dict.fromkeys(("CPred", "SubstLeaves", "Concat"), _NO_CPP),
    **dict.fromkeys(("And", "Or", "Neg"), "join constraints with '&', '|' and 'not', and rules with 'and' and 'or'"),
    "EnumAttr": "an enum is its own constraint; for #dialect.name<case>, define an attribute with it as its parameter",
    **dict.fromkeys(("Arg", "Res"), "write {is: ..., summary: ...}, and list effects as traits, such as MemRead<name>"),
}
TRAITS = {
    "DeclareOpInterfaceMethods": "list the interface itself",
    "SymbolUserOpInterface": "write a rule with lookup($symbol), or list the hook 'verify_symbols'",
    "RegionBranchTerminatorOpInterface": "did you mean 'ReturnLike'?",
    "RegionKindInterface": "did you mean 'HasOnlyGraphRegion'?",
    "NoSideEffect": "did you mean 'Pure' or 'NoMemoryEffect'?",
    "CallableOpInterface": "did you mean 'FunctionLike'?",
    "InferTypeOpAdaptor": "leave it out: types are inferred from rules such as type($result) == ...",
    "OpAsmOpInterface": "use the key 'result_names', or the trait DefaultDialect",
}
KINDS = {
    **dict.fromkeys(("unsigned", "int32_t", "int64_t", "uint32_t", "uint64_t", "size_t", "APInt"), "write 'int'"),
    **dict.fromkeys(("double", "APFloat", "APFloatParameter"), "write 'float'"),
    **dict.fromkeys(("string", "StringRef", "StringRefParameter"), "write 'str'"),
    **dict.fromkeys(("ValueRange", "OperandRange"), "write 'Values'"),
    **dict.fromkeys(("void", "None"), "a method that returns nothing has no 'returns'"),
    "TypeRange": "write 'Types'",
}
ANSWERING_TRAITS = {
    "BranchOpInterface": "BranchesWith<[operands for each successor]>",
    "RegionBranchOpInterface": "YieldsResults",
    "CallOpInterface": "Calls<callee, arguments>",
    "FunctionOpInterface": "FunctionLike<body>",
    "LoopLikeOpInterface": "Loop<body, variables>",
    "DestinationStyleOpInterface": "Destinations<operands>",
    "ConditionallySpeculatable": "SpeculatableIf<condition>",
}


@contextmanager
def suggesting(first: str | None) -> Iterator[None]:
    """If the block fails, suggest this before what its mistake suggests."""
    try:
        yield
    except Mistake as mistake:
        cures = filter(None, [first, mistake.diagnostic.help])
        mistake.diagnostic = replace(mistake.diagnostic, help="; or ".join(cures) or None)
        raise


@contextmanager
def advising(name: str, advice: Mapping[str, str]) -> Iterator[None]:
    """If looking `name` up fails and there is advice for it, that takes the place of "did you mean"."""
    try:
        yield
    except Mistake as mistake:
        mistake.diagnostic = replace(mistake.diagnostic, help=advice.get(name, mistake.diagnostic.help))
        raise
