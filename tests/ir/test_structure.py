"""Ops, blocks and values: walking, inserting, replacing, erasing and cloning."""

import pytest

from odsgen import ir
from odsgen_dialects import arith, func

SOURCE = """
func.func @f(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  %square = arith.muli %sum, %sum : i32
  return %square : i32
}
"""


@pytest.fixture
def body():
    return ir.parse(SOURCE).regions[0].entry.first_op.body.entry


def names(ops):
    return [op.name.partition(".")[2] for op in ops]


def test_walks_go_parents_first_or_last():
    module = ir.parse(SOURCE)
    assert names(module.walk()) == ["module", "func", "addi", "muli", "return"]
    assert names(module.walk(post_order=True)) == ["addi", "muli", "return", "func", "module"]


def test_a_walk_survives_erasing_the_current_op():
    module = ir.parse(SOURCE + SOURCE.replace("@f", "@g"))
    for op in module.walk():
        assert op.name in ("builtin.module", "func.func")
        if op.name == "func.func":
            op.erase()
    assert module.regions[0].entry.operations == []


def test_use_lists_follow_every_change(body):
    (a, b), (add, multiply, _) = body.arguments, body
    assert (add.result.users, add.result.uses) == ([multiply], [(multiply, 0), (multiply, 1)])
    multiply.set_operand(0, a)
    assert (add.result.uses, a.users) == ([(multiply, 1)], [add, multiply])
    add.replace_with([b])
    assert (multiply.operands, a.users, b.users, add.parent_block) == ((a, b), [multiply], [multiply], None)


def test_an_op_that_is_used_cannot_be_erased(body):
    with pytest.raises(ValueError, match=r"'arith\.muli' still uses result #0"):
        body.first_op.erase()
    assert len(body.operations) == 3


def test_a_detached_replacement_takes_the_ops_place(body):
    body.first_op.replace_with(arith.SubIOp(*body.arguments))
    assert names(body) == ["subi", "muli", "return"]
    body.parent_op.verify()


@pytest.mark.parametrize(
    ("point", "expected"),
    [
        (ir.InsertionPoint.at_block_begin, "subi xori addi muli return"),
        (ir.InsertionPoint.at_block_terminator, "addi muli subi xori return"),
        (lambda block: ir.InsertionPoint.after(block.first_op), "addi subi xori muli return"),
        (ir.InsertionPoint, "addi muli return subi xori"),
    ],
)
def test_insertion_points_keep_new_ops_in_order(point, expected, body):
    with point(body):
        arith.xori(arith.subi(*body.arguments), body.arguments[0])
    assert names(body) == expected.split()
    assert arith.SubIOp(*body.arguments).parent_block is None


def test_order_in_a_block_is_right_after_many_insertions_at_one_place(body):
    first, anchor = body.first_op, body.first_op.next_op
    assert first.is_before_in_block(anchor)
    for _ in range(200):
        op = arith.SubIOp(*body.arguments, ip=ir.InsertionPoint(anchor))
        assert op.previous_op.is_before_in_block(op) and op.is_before_in_block(anchor)
        assert not anchor.is_before_in_block(op)


def test_a_clone_is_wired_to_itself_even_against_the_order_of_the_text():
    text = """"a.graph"() ({
      %0 = "a.x"(%1) : (i1) -> i1
      %1 = "a.y"(%0)[^bb1] : (i1) -> i1
    ^bb1:
      "a.z"() : () -> ()
    }) : () -> ()"""
    original = ir.parse(text, ir.Context(allow_unregistered_dialects=True), verify=False)
    copy = original.clone()
    assert ir.to_text(copy) == ir.to_text(original)
    _, graph, x, y, _ = copy.walk()
    assert (x.operands, y.successors) == (y.results, (graph.regions[0].blocks[1],))


def test_a_clone_takes_its_operands_from_the_mapping(body):
    a, b = body.arguments
    mapping = {a: b}
    copy = body.first_op.clone(mapping)
    assert (copy.operands, mapping[body.first_op.result]) == ((b, b), copy.result)


def test_splitting_a_block_moves_the_rest_to_a_new_one(body):
    tail = body.split_before(body.first_op.next_op)
    assert (names(body), names(tail), list(body.parent_region.blocks)) == (["addi"], ["muli", "return"], [body, tail])


