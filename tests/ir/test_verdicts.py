"""The verifier checks only the first of the ops that are alike. Its verdict is that of checking each op alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odsgen import ir
from odsgen_dialects import arith, builtin, func, scf, tensor

I32, INDEX = ir.IntegerType.get(32), ir.IndexType.get()
TYPES = [I32, INDEX, ir.RankedTensorType.get([2], I32)]
ONE = ir.IntegerAttr.get(I32, 1)

# Each is valid: a class, attributes, and the indices in TYPES of the operands' types and the results'.
VALID = [
    (arith.AddIOp, {}, [0, 0], [0]),
    (arith.MulIOp, {}, [1, 1], [1]),
    (arith.MulSIExtendedOp, {}, [0, 0], [0, 0]),
    (arith.ConstantOp, {"value": ONE}, [], [0]),
    (arith.IndexCastOp, {}, [0], [1]),
    (tensor.ExtractOp, {}, [2, 1], [0]),
]
# Each changes one thing that a verdict may depend on.
SLIPS = [
    lambda cls, attributes, operands, results: (arith.NegFOp, attributes, operands, results),
    lambda cls, attributes, operands, results: (cls, {"overflowFlags": ONE}, operands, results),
    lambda cls, attributes, operands, results: (cls, attributes, [*operands[:-1], 2], results),
    lambda cls, attributes, operands, results: (cls, attributes, operands, [*results[:-1], 2]),
    lambda cls, attributes, operands, results: (cls, attributes, operands + results[:1], results[1:]),
    lambda cls, attributes, operands, results: (cls, attributes, operands, results, ir.Region()),
]
CHANGES = [
    lambda op: None,
    lambda op: setattr(op, "operands", op.parent_block.arguments[:2]),
    lambda op: [setattr(result, "type", INDEX) for result in op.results],
    lambda op: op.attributes.update(value=ir.UnitAttr.get(), overflowFlags=ONE),
    lambda op: setattr(op, "successors", [ir.Block()]),
]


def function_of(descriptions):
    function = func.FuncOp("f", ir.FunctionType.get(TYPES, []))
    block = function.body.add_block(TYPES)
    for cls, attributes, operands, results, *regions in descriptions:
        values, types = [block.arguments[at] for at in operands], [TYPES[at] for at in results]
        block.append(cls.create(operands=values, results=types, attributes=attributes, regions=regions))
    func.ReturnOp(ip=ir.InsertionPoint(block))
    return function


def first_fault(ops):
    try:
        for op in ops:
            op.verify()
    except ir.VerificationError as error:
        return error.diagnostics[0].message, error.diagnostics[0]._op
    return None


@settings(max_examples=300)
@given(st.lists(st.sampled_from(VALID), min_size=1), st.none() | st.sampled_from(SLIPS), st.sampled_from(CHANGES))
def test_a_function_has_the_first_fault_of_its_ops(descriptions, slip, change):
    function = function_of([*descriptions, slip(*descriptions[0]) if slip else descriptions[0]])
    ops = function.body.entry.operations
    assert first_fault([function]) == first_fault(ops)
    change(ops[-2])
    assert first_fault([function]) == first_fault(ops)


def test_alike_ops_are_checked_once(monkeypatch):
    checked = []
    monkeypatch.setattr(arith.AddIOp, "_verify", lambda op: checked.append(op))
    function = function_of([VALID[0]] * 3)
    function.verify()
    assert checked == [function.body.entry.first_op]


def test_an_attribute_that_a_dialect_checks_is_checked_on_each_op():
    checked, context = [], ir.Context()
    context.register(ir.Dialect("own", discardable_attributes={"mark": lambda op, *_: checked.append(op)}))
    with context:
        function = function_of([(arith.AddIOp, {"own.mark": ONE}, [0, 0], [0])] * 3)
    function.verify()
    assert checked == function.body.entry.operations[:-1]


NESTS = """
func.func @f(%i: index, %c: i1, %x: i32) -> i32 {
  %a = scf.for %j = %i to %i step %i iter_args(%y = %x) -> i32 {
    %b = scf.if %c -> i32 { scf.yield %y : i32 } else { scf.yield %x : i32 }
    scf.yield %b : i32
  }
  return %a : i32
}
"""
# Each changes one part of an op's outline.
OUTLINE_CHANGES = [
    lambda op: op.attributes.update(sym_visibility=ONE, unsignedCmp=ONE),
    lambda op: setattr(op, "operands", op.operands[:-1]),
    lambda op: [setattr(result, "type", INDEX) for result in op.results],
    lambda op: setattr(op, "successors", [ir.Block()]),
    lambda op: op.regions[-1].add_block(),
    lambda op: op.regions[-1].entry.add_argument(I32),
    lambda op: [setattr(argument, "type", INDEX) for argument in op.regions[-1].arguments],
    lambda op: setattr(op.regions[-1].entry.last_op, "operands", []),
    lambda op: op.regions[-1].entry.last_op.replace_with(func.ReturnOp(op.regions[-1].entry.last_op.operands)),
    lambda op: op.regions[0].take_blocks(op.regions[-1]),
]


@pytest.mark.parametrize("change", OUTLINE_CHANGES)
@pytest.mark.parametrize("cls", [builtin.ModuleOp, func.FuncOp, scf.ForOp, scf.IfOp])
def test_an_op_with_regions_shares_a_verdict_only_with_its_like(cls, change, monkeypatch):
    module = ir.parse(f"module {{{NESTS}}}\n" * 2)
    change(list(module.walk(cls))[-1])
    shared = first_fault([module])
    assert cls._local == ("outline",)
    for each in (builtin.ModuleOp, func.FuncOp, scf.ForOp, scf.IfOp):
        monkeypatch.setattr(each, "_local", ())
    assert shared == first_fault([module])


def test_an_outline_has_the_class_of_the_parent():
    with pytest.raises(ir.VerificationError, match="symbol's parent must have the SymbolTable trait"):
        ir.parse("module { func.func private @f() }\nfunc.func @g() { func.func private @f()\nreturn }")
