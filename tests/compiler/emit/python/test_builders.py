"""Constructors, functions, named builders and accessors of generated classes."""

import pytest

from odsgen import ir
from odsgen_dialects import arith, func, tensor

I32 = ir.IntegerType.get(32)
INDEX = ir.IndexType.get()


def test_from_elements_takes_the_element_type_first_and_any_number_of_elements(values):
    a, b = values("index", "index")
    assert str(tensor.FromElementsOp.with_element_type(INDEX, []).result.type) == "tensor<0xindex>"
    assert str(tensor.FromElementsOp.of([a, arith.addi(a, b)]).result.type) == "tensor<2xindex>"
    with pytest.raises(ValueError, match=r"tensor\.from_elements: 'of' requires that at least one element is given"):
        tensor.FromElementsOp.of([])


def test_building_does_not_verify(values):
    op = tensor.FromElementsOp.with_element_type(I32, values("index"))
    with pytest.raises(ir.VerificationError, match="operand types match result element type"):
        op.verify()


def test_result_types_follow_from_the_rules(dialects, values):
    poly = dialects["poly"]
    p, x = values("!poly.poly<i32, 2>", "i32")
    assert poly.eval(p, x).type is I32
    assert poly.FromCoeffsOp.of([x, x, x]).result.type is poly.PolyType.get(I32, 3)
    assert str(arith.cmpi("slt", *values("vector<2xi8>", "vector<2xi8>")).type) == "vector<2xi1>"
    assert str(dialects["rules"].upsample(*values("tensor<?x3xi8>")).type) == "tensor<?x6xi8>"
    assert dialects["rules"].pick(*values("tuple<i1, i32>"), 1).type is I32


def test_results_can_be_given_in_place_of_the_inferred_ones(values):
    assert arith.AddIOp(*values("i32", "i32"), results=[INDEX]).result.type is INDEX


def test_a_type_that_inference_reads_must_keep_its_constraint(dialects, values):
    with pytest.raises(ValueError, match=r"poly\.eval: 'input' must be polynomial, but got 'i32'"):
        dialects["poly"].EvalOp(*values("i32", "i32"))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda x: arith.addi(x, "3"), "operand 'rhs' must be a Value, but got str '3'"),
        (lambda x: arith.addi(x), "missing 1 required positional argument: 'rhs'"),
        (lambda x: arith.addi(x, [x]), "operand 'rhs' must be a Value"),
        (lambda x: arith.addi(func.ReturnOp(), x), "operand 'lhs' is 'func.return', which has 0 results"),
        (lambda x: tensor.FromElementsOp.of(x), "operand 'elements' must be a sequence of Values"),
        (lambda x: tensor.FromElementsOp.of([x, I32]), r"operand 'elements\[1\]' must be a Value"),
        (lambda x: tensor.FromElementsOp.with_element_type([x], I32), "'type' must be a Type"),
        (lambda x: func.CallOp([], 7), "'callee' must be a str"),
        (lambda x: arith.addi(x, x, loc="here"), "'loc' must be a Location"),
    ],
)
def test_a_wrong_argument_fails_at_the_call_and_leaves_no_trace(build, message, values):
    (x,) = values("i32")
    block = ir.Block()
    with pytest.raises(TypeError, match=message), ir.InsertionPoint(block):
        build(x)
    assert not x.has_uses
    assert all(isinstance(op, func.ReturnOp) for op in block)


def test_plain_values_become_attributes_and_defaults_are_filled_in(dialects, values):
    builders = dialects["builders"]
    a, b = values("i32", "f32")
    op = builders.PackOp(ir.parse_type("tuple<i32>"), [a], [1, 2], padding=b, label="x")
    assert (op.items, op.padding, op.rounding, op.count.type) == ((a,), b, builders.Rounding.down, INDEX)
    assert (str(op.sizes), op.label.value) == ("[1, 2]", "x")
    op.verify()


def test_named_builders_set_parts_call_one_another_and_have_defaults(dialects, values):
    builders = dialects["builders"]
    a, b = values("i32", "f32")
    op = builders.PackOp.pair(a, a)
    assert (str(op.packed.type), op.rounding, op.label) == ("tuple<i32, i32>", builders.Rounding.up, None)
    assert builders.PackOp.of([], "down").rounding is builders.Rounding.down
    assert builders.FirstOp.of([b, a]).result.type is b.type
    with pytest.raises(ValueError, match="requires that the two are alike"):
        builders.PackOp.pair(a, b)
    with pytest.raises(ValueError, match="'rounding' must be one of down, up, but got 'sideways'"):
        builders.PackOp.of([], "sideways")


def test_a_rule_on_a_regions_arguments_gives_its_entry_block(dialects, values):
    loop = dialects["builders"].LoopOp(values("i32"))
    assert (loop.body.entry.argument_types, loop.final[0].type) == ((INDEX, I32), I32)
    loop.verify()


def test_variadics_keep_their_groups(dialects, values):
    variadics = dialects["variadics"]
    a, b, pivot = values("i32", "i32", "f32")
    sized = variadics.SizedOp([I32], [a, b], pivot, extra=INDEX)
    assert (sized.left, sized.pivot, sized.right, sized.extra.type) == ((a, b), pivot, None, INDEX)
    assert variadics.NestedOp([[a], [], [b, pivot]]).groups == ((a,), (), (b, pivot))
    assert variadics.EqualOp([a], [pivot]).values == (pivot,)


def test_reserved_names_get_an_underscore(dialects, values):
    a, b = values("i1", "i1")
    op = dialects["names"]._1dClassOp(in_=a, name_=b, operands_=[a], len_=3)
    assert (op.name, op.name_, op.in_, op.operands_, op.len_.value) == ("names.1d.class", b, a, (a,), 3)
    assert dialects["enums"].Mode.in_.value == 5


def test_text_stays_text(dialects):
    assert dialects["names"].__doc__.strip().endswith('"quotes", \\backslashes\\, {{ braces }} and """more"""')
    assert "Größe: {% raw %} \\N{not a name}" in dialects["names"]._1dClassOp.__doc__


def test_types_are_interned_and_checked(dialects):
    poly, config = dialects["poly"].PolyType, dialects["parameters"].ConfigAttr
    assert poly.get(I32, 2) is ir.parse_type("!poly.poly<i32, 2>")
    assert config.get(1, 0.0) is not config.get(1, -0.0)
    assert config.get(1) is config.get(1, ratio=0.5, strict=False)
    with pytest.raises(ValueError, match="terms is not negative"):
        poly.get(I32, -1)
    with pytest.raises(TypeError, match="'terms' must be an int"):
        poly.get(I32, "2")
    with pytest.raises(TypeError, match=r"is made with PolyType\.get"):
        poly(I32, 2)


def test_interfaces_are_answered_by_expressions_hooks_defaults_and_attachments(dialects, values):
    hooks = dialects["hooks"]
    prime, span = hooks.PrimeOp(2), hooks.RangeOp(*values("index"), 1)
    assert (prime.cost(4), prime.is_free(), span.cost(4), span.is_free()) == (8, True, 4, False)
    assert hooks.Costed.of(prime) is prime
    assert hooks.Costed.of(func.ReturnOp()) is None

    class ReturnCost(hooks.Costed):
        def __init__(self, op):
            self.op = op

        def cost(self, lanes):
            return len(self.op.operands)

    hooks.Costed.attach(func.ReturnOp, ReturnCost)
    assert hooks.Costed.of(func.ReturnOp(values("i1"))).cost(8) == 1
