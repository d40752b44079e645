"""What the gpu dialect refuses, and the spellings that its examples do not show."""

import re
import subprocess

import pytest

from odsgen import ir
from odsgen_dialects import gpu

A, B, C = (f'!gpu.mma_matrix<16x8xf16, "{operand}Op">' for operand in "ABC")
ARGUMENTS = f"%n: index, %i: i32, %f: f32, %m: memref<4xf32>, %v: vector<2xf32>, %a: {A}, %b: {B}, %c: {C}"
GRID = "blocks(%x, %y, %z) in (%p = %n, %q = %n, %r = %n) threads(%j, %k, %l) in (%s = %n, %t = %n, %u = %n)"
SIZES = "blocks in (%n, %n, %n) threads in (%n, %n, %n)"
KERNELS = """
gpu.module @k {
  gpu.func @kernel(%x: f32) kernel { gpu.return }
  gpu.func @helper() { gpu.return }
  memref.global @data : memref<f32>
}
"""


@pytest.fixture(autouse=True)
def targets_as_text():
    with ir.Context(allow_unregistered_dialects=True):
        yield


def host(body, kernels=KERNELS):
    return (
        f"module attributes {{gpu.container_module}} {{ {kernels} func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}} }}"
    )


@pytest.mark.parametrize("generic", [False, True], ids=["custom", "generic"])
def test_every_clause_prints_as_in_mlir(llvm_tool, generic):
    kernels = """
      gpu.module @k <#gpu.select_object<1>> [#nvvm.target] attributes {a.b} {
        gpu.func @f(%x: i32 {a.b}) -> i32 workgroup(%w : memref<4xf32> {a.c}) private(%p : memref<4xf32>)
            attributes {known_block_size = array<i32: 1, 2, 3>, sym_visibility = "private"} { gpu.return %x : i32 }
      }
      gpu.binary @b <#gpu.select_object<#nvvm.target>> [#gpu.object<#nvvm.target, kernels = <[
        #gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"a", () -> (), arg_attrs = []>]>, "text">]
    """
    body = f"""
      %0 = gpu.wait async
      %1 = gpu.launch async [%0] clusters(%d, %e, %g) in (%h = %n, %o = %n, %w = %n) {GRID}
          dynamic_shared_memory_size %i module(@one) function(@two)
          workgroup(%shared : memref<4xf32, 3>) {{ gpu.terminator }} {{a.b}}
      gpu.launch_func [%1] <%i : i32> @b::@any clusters in (%i, %i, %i) {SIZES.replace("%n", "%i")} : i32
          dynamic_shared_memory_size %i
      %2 = gpu.alloc host_shared (%n)[%n] : memref<?xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
      %3 = gpu.subgroup_reduce add %v uniform cluster(size = 4) : (vector<2xf32>) -> vector<2xf32>
      scf.forall (%index) in (4) {{}} {{mapping = [#gpu.thread<x>, #gpu.mask<0x33>]}}
    """
    text, command = host(body, kernels), [llvm_tool("mlir-opt"), *["--mlir-print-op-generic"] * generic]
    expected = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    assert ir.to_text(ir.parse(text), generic=generic).rstrip() == expected.rstrip()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("gpu.wait async", "needs to be named"),
        (f"%0 = gpu.launch {GRID} {{ gpu.terminator }}", "needs the keyword 'async'"),
        (f"gpu.launch {GRID.replace(', %z', '')} {{ gpu.terminator }}", "three ids and three sizes"),
        (f"gpu.launch {GRID} {{ gpu.yield }}", "expected 'gpu.terminator'"),
        (f"gpu.launch {GRID} private(%w : f32) {{ gpu.terminator }}", "expected a memref"),
        (
            f"gpu.launch {GRID} workgroup(%w : memref<f32, #gpu.address_space<private>>) {{ gpu.terminator }}",
            "memory space workgroup",
        ),
        (f"gpu.launch_func @none::@kernel {SIZES}", "kernel container 'none' is undefined"),
        (f"gpu.launch_func @f::@kernel {SIZES}", "kernel module 'f' is undefined"),
        (f"gpu.launch_func @k::@none {SIZES}", "kernel function '@k::@none' is undefined"),
        (f"gpu.launch_func @k::@data {SIZES}", "is not a function"),
        (f"gpu.launch_func @k::@helper {SIZES}", "missing the 'gpu.kernel' attribute"),
        (f"gpu.launch_func @k::@kernel {SIZES} args(%i : i32)", "passes (i32), but the kernel takes (f32)"),
        ("gpu.barrier {gpu.container_module}", "attached to 'builtin.module'"),
        ("gpu.barrier {gpu.known_grid_size = array<i32: 1>}", "with 3 elements"),
        ("gpu.all_reduce %f {} : (f32) -> f32", "either an op attribute or a non-empty body"),
        ("gpu.all_reduce xor %f {} : (f32) -> f32", "`xor` reduction operation is not compatible"),
        ("gpu.all_reduce %f { ^a(%x: f32): gpu.yield %x : f32 } : (f32) -> f32", "to take two of 'f32'"),
        ("gpu.all_reduce %f { ^a(%x: f32, %y: f32): gpu.yield } : (f32) -> f32", "to yield one 'f32'"),
        ("gpu.subgroup_reduce minnumf %i : (i32) -> i32", "is not compatible"),
        ("gpu.subgroup_reduce add %i cluster(size = 3) : (i32) -> i32", "size 3 is not a power of two"),
        ("gpu.subgroup_reduce add %i {cluster_stride = 2 : i32} : (i32) -> i32", "only be specified if cluster size"),
        ("gpu.rotate %f, 4, 4 : f32", "in the range [0, 4)"),
        ("gpu.subgroup_broadcast %f, specific_lane : f32", "lane must be specified"),
        ("gpu.alloc () : memref<?xf32>", "number of dynamic sizes"),
        ("%0 = gpu.alloc () : memref<5xf32> gpu.memcpy %m, %0 : memref<4xf32>, memref<5xf32>", "incompatible shape"),
        ("gpu.dynamic_shared_memory : memref<?xi8>", "address space must be"),
        (f"gpu.subgroup_mma_compute %b, %a, %c : {B}, {A} -> {C}", "in the order AOp, BOp, COp"),
        (f"gpu.subgroup_mma_compute %a, %b, %c : {A}, {B} -> {C}", "matmul constraints"),
        (f"gpu.subgroup_mma_store_matrix %a, %m[%n] {{leadDimension = 1 : index}} : {A}, memref<4xf32>", "'COp'"),
        (
            "gpu.warp_execute_on_lane_0(%n)[32] args(%v : vector<2xf32>) { ^a(%whole: vector<32xf32>): }",
            "cannot distribute 'vector<32xf32>' among 32 lanes",
        ),
    ],
)
def test_refuses_on_the_host(body, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        ir.parse(host(body))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gpu.module @k { gpu.func @f(i32) { gpu.return } }", "requires named arguments"),
        ('gpu.module @k { gpu.func @f() attributes {sym_visibility = "private"} {} }', "at least one block"),
        ("gpu.module @k { gpu.func @f() -> i32 kernel { gpu.return } }", "void return type"),
        ("gpu.module @k { gpu.func @f() -> i32 { gpu.return } }", "the function's results are ('i32')"),
        ('gpu.module @k { gpu.func @f() attributes {sym_name = "g"} { gpu.return } }', "more than once"),
        ("gpu.module @k [1] {}", "array of GPU target attributes"),
        ('gpu.binary @b [#gpu.object<1, "">]', "GPU target attribute"),
        ('gpu.binary @b <#gpu.select_object<-1>> [#gpu.object<#nvvm.target, "">]', "not negative"),
        (f"func.func @f(%n: index) {{ gpu.launch_func @k::@f {SIZES} return }}", "'gpu.container_module' attribute"),
        ('func.func private @f(!gpu.mma_matrix<4xf16, "AOp">)', "exactly two dimensions"),
    ],
)
def test_refuses(text, message):
    with pytest.raises(ir.Error, match=re.escape(message)):
        ir.parse(text)


def test_the_constructor_of_a_launch_makes_its_block():
    (size,) = ir.Block([ir.IndexType.get()]).arguments
    token = gpu.AsyncTokenType.get()
    ready = gpu.WaitOp([], token)
    launch = gpu.LaunchOp([ready], *[size] * 6, token, size, size, size)
    assert len(launch.body.arguments) == 18
    assert launch.awaited_tokens() == ready.results
