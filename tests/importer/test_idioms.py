"""C++ predicates as rules."""

from pathlib import Path

import pytest

from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.parser import OpaqueError, parse_cpp
from odsgen.importer.cpp.terms import Term
from odsgen.importer.names.symbols import Symbols
from odsgen.importer.tablegen.records import Dump


@pytest.fixture(scope="module")
def idioms():
    dump = Dump(
        Path("empty"), {"!instanceof": {}, "D": {"!superclasses": ["Dialect"], "name": "d", "cppNamespace": "::d"}}
    )
    operands = [Term("$first", "value"), Term("$mask", "value", is_optional=True), Term("$rest", "values")]
    results = [Term("$out", "value")]
    parts = {
        term.text[1:]: term for term in (*operands, *results, Term("$sizes", "attribute"), Term("$body", "region"))
    }
    positions = {"operands": operands, "results": results}
    return Idioms(Symbols(dump["D"], [dump], []), {"$_self": Term("$self", "type")}, parts, positions)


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
        ("$_self.isa<IndexType>()", "$self is IndexType"),
        ("[](Type t) { return t.isF16(); }($_self)", "$self is F16"),
        ("getOperand(0).getType() == getType()", "type($first) == type($out)"),
        ("$_op.getOperand(2).getType() == $_op.getResult(0).getType()", "type(operands[2]) == type($out)"),
        ("getOperation()->getNumOperands() == $_op.getNumResults() + -1", "count(operands) == count(results) - 1"),
        ("llvm::equal($_op.getOperandTypes(), $rest.getTypes())", "type(operands) == type($rest)"),
        ("std::equal_to<>()($first.getType(), $_builder.getIntegerType(8, false))", "type($first) == UI8"),
        (
            "$_self == IntegerType::get($_ctxt, 5) || $_self == $_builder.getIndexType()",
            "$self == I<5> or $self == Index",
        ),
        ("$_self == ComplexType::get(Float32Type::get(getContext()))", "$self == ComplexType(F32)"),
        ("$_self == VectorType::get({4}, $_builder.getI1Type(), {true})", "$self == scalable_vector([4], I1, [true])"),
        (
            "getElementTypeOrSelf($first) == cast<ComplexType>($_self).getElementType()",
            "element_type($first) == ($self as ComplexType).element_type",
        ),
        (
            "cast<ShapedType>($_self).clone($_builder.getF32Type()) == $out.getType()",
            "with_element_type($self, F32) == type($out)",
        ),
        ("ShapedType::isDynamic(cast<ShapedType>($_self).getDimSize(0))", "shape($self)[0] == dynamic"),
        ("llvm::is_contained(cast<ShapedType>($_self).getShape(), ShapedType::kDynamic)", "dynamic in shape($self)"),
        (
            "cast<ShapedType>($_self).getShape()[0] == (getMask() ? 1 : -1)",
            "shape($self)[0] == (1 if present($mask) else -1)",
        ),
        ("cast<ShapedType>($_self).getShape().drop_front().back() % 2", "shape($self)[1:][-1] % 2 != 0"),
        ("cast<DenseI64ArrayAttr>($sizes)[0] >= 0", "($sizes as DenseArrayAttr).values[0] >= 0"),
        (
            "any_of(cast<ArrayAttr>($sizes), [](auto a) { return cast<IntegerAttr>(a).getValue().isNegative(); })",
            "any(($item as IntegerAttr).signed < 0 for $item in ($sizes as ArrayAttr).elements)",
        ),
        (
            "llvm::all_of(cast<DenseI32ArrayAttr>($sizes).asArrayRef(), [](auto v) { return v != 0; })",
            "all($item != 0 for $item in ($sizes as DenseArrayAttr).values)",
        ),
        ("cast<IntegerAttr>($sizes).getValue().isPowerOf2()", "($sizes as IntegerAttr) is IntPowerOf2"),
        ('cast<StringAttr>($sizes).getValue() == "yes"', '($sizes as StringAttr).value == "yes"'),
        ("llvm::hasNItemsOrMore($body, 2)", "count($body.blocks) >= 2"),
        ("$_self.hasTrait<ValueSemantics>()", "$self is VectorType | TensorType"),
        (
            "isa<IndexType>($_self) == isa<IndexType>($first.getType())",
            "($self is IndexType) == (type($first) is IndexType)",
        ),
        ("cast<ShapedType>($_self).getRank() - 1 > 0u", "rank($self) - 1 > 0"),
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
        ("cast<IntegerType>($_self).getWidth() * 1.5 > 2", "true"),
        ("cast<ShapedType>($_self).getRank() | 1", "true"),
    ],
)
def test_what_is_opaque_only_ever_accepts_more(idioms, cpp, rule):
    assert idioms.condition(parse_cpp(cpp)).text == rule


@pytest.mark.parametrize("cpp", ["", "a +", "f(", "[&]{ if (a) return b; return c; }()", "(" * 5000])
def test_other_cpp_is_opaque(cpp):
    with pytest.raises(OpaqueError):
        parse_cpp(cpp)
