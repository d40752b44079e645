"""The lowered arith, index and math ops compute what Python does."""

import math
import operator
from itertools import product

import pytest

INTEGERS = (-128, -7, -1, 0, 1, 2, 7, 127)


def signed(number, width=8):
    return (number + (1 << width - 1)) % (1 << width) - (1 << width - 1)


def unsigned(function, width=8):
    return lambda a, b: function(a % (1 << width), b % (1 << width))


def ceiling(a, b):
    return -(-a // b)


def quotient(a, b):
    return ceiling(a, b) if (a < 0) != (b < 0) else a // b


def remainder(a, b):
    return a - b * quotient(a, b)


def shown(execute, cases, show="show", type="i64"):
    """Each case is some ops that define `%r`, with `#` after each name."""
    lines = [f"{ops}\ncall @{show}(%r#) : ({type}) -> ()".replace("#", f"_{n}") for n, ops in enumerate(cases)]
    done = execute("func.func @main() {\n" + "\n".join(lines) + "\nreturn\n}")
    assert done.stderr == ""
    return done.stdout.split()


def test_integer_ops(execute):
    ops = {
        "%x# = arith.divsi %a#, %b# : i8": quotient,
        "%x# = arith.remsi %a#, %b# : i8": remainder,
        "%x# = arith.floordivsi %a#, %b# : i8": operator.floordiv,
        "%x# = arith.ceildivsi %a#, %b# : i8": ceiling,
        "%x# = arith.ceildivui %a#, %b# : i8": unsigned(ceiling),
        "%x# = arith.remui %a#, %b# : i8": unsigned(operator.mod),
        "%x# = arith.maxui %a#, %b# : i8": unsigned(max),
        "%x# = arith.minsi %a#, %b# : i8": min,
        "%l#, %x# = arith.mulsi_extended %a#, %b# : i8": lambda a, b: a * b >> 8,
        "%l#, %x# = arith.mului_extended %a#, %b# : i8": unsigned(lambda a, b: a * b >> 8),
        "%l#, %c# = arith.addui_extended %a#, %b# : i8, i1 %x# = arith.extui %c# : i1 to i8": unsigned(
            lambda a, b: a + b >> 8
        ),
        "%x# = math.ipowi %a#, %b# : i8": lambda a, b: a**b if b >= 0 else a**-b * (abs(a) == 1),
    }
    cases = [(op, a, b) for op in ops for a, b in product(INTEGERS, (-7, -2, 1, 2, 127))]
    texts = [
        f"%a# = arith.constant {a} : i8 %b# = arith.constant {b} : i8 {op} %r# = arith.extsi %x# : i8 to i64"
        for op, a, b in cases
    ]
    assert shown(execute, texts) == [str(signed(ops[op](a, b))) for op, a, b in cases]


def test_index_ops(execute):
    ops = {
        "sub": operator.sub,
        "divs": quotient,
        "rems": remainder,
        "divu": unsigned(operator.floordiv, 64),
        "ceildivs": ceiling,
        "ceildivu": unsigned(ceiling, 64),
        "floordivs": operator.floordiv,
        "minu": unsigned(min, 64),
        "maxs": max,
    }
    cases = list(product(ops, (-7, 0, 6, 7), (-2, 3)))
    texts = [f"%a# = index.constant {a} %b# = index.constant {b} %r# = index.{op} %a#, %b#" for op, a, b in cases]
    narrow = "%a# = arith.constant -1 : i8 %r# = index.cast{} %a# : i8 to index"
    texts += [narrow.format("s"), narrow.format("u"), "%r# = index.sizeof"]
    expected = [signed(ops[op](a, b), 64) for op, a, b in cases] + [-1, 255, 64]
    assert shown(execute, texts, "show_index", "index") == list(map(str, expected))


def test_float_functions(execute):
    same = (
        "sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh atanh erf erfc"
    )
    functions = {name: getattr(math, name) for name in [*same.split(), "ceil", "floor", "trunc"]}
    functions |= {"rsqrt": lambda x: x**-0.5, "round": lambda x: 1, "roundeven": round}
    cases = {f"%r# = math.{name} %x# : f64": function(0.5) for name, function in functions.items()}
    cases |= {
        "%r# = math.atan2 %x#, %y# : f64": math.atan2(0.5, -2),
        "%r# = math.powf %x#, %y# : f64": 4,
        "%r# = math.copysign %x#, %y# : f64": -0.5,
        "%r# = math.fma %x#, %y#, %x# : f64": -0.5,
        "%r# = math.clampf %y# to [%x#, %x#] : f64": 0.5,
        "%s#, %r# = math.sincos %x# : f64": math.cos(0.5),
        "%n# = arith.constant -3 : i8 %r# = math.fpowi %y#, %n# : f64, i8": -0.125,
        "%n# = arith.constant 3 : i64 %r# = math.fpowi %y#, %n# : f64, i64": -8,
        "%r# = arith.remf %x#, %y# fastmath<nnan,reassoc> : f64": 0.5,
        "%h# = arith.truncf %x# : f64 to f32 %e# = math.erf %h# : f32 %r# = arith.extf %e# : f32 to f64": math.erf(0.5),
        "%c# = math.isnormal %x# : f64 %r# = arith.select %c#, %x#, %y# : f64": 0.5,
        "%c# = math.isinf %x# : f64 %r# = arith.select %c#, %x#, %y# : f64": -2,
        "%c# = arith.cmpf ult, %x#, %y# : f64 %r# = arith.select %c#, %x#, %y# : f64": -2,
    }
    texts = [f"%x# = arith.constant 0.5 : f64 %y# = arith.constant -2.0 : f64 {ops}" for ops in cases]
    assert list(map(float, shown(execute, texts, "show_float", "f64"))) == pytest.approx(list(cases.values()), rel=1e-5)


@pytest.mark.parametrize(("shape", "values"), [("4", "[7, -7, 8, 1]"), ("2x1x2", "[[[7, -7]], [[8, 1]]]")])
def test_vectors_work_element_by_element(execute, shape, values):
    vector = f"vector<{shape}xi64>"
    done = execute(f"""
    func.func @main() {{
      %a = arith.constant dense<{values}> : {vector}
      %two = arith.constant dense<2> : {vector}
      %half = arith.floordivsi %a, %two : {vector}
      %large = arith.cmpi sgt, %a, %two : {vector}
      %size = math.absi %half : {vector}
      %r = arith.select %large, %a, %size : vector<{shape}xi1>, {vector}
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      %bytes = memref.alloca() {{alignment = 32}} : memref<32xi8>
      %whole = memref.view %bytes[%c0][] : memref<32xi8> to memref<{vector}>
      %each = memref.view %bytes[%c0][] : memref<32xi8> to memref<4xi64>
      memref.store %r, %whole[] : memref<{vector}>
      scf.for %i = %c0 to %c4 step %c1 {{
        %x = memref.load %each[%i] : memref<4xi64>
        func.call @show(%x) : (i64) -> ()
      }}
      return
    }}""")
    assert done.stdout.split() == ["7", "4", "8", "0"]


def test_flags_are_carried_over(lower):
    lowered = lower("""
    func.func @f(%i: i32, %x: f32) {
      %0 = arith.addi %i, %i overflow<nuw> : i32
      %1 = arith.divsi %i, %i exact : i32
      %2 = arith.mulf %x, %x fastmath<reassoc,nsz> : f32
      %3 = arith.truncf %x toward_zero : f32 to f16
      return
    }""")
    for flag in ("overflow<nuw>", "sdiv exact", "#llvm.fastmath<nsz, reassoc>", "towardzero ignore"):
        assert flag in lowered


def test_the_width_of_an_index_is_an_option(lower):
    text = "func.func private @f(memref<?xf32>) -> index"
    assert "(!llvm.ptr, !llvm.ptr, i32, i32, i32) -> i32" in lower(text, "convert-func-to-llvm{index-bitwidth=32}")


@pytest.mark.parametrize("element", ["ui32", "si32", "index"])
def test_a_constant_tensor_keeps_its_elements_when_their_type_changes(execute, element):
    text = f"""
    func.func private @show_bits(%x: {element}) {{
      %bits = builtin.unrealized_conversion_cast %x : {element} to i32
      %wide = arith.extui %bits : i32 to i64
      call @show(%wide) : (i64) -> ()
      return
    }}
    func.func @main() {{
      %c1 = arith.constant 1 : index
      %numbers = arith.constant dense<[5, 7, 9]> : tensor<3x{element}>
      %x = tensor.extract %numbers[%c1] : tensor<3x{element}>
      call @show_bits(%x) : ({element}) -> ()
      return
    }}"""
    pipeline = "one-shot-bufferize,convert-to-llvm{index-bitwidth=32},reconcile-unrealized-casts"
    assert execute(text, pipeline).stdout == "7\n"
