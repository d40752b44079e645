"""Running pipelines."""

import pytest

from odsgen import ir, rewrite
from odsgen.ir.analysis.symbols import symbol_name

NESTED = """
func.func @f() { return }
module @inner { func.func @g() { return } }
func.func @h() {
  call @f() : () -> ()
  return
}
"""


@rewrite.define_pass("drop-returns")
def drop_returns(root):
    for op in root.walk():
        if op.name == "func.return":
            op.erase()


@pytest.mark.parametrize(
    ("pipeline", "visited"),
    [
        ("visit", [None]),
        ("func.func(visit,visit)", ["f", "f", "h", "h"]),
        ("builtin.module(builtin.module(visit,func.func(visit)))", ["inner", "g"]),
        ("builtin.module(any(visit))", ["f", "inner", "h"]),
    ],
)
def test_a_nested_pipeline_runs_on_the_ops_one_level_down(pipeline, visited):
    seen, registry = [], rewrite.PassRegistry()
    registry.add(rewrite.Pass("visit", lambda op: seen.append(symbol_name(op))))
    rewrite.PassManager(pipeline, registry=registry).run(ir.parse(NESTED))
    assert seen == visited


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [("func.fun(cse)", "not a registered op; did you mean 'func.func'"), ("scf.for(cse)", "not isolated from above")],
)
def test_a_pipeline_on_the_wrong_kind_of_op_is_refused(pipeline, message):
    with pytest.raises(rewrite.RewriteError, match=message):
        rewrite.PassManager(pipeline).run(ir.parse(NESTED))


@pytest.mark.parametrize(("verify_each", "culprit"), [(True, "pass 'drop-returns'"), (False, "one of the passes")])
def test_invalid_ir_is_blamed_on_the_pass(verify_each, culprit):
    manager = rewrite.PassManager("cse", verify_each=verify_each).add(drop_returns).add("cse")
    with pytest.raises(ir.VerificationError, match=f"note: {culprit} left the IR invalid"):
        manager.run(ir.parse(NESTED))


def test_input_that_was_invalid_already_is_not_blamed_on_a_pass():
    module = ir.parse(NESTED)
    drop_returns.function(module)
    with pytest.raises(ir.VerificationError) as caught:
        rewrite.PassManager("cse").run(module)
    assert "left the IR invalid" not in str(caught.value)


def test_a_nested_pass_that_breaks_a_reference_from_elsewhere_is_caught():
    def rename(op):
        op.attributes["sym_name"] = ir.StringAttr.get(f"{symbol_name(op)}2")

    manager = rewrite.PassManager()
    manager.nest("func.func").add(rewrite.Pass("rename", rename))
    with pytest.raises(ir.VerificationError, match=r"(?s)valid function.*rename.* left the IR invalid"):
        manager.run(ir.parse(NESTED))


def test_remarks_go_to_the_handler():
    heard = []
    chatty = rewrite.Pass("chatty", lambda op: (rewrite.remark(op, "hello"), rewrite.warn(op, "careful")))
    rewrite.PassManager(on_diagnostic=heard.append).add(chatty).run(ir.parse(NESTED))
    assert [(each.severity, each.message) for each in heard] == [("remark", "hello"), ("warning", "careful")]


def test_a_pipeline_for_modules_is_not_run_on_a_function():
    function = next(iter(ir.parse(NESTED).regions[0].entry))
    with pytest.raises(rewrite.RewriteError, match=r"is for 'builtin.module', not for 'func.func'.*any\(\.\.\.\)"):
        rewrite.PassManager("cse").run(function)


def test_a_dump_in_module_scope_names_the_op_and_shows_all():
    dumps = []
    printer = rewrite.IRPrinter(before=["cse"], module_scope=True, write=dumps.append)
    rewrite.PassManager("func.func(cse)", instruments=[printer]).run(ir.parse(NESTED))
    assert [dump.partition("operation: ")[2][:2] for dump in dumps] == ["@f", "@h"]
    assert all("module @inner" in dump for dump in dumps)
