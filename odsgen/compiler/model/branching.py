"""Which of a branch's declared operands go to its successors, for passes that add or drop a block's arguments."""

from __future__ import annotations

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Grouping, Op
from odsgen.compiler.model.expressions import Expr, Part, Role


def passed_groups(op: Op) -> tuple[Part, ...]:
    """The last operands, if each is variadic, can have any size, and goes whole to the next successors. Else none."""
    match next((method.body for method in op.methods if method.name == "successor_operands"), None):
        case ex.Call("index", (ex.ListOf(items), ex.PartRef(Part(role=Role.PARAMETER)))):
            groups = [_whole_part(item.items if isinstance(item, ex.Splice) else item) for item in items]
        case ex.PartRef(part) if [each.is_list for each in op.of_role(Role.SUCCESSOR)] == [False]:
            groups = [part]
        case _:
            return ()
    last = op.of_role(Role.OPERAND)[-len(groups) :]
    can_be_resized = op.operand_grouping is not Grouping.EQUAL and all(part.is_list for part in last)
    return last if can_be_resized and groups == list(last) else ()


def _whole_part(values: Expr) -> Part | None:
    match values:
        case ex.PartRef(part) | ex.Call("slice", (ex.PartRef(part), ex.Literal(0))):
            return part
    return None
