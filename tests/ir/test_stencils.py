"""The fast path reads, verifies and prints as the general one does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odsgen import ir, loading
from odsgen.ir.reader.file_parser import FileParser
from odsgen_dialects import arith

DEFINITION = """
odsgen: 1
dialect: own
hooks: own_hooks
directives:
  Swapped: {parameters: {first: operand, second: operand}, local: true}
bases:
  Pair: {operands: {a: I32, b: I32}, results: {r: I32}, format: "$a `,` $b attr-dict"}
ops:
  swapped: {extends: Pair, format: "custom<Swapped>($a, $b) attr-dict"}
  squared: {extends: Pair, format: "custom<Squared>($a, $b) attr-dict"}
  labelled: {extends: Pair, attributes: {label: StrAttr}, format: "custom<Labelled>($a, $label) `,` $b attr-dict"}
  distinct: {extends: Pair, rules: {two values: $a != $b}}
  choosy: {extends: Pair, rules: {two values: {holds: $a != $b, stage: printing}}}
  named: {extends: Pair, result_names: {r: "of${$a.index}"}}
  named_by_hand: {extends: Pair, hooks: [result_names]}
  by_hand: {operands: {a: I32}, results: {r: I32}, hooks: [parse, print, verify]}
  vouched:
    operands: {a: I32}
    results: {r: I32}
    hooks: {parse: parse_vouched, print: print_vouched, verify: verify_vouched}
    local: [parse, print, verify]
"""
HOOKS = """
import own
from odsgen import ir

I32 = ir.IntegerType.get(32)

def parse_swapped(p):
    return p.operands()[::-1]

def print_swapped(p, op, first, second):
    return p.values([second, first])

def parse_squared(p):
    operands = p.operands()
    return operands[0], operands[-1]

def print_squared(p, op, first, second):
    return p.value(first) if first is second else p.values([first, second])

def parse_labelled(p):
    reference = p.operand()
    return reference, ir.StringAttr.get(reference[0])

def print_labelled(p, op, value, label):
    return f"{p.value(value)}{label}"

def result_names_named_by_hand(op):
    yield op.r, "same" if op.a is op.b else "other"

def parse_by_hand(p):
    reference = p.operand()
    return p.create(own.ByHandOp, [reference], [I32], [I32], {"name": ir.StringAttr.get(reference[0])})

def print_by_hand(p, op):
    return None if op.a.defining_op else f" {p.value(op.a)}"

def verify_by_hand(op):
    if len(op.a.uses) > 6:
        raise op.error("shares its operand too widely")

def parse_vouched(p):
    return p.create(own.VouchedOp, [p.operand()], [I32], [I32])

def print_vouched(p, op):
    return f" {p.value(op.a)}"

def verify_vouched(op):
    pass
