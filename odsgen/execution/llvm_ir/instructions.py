"""The instruction for each op of a function's body, but for its terminators."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from odsgen import ir
from odsgen.execution.llvm_ir.constants import constant, constant_of, gep_indices
from odsgen.execution.llvm_ir.spelling import (
    Types,
    UntranslatableError,
    address_space,
    convention,
    named,
    quoted,
    words,
)
from odsgen_dialects import llvm

_BINARY = {*"add sub mul shl sdiv udiv srem urem ashr lshr and or xor fadd fsub fmul fdiv frem".split()}  # noqa: SIM905
_CASTS = {*"sext zext trunc fpext fptrunc sitofp uitofp fptosi fptoui bitcast ptrtoint inttoptr".split()}  # noqa: SIM905
_ON_TYPED_OPERANDS = {"fneg", "select", "freeze", "extractelement", "insertelement"}
_UNIT_FLAGS = {"isExact": "exact", "isDisjoint": "disjoint", "nonNeg": "nneg"}
_HINTS = {"no_inline": "noinline", "always_inline": "alwaysinline", "inline_hint": "inlinehint"}
_PROMISES = {"no_unwind": "nounwind", "will_return": "willreturn", "convergent": "convergent"}

# The attributes that LLVM takes as the last arguments of an intrinsic, in this order.
_IMMEDIATES = (
    *("len", "isVolatile", "bit", "is_int_min_poison", "is_zero_poison", "rw", "hint", "cache", "pos", "prob"),
    *("failureKind", "rows", "columns", "lhs_rows", "lhs_columns", "rhs_columns"),
)
_INTRINSIC_NAMES = {"vastart": "va_start", "vaend": "va_end", "vacopy": "va_copy"}
_ONLY_METADATA = (llvm.DbgDeclareOp, llvm.DbgValueOp, llvm.DbgLabelOp, llvm.NoAliasScopeDeclOp, llvm.BlockTagOp)
_MASKED = (llvm.MaskedLoadOp, llvm.MaskedGatherOp, llvm.MaskedStoreOp, llvm.MaskedScatterOp)


def function_flags(op: ir.Operation) -> list[str]:
    """Those that a function and a call both have."""
    return [word for name, word in (_HINTS | _PROMISES).items() if name in op.attributes]


class Instructions:
    """Names the values of one function. A constant has no name: it is written where it is used."""

    def __init__(self, types: Types) -> None:
        self.types = types
        self._texts: dict[ir.Value, str] = {}

    def value(self, value: ir.Value) -> str:
        if value not in self._texts:
            op = value.defining_op
            self._texts[value] = (op and constant_of(op, self.types)) or f"%v{len(self._texts)}"
        return self._texts[value]

    def typed(self, *values: ir.Value) -> str:
        return ", ".join([f"{self.types(value.type)} {self.value(value)}" for value in values])

    def assigned(self, op: ir.Operation, text: str) -> str:
        return f"{self.value(op.results[0])} = {text}" if op.results else text

    def line(self, op: ir.Operation) -> str | None:
        if isinstance(op, _ONLY_METADATA) or (op.results and not self.value(op.results[0]).startswith("%")):
            return None
        return self.assigned(op, self._instruction(op))

    def _instruction(self, op: ir.Operation) -> str:
        name, operands = op.name.removeprefix("llvm."), op.operands
        if name in _BINARY or isinstance(op, llvm.ICmpOp | llvm.FCmpOp):
            predicate = str(op.predicate).lstrip("_") if isinstance(op, llvm.ICmpOp | llvm.FCmpOp) else ""
            return words(name, _flags(op), predicate, f"{self.typed(operands[0])}, {self.value(operands[1])}")
        if name in _CASTS or isinstance(op, llvm.AddrSpaceCastOp):
            return words(name, _flags(op), self.typed(*operands), "to", self.types(op.results[0].type))
        if name in _ON_TYPED_OPERANDS:
            return words(name, _flags(op), self.typed(*operands))
        if name.startswith("intr.") and op.is_registered:
            return self._intrinsic(op, name.removeprefix("intr."))
        match op:
            case llvm.ExtractValueOp() | llvm.InsertValueOp() if op.position.values:
                return f"{name} {self.typed(*operands)}, {', '.join(map(str, op.position.values))}"
            case llvm.ShuffleVectorOp():
                return f"{name} {self.typed(*operands)}, {self._mask(op)}"
            case llvm.GEPOp():
                flags = str(op.noWrapFlags).replace("none", "").split("|")
                parts = [self.typed(op.base), *gep_indices(op, list(map(self.typed, op.dynamicIndices)))]
                return words(name, *flags, ", ".join([self.types(op.elem_type.value), *parts]))
            case llvm.CallOp():
                tail = str(op.TailCallKind.value).replace("none", "")
                return words(tail, "call", _flags(op), self.call(op))
            case llvm.CallIntrinsicOp():
                return words("call", _flags(op), self._call(op, named("@", op.intrin.value), self._passed(op, op.args)))
            case llvm.InlineAsmOp():
                return self._assembly(op)
            case llvm.VaArgOp():
                return f"va_arg {self.typed(op.arg)}, {self.types(op.res.type)}"
            case llvm.LandingpadOp():
                kinds = ["filter" if isinstance(each.type, llvm.ArrayType) else "catch" for each in operands]
                clauses = [f"{kind} {self.typed(each)}" for kind, each in zip(kinds, operands, strict=True)]
                return words(name, self.types(op.res.type), op.cleanup and "cleanup", *clauses)
        return self._access(op, name)

    def _mask(self, op: llvm.ShuffleVectorOp) -> str:
        type = op.res.type
        assert isinstance(type, ir.VectorType)
        lanes = ", ".join([f"i32 {lane if lane >= 0 else 'poison'}" for lane in op.mask.values])
        spelled = self.types(type.with_element_type(ir.IntegerType.get(32)))
        return f"{spelled} {f'<{lanes}>' if any(op.mask.values) else 'zeroinitializer'}"

    def _access(self, op: ir.Operation, name: str) -> str:
        """An op on memory. Any other that comes this far has no instruction."""
        volatile, operands = "volatile_" in op.attributes and "volatile", op.operands
        scope, alignment = op.attributes.get("syncscope"), op.attributes.get("alignment")
        within = f"syncscope({quoted(scope.value)})" if isinstance(scope, ir.StringAttr) else ""
        aligned = f", align {alignment.value}" if isinstance(alignment, ir.IntegerAttr) and alignment.value else ""
        match op:
            case llvm.AllocaOp():
                assert isinstance(op.res.type, llvm.PointerType)
                space = address_space(op.res.type.address_space)
                what = f"{self.types(op.elem_type.value)}, {self.typed(*operands)}{aligned}{space and ', '}{space}"
                return words(name, op.inalloca and "inalloca", what)
            case llvm.LoadOp() | llvm.StoreOp():
                ordering = str(op.ordering).replace("not_atomic", "")
                loaded = op.results and f"{self.types(op.results[0].type)},"
                text = words(name, ordering and "atomic", volatile, loaded, self.typed(*operands), within, ordering)
            case llvm.AtomicRMWOp():
                text = words(
                    name, volatile, str(op.bin_op).lstrip("_"), self.typed(*operands), within, str(op.ordering)
                )
            case llvm.AtomicCmpXchgOp():
                orderings = f"{op.success_ordering!s} {op.failure_ordering!s}"
                text = words(name, op.weak and "weak", volatile, self.typed(*operands), within, orderings)
            case llvm.FenceOp():
                text = words(name, within, str(op.ordering))
            case _:
                raise no_instruction(op)
        return text + aligned

    # Calls

    def call(self, op: llvm.CallOp | llvm.InvokeOp) -> str:
        """What follows the word `call` or `invoke`."""
        callee = named("@", op.callee.root) if op.callee else self.value(op.callee_operands[0])
        return words(convention(op), self._call(op, callee, self._passed(op, op.call_arguments())))

    def _passed(self, op: ir.Operation, values: Iterable[ir.Value]) -> list[str]:
        attributes = op.attributes.get("arg_attrs")
        return [
            words(self.types(value.type), self.types.parameter_attributes(attributes, index), self.value(value))
            for index, value in enumerate(values)
        ]

    def _call(self, op: ir.Operation, callee: str, arguments: Sequence[str]) -> str:
        variadic = op.attributes.get("var_callee_type")
        type = variadic.value if isinstance(variadic, ir.TypeAttr) else op.results[0].type if op.results else None
        result = words(self.types.parameter_attributes(op.attributes.get("res_attrs"), 0), type and self.types(type))
        return words(result or "void", f"{callee}({', '.join(arguments)})", *function_flags(op), self._bundles(op))

    def _bundles(self, op: ir.Operation) -> str:
        if not isinstance(op, llvm.CallOp | llvm.InvokeOp | llvm.CallIntrinsicOp | llvm.AssumeOp):
            return ""
        tags = [quoted(tag.value) for tag in op.op_bundle_tags or () if isinstance(tag, ir.StringAttr)]
        bundles = [f"{tag}({self.typed(*values)})" for tag, values in zip(tags, op.op_bundle_operands, strict=True)]
        return f"[ {', '.join(bundles)} ]" if bundles else ""

    def _intrinsic(self, op: ir.Operation, name: str) -> str:
        """LLVM's reader declares an intrinsic at its first call, and adds the types to its name."""
        arguments = self._passed(op, op.operands[:1] if isinstance(op, llvm.AssumeOp) else op.operands)
        for value in map(op.attributes.get, filter(op._property_names.__contains__, _IMMEDIATES)):
            assert isinstance(value, ir.IntegerAttr | ir.FloatAttr)
            arguments.append(f"{self.types(value.type)} {constant(value, value.type, self.types)}")
        if isinstance(op, _MASKED):
            at = 0 if op.results else 1
            if op.alignment.value:
                arguments[at] = (
                    f"{self.types(op.operands[at].type)} align {op.alignment.value} {self.value(op.operands[at])}"
                )
            if op.results and len(arguments) == 2:
                arguments.append(f"{self.types(op.results[0].type)} poison")
        elif isinstance(op, llvm.InvariantStartOp | llvm.InvariantEndOp):
            arguments.insert(-1, f"i64 {op.size.value}")
        elif name.startswith("experimental.constrained."):
            modes = {"round": getattr(op, "roundingmode", None), "fpexcept": getattr(op, "fpExceptionBehavior", None)}
            arguments += [f'metadata !"{kind}.{mode!s}"' for kind, mode in modes.items() if mode is not None]
        return words("call", _flags(op), self._call(op, f"@llvm.{_INTRINSIC_NAMES.get(name, name)}", arguments))

    def _assembly(self, op: llvm.InlineAsmOp) -> str:
        flags = [op.has_side_effects and "sideeffect", op.is_align_stack and "alignstack"]
        texts = f"{quoted(op.asm_string.value)}, {quoted(op.constraints.value)}"
        arguments = [
            words(self.types(value.type), self.types.parameter_attributes(op.operand_attrs, index), self.value(value))
            for index, value in enumerate(op.operands)
        ]
        return "call " + self._call(
            op, words("asm", *flags, str(op.asm_dialect) == "intel" and "inteldialect", texts), arguments
        )


def no_instruction(op: ir.Operation) -> UntranslatableError:
    is_lowered = op.name.startswith("llvm.")
    return UntranslatableError("odsgen has no translation for it" if is_lowered else "it is not of the llvm dialect")


def _flags(op: ir.Operation) -> str:
    found = [word for name, word in _UNIT_FLAGS.items() if name in op._property_names and name in op.attributes]
    if isinstance(op, llvm.AddOp | llvm.SubOp | llvm.MulOp | llvm.ShlOp | llvm.TruncOp):
        found += str(op.overflowFlags).split(", ")
    fast = op.attributes.get("fastmathFlags")
    if isinstance(fast, llvm.FastmathFlagsAttr) and (isinstance(op, llvm.FCmpOp) or _gives_floats(op)):
        found += str(fast.value).split(", ")
    return words(*[flag for flag in found if flag != "none"])


def _gives_floats(op: ir.Operation) -> bool:
    """LLVM refuses fast-math flags on any other call or select."""
    type = op.results[0].type if op.results else None
    return isinstance(type.element_type if isinstance(type, ir.VectorType) else type, ir.FloatType)
