"""Errors survive pickling and copying, and take notes and messages as people write them."""

import copy
import pickle
from importlib.metadata import EntryPoint

import pytest

from odsgen import ir, rewrite
from odsgen.ir.entry_points import EntryPointError
from odsgen.ir.support import checked
from odsgen.loading import DefinitionError, load_definitions
from odsgen_dialects import arith, tensor

WRONG_SUM = '%a = arith.constant 1.0 : f32\n%b = "arith.addi"(%a, %a) : (f32, f32) -> f32'
ONE = ir.IntegerAttr.get(ir.IntegerType.get(8), 1)


def bad_definition(folder):
    (folder / "d.yaml").write_text("odsgen: 1\ndialect: d\nops: {a: {operands: {x: I33x}}}")
    load_definitions(folder, ir.Context())


def broken_entry_point(_):
    raise EntryPointError(EntryPoint("name", "module", "group"), "it is broken")


@pytest.mark.parametrize("duplicate", [lambda error: pickle.loads(pickle.dumps(error)), copy.copy, copy.deepcopy])
@pytest.mark.parametrize(
    "fail",
    [
        lambda _: ir.parse('%a = arith.constant 1 : i8 loc("a":1:2)\narith.adi'),
        lambda _: ir.parse(WRONG_SUM),
        lambda _: ir.parse(f'{WRONG_SUM} loc(fused<"why">[callsite("f"("a":1:2) at "b":3:4), "c":5:6])'),
        lambda _: arith.ConstantOp(ONE, results=[ir.IndexType.get()]).verify(),
        lambda _: tensor.FromElementsOp.of([]),
        lambda _: rewrite.PassManager("cs"),
        lambda _: rewrite.apply_full_conversion(ir.parse("%a = arith.constant 1 : i8"), rewrite.ConversionTarget(), []),
        lambda _: checked(int, str)(),
        bad_definition,
        broken_entry_point,
    ],
)
def test_an_error_can_be_pickled_and_copied(fail, duplicate, tmp_path):
    with pytest.raises((ir.Error, ValueError, TypeError, ImportError, DefinitionError)) as caught:
        fail(tmp_path)
    error, twin = caught.value, duplicate(caught.value)
    assert (type(twin), str(twin), vars(twin).keys()) == (type(error), str(error), vars(error).keys())
    if isinstance(error, ir.Error):
        assert [each.location for each in twin.diagnostics] == [each.location for each in error.diagnostics]


@pytest.mark.parametrize("notes", [["again"], "again", iter(["again"]), ir.Diagnostic("again", severity="note")])
def test_a_note_may_be_a_string_and_may_stand_alone(notes):
    op = arith.ConstantOp(ONE, loc=ir.Location.unknown())
    assert str(op.error("no", notes=notes)) == "error: 'arith.constant' op no\nnote: again"


def test_any_message_is_taken_as_its_text():
    assert str(ir.Error(ValueError("why"), 3)) == "error: why\nerror: 3"


@pytest.mark.parametrize(
    "wrong", [{"notes": [3]}, {"location": "a.mlir"}, {"source": "text"}, {"offset": None}, {"severity": None}]
)
def test_a_wrong_argument_is_refused_at_once(wrong):
    with pytest.raises(TypeError, match="must be"):
        ir.Diagnostic("message", **wrong)
