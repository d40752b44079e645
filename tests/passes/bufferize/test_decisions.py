"""Which copies bufferization makes and why, and what it refuses."""

import pytest

from odsgen import ir, rewrite
from odsgen_dialects.bufferization import BufferizableOpInterface

T, HALF = "tensor<4xf32>", "tensor<2xf32>"
BOUNDARIES = "bufferize-function-boundaries"
LOOPS = f"{BOUNDARIES} allow-return-allocs-from-loops"


def function(body, others=""):
    """`%t` and `%u` are tensors, `%r` is returned, and `put %new %old` is an insertion."""
    lines = [line.split() for line in body.replace("$T", T).replace("$H", HALF).split(";")]
    text = [f"{w[1]} = tensor.insert %x into {w[2]}[%i] : {T}" if w[0] == "put" else " ".join(w) for w in lines]
    head = f"func.func @f(%t: {T}, %u: {T}, %x: f32, %i: index, %c: i1) -> {T} {{"
    return "\n".join([head, *text, f"return %r : {T}", "}", others.replace("$T", T)])


def run(text, pipeline):
    remarks = []
    with ir.Context(allow_unregistered_dialects=True):
        module = ir.parse(text)
        rewrite.PassManager(pipeline, on_diagnostic=lambda remark: remarks.append(remark.message)).run(module)
    return str(module), remarks


def bufferize(text, options=LOOPS):
    return run(text, f"one-shot-bufferize{{explain-copies {options}}}")


FOR = "%r = scf.for %k = %i to %i step %i iter_args(%a = %t) -> $T {"
READ_T = "%old = tensor.extract %t[%i] : $T"
IN_PLACE = {
    "a chain": "put %a %t; put %r %a",
    "a read before the write": f"{READ_T}; put %r %t",
    "a size after the write": "put %r %t; %n = tensor.dim %t, %i : $T",
    "both branches": "%r = scf.if %c -> $T {; put %a %t; scf.yield %a : $T } else {; put %b %t; scf.yield %b : $T }",
    "one branch": "%r = scf.if %c -> $T {; put %a %t; scf.yield %a : $T } else { scf.yield %t : $T }",
    "a loop that only reads": f"{FOR} %y = tensor.extract %a[%i] : $T; scf.yield %a : $T }}; {READ_T}",
    "a dead select": "%s = arith.select %c, %t, %u : $T; %y = tensor.extract %s[%i] : $T; put %r %t; put %v %u",
    "a tile": f"""{FOR} %s = tensor.extract_slice %a[%k] [2] [1] : $T to $H;
        %w = linalg.fill ins(%x : f32) outs(%s : $H) -> $H;
        %b = tensor.insert_slice %w into %a[%k] [2] [1] : $H into $T; scf.yield %b : $T }}""",
    "parallel tiles": """%r = scf.forall (%k) in (2) shared_outs(%a = %t) -> $T {
        %s = tensor.extract_slice %a[%k] [2] [2] : $T to $H; %w = tensor.insert %x into %s[%i] : $H;
        scf.forall.in_parallel { tensor.parallel_insert_slice %w into %a[%k] [2] [2] : $H into $T } }""",
    "a while loop": """%r = scf.while (%a = %t) : ($T) -> $T { scf.condition(%c) %a : $T } do {
        ^bb0(%b: $T):; put %n %b; scf.yield %n : $T }""",
    "a loop of blocks": "cf.br ^a(%t : $T); ^a(%a: $T):; put %r %a; cf.cond_br %c, ^a(%r : $T), ^b; ^b:",
    "an elementwise update": "%r = linalg.map { arith.addf } ins(%t, %u : $T, $T) outs(%t : $T)",
    "a callee that only reads": f"%y = call @get(%t, %i) : ($T, index) -> f32; {READ_T}; put %r %t",
    "an external reader": "call @print(%t) : ($T) -> (); put %r %t",
}
CALLEES = """
func.func @get(%t: $T, %i: index) -> f32 { %y = tensor.extract %t[%i] : $T  return %y : f32 }
func.func private @print($T {bufferization.access = "read"})
func.func private @unknown($T)
"""


@pytest.mark.parametrize("name", IN_PLACE)
def test_nothing_is_allocated_or_copied(name):
    text, remarks = bufferize(function(IN_PLACE[name], CALLEES), BOUNDARIES)
    assert remarks == []
    assert [word for word in ("memref.alloc", "memref.copy", "tensor") if word in text] == []


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (
            f"put %r %t; {READ_T}",
            "copies operand #1: its buffer holds argument #0 of 'func.func' on line 1, which is still",
        ),
        ("%k = arith.constant dense<1.0> : $T; put %r %k", "its buffer is read-only: it is a constant"),
        ("%s = tensor.cast %t : $T to $T; put %r %t; put %v %s", "holds the result of 'tensor.cast' on line 2"),
        (f"%r = linalg.fill ins(%x : f32) outs(%t : $T) -> $T; {READ_T}", "gets a new buffer for operand #1"),
        (f"{FOR}; put %b %a; scf.yield %u : $T }}", "its buffer is from outside the loop"),
        (
            """%e = tensor.empty() : $T; cf.br ^a(%t : $T); ^a(%r: $T):;
            %a = linalg.fill ins(%x : f32) outs(%e : $T) -> $T; cf.cond_br %c, ^a(%a : $T), ^b; ^b:""",
            "holds the result of 'tensor.empty'",
        ),
        ("call @unknown(%t) : ($T) -> (); put %r %t", "'func.call' copies operand #0"),
        (
            "%m = bufferization.to_buffer %t read_only : $T to memref<4xf32, strided<[?], offset: ?>>; put %r %t",
            "handed",
        ),
        ("%m = bufferization.to_buffer %u : $T to memref<4xf32>; put %r %t", "but must be a memref<4xf32>"),
        (
            "scf.forall (%k) in (2) { %a = linalg.fill ins(%x : f32) outs(%u : $T) -> $T }; put %r %t",
            "iterations that may run at the same time",
        ),
    ],
)
def test_one_copy_is_made_and_explained(body, reason):
    text, (remark,) = bufferize(function(body, CALLEES))
    assert reason in remark
    assert text.count("memref.alloc") == 1 + body.count("tensor.empty")
    assert text.count("memref.copy") == ("copies" in remark)


