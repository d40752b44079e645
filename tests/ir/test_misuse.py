"""A wrong call of the Python API raises at once, and leaves the IR as it was."""

import copy
import pickle
from pathlib import Path
from types import SimpleNamespace

import pytest

from odsgen import ir, rewrite
from odsgen_dialects import arith, cf

SOURCE = """
func.func @f(%a: i32) -> i32 {
  %sum = arith.addi %a, %a : i32
  cf.br ^exit
^exit:
  return %sum : i32
}
"""
I32 = ir.IntegerType.get(32)


@pytest.fixture
def parts():
    module = ir.parse(SOURCE)
    _, function, add, branch, end = module.walk()
    entry = function.body.entry
    return SimpleNamespace(
        module=module, function=function, add=add, branch=branch, end=end, entry=entry, a=entry.arguments[0]
    )


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: x.end.set_operand(0, x.add), TypeError, "an operand must be a Value, but got AddIOp"),
        (lambda x: setattr(x.add, "operands", [x.a, None]), TypeError, "an operand must be a Value"),
        (lambda x: setattr(x.branch, "successors", [x.function.body]), TypeError, "must be a Block, but got Region"),
        (lambda x: setattr(x.a, "type", "i64"), TypeError, "must be a Type, but got str"),
        (lambda x: setattr(x.add, "location", "here"), TypeError, "must be a Location"),
        (lambda x: x.a.replace_all_uses_with(x.add), TypeError, "a replacement must be a Value"),
        (lambda x: x.add.replace_with([x.add]), TypeError, "a replacement must be a Value"),
        (lambda x: x.add.replace_with([]), ValueError, "has 1 results, but got 0"),
        (lambda x: x.entry.add_argument("i32"), TypeError, "must be a Type"),
        (lambda x: x.entry.add_argument(I32, "here"), TypeError, "must be a Location"),
        (lambda x: x.entry.erase_argument(0), ValueError, "is still used"),
        (lambda x: x.function.body.add_block([x.a]), TypeError, "must be a Type, but got BlockArgument"),
        (lambda x: x.entry.append(x.add.result), TypeError, "use its defining_op"),
        (lambda x: x.entry.append(arith.constant(ir.BoolAttr.get(True))), TypeError, "use its defining_op"),
        (lambda x: ir.InsertionPoint.at_block_begin(x.function.body), TypeError, "use one of its blocks"),
        (lambda x: x.entry.split_before(x.end), ValueError, "not in this block"),
        (lambda x: x.entry.insert(x.add, x.end), ValueError, "no longer in this block"),
        (lambda x: x.function.move_before(x.add), ValueError, "inside itself"),
        (lambda x: x.entry.append(x.module), ValueError, "inside itself"),
        (lambda x: x.function.body.append(x.function.parent_block), ValueError, "inside itself"),
        (lambda x: x.function.body.take_blocks(x.module.regions[0]), ValueError, "inside itself"),
        (lambda x: x.add.move_after(x.module), ValueError, "is not in a block"),
        (lambda x: x.add.is_before_in_block(x.end), ValueError, "are not in one block"),
        (lambda x: ir.Region().entry, ValueError, "call add_block"),
        (lambda x: ir.InsertionPoint(x.function.body), TypeError, "use one of its blocks"),
        (lambda x: ir.InsertionPoint(x.module), ValueError, "not in a block"),
        (lambda x: ir.InsertionPoint.at_block_terminator(ir.Block()), ValueError, "no terminator"),
        (lambda x: ir.Operation.create(), TypeError, "call create.. on an op's class"),
        (lambda x: arith.AddIOp.create(operands=[x.a], results=["i32"]), TypeError, "must be a Type"),
        (lambda x: arith.AddIOp.create(operands=[x.a], attributes={"n": 1}), ValueError, "expected an attribute"),
        (lambda x: arith.AddIOp.create(operands=[x.a], loc="here"), TypeError, "must be a Location"),
        (lambda x: arith.AddIOp.create(regions=x.function.regions), ValueError, "belongs to 'func.func'"),
        (lambda x: cf.BranchOp([], dest=x.function.body), TypeError, "must be a Block"),
        (lambda x: ir.SymbolTable(x.function), ValueError, "not a symbol table"),
        (lambda x: ir.SymbolTable(x.module).insert(x.add), ValueError, "has no 'sym_name'"),
        (lambda x: ir.OpaqueType.get("a", None), ValueError, "expected a string"),
        (lambda x: ir.OpaqueAttr.get("a", "b", "i32"), ValueError, "expected a type"),
        (lambda x: ir.AffineMap.get(1.5, 0, []), ValueError, "must be integers"),
        (lambda x: rewrite.Rewriter().add_argument(x.entry, "i32"), TypeError, "must be a Type"),
        (lambda x: ir.to_text(x.entry), TypeError, "must be an Operation, but got Block"),
        (lambda x: ir.parse(Path("in.mlir")), TypeError, "expected the text as a str"),
        (lambda x: ir.parse_type(b"i32"), TypeError, "expected the text as a str"),
        (lambda x: ir.parse_type("i32 i32"), ir.ParseError, "unexpected text after the end"),
        (lambda x: copy.copy(x.add), TypeError, "clone"),
        (lambda x: copy.deepcopy([x.a]), TypeError, "clone"),
        (lambda x: pickle.dumps(x.entry), TypeError, "clone"),
    ],
)
def test_a_wrong_change_is_refused(parts, call, error, message):
    before = ir.to_text(parts.module, debug_info=True)
    with pytest.raises(error, match=message):
        call(parts)
    parts.module.verify()
    assert (ir.to_text(parts.module, debug_info=True), parts.a.users) == (before, [parts.add])


