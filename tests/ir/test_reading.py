"""Odd and wrong files get `mlir-opt`'s verdict, on its line and in its words."""

import re
import subprocess

import pytest

from odsgen import ir

SEPARATOR = "// -----\n"
NOTHING = ": () -> ()"


def attribute(text):
    return f'"a.b"() {{x = {text}}} {NOTHING}'


def with_regions(operands, types):
    """Twice, so that the second is read from what was remembered of the first."""
    op = '"a.c"({}) ({{\n}}) : ({}) -> ()\n'
    return '%v:2 = "a.b"() : () -> (i1, i1)\n' + op.format("%v", "i1") + op.format(operands, types)


ACCEPTED = [
    with_regions("%v#1 , %v#0", "i1, i1"),
    '"a.b"() <1> ({}, {^a:}) : () -> ()',
    '#p = {value = 1}\n%0 = "arith.constant"() <#p> : () -> i64',
    '!f = () -> ()\n"a.b"() : !f',
    '"a.b"() : () -> () loc(#late)\n#late = loc("x":1:2 to :5)',
    '#early = loc("x":3)\n"a.b"() : () -> () loc(fused<"why">[#early, "y"(#early), "z":1:2 to 3:4])',
    '"a.b"() : () -> () loc( #late )\n#late = loc(callsite("a" at "b"))',
    '%0 = "a.b"() : () -> index\n'
    '"memref.alloc"(%0) {operand_segment_sizes = array<i32: 1, 0>} : (index) -> memref<?xf32>',
    attribute('[tensor < 2 x ? x f32 >, vector<[ 2 ]x f32>, @a::@"b c", array<f32: -1.5, 0x7F800000>]'),
    attribute("affine_map<(mod, i32)[n] -> (mod mod 2, - - i32 * n, 0x10)>"),
    attribute('dense<"0xFF"> : tensor<3xi1>'),
    "{-# external_resources: {tool: {flag: true}} #-}\n{-# dialect_resources: {} #-}",
]
REFUSED = [
    # Ops and names.
    ('"a.b"(%x) : (i1) -> ()\n%x = "a.b"() : () -> i8', "definition of SSA value '%x#0' has type 'i8'"),
    ('%x = "a.b"() : () -> i8\n"a.b"(%x#1) : (i8) -> ()', "reference to invalid result number"),
    ('"a.b"(%x#y) : (i8) -> ()', "invalid SSA value result number"),
    ('%x:y = "a.b"() : () -> i8', "expected integer number of results"),
    ('%x:0 = "a.b"() : () -> i8', "expected named operation to have at least 1 result"),
    ('%x = "a.b"() : () -> ()', "cannot name an operation with no results"),
    ('"a.b"() ({\n^a:\n^a:\n}) : () -> ()', "redefinition of block '^a'"),
    ("func.func @f(%a: i1) {\n^entry:\nreturn }", "invalid block name in region with named arguments"),
    ("func.func @f(%a#0: i1) { return }", "result number not allowed in argument list"),
    ('""() : () -> ()', "empty operation name is invalid"),
    ('"a.b"() : i1', "expected function type"),
    ('"a.b"() : (i1) -> ()', "expected 0 operand types but had 1"),
    (with_regions("%v %v", "i1, i1"), "expected ')' to end operand list"),
    ('"arith.addi"()[^a] : () -> ()', "successors in non-terminator"),
    ('"arith.constant"() <1> : () -> i1', "expected DictionaryAttr to set properties"),
    ('"memref.alloc"() <{operandSegmentSizes = array<i32: 0>}> : () -> memref<f32>', "size mismatch"),
    ('%0 = "arith.constant"() <{value = 1}> ({}) : () -> i64', "requires zero regions"),
    ('"arith.constant"() <{value = 1}> : () -> ()', "requires one result"),
    ('"cf.br"() : () -> ()', "requires 1 successor but found 0"),
    ('"memref.alloc"() <{operandSegmentSizes = array<i32: 1, -1>}> : () -> memref<f32>', "negative elements"),
    ('"memref.alloc"() <{operandSegmentSizes = array<i32: 1, 0>}> : () -> memref<f32>', "does not match with the"),
    # Tokens.
    ('"a.b"() : () -> () ;', "unexpected character"),
    (attribute("@1"), "@ identifier expected to start with letter or '_'"),
    (attribute(".."), "expected three consecutive dots for an ellipsis"),
    (attribute("# "), "invalid attribute name"),
    (attribute('1 "\\q"'), "unknown escape in string literal"),
    # Aliases and locations.
    ("#a = 1\n#a = 2", "redefinition of attribute alias id 'a'"),
    ("!a.b = i1", "type names with a '.' are reserved"),
    ('"a.b"() : () -> () loc(#never)', "operation location alias was never defined"),
    ('"a.b"() : () -> () loc(#one)\n#one = 1', "expected location, but found '1 : i64'"),
    ("#one = 1\n" + attribute("loc(#one)"), "expected location attribute"),
    (attribute('loc("a":1:2 to 3)'), "expected either integer or `:` post `to`"),
    (attribute('loc("a":4294967296)'), "expected integer line number"),
    (attribute("#a<(]>"), "unbalanced '(' character"),
    # Types and attributes.
    (attribute("tensor<*xf32, 1>"), "cannot apply encoding to unranked tensor"),
    (attribute("memref<f32 1>"), "expected ',' or '>' in memref type"),
    (attribute("memref<f32, 1, 2>"), "multiple memory spaces"),
    (attribute("memref<*xf32, strided<[]>>"), "cannot have affine map for unranked memref type"),
    (attribute("vector<[?]xf32>"), "invalid dimension"),
    (attribute("vector<[2xf32>"), "missing ']' closing scalable dimension"),
    (attribute("-f32"), "expected constant integer or floating point value"),
    (attribute("strided<[1], start: 0>"), "expected 'offset' after comma"),
    (attribute("distinct[x]<>"), "expected distinct ID"),
    (attribute("array<none>"), "expected integer or float type"),
    (attribute("array<i8: true>"), "expected i1 type for 'true' or 'false' values"),
    (attribute("array<i8: x>"), "expected integer literal"),
    (attribute("array<f32: x>"), "expected floating point literal"),
    (attribute("array<f32: -0x0>"), "hexadecimal float literal should not have a leading minus"),
    (attribute('dense<"0x0102"> : tensor<3xi1>'), "elements hex data size is invalid"),
    (attribute("dense<true> : tensor<2xi8>"), "expected i1 type for 'true' or 'false' values"),
    (attribute("dense<-1> : tensor<2xui8>"), "expected unsigned integer elements"),
    (attribute("dense<true> : tensor<2xf32>"), "expected floating point literal"),
    (attribute("affine_map<(1) -> ()>"), "expected bare identifier"),
    (attribute("affine_map<(i)>"), "expected '->' or ':'"),
    (attribute("affine_map<(i) -> (())>"), "no expression inside parentheses"),
    (attribute("affine_map<(i) -> (* i)>"), "missing left operand of binary operator"),
    (attribute("affine_map<(i) -> (%i)>"), "unexpected ssa identifier"),
    (attribute("affine_map<(i) -> (9223372036854775808)>"), "constant too large for index"),
    (attribute("affine_set<(i) : (i)>"), "expected '== affine-expr' or '>= affine-expr'"),
    (attribute("affine_set<(i) -> (i)>"), "expected IntegerSet, but got AffineMap"),
    # Resources.
    ("{-# 1 #-}", "expected identifier key in file metadata dictionary"),
    ("{-# dialect_resources: {1} #-}", "expected identifier key for 'resource' entry"),
    ("{-# dialect_resources: {arith: {a: 1}} #-}", "unexpected 'resource' section for dialect 'arith'"),
    ('{-# dialect_resources: {builtin: {a: "text"}} #-}', "expected hex string blob for key 'a'"),
    ("{-# external_resources: {tool: {1}} #-}", "expected identifier key for 'external_resources' entry"),
    ("{-# external_resources: {} external_resources: {} #-}", "expected ',' or '#-}'"),
]


