"""The general passes, on inputs whose results are kept beside them."""

import subprocess
from pathlib import Path

import pytest

from odsgen import ir, loading, rewrite

FOLDER = Path(__file__).parent
PASSES = sorted(path.stem for path in FOLDER.glob("*.mlir"))
USERS_OPS = """
odsgen: 1
dialect: mine
ops:
  pure: {operands: {x: I32}, results: {y: I32}, traits: [Pure]}
  trapping: {operands: {x: I32}, results: {y: I32}, traits: [NoMemoryEffect]}
  read: {operands: {x: I32}, results: {y: I32}, traits: [MemRead<$x>]}
  unknown: {operands: {x: I32}, results: {y: I32}}
"""


def transformed(text, pipeline):
    module = ir.parse(text)
    rewrite.PassManager(pipeline).run(module)
    return str(module)


@pytest.fixture
def context():
    with ir.Context(allow_unregistered_dialects=True) as context:
        yield context


@pytest.mark.parametrize("name", PASSES)
def test_the_result_is_as_recorded(name, context, golden):
    golden(transformed((FOLDER / f"{name}.mlir").read_text(), name), FOLDER / f"{name}.expected")


@pytest.mark.parametrize("name", PASSES)
def test_mlir_opt_gives_the_same(name, llvm_tool):
    command = [llvm_tool("mlir-opt"), "--allow-unregistered-dialect", f"--{name}", FOLDER / f"{name}.mlir"]
    theirs = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert (FOLDER / f"{name}.expected").read_text() + "\n" == theirs


def test_users_ops_are_treated_as_their_effects_allow(tmp_path, context):
    (tmp_path / "mine.yaml").write_text(USERS_OPS)
    loading.load_definitions([tmp_path / "mine.yaml"])
    names = ("pure", "trapping", "read", "unknown")
    body = "".join(f'%{name}{i} = "mine.{name}"(%x) : (i32) -> i32\n' for name in names for i in (0, 1))
    values = ", ".join(f"%{name}{i}" for name in names for i in (0, 1))
    use = f'"test.use"({values}) : ({", ".join(["i32"] * 8)}) -> ()'

    def counts(text):
        return [text.count(f"mine.{name}") for name in names]

    loop = f"func.func @f(%x: i32, %n: index) {{ scf.for %i = %n to %n step %n {{ {body} {use} }} return }}"
    assert counts(transformed(loop, "cse")) == [1, 1, 1, 2]
    assert counts(transformed(loop, "loop-invariant-code-motion").partition("scf.for")[0]) == [2, 0, 0, 0]
    assert counts(transformed(f"func.func @f(%x: i32) {{ {body} return }}", "canonicalize")) == [0, 0, 0, 2]


def test_a_cast_that_asserts_a_shape_stays_in_its_loop(context):
    text = """
        func.func @f(%t: tensor<?xf32>, %n: index) {
          scf.for %i = %n to %n step %n {
            %0 = tensor.cast %t : tensor<?xf32> to tensor<*xf32>
            %1 = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
            %2 = tensor.cast %0 : tensor<*xf32> to tensor<f32>
          }
          return
        }"""
    before, _, inside = transformed(text, "loop-invariant-code-motion").partition("scf.for")
    assert (before.count("tensor.cast"), inside.count("tensor.cast")) == (1, 2)


def test_a_symbol_named_in_an_unregistered_attribute_is_kept(context):
    text = 'func.func private @a()\nfunc.func private @b()\n"test.op"() {x = #test.ref<@a>} : () -> ()'
    assert [f"private @{name}" in transformed(text, "symbol-dce") for name in "ab"] == [True, False]


def test_an_index_switch_compares_the_whole_index(context):
    text = """
        func.func @f(%i: index) {
          scf.index_switch %i case 2 { scf.yield } case 4294967298 { scf.yield } default { scf.yield }
          return
        }"""
    assert "i64, [\n      default: ^bb3,\n      2: ^bb1,\n      4294967298: ^bb2" in transformed(
        text, "convert-scf-to-cf"
    )


def test_control_flow_where_only_one_block_may_be_is_refused(context):
    with pytest.raises(rewrite.ConversionError, match=r"the region of 'builtin.module' around it must stay one block"):
        transformed("%c = arith.constant true\nscf.if %c {}", "convert-scf-to-cf")


def test_the_deepest_nesting_goes_through_every_pass(context):
    loops = 'scf.for %i{} = %a to %b step %a {{ "test.use"() : () -> ()\n'
    text = f"func.func @f(%a: index, %b: index) {{ {''.join(map(loops.format, range(498)))} {'}' * 498} return }}"
    assert transformed(text, ",".join(sorted(PASSES, reverse=True))).count("test.use") == 498


def test_control_flow_in_an_op_of_one_block_names_the_pass_for_that_op(context):
    with pytest.raises(rewrite.ConversionError, match="must stay one block; run --finalize-memref-to-llvm first"):
        transformed("func.func @f(%c: i1) { memref.alloca_scope { scf.if %c {} } return }", "convert-scf-to-cf")


def test_the_options_of_canonicalize_choose_patterns_and_limit_rounds():
    text = "func.func @f(%x: i8) -> i8 { %0 = arith.subi %x, %x : i8  return %0 : i8 }"
    assert "arith.subi" in transformed(text, "canonicalize{disable-patterns=SubSelf}")
    assert "arith.subi" not in transformed(text, "canonicalize{enable-patterns=SubSelf}")
    with pytest.raises(rewrite.RewriteError, match="did not converge in max-iterations=1"):
        transformed(text, "canonicalize{max-iterations=1 test-convergence}")