def test_without_boundaries_functions_keep_their_tensors():
    text, (remark,) = bufferize(function("%y = call @get(%t, %i) : ($T, index) -> f32; put %r %t", CALLEES), "")
    assert "bufferize-function-boundaries is off" in remark
    assert f"call @get(%arg0, %arg3) : ({T}, index)" in text
    assert "bufferization.to_tensor %alloc" in text


def test_unknown_ops_stay_on_tensors_if_allowed():
    body = (
        'put %a %t; %b = "my.op"(%a) ({ ^bb0(%z: $T):; put %w %z; "my.end"(%w) : ($T) -> () }) : ($T) -> $T; put %r %b'
    )
    text, remarks = bufferize(function(body), f"{BOUNDARIES} allow-unknown-ops")
    assert ["stays on tensors" in remark for remark in remarks] == [True, True]
    assert f"}}) : ({T}) -> {T}" in text


@pytest.mark.parametrize(
    ("layouts", "signature"),
    [
        ("infer-layout-map", "(%arg0: memref<4xf32, strided<[?], offset: ?>>) -> memref<4xf32> {"),
        ("identity-layout-map", "(%arg0: memref<4xf32>) -> memref<4xf32> {"),
        ("fully-dynamic-layout-map", ") -> memref<4xf32, strided<[?], offset: ?>> {"),
    ],
)
def test_the_layouts_of_a_signature(layouts, signature):
    text = f"func.func @f(%t: {T}) -> {T} {{ %r = tensor.empty() : {T}  return %r : {T} }}"
    assert signature in bufferize(text, f"{BOUNDARIES} function-boundary-type-conversion={layouts}")[0]


@pytest.mark.parametrize(
    ("body", "pipeline", "line", "message"),
    [
        ('%r = "my.op"(%t) : ($T) -> $T', "one-shot-bufferize", 2, "allow-unknown-ops"),
        ("%r = arith.addf %t, %u : $T", "one-shot-bufferize", 2, "--convert-elementwise-to-linalg"),
        (
            "put %r %t; %s = shape.shape_of %u : $T -> tensor<1xindex>",
            "one-shot-bufferize",
            3,
            "--convert-shape-to-std",
        ),
        (f"{FOR}; scf.yield %u : $T }}", "one-shot-bufferize", 3, "allow-return-allocs-from-loops"),
        (
            f"%r = bufferization.materialize_in_destination %u in %t : ($T, $T) -> $T; {READ_T}",
            f"one-shot-bufferize{{{BOUNDARIES}}}",
            2,
            "cannot write into operand #1 in place",
        ),
        ("put %r %t; %p = ub.poison : tensor<?xf32>", "one-shot-bufferize", 3, "nothing says how large"),
        ("put %r %t", f"func.func(one-shot-bufferize{{{BOUNDARIES}}})", 1, "is not a module"),
        (
            '"my.jump"(%t)[^b] : ($T) -> (); ^b(%r: $T):',
            "one-shot-bufferize{allow-unknown-ops}",
            2,
            "BranchOpInterface",
        ),
        ("put %r %t; %g = func.constant @unknown : ($T) -> ()", "lower-to-llvm", 3, "only be called directly"),
        (
            "put %r %t; %e = tensor.empty() : tensor<2x!my.type>; %n = tensor.rank %e : tensor<2x!my.type>",
            "one-shot-bufferize",
            3,
            "was not bufferized",
        ),
        ("%r = linalg.fill ins(%x : f32) outs(%t : $T) -> $T", "convert-linalg-to-loops", 2, "--one-shot-bufferize"),
        (
            '%s = shape.const_size 1; %r = "my.op"(%s) : (!shape.size) -> $T',
            "convert-shape-to-std",
            3,
            "between shape ops",
        ),
        (
            "put %r %t; %a = tensor.cast %u : $T to tensor<*xf32>; %b = arith.negf %a : tensor<*xf32>",
            "convert-elementwise-to-linalg",
            4,
            "ranked tensors",
        ),
    ],
)
def test_what_cannot_be_lowered_is_a_located_error(body, pipeline, line, message):
    with pytest.raises(ir.Error, match=f"(?s):{line}:\\d+: error: .*{message}"):
        run(function(body, CALLEES), pipeline)


def test_an_op_takes_part_through_an_attached_interface():
    class InPlace(BufferizableOpInterface):
        def __init__(self, op):
            self.op = op

        def writes_operand(self, operand):
            return True

        def aliased_operands(self, result):
            return [0]

        def bufferize(self):
            ir.InsertionPoint.current().insert(
                ir.UnregisteredOp.named("my.sort_buffer").create(operands=self.op.operands)
            )
            return self.op.operands

    BufferizableOpInterface.attach(ir.UnregisteredOp.named("my.sort"), InPlace)
    text, (remark,) = bufferize(function(f'%a = "my.sort"(%t) : ($T) -> $T; %r = "my.sort"(%a) : ($T) -> $T; {READ_T}'))
    assert "'my.sort' copies operand #0" in remark
    assert text.count('"my.sort_buffer"(%alloc)') == 2
