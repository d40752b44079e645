"""Functions, constants, wrappers and locations, and looking at what they have built."""

import inspect

import pytest

from odsgen import frontend, ir
from odsgen.loading import load_definitions
from odsgen.rewrite import PassManager
from odsgen_dialects import arith, func, prelude, scf

I32, F32 = ir.parse_type("i32"), ir.parse_type("f32")
HERE, THERE = ir.Location.file("a.dsl", 1, 2), ir.Location.name("there")
OWN_FUNCTIONS = """odsgen: 1
dialect: own
ops:
  def:
    attributes:
      sym_name: SymbolNameAttr
      function_type: TypeAttrOf<FunctionType>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
    regions: {body: AnyRegion}
    traits: [FunctionLike<body>, IsolatedFromAbove]
  give: {operands: {value: Optional<AnyType>}, traits: [Terminator]}
  call:
    operands: {inputs: Variadic<AnyType>}
    attributes: {callee: FlatSymbolRefAttr}
    results: {result: AnyType}
    traits: ["Calls<callee, inputs>"]
"""


def test_functions_are_declared_defined_and_called(module):
    log = frontend.Function("log", [F32], [])

    @frontend.function(I32, results=[I32, F32], name="pair")
    def both(n):
        assert log(1.5) is None
        return n, 2

    @frontend.function()
    def main():
        return both(7)[1]

    module.verify()
    assert main.type is ir.parse_type("() -> f32")
    assert "func.func private @log(f32)\n" in str(module)
    assert "%0:2 = call @pair(%c7_i32) : (i32) -> (i32, f32)" in str(module)
    with pytest.raises(TypeError, match="'pair' has 1 argument, but got 2"):
        both(1, 2)
    with pytest.raises(TypeError, match="argument #0 of function 'pair': expected a value of type 'i32'"):
        both(frontend.constant(F32, 1))
    with pytest.raises(ValueError, match="already defined"):
        main.define(lambda: None)
    with pytest.raises(TypeError, match=r"as in @function\(f32\)"):
        frontend.function(lambda: None)


def test_functions_of_another_dialect(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN_FUNCTIONS)
    with ir.Context(), ir.InsertionPoint((module := ir.parse("")).bodyRegion.entry):
        own = load_definitions(tmp_path / "own.yaml")["own"]
        ops = own.DefOp, own.GiveOp, own.CallOp
        same = frontend.function(I32, ops=ops, name="same")(lambda x: x)
        frontend.function(ops=ops, name="main")(lambda: same(3))
        module.verify()
    assert [op.name for op in module.walk()][-4:] == ["own.def", "arith.constant", "own.call", "own.give"]


@pytest.mark.parametrize(
    ("type", "value", "text"),
    [
        ("i1", True, "true"),
        ("i8", 255, "-1 : i8"),
        ("f16", 2, "2.000000e+00 : f16"),
        ("vector<[4]xindex>", 3, "dense<3> : vector<[4]xindex>"),
        ("tensor<2xcomplex<f32>>", 1j, "dense<(0.000000e+00,1.000000e+00)> : tensor<2xcomplex<f32>>"),
        ("tensor<2xi8>", b"\1\2", "dense<[1, 2]> : tensor<2xi8>"),
    ],
)
def test_constants(module, type, value, text):
    assert str(frontend.constant(ir.parse_type(type), value)).endswith(f" = arith.constant {text}")


@pytest.mark.parametrize(
    ("type", "value", "error", "message"),
    [
        ("i32", 1.5, TypeError, "1.5 is not a constant of type 'i32'"),
        ("i32", True, TypeError, "True is not"),
        ("f32", "1", TypeError, "str is not"),
        ("i8", 256, ValueError, "256 is out of range"),
        ("tensor<?xf32>", 1, ValueError, "static shape"),
        ("ui8", 1, ValueError, "no constant op can hold a 'ui8'"),
    ],
)
def test_what_is_no_constant(module, type, value, error, message):
    with pytest.raises(error, match=message):
        frontend.constant(ir.parse_type(type), value)
    assert module.bodyRegion.entry.operations == []


class Wrapper:
    def __init__(self, value):
        self.value = value

    def __ir_value__(self):
        return self.value


def test_a_wrapper_is_an_operand(module):
    x = frontend.constant(I32, 1)
    assert arith.AddIOp(Wrapper(x), x).operands == func.ReturnOp([Wrapper(x), x]).operands == (x, x)
    assert isinstance(Wrapper(x), ir.SupportsValue)
    with pytest.raises(TypeError, match=r"Wrapper\.__ir_value__ must return a Value, but gave int"):
        arith.addi(Wrapper(1), x)


