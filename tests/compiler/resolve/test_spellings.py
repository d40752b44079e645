"""What a reader of ODS's manual would write means what it does there."""

import re

import pytest

from odsgen import ir, rewrite
from odsgen.loading import load_definitions

VALUES = '%t, %e = "x.y"() : () -> (tensor<2xf32>, f32)\n'


def with_trait(trait, format="$input attr-dict `:` type($input) `->` type($output)"):
    parts = "    operands: {input: AnyType}\n    results: {output: AnyType}\n"
    return f"ops:\n  a:\n{parts}    format: {format}\n    traits:\n      - {trait}\n"


@pytest.mark.parametrize(
    ("trait", "inferred"),
    [
        ('AllTypesMatch<["input", "output"]>', "tensor<2xf32>"),
        ("AllTypesMatch<[$input, $output]>", "tensor<2xf32>"),
        ('TypesMatchWith<"input", "input", "output", "element_type($_self)">', "f32"),
        ('TypesMatchWith<"it is an element", input, output, element_type>', "f32"),
        ('OptionalTypesMatchWith<"alike", "input", "output", "$_self">', "tensor<2xf32>"),
    ],
)
def test_traits_infer_however_their_names_are_written(generic, trait, inferred):
    body = with_trait(trait, "$input attr-dict `:` type($input)")
    assert f"(tensor<2xf32>) -> {inferred}\n" in generic(body, VALUES + "demo.a %t : tensor<2xf32>")


@pytest.mark.parametrize(
    ("trait", "message"),
    [
        ('PredOpTrait<"it is a vector", "rank($input) == 1">', "it is a vector"),
        ('PredOpTrait<"it is a vector", rank($input) > 0>', "it is a vector"),
        ('AllShapesMatch<["input", "output"]>', "all of {input, output} have same shape"),
        ("is_vector<input>", "input is a vector"),
    ],
)
def test_traits_verify(generic, trait, message):
    body = "traits: {is_vector: {parameters: [x], rules: {$x is a vector: rank($x) == 1}}}\n" + with_trait(trait)
    generic(body, VALUES + "demo.a %t : tensor<2xf32> -> tensor<2xi1>")
    with pytest.raises(ir.VerificationError, match=f"failed to verify that {message}"):
        generic(body, VALUES + "demo.a %e : f32 -> tensor<2xi1>")


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('"ForEachOp"', "demo.for_each"),
        ('"func::FuncOp"', "func.func"),
        ("not", "demo.not"),
    ],
)
def test_a_parent_is_named_by_op_or_class(generic, written, name):
    with pytest.raises(ir.VerificationError, match=f"expects parent op '{name}'"):
        generic(f"ops: {{for_each: {{}}, not: {{}}, a: {{traits: ['HasParent<{written}>']}}}}", '"demo.a"() : () -> ()')


def test_defaults(generic):
    defaults = {
        'DefaultValuedAttr<I64Attr, "3">': "3 : i64",
        'DefaultValuedAttr<BoolAttr, "false">': "false",
        "DefaultValuedAttr<F32Attr, 1.>": "1.000000e+00 : f32",
        "DefaultValuedAttr<StrAttr, plain>": '"plain"',
        'DefaultValuedAttr<StrAttr, "3">': '"3"',
        'DefaultValuedAttr<DenseI64ArrayAttr, "{1, 2}">': "array<i64: 1, 2>",
        'DefaultValuedAttr<Logic, "Logic::or">': "1 : i32",
        "DefaultValuedAttr<Logic, not>": "2 : i32",
        'DefaultValuedAttr<Access, "read|write">': "3 : i32",
        "ConfinedAttr<DefaultValuedAttr<I64Attr, 7>, [IntPositive]>": "7 : i64",
    }
    enums = "enums: {Logic: {cases: [and, or, not]}, Access: {bits: true, cases: [read, write]}}\n"
    lines = "".join(f"      a{at}: {written}\n" for at, written in enumerate(defaults))
    stored = ", ".join(f"a{at} = {value}" for at, value in enumerate(defaults.values()))
    assert f"<{{{stored}}}>" in generic(f"{enums}ops:\n  a:\n    attributes:\n{lines}", '"demo.a"() : () -> ()')


def test_a_confined_attribute_stays_optional(generic):
    body = "ops: {a: {attributes: {n: 'ConfinedAttr<OptionalAttr<I64Attr>, [IntPositive]>'}}}"
    generic(body, '"demo.a"() : () -> ()')
    with pytest.raises(ir.VerificationError, match="whose value is positive"):
        generic(body, '"demo.a"() <{n = 0}> : () -> ()')


