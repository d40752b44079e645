"""Dialect conversion: its modes, its search, and what it says when it fails."""

import pytest

from odsgen import ir, rewrite
from odsgen.passes.lowering import scf_to_cf
from odsgen_dialects import arith, cf, func, scf

PARALLEL = """\
func.func private @use(index)
func.func @f(%n: index) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
    func.call @use(%j) : (index) -> ()
    scf.reduce
  }
  return
}
"""
ARITHMETIC = """\
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  %1 = arith.addi %0, %a : i32
  return %1 : i32
}
"""


def names(module):
    return [op.name for op in module.walk()][2:]


def turning(old, new, **options):
    @rewrite.pattern(old, name=f"{old.name} to {new.name}", **options)
    def turn(op, rewriter):
        rewriter.replace_op(op, new(op.lhs, op.rhs))
        return True

    return turn


def failure_of(module, *arguments, convert=rewrite.apply_full_conversion):
    """The error's lines, having checked that the IR is as it was, object for object."""

    def state():
        ops = list(module.walk())
        return ir.to_text(module, debug_info=True), ops, [set(v.users) for op in ops for v in op.operands]

    before = state()
    with pytest.raises(rewrite.ConversionError) as caught:
        convert(module, *arguments)
    assert state() == before
    (diagnostic,) = caught.value.diagnostics
    return [f"{diagnostic.position()[1]}: {diagnostic.message}", *[note.message for note in diagnostic.notes]]


@pytest.mark.parametrize("yield_is_dynamic", [False, True])
def test_a_parallel_loop_converts_without_a_word_about_yield(yield_is_dynamic):
    module, target = ir.parse(PARALLEL), rewrite.ConversionTarget(legal=[cf, arith, func])
    if yield_is_dynamic:
        target.add_dynamically_legal(scf.YieldOp, when=lambda op: isinstance(op.parent_op, scf.ForOp))
    rewrite.apply_full_conversion(module, target, scf_to_cf.PATTERNS)
    module.verify()
    assert "scf." not in str(module)
    assert names(module).count("cf.cond_br") == 2


def test_without_the_for_pattern_the_error_names_scf_for():
    patterns = [each for each in scf_to_cf.PATTERNS if each is not scf_to_cf.lower_for]
    assert failure_of(ir.parse(PARALLEL), rewrite.ConversionTarget(legal=[cf, arith, func]), patterns) == [
        "3: failed to legalize operation 'scf.for', made while converting 'scf.parallel'",
        "pattern 'lower_parallel' made 'scf.for' from 'scf.parallel'",
        "there is no pattern for 'scf.for'",
        "the target lists neither 'scf.for' nor its dialect as legal; its types are (index, index, index) -> ()",
        "'scf.for' is converted by --convert-scf-to-cf",
    ]


def test_a_terminator_stays_with_a_legal_parent_unless_it_is_singled_out():
    module = ir.parse(PARALLEL)
    target = rewrite.ConversionTarget(legal=[func, scf.ForOp], illegal=[scf, scf.YieldOp])
    assert "'scf.yield', made while" in failure_of(module, target, [scf_to_cf.lower_parallel])[0]
    target = rewrite.ConversionTarget(legal=[func, scf.ForOp], illegal=[scf])
    rewrite.apply_full_conversion(module, target, [scf_to_cf.lower_parallel])
    assert names(module).count("scf.yield") == 2


def test_a_new_terminator_waits_for_a_parent_that_is_converted_later():
    @rewrite.pattern(func.CallOp)
    def renew_the_next_yield(op, rewriter):
        old = op.next_op.region.entry.last_op
        with rewriter.at(old):
            rewriter.replace_op(old, scf.YieldOp())
        rewriter.erase_op(op)
        return True

    text = "func.func @f(%n: index) { call @f(%n) : (index) -> ()\n scf.for %i = %n to %n step %n {}\n return }"
    module = ir.parse(text)
    target = rewrite.ConversionTarget(legal=[func, cf, arith], illegal=[func.CallOp, scf.YieldOp])
    rewrite.apply_full_conversion(module, target, [renew_the_next_yield, scf_to_cf.lower_for])
    assert "scf." not in str(module)