@pytest.mark.parametrize("cls", [ir.IndexType, ir.NoneType, ir.UnitAttr, ir.IntegerType, ir.UnknownLoc, ir.AffineMap])
def test_calling_the_class_of_a_type_or_attribute_points_to_get(cls):
    with pytest.raises(TypeError, match=rf"is made with {cls.__name__}\.get"):
        cls()


@pytest.mark.parametrize("item", [I32, ir.AffineMap.get_identity(2), ir.AffineExpr.get_dim(0) + 1])
def test_there_is_never_a_second_copy_of_what_compares_by_identity(item):
    assert copy.copy(item) is item and copy.deepcopy([item])[0] is item
    with pytest.raises(TypeError, match="use its text"):
        pickle.dumps(item)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ir.IntegerType.get(-1), "invalid integer width"),
        (lambda: ir.IntegerType.get(1 << 24), "limited to 16777215 bits"),
        (lambda: ir.FunctionType.get(["i32"], []), "expected a type"),
        (lambda: ir.OpaqueType.get("a b", "c"), "invalid dialect namespace"),
        (lambda: ir.RankedTensorType.get([2], I32, "sparse"), "encoding must be an attribute"),
        (lambda: ir.VectorType.get([2, 2], I32, scalable=[True]), "number of dims must match"),
        (lambda: ir.IntegerAttr.get(I32, "1"), "expected an integer"),
        (lambda: ir.FloatAttr.get(I32, 1.0), "expected a float type"),
        (lambda: ir.FloatAttr.get(ir.FloatType.get("f32"), "1"), "expected a number"),
        (lambda: ir.FloatAttr.from_bits(ir.FloatType.get("f16"), 1 << 16), "out of range"),
        (lambda: ir.StringAttr.get(1), "expected a string"),
        (lambda: ir.StringAttr.get("a", "i32"), "expected a type"),
        (lambda: ir.TypeAttr.get("i32"), "expected a type"),
        (lambda: ir.DictionaryAttr.get({"": ir.UnitAttr.get()}), "valid attribute name"),
        (lambda: ir.SymbolRefAttr.get("a", "bc"), "a sequence of names"),
        (lambda: ir.StridedLayoutAttr.get(1 << 63, [1]), "64-bit signed"),
        (lambda: ir.DenseElementsAttr.get(ir.parse_type("tensor<1x!llvm.ptr>"), [1]), "expected a string"),
        (lambda: ir.DenseElementsAttr.get(ir.parse_type("tensor<1xcomplex<f32>>"), ["1"]), "a complex number"),
        (lambda: ir.DenseElementsAttr.get(ir.parse_type("tensor<1xi8>"), [ir.IntegerAttr.get(I32, 1)]), "of type 'i8'"),
        (lambda: ir.DenseResourceElementsAttr.get(ir.parse_type("tensor<1xi8>"), "blob"), "expected a resource"),
        (lambda: ir.AffineMapAttr.get("(d0) -> (d0)"), "expected an affine map"),
        (lambda: ir.IntegerSetAttr.get(ir.AffineMap.get_identity(1)), "expected an integer set"),
        (lambda: ir.IntegerSet.get(1, 0, [0], []), "1 constraints, but 0 equality flags"),
        (lambda: ir.AffineExpr.get_dim(-1), "invalid position"),
        (lambda: ir.AffineExpr.get_constant(1 << 63), "64-bit signed"),
        (lambda: ir.Location.file(Path("a.c"), 1, 1), "as a string"),
        (lambda: ir.Location.file("a.c", -1, 1), "from 0 to"),
        (lambda: ir.Location.name(3), "expected a string"),
        (lambda: ir.Location.callsite("callee", "caller"), "expected a location"),
        (lambda: ir.Location.fused([], "why"), "expected an attribute"),
    ],
)
def test_get_refuses_a_wrong_parameter(make, message):
    with pytest.raises(ValueError, match=message):
        make()