def test_a_last_argument_is_the_summary(generic):
    body = """ops: {a: {operands: {x: 'AnyTypeOf<[I1, I8], "small integer">'}}}"""
    with pytest.raises(ir.VerificationError, match="must be small integer, but"):
        generic(body, VALUES + '"demo.a"(%e) : (f32) -> ()')


def test_the_defaults_of_parameters_are_written_as_yaml(generic):
    parameters = "{n: int, name: {is: str, default: no name}, sizes: {is: [int], default: [1, 2]}}"
    rules = """{r: '$name == "no name" and $sizes == [1, 2]'}"""
    body = f"types: {{t: {{parameters: {parameters}, rules: {rules}, format: '`<` struct(params) `>`'}}}}"
    assert "!demo.t<n = 1>" in generic(body, '"x.y"() : () -> !demo.t<n = 1, name = "no name">')


def test_an_empty_map_is_an_empty_list(findings):
    assert findings("ops: {a: {traits: {}, hooks: {}}}") == []


def test_a_builder_takes_a_flag_as_the_op_declares_it(write):
    body = "ops: {a: {attributes: {fast: UnitAttr}, builders: {of: {parameters: {fast: UnitAttr}}}}}"
    op = load_definitions([write(body)], ir.Context())["demo"].AOp
    assert (op.of(True).fast, op.of(False).fast) == (True, False)


def test_a_result_is_named_by_what_an_attribute_holds(write):
    path = write("ops: {a: {attributes: {n: I32Attr}, results: {r: I1}, result_names: {r: 'c${$n}'}}}")
    assert "%c3 = " in ir.to_text(load_definitions([path], ir.Context())["demo"].AOp(3))


def test_a_variadic_that_cannot_be_empty_gives_the_constructor_its_type(write):
    path = write("""
ops:
  add:
    operands: {terms: Variadic<AnyType>}
    results: {sum: AnyType}
    traits: [SameOperandsAndResultType]
    rules: {there is a term: count($terms) > 0}""")
    add = load_definitions([path], ir.Context())["demo"].add
    assert str(add(ir.Block([ir.parse_type("i8")]).arguments).type) == "i8"
    with pytest.raises(ValueError, match="type of 'sum'"):
        add([])


def test_a_text_parameter_can_be_a_bare_word(generic):
    body = "types: {t: {parameters: {name: str}, format: '`<` custom<KeywordOrString>($name) `>`'}}"
    text = generic(body, '"x.y"() {a = !demo.t<"id">, b = !demo.t<"two words">, c = !demo.t<id>} : () -> ()')
    assert '{a = !demo.t<id>, b = !demo.t<"two words">, c = !demo.t<id>}' in text


def test_ops_of_one_base_keep_what_is_their_own(generic):
    body = """
bases: {B: {operands: {x: AnyType}, traits: [Pure], format: "$x attr-dict `:` type($x)"}}
ops:
  plain: {extends: B}
  picky: {extends: B, traits: ["PredOpTrait<'it is a float', $x is AnyFloat>"]}
  short: {extends: B, format: "attr-dict `(` $x `:` type($x) `)`"}
  again: {extends: B}"""
    ops = ["plain %t : tensor<2xf32>", "short (%t : tensor<2xf32>)", "again %t : tensor<2xf32>", "picky %e : f32"]
    text = generic(body, VALUES + "".join(f"demo.{op}\n" for op in ops))
    assert re.findall(r"demo\.(\w+)", text) == ["plain", "short", "again", "picky"]
    with pytest.raises(ir.VerificationError, match="it is a float"):
        generic(body, VALUES + "demo.picky %t : tensor<2xf32>")


def test_a_typed_attribute_keeps_its_type_in_a_format(write):
    path = write("""
attributes: {num: {parameters: {value: int, type: Type}, traits: [TypedAttrInterface]}}
ops: {tag: {attributes: {value: NumAttr}, format: $value attr-dict}}""")
    load_definitions([path], context := ir.Context())
    text = "module {\n  demo.tag #demo.num<1> : i32\n  demo.tag <2>\n}\n"
    assert str(ir.parse(text, context)) == text