def test_attributes_change_like_a_dict_and_only_on_that_op(body):
    add, multiply, _ = body
    add.attributes["note"] = ir.UnitAttr.get()
    assert ("note" in add.attributes, "note" in multiply.attributes) == (True, False)
    del add.attributes["overflowFlags"]
    assert add.overflowFlags is multiply.overflowFlags
    with pytest.raises(TypeError, match="must be an Attribute"):
        add.attributes["note"] = 3


def test_a_symbol_table_finds_and_renames():
    module = ir.parse("module @inner { func.func private @f() }\nfunc.func private @f()")
    table = ir.SymbolTable(module)
    assert table.insert(func.FuncOp("f", ir.parse_type("() -> ()"), "private")) == "f_0"
    nested = ir.SymbolTables().lookup(table["f_0"], ir.parse_attribute("@inner::@f"))
    assert nested.parent_op is table["inner"]
    module.verify()


def test_two_contexts_are_apart():
    lenient = ir.Context(allow_unregistered_dialects=True)
    assert '"some.op"' in str(ir.parse('"some.op"() : () -> ()', lenient))
    with pytest.raises(ir.ParseError, match=r"unregistered dialect, 'some'.*--defs.*--allow-unregistered-dialect"):
        ir.parse('"some.op"() : () -> ()')
    with pytest.raises(ir.ParseError, match="MLIR's 'tosa' dialect, which odsgen does not bundle"):
        ir.parse("%0 = tosa.abs %1 : (tensor<f32>) -> tensor<f32>", lenient)


@pytest.mark.parametrize(
    ("erased", "visited"),
    [("c", "abd"), ("bc", "abd"), ("cd", "ab"), ("ac", "abd")],
)
def test_iteration_survives_erasing_the_next_op(erased, visited):
    ops = {letter: ir.UnregisteredOp.named(f"x.{letter}").create() for letter in "abcd"}
    block, seen = ir.Block(), []
    for op in ops.values():
        block.append(op)
    for op in block:
        seen.append(op)
        for letter in erased if op is ops["b"] else "":
            ops[letter].erase()
    assert names(seen) == list(visited)


def test_iteration_goes_on_from_the_start_or_says_that_it_is_lost(body):
    add, multiply, end = body
    ops = iter(body)
    next(ops)
    multiply.replace_with(body.arguments[0])
    add.erase()
    assert list(ops) == [end]
    extra = [arith.SubIOp(*body.arguments, ip=ir.InsertionPoint(end)) for _ in range(3)]
    ops = iter(body)
    assert [next(ops), next(ops)] == extra[:2]
    for op in extra:
        op.erase()
    with pytest.raises(RuntimeError, match="both its neighbours were erased"):
        next(ops)


def test_blocks_move_between_regions():
    first, second, third = ir.Block(), ir.Block(), ir.Block()
    source, target = ir.Region([first, second]), ir.Region([third])
    target.take_blocks(source, 0)
    assert (list(source), list(target), first.parent_region) == ([], [first, second, third], target)
    target.append(first)
    source.insert(0, third)
    assert (list(source), list(target)) == ([third], [second, first])


def test_block_arguments_are_numbered_again_when_one_goes(body):
    i8, here = ir.IntegerType.get(8), ir.Location.name("here")
    unused, kept = body.add_argument(i8), body.add_argument(i8, loc=here)
    body.erase_argument(unused.index)
    assert (body.arguments[2:], kept.index, kept.location) == ((kept,), 2, here)


def test_symbols_are_found_from_the_nearest_table_until_they_are_erased():
    module = ir.parse(SOURCE)
    table, (_, function, add, *_) = ir.SymbolTable(module), module.walk()
    assert (ir.symbol_name(function), ir.symbol_name(add), ir.nearest_symbol_table(add)) == ("f", None, module)
    assert ir.SymbolTables().lookup(add, ir.parse_attribute("@f::@inner")) is None
    assert ir.SymbolTables().lookup(add, function.sym_name) is function
    table.erase(function)
    assert "f" not in table and not module.regions[0].entry.operations