def read(text):
    return ir.parse(ir.Source(text + "\n", "<stdin>"), ir.Context(allow_unregistered_dialects=True))


def refusal(text):
    with pytest.raises(ir.Error) as caught:
        read(text)
    first = caught.value.diagnostics[0]
    return first.position()[1], first.message


@pytest.fixture
def mlir_opt(llvm_tool):
    def run(texts, *flags):
        command = [llvm_tool("mlir-opt"), "--allow-unregistered-dialect", "--split-input-file", *flags]
        batch = SEPARATOR.join(text + "\n" for text in texts)
        return subprocess.run(command, input=batch, capture_output=True, text=True, check=False)

    return run


@pytest.mark.parametrize("text", ACCEPTED)
def test_what_is_accepted_reads_back(text):
    printed = ir.to_text(read(text), debug_info=True)
    assert ir.to_text(read(printed), debug_info=True) == printed


def test_what_is_accepted_prints_as_in_mlir(mlir_opt):
    done = mlir_opt(ACCEPTED)
    assert done.stderr == ""
    assert [str(read(text)).strip() for text in ACCEPTED] == [text.strip() for text in done.stdout.split(SEPARATOR)]


@pytest.mark.parametrize(("text", "message"), REFUSED)
def test_what_is_refused(text, message):
    assert message in refusal(text)[1]


def test_mlir_refuses_the_same_on_the_same_line(mlir_opt):
    errors = re.findall(r"<stdin>:(\d+):\d+: error: (.*)", mlir_opt([text for text, _ in REFUSED]).stderr)
    lines_before = 0
    for text, message in REFUSED:
        line, said = next((int(line) - lines_before, said) for line, said in errors if int(line) > lines_before)
        assert (line, message in said) == (refusal(text)[0], True), text
        lines_before += text.count("\n") + 2


def test_true_is_minus_one_where_an_integer_is_read():
    text = "%k = arith.constant 0 : index scf.index_switch %k case true {scf.yield} case false {scf.yield} default {}"
    assert list(ir.parse(text).regions[0].entry.last_op.cases.values) == [-1, 0]


@pytest.mark.parametrize("entry", ['sym_name = "g"', 'sym_visibility = "private"', "function_type = () -> ()"])
@pytest.mark.parametrize("op", ["func.func", "shape.func"])
def test_the_dictionary_of_a_function_cannot_repeat_its_signature(op, entry):
    with pytest.raises(ir.ParseError, match="is an inferred attribute"):
        ir.parse(f"{op} private @f() attributes {{{entry}}}")