def test_a_pattern_that_leads_nowhere_is_undone_and_the_next_one_tried():
    module = ir.parse(ARITHMETIC)
    target = rewrite.ConversionTarget(legal=[func, arith.SubIOp, arith.XOrIOp])
    patterns = [
        turning(arith.AddIOp, arith.MulIOp, benefit=2),
        turning(arith.AddIOp, arith.OrIOp),
        turning(arith.OrIOp, arith.XOrIOp),
    ]
    rewrite.apply_full_conversion(module, target, patterns)
    assert names(module) == ["arith.subi", "arith.xori", "func.return"]


def test_the_error_has_the_chain_and_every_reason():
    patterns = [
        turning(arith.SubIOp, arith.XOrIOp),
        rewrite.Pattern(arith.AddIOp, lambda op, rewriter: rewriter.decline("it is too wide"), name="narrow"),
        turning(arith.AddIOp, arith.MulIOp),
        turning(arith.MulIOp, arith.AddIOp),
    ]
    target = rewrite.ConversionTarget(legal=[func, arith.XOrIOp], illegal=["arith"])
    lines = failure_of(ir.parse(ARITHMETIC), target, patterns)
    assert lines[:7] == [
        "3: failed to legalize operation 'arith.addi', made while converting 'arith.addi'",
        "pattern 'narrow' declined 'arith.addi': it is too wide",
        "pattern 'arith.addi to arith.muli' made 'arith.muli' from 'arith.addi'",
        "pattern 'arith.muli to arith.addi' made 'arith.addi' from 'arith.muli'",
        "pattern 'narrow' declined 'arith.addi': it is too wide",
        "pattern 'arith.addi to arith.muli' declined 'arith.addi': "
        "the op comes from this same pattern, which is not marked recursive",
        "the target marks dialect 'arith' illegal; its types are (i32, i32) -> (i32)",
    ]


def test_even_edits_behind_the_rewriters_back_are_rolled_back():
    @rewrite.pattern(arith.SubIOp)
    def stealthy(op, rewriter):
        op.parent_op.attributes["note"] = ir.UnitAttr.get()
        op.parent_block.add_argument(op.lhs.type)
        op.replace_with(arith.XOrIOp.create(operands=op.operands, results=[op.lhs.type]))
        return True

    target = rewrite.ConversionTarget(legal=[func, arith.XOrIOp])
    assert failure_of(ir.parse(ARITHMETIC), target, [stealthy])[0] == "3: failed to legalize operation 'arith.addi'"


def test_a_recursive_pattern_is_bounded():
    endless = turning(arith.SubIOp, arith.SubIOp, recursive=True)
    (line,) = failure_of(ir.parse(ARITHMETIC), rewrite.ConversionTarget(legal=[func]), [endless])
    assert "does not end: pattern 'arith.subi to arith.subi' still applies after 1000 steps" in line


def test_a_partial_conversion_minds_only_illegal_ops():
    module, target = ir.parse(ARITHMETIC), rewrite.ConversionTarget(illegal=[arith.AddIOp])
    lines = failure_of(module, target, [], convert=rewrite.apply_partial_conversion)
    assert lines[0] == "3: failed to legalize operation 'arith.addi' that was explicitly marked illegal"
    rewrite.apply_partial_conversion(module, target, [turning(arith.AddIOp, arith.OrIOp)])
    assert names(module) == ["arith.subi", "arith.ori", "func.return"]


def test_a_change_in_place_must_make_the_op_legal():
    def marking(name):
        def mark(op, rewriter):
            with rewriter.modify(op):
                op.attributes[name] = ir.UnitAttr.get()
            return True

        return rewrite.Pattern(arith.AddIOp, mark)

    module, target = ir.parse(ARITHMETIC), rewrite.ConversionTarget(legal=[ir.Operation])
    target.add_dynamically_legal(arith.AddIOp, when=lambda op: "done" in op.attributes)
    assert "pattern 'mark' changed 'arith.addi', but did not make it legal" in failure_of(
        module, target, [marking("x")]
    )
    rewrite.apply_full_conversion(module, target, [marking("done")])
    assert "{done}" in str(module)


