"""`--inline` and `--sccp` on a user's functions, calls, branches and regions."""

import re

import pytest

from odsgen import ir, loading, rewrite

DEFINITION = """
odsgen: 1
dialect: my
imports: [arith]
hooks: my_hooks
bases:
  Call: {attributes: {callee: SymbolRefAttr}, operands: {inputs: Variadic<AnyType>}, results: {output: AnyType}}
  Regions: {operands: {x: I32}, results: {y: I32}, regions: {bodies: VariadicRegion<AnyRegion>}}
  End: {operands: {values: Variadic<AnyType>}, format: "attr-dict ($values^ `:` type($values))?"}
ops:
  func:
    attributes:
      sym_name: SymbolNameAttr
      function_type: TypeAttrOf<FunctionType>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
    regions: {body: AnyRegion}
    traits: [FunctionLike<body>, IsolatedFromAbove]
    format: custom<Function>($sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)
  call: {extends: Call, traits: ["CallsWithCast<callee, inputs, widen>"]}
  hooked:
    extends: Call
    traits: [CallOpInterface, CastingCallOpInterface]
    methods: {callee_symbol: $callee, call_arguments: $inputs}
  widen:
    operands: {x: AnyInteger}
    results: {y: AnyInteger}
    traits: [Pure, "CastsIf<bit_width(type($x)) < bit_width(type($y))>"]
  give: {extends: End, traits: [Pure, Terminator, ReturnLike]}
  leave: {extends: End, traits: [Pure, Terminator]}
  throw: {extends: End, traits: [Terminator]}
  jump: {operands: {values: Variadic<AnyType>}, successors: {to: AnySuccessor}, traits: ["BranchesWith<[values]>"]}
  frame: {traits: [InlinableIf<false>]}
  top: {traits: [HasParent<func>]}
  any: {extends: Regions, traits: [YieldsResults]}
  pick: {extends: Regions, traits: [YieldsResults, GoesTo<constant_integer($x)>]}
  opaque: {extends: Regions}
  total: {extends: Regions, traits: [YieldsResults], methods: {results_after: results}}
  reduce: {extends: Regions, traits: [YieldsResults, "Loop<regions[0], 0>"]}
  loop:
    extends: Regions
    let: {body: "regions[0]"}
    traits: [YieldsResults, "Loop<$body, 0>", "CarriesValues<x, arguments($body), terminator($body).operands>"]
  bare: {traits: [YieldsResults]}
  one: {regions: {body: SizedRegion<1>}}
"""
HOOKS = """
from odsgen_dialects import arith

def cast_for_inlining_hooked(op, value, type):
    return arith.trunci(type, value) if type.width < value.type.width else None
"""


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my")
    (folder / "my.yaml").write_text(DEFINITION)
    (folder / "my_hooks.py").write_text(HOOKS)
    context = ir.Context()
    loading.load_definitions([folder / "my.yaml"], context)
    return context


@pytest.fixture
def run(context):
    def run(text, pipeline):
        trace = []
        with context:
            module = ir.parse(text)
            rewrite.PassManager(pipeline, debug="inlining", log=trace.append).run(module)
            return str(module), "".join(trace)

    return run


def program(body, *, call="call", given="i32", taken="i32", around="{}"):
    site = f'%y = "my.{call}"(%x) {{callee = @f}} : ({given}) -> i32\n my.give %y : i32'
    return f"""my.func private @f(%a: i32) -> {taken} {{ {body} }}
        my.func @main(%x: {given}) -> i32 {{ {around.format(site)} }}"""


