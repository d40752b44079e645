"""C++ predicates as rules."""

import pytest

from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.parser import OpaqueError, parse_cpp
from odsgen.importer.cpp.terms import Term
from odsgen.importer.names.symbols import Symbols
from odsgen.importer.tablegen.records import Dump


@pytest.fixture(scope="module")
def idioms():
    dump = Dump("empty", {"!instanceof": {}, "D": {"!superclasses": ["Dialect"], "name": "d", "cppNamespace": "::d"}})
    parts = {"mask": Term("$mask", "value", is_optional=True), "rest": Term("$rest", "values")}
    return Idioms(Symbols(dump["D"], [dump]), {"$_self": Term("$self", "type")}, parts)


@pytest.mark.parametrize(
    ("cpp", "rule"),
    [
        ("$_self.isSignlessInteger(7) || $_self.isF32()", "$self is I<7> | F32"),
        ("!::llvm::isa<::mlir::VectorType, mlir::TensorType>($_self)", "not ($self is VectorType | TensorType)"),
        ("llvm::cast<ShapedType>($_self).getShape() == ArrayRef<int64_t>({2, 3})", "shape($self) == [2, 3]"),
        ("$_self.cast<VectorType>().getRank() / (1 + 1) > 0x2 /* why */", "rank($self) // (1 + 1) > 2"),
        (
            "all_of($rest.getTypes(), [&](Type t) { return t.isIndex(); })",
            "all($item is Index for $item in type($rest))",
        ),
        ("[&]{ auto n = getRest().size(); return n == 1 || n == 2; }()", "count($rest) in [1, 2]"),
        ("!getMask() || !getRest().empty()", "not present($mask) or count($rest) != 0"),
    ],
)
def test_an_idiom_becomes_a_rule(idioms, cpp, rule):
    assert idioms.condition(parse_cpp(cpp)).text == rule


@pytest.mark.parametrize(
    ("cpp", "rule"),
    [
        ("$_self.isIndex() && odd($_self)", "$self is Index"),
        ("$_self.isIndex() || odd($_self)", "true"),
        ("!($_self.isIndex() || odd($_self))", "$self is not Index"),
        ("!($_self.isIndex() && odd($_self))", "true"),
        ("none_of($rest.getTypes(), [](Type t) { return t.isF32() && odd(t); })", "true"),
        ("bool($_self.isIndex() && odd($_self)) == bool(getMask())", "true"),
    ],
)
def test_what_is_opaque_only_ever_accepts_more(idioms, cpp, rule):
    assert idioms.condition(parse_cpp(cpp)).text == rule


@pytest.mark.parametrize("cpp", ["", "a +", "f(", "[&]{ if (a) return b; return c; }()", "(" * 5000])
def test_other_cpp_is_opaque(cpp):
    with pytest.raises(OpaqueError):
        parse_cpp(cpp)
