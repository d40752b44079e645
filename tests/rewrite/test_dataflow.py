"""Analyses of one's own, and the uses of symbols."""

import pytest

from odsgen import ir, rewrite
from odsgen_dialects import arith, func, scf


@pytest.fixture(autouse=True)
def context():
    with ir.Context(allow_unregistered_dialects=True):
        yield


class Range(rewrite.ForwardAnalysis):
    def unknown(self, value):
        return None

    def join(self, first, second):
        return first and second and (min(first[0], second[0]), max(first[1], second[1]))

    def transfer(self, op, operands):
        if isinstance(op, arith.ConstantOp):
            return [(op.value.value, op.value.value)]
        if isinstance(op, arith.AddIOp) and all(operands):
            return [tuple(map(sum, zip(*operands, strict=True)))]
        if isinstance(op, arith.CmpIOp) and all(operands) and operands[0][1] < operands[1][0]:
            return [(1, 1)]
        return None

    def constant(self, fact, value):
        return ir.IntegerAttr.get(value.type, fact[0]) if fact and fact[0] == fact[1] else None


RANGES = """
func.func private @next(%x: index) -> index {
  %one = arith.constant 1 : index
  %y = arith.addi %one, %x : index
  return %y : index
}
func.func @main(%n: index) -> (index, index, index) {
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %a = call @next(%one) : (index) -> index
  %b = call @next(%nine) : (index) -> index
  %big = arith.addi %nine, %nine : index
  %less = arith.cmpi slt, %a, %big : index
  %c = scf.if %less -> index { scf.yield %one : index } else { scf.yield %n : index }
  %d = scf.for %i = %one to %n step %one iter_args(%sum = %one) -> index {
    %more = arith.addi %sum, %one : index
    scf.yield %more : index
  }
  return %b, %c, %d : index, index, index
}"""


def test_facts_go_through_calls_decide_branches_and_end_in_loops():
    module = ir.parse(RANGES)
    ranges, (branch,) = Range().run(module), module.walk(scf.IfOp)
    assert [ranges[value] for value in list(module.walk(func.ReturnOp))[-1].operands] == [(2, 10), (1, 1), None]
    assert [ranges.is_reachable(region.entry) for region in branch.regions] == [True, False]


def test_an_analysis_of_a_loop_knows_nothing_of_the_values_around_it():
    (loop,) = ir.parse(RANGES).walk(scf.ForOp)
    ranges = Range().run(loop)
    assert ranges.is_reachable(loop.region.entry.last_op)
    assert ranges[loop.region.entry.first_op.results[0]] is None


def test_folds_in_place_and_patterns_leave_no_trace():
    module = ir.parse(RANGES.replace("%sum, %one :", "%one, %n : index  %0 = arith.subi %sum, %sum :"))

    def state():
        return str(module), [set(value.users) for op in module.walk() for value in (*op.operands, *op.results)]

    before = state()
    rewrite.ConstantAnalysis().run(module)
    assert state() == before


def test_ops_that_wait_for_one_another_in_a_graph_still_lead_on():
    module = ir.parse("%a = arith.xori %b, %b : i1  %b = arith.ori %a, %a : i1  scf.if %b {}")
    assert Range().run(module).is_reachable(next(module.walk(scf.IfOp)).thenRegion.entry)


def test_a_misuse_is_explained():
    class Unlisted(Range):
        def transfer(self, op, operands):
            return 3

    module = ir.parse(RANGES)
    with pytest.raises(TypeError, match=r"Unlisted\.transfer must give None or a list"):
        Unlisted().run(module)
    with pytest.raises(ValueError, match=r"call run\(op\)"):
        Range().is_reachable(module)
    with pytest.raises(TypeError, match="facts are about values"):
        Range().run(module)[module]


SYMBOLS = """
func.func private @f()
func.func private @g()
module @m {
  func.func private @f()
  "my.inner"() {to = @f} : () -> ()
}
%t = "my.outer"() {all = [{to = @f}, @m::@f], own = #my.to<@f, "@f", @ff>} : () -> tensor<1xi1, @f>
"my.region"(%t) ({ ^bb0(%a: !my.of<@f>): }) : (tensor<1xi1, @f>) -> ()
"""


def symbols():
    module = ir.parse(SYMBOLS)
    table = ir.SymbolTable(module)
    return module, rewrite.SymbolUses(module), table, ir.SymbolTable(table["m"])["f"]


def test_replacing_reaches_every_reference_to_that_symbol_and_no_other():
    module, uses, table, inner = symbols()
    assert [user.name for user in uses.users(inner)] == ["my.outer", "my.inner"]
    uses.replace(table["f"], table["g"])
    wanted = SYMBOLS.replace("{to = @f},", "{to = @g},").replace("<@f", "<@g").replace("i1, @f", "i1, @g")
    assert str(module) == str(ir.parse(wanted))
    assert [user.name for user in uses.users(table["g"])] == ["my.outer", "my.region"]


def test_renaming_follows_paths_and_earlier_renamings():
    module, uses, table, inner = symbols()
    uses.rename(table["m"], "a b")
    uses.rename(inner, "g")
    assert all(text in str(module) for text in ('@"a b"::@g', '"my.inner"() {to = @g}', "[{to = @f}"))
    with pytest.raises(ValueError, match="already a symbol @g"):
        uses.rename(table["f"], "g")
    with pytest.raises(ValueError, match="not in the same symbol table"):
        uses.replace(table["f"], inner)
