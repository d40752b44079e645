"""The rarer parts of ODS are carried over, or else given up with a mark and in a way that accepts more."""

import re
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.importer import import_files
from odsgen.loading import load_definitions

HERE = Path(__file__).parent
ROW = "tensor<2x!odd.tile<[4]>>"


@pytest.fixture(scope="module")
def odd(tblgen):
    (imported,) = import_files([HERE / "td/Corners.td"], tblgen=tblgen)
    return imported


@pytest.fixture(scope="module")
def read(odd, tmp_path_factory):
    """One op, whose operands have the given types, as it is printed."""
    (path := tmp_path_factory.mktemp("odd") / "odd.yaml").write_text(odd.text, encoding="utf-8")
    load_definitions(path, context := ir.Context(allow_unregistered_dialects=True))

    def run(op, *types):
        arguments = ", ".join(f"%arg{at}: {type}" for at, type in enumerate(types))
        module = ir.parse(f"func.func @f({arguments}) {{\n{op}\nreturn\n}}", context)
        return str(module).splitlines()[2].strip()

    return run


def hold(row=ROW, small="[9 : i32]", narrow="ui3"):
    return f"odd.hold %arg0, %arg1, %arg2 {small} 5, {row}, f32, {narrow}", row, "f32", narrow


def pack(count, size):
    return f"%0 = odd.pack {', '.join(f'%arg{at}' for at in range(count))} : tensor<{size}xi8>", *["i8"] * count


def test_the_yaml_is_as_recorded(odd, golden):
    golden(odd.text, HERE.parent / "golden/importer/odd.yaml")


def test_a_default_that_a_function_gives_is_lost_not_taken_for_zero(odd):
    assert "      # lost default: ::odd::usualLanes()\n      lanes: Optional<int>\n" in odd.text


@pytest.mark.parametrize(
    "case",
    [
        hold(),
        pack(2, 2),
        ('%0 = "odd.join"(%arg0) : (tensor<2xi8>) -> tensor<?xi8>', "tensor<2xi8>"),
        ('%0 = "odd.added_at_run_time"() : () -> !odd.tile<[2, 3] bank 1 packed true lanes 0>',),
        ('%0:2 = "far.op"() : () -> (!odd.cut<any words>, !odd.half<1>)',),
    ],
)
def test_what_ods_accepts_reads_back(read, case):
    assert read(*case) == case[0]


def test_properties_get_their_defaults(read):
    assert '<{mode = 1 : i32, note = "none", on = true, scale = 1.000000e+00 : f32}>' in read('"odd.set"() : () -> ()')


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (hold(row="tensor<2xi8>"), "must be row of tiles"),
        (hold(small="[10 : i32]"), "small numbers"),
        (hold(narrow="i4"), "must be narrow type"),
        (pack(3, 3), "failed to verify that it is fine"),
        (("odd.pack : tensor<0xi8>",), "failed to verify that it is fine"),
        (('"odd.join"(%arg0) : (tensor<2xi8>) -> tensor<3xi8>', "tensor<2xi8>"), "requires the same type"),
    ],
)
def test_what_ods_refuses_is_refused(read, case, message):
    with pytest.raises(ir.Error, match=message):
        read(*case)


def test_only_the_builders_that_are_kept_are_numbered(tblgen, tmp_path):
    (tmp_path / "N.td").write_text("""include "mlir/IR/OpBase.td"
def N : Dialect { let name = "n"; }
def MakeOp : Op<N, "make"> {
  let arguments = (ins I32Attr:$count);
  let builders = [
    OpBuilder<(ins "Foreign":$value)>,
    OpBuilder<(ins "int":$value), "build($_builder, $_state, $_builder.getI32IntegerAttr(value));">,
    OpBuilder<(ins "bool":$value), "build($_builder, $_state, $_builder.getI32IntegerAttr(1));">];
}""")
    (imported,) = import_files([tmp_path / "N.td"], tblgen=tblgen)
    assert re.findall(r"from_\w+", imported.text) == ["from_value", "from_value_2"]
