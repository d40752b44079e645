"""The bodies that named ops have without saying so: building them, and recognising them."""

from __future__ import annotations

import odsgen_dialects.linalg as linalg
from odsgen import ir
from odsgen.hooks.linalg import queries
from odsgen.ir.builtin.integers import is_bit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# By the class of the elements. The ops are found by name, so that only the dialects that are needed get loaded.
_MULTIPLY_ADD: dict[type[ir.Type], tuple[str, str]] = {
    ir.FloatType: ("arith.mulf", "arith.addf"),
    ir.IntegerType: ("arith.muli", "arith.addi"),
    ir.ComplexType: ("complex.mul", "complex.add"),
}


def build_implicit_body(op: ir.Operation) -> None:
    try:
        fill_body(op.regions[0].entry, _kind(op), op.attributes.get("cast"), ir.Context.current())
    except ValueError as error:
        op.erase()
        raise ValueError(f"{op.name}: {error}") from None
    for inner in op.regions[0].entry:
        inner.location = op.location


def has_implicit_body(op: ir.Operation) -> bool:
    assert isinstance(op, linalg.LinalgStructuredInterface)
    usual = ir.Block([queries.element_type(value.type) for value in op.operands])
    try:
        fill_body(usual, _kind(op), op.attributes.get("cast"), ir.Context.current())
    except ValueError:
        return False
    return len(op.input_values()) == len(op.operands) - 1 and _outline(op.regions[0].entry) == _outline(usual)


def _kind(op: ir.Operation) -> str:
    return op.name.partition(".")[2]


def _outline(block: ir.Block) -> list[object]:
    """Equal for blocks that compute the same in the same way."""
    numbers: dict[ir.Value, int] = {argument: argument.index for argument in block.arguments}
    outline: list[object] = []
    for op in block:
        operands = [numbers.get(operand) for operand in op.operands]
        outline.append((op.name, operands, [result.type for result in op.results], dict(op.attributes)))
        for result in op.results:
            numbers[result] = len(numbers)
    return outline


def operand_count(kind: str) -> int:
    return 3 if kind == "matmul" else 2


def fill_body(block: ir.Block, kind: str, cast: ir.Attribute | None, context: ir.Context) -> None:
    """Add the ops of `linalg.<kind>` to a block that has its arguments. Raises `ValueError` if these do not suit."""
    if len(block.arguments) != operand_count(kind):
        raise ValueError(f"expected {operand_count(kind)} operands, but got {len(block.arguments)}")
    is_unsigned = isinstance(cast, linalg.TypeFnAttr) and cast.value is linalg.TypeFn.cast_unsigned
    body = _Body(block, context, is_unsigned=is_unsigned)
    *inputs, output = block.arguments
    if kind == "matmul":
        result = body.multiply_add([body.convert(value, output.type) for value in inputs], output)
    else:
        result = body.convert(inputs[0], output.type) if kind == "copy" else inputs[0]
    block.append(linalg.YieldOp.create(operands=[result]))


class _Body:
    """Appends scalar arithmetic to a block."""

    def __init__(self, block: ir.Block, context: ir.Context, *, is_unsigned: bool) -> None:
        self.block = block
        self.context = context
        self.sign = "u" if is_unsigned else "s"

    def add(self, name: str, type: ir.Type, *operands: ir.Value, **attributes: ir.Attribute) -> ir.Value:
        cls = self.context.op_class(name)
        if cls is None:
            raise ValueError(f"needs '{name}' for its body, which is not defined")
        op = cls.create(operands=operands, results=[type], attributes=attributes)
        self.block.append(op)
        return op.results[0]

    def multiply_add(self, factors: Sequence[ir.Value], total: ir.Value) -> ir.Value:
        names = ("arith.andi", "arith.ori") if is_bit(total.type) else _MULTIPLY_ADD.get(type(total.type))
        if names is None:
            raise ValueError(f"cannot multiply elements of type '{total.type}'")
        return self.add(names[1], total.type, total, self.add(names[0], total.type, *factors))

    def convert(self, value: ir.Value, to: ir.Type) -> ir.Value:
        if value.type is to:
            return value
        if isinstance(to, ir.ComplexType) and isinstance(to.element_type, ir.FloatType):
            return self.add("complex.create", to, *self._complex_parts(value, to.element_type))
        name = self._conversion(value.type, to)
        if name is None:
            raise ValueError(f"cannot convert elements of type '{value.type}' to '{to}'")
        return self.add(name, to, value)

    def _complex_parts(self, value: ir.Value, to: ir.FloatType) -> list[ir.Value]:
        if not isinstance(value.type, ir.ComplexType):
            return [self.convert(value, to), self.add("arith.constant", to, value=ir.FloatAttr.get(to, 0.0))]
        parts = [self.add(name, value.type.element_type, value) for name in ("complex.re", "complex.im")]
        return [self.convert(part, to) for part in parts]

    def _conversion(self, source: ir.Type, to: ir.Type) -> str | None:
        match source, to:
            case ir.IndexType(), ir.IntegerType():
                return "arith.index_cast"
            case ir.FloatType(), ir.IntegerType():
                return f"arith.fpto{self.sign}i"
            case ir.IntegerType(), ir.FloatType():
                return f"arith.{self.sign}itofp"
            case ir.IntegerType(width=old), ir.IntegerType(width=new) if old != new:
                return f"arith.ext{self.sign}i" if old < new else "arith.trunci"
            case ir.FloatType(width=old), ir.FloatType(width=new) if old != new:
                return "arith.extf" if old < new else "arith.truncf"
        return None
