"""What the llvm dialect refuses."""

import re

import pytest

from odsgen import ir

ARGUMENTS = "%i: i32, %l: i64, %f: f32, %c: i1, %p: !llvm.ptr, %s: !llvm.struct<(i32, array<2 x f32>)>"
PAIR = "!llvm.struct<(i32, array<2 x f32>)>"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("llvm.add %f, %f : f32", "must be signless integer or LLVM dialect-compatible vector"),
        ("llvm.mlir.zero : index", "must be LLVM dialect-compatible type"),
        ("llvm.mlir.constant(1 : i32) : f32", "an integer has an integer type"),
        ("llvm.mlir.constant(1.0 : f32) : f64", "a float has its own type"),
        ("llvm.mlir.constant(dense<1> : vector<1xi32>) : i32", "elements have a vector or array type"),
        ('"llvm.icmp"(%i, %i) <{predicate = 0}> : (i32, i32) -> vector<1xi1>', "result type has i1 element type"),
        ("llvm.sext %l : i64 to i32", "the result is wider than the operand"),
        ("llvm.bitcast %p : !llvm.ptr to i64", "only a pointer is cast to a pointer"),
        (f"llvm.extractvalue %s[1, 2] : {PAIR}", "has no member at [1, 2]"),
        (f'"llvm.insertvalue"(%s, %f) <{{position = array<i64: 0>}}> : ({PAIR}, f32) -> {PAIR}', "the member at"),
        (
            '"llvm.getelementptr"(%p, %i) <{elem_type = f32, rawConstantIndices = array<i32: 1>}>'
            " : (!llvm.ptr, i32) -> !llvm.ptr",
            "each dynamic index has its place",
        ),
        ("llvm.getelementptr %p[4294967296] : (!llvm.ptr) -> !llvm.ptr, f32", "integer value too large"),
        ("llvm.cmpxchg %p, %f, %f acq_rel monotonic : !llvm.ptr, f32", "must be signless integer or LLVM pointer"),
        ('"llvm.intr.assume"(%c, %p) <{op_bundle_sizes = array<i32: 1>}> : (i1, !llvm.ptr) -> ()', "has a tag"),
        ("llvm.load %p atomic acquire : !llvm.ptr -> i32", "an atomic access has an alignment"),
        ('llvm.load %p {syncscope = "a"} : !llvm.ptr -> i32', "only an atomic access has a syncscope"),
        ("llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32", "a load does not release"),
        ("llvm.store %i, %p atomic acquire {alignment = 4} : i32, !llvm.ptr", "a store does not acquire"),
        ("llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32", "the ordering is at least monotonic"),
        ("llvm.atomicrmw fadd %p, %i acq_rel : !llvm.ptr, i32", "the operation is one for the value's type"),
        ("llvm.cmpxchg %p, %i, %i unordered monotonic : !llvm.ptr, i32", "success is at least monotonic"),
        ("llvm.cmpxchg %p, %i, %i acq_rel release : !llvm.ptr, i32", "does not release"),
        ("llvm.getelementptr inbounds_flag %p[1] : (!llvm.ptr) -> !llvm.ptr, f32", "comes with nusw"),
        ("llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()", "only a variadic callee's type"),
        (
            '"llvm.switch"(%i)[^next] <{case_operand_segments = array<i32: 0>,'
            " operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> () ^next:",
            "each destination has its operands",
        ),
        ("llvm.call %p(%i) : !llvm.ptr, (i32)", "expected '->' and the result"),
        ("llvm.call %p(%i) : !llvm.ptr, (%x: i32) -> ()", "expected non-function type"),
        ("llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32>", "as many elements as its value"),
        (f"llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, {PAIR}", "the constant number of a member"),
        (f"llvm.getelementptr %p[0, 2] : (!llvm.ptr) -> !llvm.ptr, {PAIR}", "the constant number of a member"),
        (f"llvm.getelementptr %p[0, 1, %i, 0] : (!llvm.ptr, i32) -> !llvm.ptr, {PAIR}", "picks an element"),
        ("llvm.call %i() : i32, () -> ()", "an indirect call starts with a pointer"),
        ("llvm.call @missing() : () -> ()", "'missing' does not reference a valid LLVM function"),
        ("llvm.call @f(%i) : (i32) -> ()", "does not match the type of its callee"),
        ("llvm.mlir.addressof @missing : !llvm.ptr", "it names a global or a function"),
        ("llvm.return %i : i32 ^next:", "but the function returns ()"),
        ("llvm.br ^next(%i : i32) ^next(%x: i64):", "to successor #0"),
        ("llvm.fence monotonic", "it acquires, releases or does both"),
        ("llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> f80", "can be accessed atomically"),
        ('llvm.load %p : !llvm.ptr -> !llvm.struct<"o", opaque>', "must be LLVM type with size"),
        ("llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32", "only a pointer is dereferenceable"),
        ('llvm.alloca %i x !llvm.target<"a"> : (i32) -> !llvm.ptr', "its elements can be in memory"),
        ("llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>", "pointers keep their address space"),
        ("llvm.zext %i : i32 to vector<2xi64>", "both are scalars, or vectors of one length"),
        ("llvm.icmp eq %i, %i : i32", "expected a predicate in quotes"),
        ("llvm.mlir.constant([1 : i32]) : !llvm.struct<(i64)>", "a number of each member's type"),
        ("llvm.mlir.constant([1 : i32]) : !llvm.array<1 x i32>", "an array attribute lists"),
        ("llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>", "one value for all its elements"),
        ('llvm.call_intrinsic "a"() : () -> ()', "the name starts with 'llvm.'"),
        ('llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()', "it is no musttail call"),
        ("llvm.landingpad cleanup : i32", "its function has a personality"),
        ("llvm.resume %i : i32 ^other: llvm.resume %l : i64 ^next:", "one type for the exceptions"),
        ("llvm.invoke @f() to ^next unwind ^next : () -> () ^next:", "starts with a landingpad"),
        ("llvm.blocktag <id = 0> llvm.blocktag <id = 0>", "the tag of another block"),
        ("llvm.blockaddress <function = @f, tag = <id = 0>> : !llvm.ptr", "a tag that no block"),
        ('llvm.linker_options ["a"]', "it stands in a module"),
        ("llvm.switch %c : i1, ^next [2: ^next] ^next:", "case value does not fit in 'i1'"),
    ],
)
def test_refuses_an_op(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        ir.parse(f"llvm.func @f({ARGUMENTS}) {{\n{body}\nllvm.return\n}}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("llvm.func @f(index)", "its arguments have LLVM types"),
        ("llvm.func @f() -> tensor<f32>", "its result has an LLVM type"),
        ("llvm.func @f() -> (i32, i32)", "expected zero or one function result"),
        ("llvm.func @f(..., i32)", "expected ')'"),
        ("llvm.func @f(f32 {llvm.signext})", "llvm.signext"),
        ("llvm.func @f() -> (f32 {llvm.signext})", "llvm.signext"),
        ("llvm.func @f() -> (i32 {plain})", "may only have dialect attributes"),
        ("llvm.func internal @f()", "a declaration has external or extern_weak linkage"),
        ("llvm.func common @f() { llvm.return }", "its linkage is not common"),
        ("llvm.func @f(...) { llvm.call @f() : () -> () llvm.return }", "a variadic callee's type is given"),
        ("llvm.mlir.global appending @g() : i32", "an appending global is an array"),
        ("llvm.mlir.global @g() {alignment = 3} : i32", "its alignment is a power of two"),
        ("llvm.mlir.global @g() : i32 %0 = llvm.mlir.addressof @g : !llvm.ptr<1>", "in the global's address space"),
        ("func.func private @f(f32 {llvm.noalias})", "llvm.noalias"),
        ("func.func private @f(!llvm.ptr {llvm.align})", "llvm.align"),
        ('llvm.mlir.global @g("ab") : !llvm.array<3 x i8>', "a string is an array of its bytes"),
        ("llvm.mlir.global @g() : i32 { llvm.return }", "its region gives a value of its type"),
        ("llvm.mlir.global @g(1) : i64 { %0 = llvm.mlir.zero : i64 llvm.return %0 : i64 }", "not both"),
        ('llvm.func @f() attributes {sym_name = "g"}', "'sym_name' occurs more than once"),
        ("llvm.func @f() attributes {optimize_none} { llvm.return }", "comes with no_inline"),
        ("llvm.func @f() comdat(@a::@b)", "its comdat is a selector"),
        ("func.func private @f() -> (!llvm.ptr {llvm.readonly})", "cannot be on a result"),
        ("llvm.mlir.global common @g(dense<[0, 1]> : vector<2xi8>) : vector<2xi8>", "a common global is zero"),
        ('"llvm.mlir.global"() <{global_type = i8, sym_name = "g"}> ({}) : () -> ()', "requires attribute 'linkage'"),
        (
            "llvm.mlir.alias @a : i8 { %0 = llvm.intr.stacksave : !llvm.ptr llvm.return %0 : !llvm.ptr }",
            "cannot stand in an initializer",
        ),
        (
            "llvm.mlir.alias @a : i8 { %0 = llvm.mlir.addressof @a : !llvm.ptr llvm.return %0 : !llvm.ptr }"
            " llvm.mlir.ifunc @f : !llvm.func<void ()>, !llvm.ptr @a",
            "needs an llvm.func as its resolver",
        ),
        ("llvm.func @r() -> !llvm.ptr llvm.mlir.ifunc @f : i8, !llvm.ptr @r", "a resolver that is defined"),
        ("llvm.func @r() llvm.mlir.global_ctors ctors = [@r], priorities = [0 : i32], data = [@r]", "with a body"),
        ("llvm.func extern_weak @r() %0 = llvm.dso_local_equivalent @r : !llvm.ptr", "is not extern_weak"),
        (
            "llvm.func @f() { llvm.call @f() : () -> () loc(unknown) llvm.return }"
            ' loc(fused<#llvm.di_subprogram<>>["a"])',
            "can be inlined has a location",
        ),
        ('#a = #llvm.mlir.module_flag<error, "key", 1.0>', "an integer or a string"),
        ("#a = #llvm.di_label<scope = #llvm.di_null_type>", "debug information for a scope"),
        ('#a = #llvm.target_features<["avx"]>', "starts with '+' or '-'"),
        ('!t = !llvm.struct<"a">', "only stand inside the struct of that name"),
        ('!t = !llvm.struct<"a", (struct<"a", ()>)>', "written with only its name"),
        ('!t = !llvm.struct<"a", (i8)> !u = !llvm.struct<"a", packed (i8)>', "with a different body"),
        ("!t = !llvm.array<2 x void>", "type with a size"),
        ("!t = !llvm.array<18446744073709551616 x i8>", "the size fits in 64 bits"),
        ("!t = !llvm.func<func<void ()> ()>", "it does not return a function"),
        ("!t = !llvm.ptr<4294967296>", "the address space fits in 32 bits"),
        pytest.param("!t = !llvm." + "array<1 x " * 600 + "i8" + ">" * 600, "the limit", id="deep"),
    ],
)
def test_refuses_a_symbol_or_type(text, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        ir.parse(text)


def test_an_unknown_op_is_accepted_only_in_generic_form():
    (op,) = ir.parse('"llvm.intr.new"() : () -> ()').regions[0].entry
    assert (op.name, op.is_registered) == ("llvm.intr.new", False)
    with pytest.raises(ir.Error, match=r"custom op 'llvm\.intr\.new' is unknown"):
        ir.parse("llvm.intr.new")


@pytest.mark.parametrize("function", ["llvm.func", "func.func private"])
def test_an_unnamed_argument_may_have_a_location(function):
    module = ir.parse(f'{function} @f(i32 loc("a":1:1), i8 {{llvm.signext}} loc(unknown))')
    assert f"{function} @f(i32, i8 {{llvm.signext}})" in str(module)
