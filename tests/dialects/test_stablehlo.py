"""StableHLO and CHLO: what their constructors infer, what their rules refuse, and how little Python they need."""

import inspect
from collections import Counter

import pytest

from odsgen import ir
from odsgen.compiler.model.expressions import Role
from odsgen_dialects import stablehlo

from .stablehlo_cases import INVALID, VALID, definitions, edited, examples, expanded
from .test_examples import python_for_syntax, python_for_verifying

# All the ops whose result types StableHLO does not work out either.
NEED_A_TYPE = """all_gather bitcast_convert broadcast_in_dim composite convert custom_call dynamic_broadcast_in_dim
    dynamic_iota dynamic_pad dynamic_reshape einsum infeed iota real_dynamic_slice recv reduce_scatter reshape
    rng_bit_generator torch_index_select unary_einsum uniform_quantize""".split()  # noqa: SIM905


def values(*types):
    return ir.Block([ir.parse_type(text) for text in types]).arguments


def test_the_dialects_are_complete():
    assert Counter(name.partition(".")[0] for name in definitions()) == {"stablehlo": 117, "chlo": 51, "sdy": 6}


def needs_a_type(name):
    return any(part.role is Role.RESULT for part in definitions()[name].arguments)


def test_constructors_take_a_type_only_where_stablehlo_infers_none():
    found = [name for name in definitions() if needs_a_type(name) and not name.startswith("sdy.")]
    assert sorted(found) == [f"stablehlo.{name}" for name in NEED_A_TYPE]


def rebuilt(op):
    """From a copy's operands, attributes and regions alone."""

    def argument(value):
        if isinstance(value, ir.Region):
            return ir.Region(value.blocks)
        return tuple(map(argument, value)) if isinstance(value, tuple) else value

    copy = op.clone()
    names = inspect.signature(type(op)).parameters.keys() - {"results", "loc", "ip"}
    return type(op)(**{name: argument(getattr(copy, name)) for name in names})


def test_each_op_of_the_examples_is_rebuilt_with_its_types():
    seen = set()
    for text in [*examples(), *map(expanded, VALID)]:
        for op in ir.parse(text).walk():
            if op.name in definitions() and not needs_a_type(op.name):
                assert [each.type for each in rebuilt(op).results] == [each.type for each in op.results], text
                seen.add(op.name)
    assert seen == {name for name in definitions() if not needs_a_type(name)}


@pytest.mark.parametrize(("name", "old", "new", "words"), INVALID)
def test_an_edited_example_is_refused(name, old, new, words):
    with pytest.raises(ir.Error) as caught:
        ir.parse(edited(name, old, new))
    assert words in caught.value.diagnostics[0].message


def test_a_program_is_built_without_naming_a_type():
    block = ir.Block([ir.parse_type(text) for text in ("tensor<?x3xf32>", "tensor<3x4xf32>", "tensor<f32>")])
    a, b, zero = block.arguments
    numbers = stablehlo.DotDimensionNumbersAttr.get(lhs_contracting_dimensions=[1], rhs_contracting_dimensions=[0])
    with ir.InsertionPoint(block):
        sums = stablehlo.ReduceOp([stablehlo.tanh(stablehlo.dot_general(a, b, numbers))], [zero], [0])
        less = stablehlo.compare(zero, zero, "LT")
    with ir.InsertionPoint(sums.body.entry):
        stablehlo.return_([stablehlo.add(*sums.body.arguments)])
    for op in block:
        op.verify()
    assert [str(each.type) for each in (*sums.results, less)] == ["tensor<4xf32>", "tensor<i1>"]
    assert "applies stablehlo.add across dimensions = [0]" in ir.to_text(sums)


def test_a_constructor_says_when_it_cannot_infer():
    with pytest.raises(ValueError, match="cannot work out the type of 'result'"):
        stablehlo.transpose(*values("tensor<2x3xf32>"), [0, 2])
    with pytest.raises(ValueError, match="pass the finished 'true_branch' and 'false_branch'"):
        stablehlo.if_(*values("tensor<i1>"))


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("type_extensions<bounds = [?, 2]>", "bounds<?, 2>"),
        (
            "gather<index_vector_dim = 1, start_index_map = [], offset_dims = [2],>",
            "gather<offset_dims = [2], index_vector_dim = 1>",
        ),
        (
            "conv<raw input_feature_dimension = 1, kernel_input_feature_dimension = 1, output_batch_dimension = 1>",
            "conv<[b, f]x[o, i]->[f, b]>",
        ),
        ("conv<raw input_batch_dimension = 7>", "conv<raw input_batch_dimension = 7>"),
    ],
)
def test_other_spellings_of_attributes(written, printed):
    assert str(ir.parse_attribute(f"#stablehlo.{written}")) == f"#stablehlo.{printed}"


@pytest.mark.parametrize(
    "snippet",
    [
        "%r = stablehlo.dynamic_slice %a, sizes = [] : (T<f32>) -> T<f32>",
        "%r = stablehlo.constant() <{value = dense<1> : T<i8>}> {a.b} : () -> T<Q<i8:f32, 1.0>>",
        '%r = "stablehlo.while"(%a) ({ ^bb0(%x: T<2xf32>): stablehlo.return %p : T<i1> },'
        " { ^bb0(%x: T<?xf32>): stablehlo.return %x : T<?xf32> }) : (T<?xf32>) -> T<?xf32>",
        "%r = stablehlo.reduce(%a init: %b) across dimensions = [0] : (T<2xf32>, T<f32>) -> T<f32>"
        " reducer(%x: T<f32>, %y: T<f32>) { %s = stablehlo.add %x, %y {a.b} : T<f32>  stablehlo.return %s : T<f32> }",
    ],
)
def test_the_short_forms_lose_nothing(snippet):
    module = ir.parse(expanded(snippet))
    assert ir.to_text(ir.parse(ir.to_text(module)), generic=True) == ir.to_text(module, generic=True)


@pytest.mark.parametrize(("python_of", "most"), [(python_for_syntax, 12), (python_for_verifying, 2)])
def test_few_ops_need_python_of_their_own(python_of, most):
    python = {name: python_of(op) for name, op in definitions().items()}
    users = Counter(hook for shareable, _ in python.values() for hook in shareable)
    own = [
        name
        for name, (shareable, has_hook) in python.items()
        if has_hook or any(users[hook] == 1 and "stablehlo" in hook.module for hook in shareable)
    ]
    assert len(own) <= most, own
