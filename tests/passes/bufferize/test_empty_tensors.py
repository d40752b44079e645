"""Where empty tensors, and tensors of unknown origin, get their buffers."""

import subprocess

import numpy as np
import pytest

from odsgen import ir
from odsgen.execution import Engine
from odsgen.rewrite import PassManager

T, S = "tensor<6xf32>", "tensor<2xf32>"
FILLED = f"%e = tensor.empty() : {S}\n%s = linalg.fill ins(%x : f32) outs(%e : {S}) -> {S}\n"
INSERT = f"%r = tensor.insert_slice %s into %t[%i] [2] [1] : {S} into {T}"
BODIES = {
    "a slice": FILLED + INSERT,
    "an offset that comes late": FILLED.replace("\n", "\n%j = index.add %i, %i\n", 1) + INSERT.replace("%i]", "%j]"),
    "a cast": f"""{FILLED}%c = tensor.cast %s : {S} to tensor<?xf32>
        %r = tensor.insert_slice %c into %t[1] [%i] [1] : tensor<?xf32> into {T}""",
    "a loop": f"""%e = tensor.empty() : {S}
        %c0 = index.constant 0
        %c1 = index.constant 1
        %s = scf.for %k = %c0 to %i step %c1 iter_args(%a = %e) -> {S} {{
          %b = tensor.insert %x into %a[%k] : {S}
          scf.yield %b : {S}
        }}
        {INSERT}""",
    "a whole destination": FILLED.replace(S, T)
    + f"%r = bufferization.materialize_in_destination %s in %t : ({T}, {T}) -> {T}",
    "a memref": FILLED
    + f"""bufferization.materialize_in_destination %s in restrict writable %m : ({S}, memref<2xf32>) -> ()
        %r = tensor.cast %t : {T} to {T}""",
}
KEPT = {
    "the offset comes too late": FILLED + "%j = index.add %i, %i\n" + INSERT.replace("%i]", "%j]"),
    "the memref is read meanwhile": BODIES["a memref"].replace(
        "buff", "%old = affine.load %m[0] : memref<2xf32>\nbuff"
    ),
}


def function(body):
    return f"func.func @f(%t: {T}, %x: f32, %i: index, %m: memref<2xf32>) -> {T} {{\n{body}\nreturn %r : {T} }}"


def after(text, passes):
    module = ir.parse(text)
    PassManager(passes).run(module)
    return str(module)


@pytest.mark.parametrize("name", BODIES)
def test_it_saves_the_buffer_and_changes_no_result(name):
    text, outcomes = function(BODIES[name]), []
    for passes, count in (("", 1), ("eliminate-empty-tensors,", 0)):
        assert (
            after(text, f"{passes}one-shot-bufferize{{bufferize-function-boundaries}}").count("memref.alloc") == count
        )
        engine, out = Engine(ir.parse(text), passes=passes[:-1], opt_level=0), np.zeros(2, np.float32)
        outcomes.append((engine["f"](np.arange(6, dtype=np.float32), 9, 2, out).tolist(), out.tolist()))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("name", KEPT)
def test_it_leaves_what_cannot_be_computed_in_place(name):
    assert after(function(KEPT[name]), "eliminate-empty-tensors") == after(function(KEPT[name]), "")


@pytest.mark.parametrize("name", ["eliminate-empty-tensors", "empty-tensor-to-alloc-tensor", "llvm-request-c-wrappers"])
def test_it_gives_what_mlir_does(llvm_tool, name):
    text = "\n".join(function(body).replace("@f", f"@f{n}") for n, body in enumerate(BODIES.values()))
    done = subprocess.run([llvm_tool("mlir-opt"), f"--{name}"], input=text, capture_output=True, text=True, check=True)
    assert after(text, name).strip() == done.stdout.strip() != after(text, "").strip()


@pytest.mark.parametrize(("layout", "type"), [("identity", ">"), ("fully-dynamic", ", strided<[?], offset: ?>>")])
def test_a_tensor_of_unknown_origin_gets_the_chosen_layout(layout, type):
    text = f"func.func @f(%t: {T}, %i: index) -> f32 {{\n%x = tensor.extract %t[%i] : {T}\nreturn %x : f32 }}"
    assert f"to memref<6xf32{type}" in after(text, f"one-shot-bufferize{{unknown-type-conversion={layout}-layout-map}}")
