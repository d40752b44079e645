"""What the scf dialect refuses, what its custom forms keep, and what it tells builders and passes."""

import re

import pytest

from odsgen import ir
from odsgen_dialects import arith, func, scf

ARGUMENTS = "%c: i1, %n: index, %i: i32, %f: f32, %t: tensor<4xf32>"
FOR = "scf.for %k = %n to %n step %n"
PARALLEL = "scf.parallel (%k) = (%n) to (%n) step (%n)"
COMBINE = "{ ^bb0(%l: f32, %r: f32): scf.reduce.return %l : f32 }"
FORALL = "%r = scf.forall (%k) in (4) shared_outs(%s = %t) -> (tensor<4xf32>)"
INSERT = "tensor.parallel_insert_slice %t into {}[0] [4] [1] : tensor<4xf32> into tensor<4xf32>"
F32, INDEX = ir.FloatType.get("f32"), ir.IndexType.get()


def parse_op(body):
    """The last op of the body."""
    with ir.Context(allow_unregistered_dialects=True):
        module = ir.parse(f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}")
    return module.regions[0].entry.first_op.body.entry.last_op.previous_op


def edited(body, *changes):
    """The generic form of a valid op, with changes that its custom form cannot express."""
    text = ir.to_text(parse_op(body).parent_op, generic=True)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("scf.execute_region {}", "at least one block"),
        ("scf.execute_region { ^bb0(%a: i1): scf.yield }", "cannot have any arguments"),
        ("scf.execute_region { cf.br ^b ^b: scf.yield %f : f32 }", "a region yields ('f32')"),
        ("scf.if %c -> f32 { scf.yield %f : f32 }", "must have an else block"),
        ("scf.if %c -> f32 { scf.yield %f : f32 } else { scf.yield %i : i32 }", "a region yields ('i32')"),
        ("scf.if %c { ^bb0(%a: i1): }", "region #0 should have no arguments"),
        ("scf.if %i { %x = arith.addf %c, %c : f32 }", "use of value '%i'"),
        ("scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}", "same case value twice"),
        ('scf.index_switch %n case 1 { "a.b"() : () -> () } default {}', "to end with scf.yield"),
        ("scf.index_switch %n -> f32 default {}", "a region yields ()"),
        (f"scf.index_switch %n case {2**63} {{ scf.yield }} default {{}}", "too large"),
        (f"{FOR} iter_args(%a = %f) -> (f32, f32) {{}}", "mismatch in number of loop-carried values"),
        (f"{FOR} iter_args(%a = %f) -> f32 {{ scf.yield %i : i32 }}", "but yields ('i32')"),
        (f"{FOR} {{ scf.yield %i : i32 }}", "carries () from one iteration"),
        ('"scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()', "has a body that takes ()"),
        ('"scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> f32', "mismatch in number"),
        ("scf.while : () -> () { scf.yield } do { scf.yield }", "'before' region to terminate"),
        ("scf.while : () -> () { scf.condition(%c) } do { scf.condition(%c) }", "'after' region to terminate"),
        ("scf.while : () -> () { scf.condition(%c) } do {}", "region with 1 blocks"),
        ("scf.while : () -> () { ^bb0(%a: i1): scf.condition(%c) } do { scf.yield }", "'before' region takes ('i1')"),
        ("scf.while : () -> () { scf.condition(%c) %f : f32 } do { scf.yield }", "its condition passes ('f32')"),
        ("scf.while : () -> f32 { scf.condition(%c) %f : f32 } do { scf.yield }", "'after' region takes ()"),
        ("scf.while : () -> () { scf.condition(%c) } do { scf.yield %f : f32 }", "but yields ('f32')"),
        ("scf.while (%a = %f) : () -> () {} do {}", "got 1 operands and 0 types"),
        ("scf.parallel () = () to () step () {}", "at least one tuple element"),
        ("scf.parallel (%k) = (%n) to (%n, %n) step (%n) {}", "expected 1 operands"),
        ("%z = arith.constant 0 : index\nscf.parallel (%k) = (%n) to (%n) step (%z) {}", "must be positive"),
        (f"{PARALLEL} {{ scf.yield }}", "to terminate with 'scf.reduce'"),
        (f"{PARALLEL} init (%f) -> f32 {{}}", "1 results, but 0 reductions"),
        (f"{PARALLEL} init (%i) -> i32 {{ scf.reduce(%f : f32) {COMBINE} }}", "'scf.reduce' op reduces ('f32')"),
        (f"{PARALLEL} init (%i) -> i32 {{ scf.reduce(%i : i32) {COMBINE} }}", "to take two of 'i32'"),
        (f"{PARALLEL} init (%f, %f) -> (f32, f32) {{ scf.reduce(%f : f32) {COMBINE}, {COMBINE} }}", "reduces ('f32')"),
        (
            f'{PARALLEL} init (%f) -> f32 {{ scf.reduce(%f : f32) {{ ^bb0(%l: f32, %r: f32): "a.b"() : () -> () }} }}',
            "terminated with an 'scf.reduce.return'",
        ),
        (
            f"{PARALLEL} init (%f) -> f32 {{ scf.reduce(%f : f32) {COMBINE.replace('%l : f32', '%i : i32')} }}",
            "the type of the reduction's arguments",
        ),
        ("scf.forall (%k) in (4, 4) {}", "as many upper bounds and steps"),
        ("scf.forall (%k) in (4) {} {mapping = [1]}", "Device Mapping array attribute"),
        ("scf.forall (%k) in (4) {} {mapping = [#gpu.block<x>, #gpu.block<y>]}", "must match op rank"),
        (f'{FORALL} {{ scf.forall.in_parallel {{ "a.b"() : () -> () }} }}', "but holds 'a.b'"),
        (f"{FORALL} {{ scf.forall.in_parallel {{ {INSERT.format('%t')} }} }}", "only insert into an output"),
    ],
)
def test_refuses(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        parse_op(body)


@pytest.mark.parametrize(
    ("body", "changes", "message"),
    [
        (f"{FOR} iter_args(%a = %f) -> f32 {{ scf.yield %a : f32 }}", (") -> f32", ") -> i8"), "the results ('i8')"),
        ("scf.index_switch %n default {}", ("array<i64>", "array<i64: 1>"), "0 case regions but 1 case values"),
        (f"{PARALLEL} {{}}", ("%arg5: index", "%arg5: i8"), "to take 1 indices"),
        (
            f"{PARALLEL} init (%f) -> f32 {{ scf.reduce(%f : f32) {COMBINE} }}",
            ("1, 1, 1, 1", "1, 1, 1, 0", "%arg1, %arg3)", "%arg1)", "index, f32) ->", "index) ->"),
            "1 results, but 0 initial values",
        ),
        (f"{FORALL} {{}}", ("%0 = ", "", ") -> tensor<4xf32>", ") -> ()"), "0 results, but has 1 outputs"),
        (f"{FORALL} {{}}", (") -> tensor<4xf32>", ") -> i8"), "types ('i8') to be those of the tensor destinations"),
        (f"{FORALL} {{}}", ("%arg5: index", "%arg5: i8"), "to take 1 indices and then"),
        (f"{FORALL} {{}}", ("array<i64: 4>", f"array<i64: {ir.DYNAMIC}>"), "one operand for each dynamic bound"),
    ],
)
def test_refuses_in_generic_form(body, changes, message):
    text = edited(body, *changes)
    with pytest.raises(ir.Error, match=re.escape(message)):
        ir.parse(text)


@pytest.mark.parametrize(
    "body",
    [
        "scf.if %c { scf.yield {a.kept} }",
        f"{FOR} {{ scf.yield {{a.kept}} }}",
        "scf.forall (%k) in (4) { scf.forall.in_parallel {} {a.kept} }",
    ],
)
def test_an_implicit_terminator_with_attributes_is_printed(body):
    assert "{a.kept}" in str(parse_op(body))


def test_trivial_bounds_are_left_out_even_when_they_are_values():
    zero = "%z = arith.constant 0 : index\n"
    assert ") in (4) {" in str(parse_op(zero + "scf.forall (%k) = (%z) to (4) step (1) {}"))
    assert ") = (%arg1) to (4) step (1) {" in str(parse_op("scf.forall (%k) = (%n) to (4) step (1) {}"))


def test_a_parallel_loop_that_would_not_read_back_is_printed_in_generic_form():
    assert '"scf.parallel"' in str(ir.parse(edited(f"{PARALLEL} {{}}", "1, 1, 1, 0", "2, 0, 1, 0")))


@pytest.mark.parametrize(("step", "expected"), [(1, True), (2, False)])
def test_a_loop_is_speculated_only_when_it_must_end(step, expected):
    loop = parse_op(f"%s = arith.constant {step} : index\nscf.for %k = %n to %n step %s {{}}")
    assert loop.is_speculatable() is expected


@pytest.fixture
def arguments():
    """An index and a float, in a function that is being built and is verified afterwards."""
    function = func.FuncOp("f", ir.FunctionType.get([INDEX, F32], []))
    with ir.InsertionPoint(function.body.add_block([INDEX, F32])):
        yield function.body.arguments
        func.ReturnOp()
    function.verify()


def test_a_for_loop_is_built_with_its_block_and_results(arguments):
    n, x = arguments
    loop = scf.ForOp(n, n, n, [x])
    counter, carried = loop.region.arguments
    with ir.InsertionPoint(loop.region.entry):
        doubled = arith.addf(carried, carried)
        scf.YieldOp([doubled])
    assert [result.type for result in loop.results] == [F32]
    assert (loop.induction_variables(), loop.initial_values()) == ((counter,), (x,))
    assert (loop.carried_arguments(), loop.yielded_values()) == ((carried,), (doubled,))


def test_a_normalized_forall_is_built_from_its_upper_bounds(arguments):
    loop = scf.ForallOp.normalized([4, ir.DYNAMIC], arguments[:1], [])
    scf.InParallelOp(ip=ir.InsertionPoint(loop.region.entry))
    assert (loop.staticLowerBound.values, loop.staticStep.values) == ((0, 0), (1, 1))
    assert loop.region.entry.argument_types == (INDEX, INDEX)


def test_a_reduce_is_built_with_a_block_for_each_value(arguments):
    n, x = arguments
    loop = scf.ParallelOp([n], [n], [n], [x])
    (region,) = scf.ReduceOp([x], ip=ir.InsertionPoint(loop.region.entry)).reductions
    scf.ReduceReturnOp(region.arguments[0], ip=ir.InsertionPoint(region.entry))
    assert region.entry.argument_types == (F32, F32)


def test_a_switch_is_built_with_a_block_for_each_case(arguments):
    switch = scf.IndexSwitchOp([], arguments[0], [3, 5])
    for region in switch.regions:
        scf.YieldOp(ip=ir.InsertionPoint(region.entry))
    assert len(switch.regions) == 3


def test_the_counter_of_a_loop_takes_no_location():
    with pytest.raises(ir.ParseError, match="expected '='"):
        ir.parse('func.func @f(%n: index) { scf.for %i loc("a") = %n to %n step %n {} return }')
