"""What is freed, what is copied, and what is left to the program."""

import pytest

from odsgen import ir
from odsgen.loading import load_definitions
from odsgen.rewrite import PassManager

FREE = "buffer-deallocation-pipeline"
M = "memref<2xi64>"
START = f"""
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c4 = arith.constant 4 : index
%seven = arith.constant 7 : i64
%a = memref.alloc() : {M}
linalg.fill ins(%seven : i64) outs(%a : {M})
"""


def strided_return(layout, view):
    return (
        f"func.func @f(%m: {M}) -> memref<1xi64, {layout}> {{\n"
        f"%v = memref.reinterpret_cast %m to {view} : {M} to memref<1xi64, {layout}>\n"
        f"return %v : memref<1xi64, {layout}> }}",
        f"%r = call @f(%a) : ({M}) -> memref<1xi64, {layout}>\n%x = memref.load %r[%c0] : memref<1xi64, {layout}>",
    )


PROGRAMS = {
    "the program frees it": ("", f"%x = memref.load %a[%c0] : {M}\nmemref.dealloc %a : {M}"),
    "a callee frees it": (
        f"func.func private @drop(%m: {M}) {{\nmemref.dealloc %m : {M}\nreturn }}",
        f"%x = memref.load %a[%c0] : {M}\ncall @drop(%a) : ({M}) -> ()",
    ),
    "it grows in a loop": (
        "",
        f"""%small = memref.cast %a : {M} to memref<?xi64>
        %big = scf.for %i = %c1 to %c4 step %c1 iter_args(%m = %small) -> memref<?xi64> {{
          %next = memref.realloc %m(%i) : memref<?xi64> to memref<?xi64>
          scf.yield %next : memref<?xi64>
        }}
        %x = memref.load %big[%c0] : memref<?xi64>""",
    ),
    "a view with an offset is returned": strided_return(
        "strided<[3], offset: 1>", "offset: [1], sizes: [1], strides: [3]"
    ),
    "an unranked buffer is returned": (
        "func.func @f(%m: memref<*xi64>) -> memref<*xi64> { return %m : memref<*xi64> }",
        f"""%u = memref.cast %a : {M} to memref<*xi64>
        %f = constant @f : (memref<*xi64>) -> memref<*xi64>
        %r = call_indirect %f(%u) : (memref<*xi64>) -> memref<*xi64>
        %m = memref.cast %r : memref<*xi64> to {M}
        %x = memref.load %m[%c1] : {M}""",
    ),
    "a function calls itself": (
        f"""func.func private @f(%m: {M}, %again: i1) -> {M} {{
          cf.cond_br %again, ^more, ^done
        ^more:
          %copy = bufferization.clone %m : {M} to {M}
          %false = arith.constant false
          %r = call @f(%copy, %false) : ({M}, i1) -> {M}
          return %r : {M}
        ^done:
          return %m : {M}
        }}""",
        f"%r = call @f(%a, %flag) : ({M}, i1) -> {M}\n%x = memref.load %r[%c0] : {M}",
    ),
    "each thread has its own": (
        "",
        f"""scf.parallel (%i) = (%c0) to (%c4) step (%c1) {{
          %own = bufferization.clone %a : {M} to {M}
          memref.copy %own, %a : {M} to {M}
        }}
        %x = memref.load %a[%c0] : {M}""",
    ),
    "bufferization.dealloc frees once and keeps what is retained": (
        "",
        f"""%b = bufferization.clone %a : {M} to {M}
        %r = arith.select %flag, %a, %b : {M}
        %true = arith.constant true
        %owned = bufferization.dealloc (%a, %b, %r : {M}, {M}, {M}) if (%true, %true, %true) retain (%r : {M})
        %x = memref.load %r[%c0] : {M}
        bufferization.dealloc (%r, %r : {M}, {M}) if (%flag, %owned)""",
    ),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_nothing_is_left(on_heap, name):
    functions, body = PROGRAMS[name]
    engine, heap = on_heap(f"{functions}\nfunc.func @main(%flag: i1) -> i64 {{{START}{body}\nreturn %x : i64 }}", FREE)
    assert [engine["main"](flag) for flag in (False, True)] == [7, 7]
    assert heap.freed and not heap.live


def freed(text, passes=FREE):
    with ir.Context(allow_unregistered_dialects=True):
        module, warnings = ir.parse(text), []
        PassManager(passes, on_diagnostic=warnings.append).run(module)
        return str(module), [each.message for each in warnings]


def test_only_a_public_function_copies_an_argument_that_it_returns():
    text = f"func.func VISIBILITY @f(%m: {M}) -> {M} {{ return %m : {M} }}"
    assert "bufferization.clone" in freed(text.replace("VISIBILITY", ""))[0]
    assert "bufferization.clone" not in freed(text.replace("VISIBILITY", "private"))[0]
    assert (
        f"-> ({M}, i1)"
        in freed(text.replace("VISIBILITY", "private"), f"{FREE}{{private-function-dynamic-ownership}}")[0]
    )


def test_what_is_known_needs_no_test_at_run_time():
    text, _ = freed(f"func.func @f() -> {M} {{{START}%b = memref.alloc() : {M}\nreturn %b : {M} }}")
    assert text.count("memref.dealloc %alloc :") == text.count("memref.dealloc") == 1 and "scf.if" not in text


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        (f"%a = memref.alloc() {{bufferization.manual_deallocation}} : {M}", None),
        (f"%a = memref.alloc() : {M}\nmemref.store %a, %shelf[] : memref<{M}>", None),
        (
            f'%r = "my.op"() ({{\n%a = memref.alloc() : {M}\n"my.yield"(%a) : ({M}) -> () }}) : () -> {M}',
            "the ops in 'my.op' are not known to run in order",
        ),
        (
            f'%r = "my.op"() ({{\n%a = memref.alloc() : {M}\ncf.br ^end\n'
            f'^end:\n"my.yield"(%a) : ({M}) -> () }}) : () -> {M}',
            "it is not known where 'my.yield' sends it",
        ),
        (
            f"""%r = scf.execute_region -> {M} {{
              %c0 = arith.constant 0 : index
              %bytes = memref.alloc() : memref<32xi8>
              %view = memref.view %bytes[%c0][] : memref<32xi8> to {M}
              %either = arith.select %flag, %view, %other : {M}
              scf.yield %either : {M}
            }}""",
            "a 'memref.view' may still lie in it",
        ),
    ],
)
def test_a_buffer_that_cannot_be_followed_is_not_freed(body, warning):
    text, warnings = freed(f"func.func @f(%shelf: memref<{M}>, %other: {M}, %flag: i1) {{\n{body}\nreturn }}")
    assert "memref.dealloc" not in freed(text, "canonicalize")[0]
    assert [warning in each for each in warnings] == [True] * bool(warning)


ONCE = """
odsgen: 1
dialect: once
ops:
  run:
    results: {outputs: Variadic<AnyType>}
    regions: {body: SizedRegion<1>}
    traits: [YieldsResults]
  give:
    operands: {values: Variadic<AnyType>}
    traits: [Terminator, ReturnLike]
"""


def test_a_users_region_op_hands_its_buffer_out(tmp_path):
    (path := tmp_path / "once.yaml").write_text(ONCE)
    body = f'%a = memref.alloc() : {M}\n"once.give"(%a) : ({M}) -> ()'
    with ir.Context() as context:
        load_definitions([path], context)
        module = ir.parse(f'func.func @f() {{\n%r = "once.run"() ({{\n{body} }}) : () -> {M}\nreturn }}')
        PassManager(FREE).run(module)
    inside, after = str(module).split(f"-> ({M}, i1)")
    assert "memref.dealloc" not in inside and "scf.if %0#1" in after and "memref.dealloc" in after
