"""`--convert-math-to-libm`: turns math ops into calls of the C library."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from odsgen import ir
from odsgen.rewrite.placing import Before
from odsgen_dialects import arith, func

_SAME_NAME = (
    *("acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "cos", "cosh", "erf", "erfc"),
    *("exp", "exp2", "expm1", "floor", "fma", "log", "log10", "log1p", "log2", "round", "roundeven"),
    *("sin", "sinh", "sqrt", "tan", "tanh", "trunc"),
)
# Few C libraries have `rsqrt`, so that is a division by `sqrt`.
_FUNCTIONS = {f"math.{name}": name for name in _SAME_NAME} | {
    "math.absf": "fabs",
    "math.powf": "pow",
    "math.rsqrt": "sqrt",
}
_F32 = ir.FloatType.get("f32")


def convert_math_to_libm(root: ir.Operation) -> None:
    tables = ir.SymbolTables()
    for op in [op for op in root.walk() if op.name in _FUNCTIONS and not _is_in_unwritten_body(op)]:
        with Before(op):
            op.replace_with([_Call(op, tables).build(op.operands)])


def _is_in_unwritten_body(op: ir.Operation) -> bool:
    """That of a named linalg op must stay as it is until its op is lowered."""
    return op.parent_op is not None and "linalg.ImplicitBodyInterface" in op.parent_op.traits


class _Call:
    def __init__(self, op: ir.Operation, tables: ir.SymbolTables) -> None:
        self._op = op
        self._tables = tables

    def build(self, operands: Sequence[ir.Value]) -> ir.Value:
        type = operands[0].type
        if isinstance(type, ir.VectorType) and not any(type.scalable_dims):
            return self._by_lanes(type, operands)
        if not isinstance(type, ir.FloatType) or type.width > 64:
            advice = "; run --convert-elementwise-to-linalg first" if isinstance(type, ir.TensorType) else ""
            raise self._op.error(f"cannot become a call: the C library has no function for '{type}'{advice}")
        if type.width < 32:
            return arith.TruncFOp(type, self.build([arith.ExtFOp(_F32, each).out for each in operands])).out
        name = _FUNCTIONS[self._op.name] + "f" * (type.width == 32)
        self._declare(name, ir.FunctionType.get([type] * len(operands), [type]))
        result = func.CallOp([type], name, operands).results[0]
        if self._op.name == "math.rsqrt":
            return arith.DivFOp(arith.ConstantOp(ir.FloatAttr.get(type, 1.0)), result).result
        return result

    def _by_lanes(self, type: ir.VectorType, operands: Sequence[ir.Value]) -> ir.Value:
        from odsgen_dialects import vector  # Few programs have vectors.

        whole: ir.Value = arith.ConstantOp(ir.DenseElementsAttr.get_splat(type, 0.0)).result
        for lane in product(*map(range, type.shape)):
            scalars = [vector.ExtractOp(each, [], lane).result for each in operands]
            whole = vector.InsertOp(self.build(scalars), whole, [], lane).result
        return whole

    def _declare(self, name: str, type: ir.FunctionType) -> None:
        module = ir.nearest_symbol_table(self._op)
        if module is None:
            raise self._op.error(f"cannot become a call: it is in no module that could declare '@{name}'")
        table = self._tables.table(module)
        known = table.lookup(name)
        if known is None:
            with Before(self._op, module.regions[0].entry.first_op):
                known = func.FuncOp(name, type, sym_visibility="private")
            known.attributes["llvm.readnone"] = ir.UnitAttr.get()
            table.insert(known)
        elif (
            not isinstance(known, func.FuncOp)
            or known.function_type.value is not type
            or known.is_ancestor_of(self._op)
        ):
            raise self._op.error(f"cannot become a call of the C library's '{name}': the module has its own '@{name}'")