def test_locations_nest_and_reach_block_arguments(module):
    with HERE:
        with THERE:
            inner = arith.ConstantOp.index(1)
        loop = scf.ForOp(inner, inner, inner)
        own = arith.ConstantOp.index(1, loc=THERE)
    assert [each.location for each in (inner, loop, loop.region.arguments[0], own)] == [THERE, HERE, HERE, THERE]
    assert arith.ConstantOp.index(1).location is ir.Location.current() is ir.Location.unknown()


def test_a_pass_keeps_locations_inside_with():
    text = """func.func @f(%x: i32) -> i32 {
      %c = arith.constant 1 : i32
      %0 = arith.addi %x, %c : i32
      %1 = arith.addi %0, %c : i32 loc("there")
      return %1 : i32
    }"""
    module = ir.parse(text)
    with HERE:
        PassManager("canonicalize").run(module)
    assert [op.location for op in module.walk(arith.AddIOp)] == [THERE]


def test_python_lines_as_locations(module):
    library = {"arith": arith}
    exec(compile("def twice(x): return arith.addi(x, x)", "/library/ops.py", "exec"), library)
    line = inspect.currentframe().f_lineno
    with frontend.python_locations(skip_file_prefixes=("/library/",)):
        one = frontend.constant(I32, 1)
        with frontend.if_(True):
            two = library["twice"](one)
    places = [each.location.file_position() for each in (one, two.owner.parent_op, two)]
    # Entering a `with` is at the statement in older Pythons, and at its expression in newer ones.
    assert places in [[(__file__, line + 2, 15), (__file__, line + 3, at), (__file__, line + 4, 19)] for at in (9, 14)]


TEXT = """func.func @f(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  cf.br ^next(%0 : i32)
^next(%y: i32):
  return %y : i32
}"""


def test_a_walk_picks_by_class():
    module = ir.parse(TEXT)
    assert [op.name for op in module.walk(arith.AddIOp | func.FuncOp, post_order=True)] == ["arith.addi", "func.func"]
    assert [op.name for op in module.walk(prelude.FunctionOpInterface)] == ["func.func"]
    with pytest.raises(TypeError, match="takes the class of an op"):
        module.walk("arith.addi")


def test_str_shows_ir():
    (function,) = ir.parse(TEXT).walk(func.FuncOp)
    first, second = function.body.blocks
    assert str(first.first_op.result) == "%0 = arith.addi %arg0, %arg0 : i32"
    assert str(second.arguments[0]) == "%1: i32"
    assert str(second) == "^bb1(%1: i32):  // pred: ^bb0\n  return %1 : i32"
    assert str(function.body).startswith("{\n^bb0(%arg0: i32):\n  %0 = arith.addi")
    second.detach()
    assert str(second).endswith('\n  "func.return"(%arg0) : (i32) -> ()')
    assert second.parent_region is None


def test_a_mistake_in_building_has_the_innermost_location(module):
    outer, inner = ir.Location.file("a.dsl", 1, 1), ir.Location.file("a.dsl", 2, 5)
    with pytest.raises(TypeError) as caught, outer, inner:
        frontend.constant(I32, 1.5)
    assert caught.value.__notes__ == ["a.dsl:2:5: note: while building the IR for this"]


def test_an_error_quotes_a_file_that_the_program_named(tmp_path):
    path = tmp_path / "kernel.dsl"
    for line in "y = x +", "z = 1 + é":  # It is read again when it has changed.
        path.write_text(f"first\n{line}\n", encoding="utf-8")
        shown = str(ir.Diagnostic("no", location=ir.Location.file(str(path), 2, 7)))
        assert shown == f"{path}:2:7: error: no\n{line}\n      ^"
    for name, line in (path, 3), (path, 0), (tmp_path, 1), (tmp_path / "absent", 1):
        assert "\n" not in str(ir.Diagnostic("no", location=ir.Location.file(str(name), line, 1)))
    with pytest.raises(TypeError, match=r"Diagnostic\(message, location="):
        ir.Diagnostic.at(ir.Location.unknown(), "no")


@pytest.mark.parametrize("place", ["1", "1:1", "1:1 to :3"])
def test_a_file_that_only_ir_names_is_not_quoted(tmp_path, place):
    (path := tmp_path / "other.txt").write_text("unrelated")
    (op,) = ir.parse(f'%0 = arith.constant 1 : i8 loc("{path}":{place})').bodyRegion.entry
    assert "unrelated" not in f"{op.error('no')} {ir.Diagnostic('no', location=op.location)}"