SQUARE = "%b = arith.muli %a, %a : i32\n my.give %b : i32"
TWO_BLOCKS = '"my.jump"(%a)[^next] : (i32) -> ()\n^next(%b: i32): my.give %b : i32'
IN_ONE_BLOCK = '"my.one"() ({{ {} }}) : () -> ()\n my.give %x : i32'


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (program(SQUARE), "arith.muli %arg0, %arg0"),
        (program(SQUARE.replace("give", "leave")), "arith.muli %arg0, %arg0"),
        (program(SQUARE, given="i8"), '"my.widen"(%arg0) : (i8) -> i32'),
        (program(SQUARE, call="hooked", given="i64"), "arith.trunci %arg0 : i64 to i32"),
        (program("%b = arith.trunci %a : i32 to i8\n my.give %b : i8", taken="i8"), '"my.widen"(%0) : (i8) -> i32'),
        (program(TWO_BLOCKS), '"my.jump"(%0)[^bb2]'),
    ],
)
def test_a_users_call_is_inlined(run, text, wanted):
    result, _ = run(text, "inline{default-pipeline=''}")
    assert wanted in result
    assert "@f" not in result


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (program(SQUARE, given="i64"), "would not verify: 'my.widen' op operand type"),
        (program(SQUARE, call="hooked", given="i8"), "no cast from 'i8' to 'i32'"),
        (program("%b = arith.extsi %a : i32 to i64\n my.give %b : i64", given="i8", taken="i64"), "would not verify"),
        (program('"my.frame"() : () -> ()\n' + SQUARE), "holds 'my.frame', which forbids it"),
        (program("my.throw %a : i32"), "'my.throw', which is not known to return"),
        (program('"my.top"() : () -> ()\n' + SQUARE, around=IN_ONE_BLOCK), "expects parent op 'my.func'"),
        (program(TWO_BLOCKS, around=IN_ONE_BLOCK), "region with 1 blocks"),
    ],
)
def test_a_call_that_cannot_be_inlined_is_left_as_it_was(run, text, reason):
    result, trace = run(text, "inline{default-pipeline=''}")
    assert result == run(text, "")[0]
    assert reason in trace


def test_a_callee_from_another_table_is_inlined_unless_it_names_symbols(run):
    def inlined(body):
        inner = f"module @m {{ my.func @f(%a: i32) -> i32 {{ {body} }} func.func private @g() }}"
        main = (
            'my.func @main(%x: i32) -> i32 { %y = "my.call"(%x) {callee = @m::@f} : (i32) -> i32\n my.give %y : i32 }'
        )
        return "my.call" not in run(f"{inner} func.func private @g() {main}", "inline")[0]

    assert inlined(SQUARE)
    assert not inlined("func.call @g() : () -> ()\n" + SQUARE)


def regions(*yielded):
    return ", ".join(f"{{ my.give {value} : i32 }}" for value in yielded)


TWO_WAYS_OUT = """{ ^bb0(%now: i32):
    cf.switch %x : i32, [default: ^again, 0: ^out]  ^out: my.leave %two : i32  ^again: my.give %now : i32 }"""


def carrying(step):
    return f"{{ ^bb0(%now: i32): %next = arith.{step} %now, %now : i32\n my.give %next : i32 }}"


@pytest.mark.parametrize(
    ("op", "operand", "bodies", "constant"),
    [
        ("any", "%x", regions("%two", "%two"), 2),
        ("any", "%one", regions("%one", "%two"), None),
        ("any", "%x", regions("%two") + ", {}", None),
        ("any", "%x", "{ my.leave %two : i32 }", None),
        ("pick", "%one", regions("%x", "%two", "%one"), 2),
        ("pick", "%x", regions("%one", "%two"), None),
        ("pick", "%two", regions("%one", "%two"), None),
        ("opaque", "%one", regions("%two"), None),
        ("total", "%one", regions("%two", "%two"), None),
        ("reduce", "%one", regions("%two"), None),
        ("loop", "%one", carrying("muli"), 1),
        ("loop", "%one", carrying("addi"), None),
        ("loop", "%one", TWO_WAYS_OUT, None),
    ],
)
def test_constants_pass_through_a_users_regions_as_declared(run, op, operand, bodies, constant):
    text = f"""my.func @main(%x: i32) -> i32 {{
        %one = arith.constant 1 : i32
        %two = arith.addi %one, %one : i32
        %y = "my.{op}"({operand}) ({bodies}) : (i32) -> i32
        my.give %y : i32 }}"""
    returned = re.findall(r"my.give %(?:c(\d+)_i32)?", run(text, "sccp")[0])[-1]
    assert returned == str(constant or "")


def test_constants_pass_through_a_users_call_unless_it_casts(run):
    def returned(type):
        main = (
            f'%c = arith.constant 3 : {type}\n %y = "my.call"(%c) {{callee = @f}} : ({type}) -> i32\n my.give %y : i32'
        )
        text = f"my.func private @f(%a: i32) -> i32 {{ {SQUARE} }} my.func @main() -> i32 {{ {main} }}"
        return re.findall(r"my.give (\S+)", run(text, "sccp")[0])[-1]

    assert (returned("i32"), returned("i8")) == ("%c9_i32", "%0")