"""

# Few shapes and few names, so that lines repeat, and names clash or have the wrong type now and then.
LINES = [
    "{new} = arith.addi {}, {} : i32",
    '{new} = arith.addi {}, {} overflow<nsw> {{note = "50% of {}"}} : i32',
    "{new} = arith.constant 1 : i32",
    "{new} = arith.constant 1 : i32 // as {}",
    '{new} = arith.constant 1 : i32 loc("file":1:2)',
    "{new} = arith.constant 1 : i32 loc(#late)",
    '{new} = arith.addi {}, {} : i32 loc("in {}":3:4)',
    '"a.use"({}) {{note = " loc("}} : (i32) -> () loc(unknown)',
    '"a.holder"({}) <{{kind = 1}}> ({{\n"a.end"({}) : (i32) -> ()\n}}) {{note}} : (i32) -> ()',
    "{new} = arith.constant 1",
    "  : i32",
    "arith.muli {}, {} : i32",
    "{new} = arith.extsi {} : i32 to i64",
    "{new}, {new}_high = arith.mulsi_extended {}, {} : i32",
    '{new}:2 = "a.pair"({}) : (i32) -> (i32, i32)',
    '{new} = "arith.subi"({}, {}) : (i32, i32) -> i32',
    '"a.use"({}#0) {{map = affine_map<(d0) -> (d0 + 1)>}} : (i32) -> ()',
    '"a.use"({}#1) : (i32) -> ()',
    *(f"{{new}} = own.{name} {{}}, {{}}" for name in ("swapped", "squared", "labelled", "distinct", "choosy", "named")),
    "{new} = own.named_by_hand {}, {}",
    '{new} = "own.squared"({}, {}) : (i32, i32) -> i32',
    "{new} = own.by_hand {}",
    "{new} = own.vouched {}",
    "{new} = llvm.add {}, {} overflow<nsw> : i32",
    '{new} = llvm.icmp "slt" {}, {} : i32 // to i1',
    "memref.store {}, %buffer[%index] : memref<4xi32>",
    "{new} = memref.subview %buffer[%index] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>> // to",
    "loc(unknown)",
    "",
]
WELL_FORMED = [line for line in LINES if line.strip() not in (": i32", "loc(unknown)") and "#1" not in line]


@st.composite
def programs(draw):
    is_tidy = draw(st.booleans())
    shapes = draw(st.lists(st.sampled_from(WELL_FORMED if is_tidy else LINES), min_size=1, max_size=3))
    names, lines = ["%a", "%b"], []
    for number in range(draw(st.integers(3, 12))):
        shape, new = draw(st.sampled_from(shapes)), f"%v{number}"
        pool = st.sampled_from(names if is_tidy or draw(st.integers(0, 9)) else ["%a", new, f"%v{number + 1}"])
        lines.append(shape.format(*(draw(pool) for _ in range(3)), new=new if is_tidy or number % 7 else draw(pool)))
        names += [new] if shape.startswith("{new}") and not (is_tidy and " to" in shape) else []
    head = "func.func @f(%a: i32, %b: i32, %buffer: memref<4xi32>, %index: index) {\n"
    return head + "\n".join(lines) + '\nreturn\n}\n#late = loc("late")\n'


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "own.yaml").write_text(DEFINITION)
    (folder / "own_hooks.py").write_text(HOOKS)
    loading.load_definitions(folder / "own.yaml", context := ir.Context(allow_unregistered_dialects=True))
    return context


def outcome(text, context, *, use_stencils):
    try:
        module = FileParser(ir.Source(text), context, use_stencils=use_stencils).file()
        module.verify()
    except ir.Error as error:
        return str(error)
    uses = [len(result.uses) for op in module.walk() for result in op.results]
    return uses, [ir.to_text(module, generic=generic, debug_info=debug) for generic in (0, 1) for debug in (0, 1)]


@settings(max_examples=300)
@given(programs())
def test_the_fast_and_the_general_parser_agree(context, text):
    assert outcome(text, context, use_stencils=True) == outcome(text, context, use_stencils=False)


@pytest.mark.parametrize(
    ("name", "shared"),
    [
        ("swapped", "parse verdict text names"),
        ("squared", "verdict names"),
        ("distinct", "parse text names"),
        ("choosy", "parse verdict names"),
        ("named", "parse verdict text"),
        ("named_by_hand", "parse verdict text"),
        ("by_hand", "names"),
        ("vouched", "parse verdict text names"),
    ],
)
def test_only_what_types_and_attributes_decide_is_shared(context, name, shared):
    assert context.op_class(f"own.{name}")._local == tuple(shared.split())


@pytest.mark.parametrize("name", ["swapped", "squared", "labelled", "choosy", "named", "named_by_hand", "distinct"])
def test_a_late_line_that_differs_in_its_values_gets_its_own_result(context, name):
    pairs = ["%a, %b"] * 3 + ["%b, %a", "%b, %b", "%a, %b"]
    lines = "".join(f"%v{number} = own.{name} {pair}\n" for number, pair in enumerate(pairs))
    text = f"func.func @f(%a: i32, %b: i32) {{\n{lines}return\n}}"
    assert outcome(text, context, use_stencils=True) == outcome(text, context, use_stencils=False)


@pytest.mark.parametrize("hidden", ["%v = arith.muli %a, %a : i32", "not an op"])
def test_a_lone_carriage_return_ends_a_comment_after_a_known_line(context, hidden):
    lines = "".join(f"%{number} = arith.addi %a, %a : i32\n" for number in range(3))
    text = f"func.func @f(%a: i32) {{\n{lines}// so\r{hidden}\n%3 = arith.subi %a, %a : i32\nreturn\n}}"
    assert outcome(text, context, use_stencils=True) == outcome(text, context, use_stencils=False)


def test_printing_leaves_the_ops_alone_even_for_a_moment(repeated, monkeypatch):
    module, op = repeated
    ops, seen, print_ = list(op.parent_block), [], arith.AddIOp._print
    monkeypatch.setattr(arith.AddIOp, "_print", lambda *given: seen.append([o.operands for o in ops]) or print_(*given))
    str(module)
    assert set(map(tuple, seen)) == {tuple(each.operands for each in ops)}


@pytest.fixture
def repeated():
    """The last of several ops from alike lines, whose verdict and text are therefore remembered."""
    lines = "".join(f"%v{number} = arith.addi %a, %a : i32\n" for number in range(5))
    module = ir.parse(f"func.func @f(%a: i32, %b: i8) {{\n{lines}return\n}}")
    op = [op for op in module.walk() if isinstance(op, arith.AddIOp)][-2]
    assert op._stencil.is_verified
    return module, op


@pytest.mark.parametrize(
    "spoil",
    [
        lambda op: op.set_operand(0, op.parent_block.arguments[1]),
        lambda op: op.lhs.replace_all_uses_with(op.parent_block.arguments[1], where=lambda user: user is op),
        lambda op: setattr(op.result, "type", ir.IndexType.get()),
        lambda op: op.attributes.update(overflowFlags=ir.UnitAttr.get()),
    ],
)
def test_a_changed_op_is_verified_again(spoil, repeated):
    module, op = repeated
    spoil(op)
    with pytest.raises(ir.VerificationError, match=r"'arith\.addi' op"):
        module.verify()


def test_a_changed_op_is_printed_anew(repeated):
    module, op = repeated
    op.attributes["note"] = ir.UnitAttr.get()
    assert str(module).count("{note}") == 1


def test_among_many_stencils_only_a_line_that_comes_again_gets_one(monkeypatch):
    monkeypatch.setattr("odsgen.ir.reader.stencils._MANY_STENCILS", 1)
    lines = "".join(f"%v{at} = arith.constant {number} : i32\n" for at, number in enumerate([0, 1, 2, 1, 1, 3]))
    assert [op._stencil is not None for op in ir.parse(lines).regions[0].entry] == [1, 0, 0, 1, 1, 0]


def test_after_a_run_of_new_lines_none_is_looked_up_for_a_while(monkeypatch):
    for name, value in ("_MANY_STENCILS", 1), ("_SAMPLE", 3), ("_PAUSE", 2):
        monkeypatch.setattr(f"odsgen.ir.reader.stencils.{name}", value)
    lines = "".join(f"%v{at} = arith.constant {number} : i32\n" for at, number in enumerate([0, 1, 2, 3, 0, 0, 0, 4]))
    assert [op._stencil is not None for op in ir.parse(lines).regions[0].entry] == [1, 0, 0, 0, 0, 0, 1, 0]