def test_builders_and_optional_results(write):
    path = write("""
ops:
  cast:
    operands: {x: AnyTensor}
    results: {r: AnyTensor}
    rules: {they are alike: "compatible(type($x), type($r))"}
  pass:
    operands: {x: Optional<AnyType>}
    results: {r: Optional<AnyType>}
    rules: {it is handed on: "type([$r]) == type([$x])"}
  count:
    attributes: {n: I32Attr}
    builders: {of: {parameters: {n: Types}, sets: {n: count($n)}}}""")
    demo, tensor = load_definitions([path], ir.Context())["demo"], ir.parse_type("tensor<?xf32>")
    (x,) = ir.Block([ir.parse_type("tensor<2xf32>")]).arguments
    assert demo.cast(tensor, x).type is tensor
    assert demo.pass_(x).type is x.type and demo.pass_() is None
    assert demo.CountOp.of([tensor, tensor]).n.value == 2


@pytest.mark.parametrize(("text", "hint"), [("demo.measur", "'demo.measure'"), ("!t = !demo.qbit", "'qubit'")])
def test_a_misspelt_name_in_ir_gets_a_note(generic, text, hint):
    with pytest.raises(ir.ParseError, match=f"\nnote: did you mean {hint}"):
        generic("types: {qubit: {}}\nops: {measure: {format: attr-dict}}", text)


@pytest.mark.parametrize(
    ("rule", "good", "bad"),
    [
        ("same(shape($x), 2)", "2x2", "2x3"),
        ("same(rank($x), $x.shape)", "2x2", "3x3"),
        ("same(shape([$x, $x]), 2)", "2x2", "3x3"),
        ("distinct(shape($x), 2)", "3x4", "3x2"),
        ("same(shape($x), [2, 3])", "2x3", "2x2"),
    ],
)
@pytest.mark.parametrize("constraint", ["AnyRankedTensor", "AnyTensor"])
def test_beside_a_number_a_shape_stands_for_its_sizes(generic, constraint, rule, good, bad):
    body = f"ops: {{a: {{results: {{x: {constraint}}}, rules: {{it fits: '{rule}'}}}}}}"
    assert "demo.a" in generic(body, f'"demo.a"() : () -> tensor<{good}xf32>')
    with pytest.raises(ir.VerificationError, match="it fits"):
        generic(body, f'"demo.a"() : () -> tensor<{bad}xf32>')


HYPHENS = """
ops:
  all-sum: {operands: {x: I32}, results: {r: I32}, traits: [Pure]%s}
  in-sum: {traits: ['HasParent<"all-sum">']}
patterns: {twice: {match: AllSumOp(AllSumOp($x)), replace: AllSumOp($x)}}
"""


@pytest.mark.parametrize(("syntax", "codes"), [("", []), (", format: $x attr-dict", ["bad-name"])])
def test_an_op_with_a_hyphen_is_built_rewritten_and_printed_in_generic_form(write, findings, syntax, codes):
    assert [found.code for found in findings(HYPHENS % syntax)] == codes
    demo = load_definitions([write(HYPHENS % syntax)], context := ir.Context())["demo"]
    module = ir.parse("func.func @f(%x: i32) -> i32 { return %x : i32 }", context)
    end = module.regions[0].entry.first_op.regions[0].entry.last_op
    with ir.InsertionPoint(end):
        end.set_operand(0, demo.all_sum(demo.all_sum(end.operands[0])))
    rewrite.PassManager("canonicalize").run(module)
    assert ir.to_text(ir.parse(ir.to_text(module), context)).count('"demo.all-sum"(') == 1


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("$self is UnitAttr and $type is I1", "its value is unit attribute and the type that it is on is 1-bit"),
        ("bit_width($type) == 1", "it suits its argument or result"),
        ("{holds: $type is I1, summary: it is on a bit}", "it is on a bit"),
    ],
)
def test_an_error_about_a_signature_attribute_is_in_words(generic, rule, words):
    with pytest.raises(ir.VerificationError, match=f"'demo.bit' needs that {words}"):
        generic(f"signature_attributes:\n  bit: {rule}", "func.func private @f(i8 {demo.bit})")


@pytest.mark.parametrize(
    ("written", "cure"),
    [
        ("TensorOf<F32, F64>", "TensorOf<[F32, F64]>"),
        ("AnyIntOfWidths<8, 16>", "AnyIntOfWidths<[8, 16]>"),
        ("MemRefOf<[F32], [], 'buffer'>", None),
        ("MemRefOf<F32, F64, 'buffer'>", None),
    ],
)
def test_brackets_are_advised_only_where_they_would_do(findings, written, cure):
    (found,) = findings(f'ops: {{a: {{operands: {{x: "{written}"}}}}}}')
    assert found.help == (cure and f"write a list: {cure}")
    assert cure is None or findings(f'ops: {{a: {{operands: {{x: "{cure}"}}}}}}') == []