def test_a_recursively_legal_op_covers_its_contents():
    module, target = ir.parse(ARITHMETIC), rewrite.ConversionTarget(illegal=[arith])
    target.add_legal(func.FuncOp, recursively=True)
    rewrite.apply_full_conversion(module, target, [turning(arith.AddIOp, arith.OrIOp)])
    assert "arith.addi" in names(module)


def test_analysis_reports_every_stuck_op_and_changes_nothing():
    module = ir.parse(ARITHMETIC + PARALLEL.replace("@f", "@g"))
    before = str(module)
    target = rewrite.ConversionTarget(legal=[func, arith.OrIOp])
    stuck = rewrite.analyze_conversion(module, target, [turning(arith.AddIOp, arith.OrIOp)])
    assert [op.name for op in stuck] == ["arith.subi", "scf.parallel"]
    assert all(f"no pattern for '{op.name}'" in str(error) for op, error in stuck.items())
    assert str(module) == before


def test_an_erased_op_may_not_keep_users():
    def erase(op, rewriter):
        rewriter.erase_op(op)
        return True

    target = rewrite.ConversionTarget(legal=[func, arith.AddIOp])
    lines = failure_of(ir.parse(ARITHMETIC), target, [rewrite.Pattern(arith.SubIOp, erase)])
    assert lines[0] == "3: 'arith.addi' still uses a value of type 'i32' whose op a pattern erased"


def test_a_pattern_that_forgets_to_replace_is_told_so():
    forgetful = rewrite.Pattern(arith.AddIOp, lambda op, rewriter: bool(arith.xori(op.lhs, op.rhs)))
    target = rewrite.ConversionTarget(legal=[ir.Operation], illegal=[arith.AddIOp])
    assert failure_of(ir.parse(ARITHMETIC), target, [forgetful])[2].startswith("did it forget rewriter.replace_op?")


BRANCHING = """func.func @f(%c: i1, %x: i8) -> i8 {
  %y = scf.if %c -> i8 { scf.yield %x : i8 } else { scf.yield %x : i8 }
  return %y : i8
}"""


def widening(wide):
    converter, target = rewrite.TypeConverter(), rewrite.ConversionTarget()
    converter.add_rule(ir.IntegerType, lambda type: ir.parse_type(wide) if type.width == 8 else type)
    target.add_dynamically_legal(ir.Operation, when=converter.is_legal)
    return converter, target


def test_an_op_that_only_has_an_old_type_needs_retyping_and_not_another_pass():
    module, (converter, target) = ir.parse(BRANCHING), widening("i32")
    assert failure_of(module, target, [], converter)[2].endswith("its types are (i1, i8) -> i8")
    assert failure_of(module, target, [rewrite.retyping_pattern(func)], converter)[3:] == [
        "'scf.if' still has the type 'i8'; "
        "if only its types need to change, add IfOp or its dialect to a retyping_pattern"
    ]
    patterns = [rewrite.retyping_pattern(func, scf)]
    assert failure_of(module, target, patterns)[1].endswith("the conversion was given no type converter")
    rewrite.apply_full_conversion(module, target, patterns, converter)
    module.verify()
    assert "i8" not in str(module)


def test_bufferization_says_where_a_leftover_cast_is_from():
    converter, target = widening("tensor<i8>")
    target.add_legal(scf)
    patterns = [rewrite.retyping_pattern(func)]
    box = rewrite.Pass("box", lambda module: rewrite.apply_full_conversion(module, target, patterns, converter))
    with pytest.raises(
        ir.Error, match=r"--box left it between the 'tensor<i8>' of 'func.func' and the 'i8' of 'scf.yield'"
    ):
        rewrite.PassManager([box, "one-shot-bufferize{bufferize-function-boundaries}"]).run(ir.parse(BRANCHING))
