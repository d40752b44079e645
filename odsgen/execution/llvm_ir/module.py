"""Translates a module: its globals, its functions, and the branches between their blocks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from odsgen import ir
from odsgen.execution.llvm_ir.constants import constant, initial_value
from odsgen.execution.llvm_ir.instructions import Instructions, function_flags, no_instruction
from odsgen.execution.llvm_ir.spelling import (
    Types,
    UntranslatableError,
    address_space,
    convention,
    named,
    quoted,
    words,
)
from odsgen.limits import deep_recursion
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import llvm
from odsgen_dialects.prelude import BranchOpInterface

# Other words in `passthrough` are written as strings, which LLVM takes for a target's own attributes.
_KEYWORDS = {"alwaysinline", "cold", "hot", "minsize", "nobuiltin", "noinline", "noreturn", "nounwind", "optnone"}
_KEYWORDS |= {"optsize", "returns_twice", "strictfp"}
_ONLY_METADATA = (llvm.ModuleFlagsOp, llvm.LinkerOptionsOp, llvm.ComdatOp)


def to_llvm_ir(module: ir.Operation) -> str:
    """The LLVM IR of a module that holds only ops of the llvm dialect. Any other op is an `ir.Error`."""
    module.verify()
    return str(Translation(module))


class Translation:
    """The lines of LLVM IR, each with the op that it comes from."""

    def __init__(self, module: ir.Operation) -> None:
        self.types = Types()
        self.lines: list[tuple[str, ir.Operation]] = []
        if module.name != "builtin.module":
            raise module.error("cannot be translated to LLVM IR: it is not a module")
        with deep_recursion():
            for op in module.regions[0].entry:
                try:
                    self._symbol(op)
                except UntranslatableError as error:
                    raise _refusal(op, error) from None
        self.lines[:0] = [(f"{name} = type {body}", module) for name, body in self.types.definitions.items()]

    def __str__(self) -> str:
        return "".join([f"{line}\n" for line, _ in self.lines])

    def _symbol(self, op: ir.Operation) -> None:
        if isinstance(op, llvm.LLVMFuncOp):
            self.lines += [("", op)] * bool(self.lines)
            self._function(op)
        elif isinstance(op, llvm.GlobalOp):
            self.lines.append((self._global(op), op))
        elif isinstance(op, llvm.AliasOp):
            target = terminator_of(op.initializer.entry).operands[0]
            value = f"{self.types(target.type)} {initial_value(op.initializer, self.types)}"
            text = words(_linkage(op), "alias", f"{self.types(op.alias_type.value)}, {value}")
            self.lines.append((f"{named('@', op.sym_name.value)} = {text}", op))
        elif not isinstance(op, _ONLY_METADATA):
            raise no_instruction(op)

    def _global(self, op: llvm.GlobalOp) -> str:
        type, value = op.global_type.value, None
        if op.value is not None:
            value = constant(op.value, type, self.types)
        elif op.initializer.blocks:
            value = initial_value(op.initializer, self.types)
        elif str(op.linkage.value) not in ("external", "extern_weak"):
            value = "undef"
        text = words(
            not value and str(op.linkage.value) == "external" and "external",
            _linkage(op),
            op.thread_local_ and "thread_local",
            _unnamed(op),
            address_space(op.addr_space.value),
            op.externally_initialized and "externally_initialized",
            "constant" if op.constant else "global",
            self.types(type),
            value,
        )
        return ", ".join([f"{named('@', op.sym_name.value)} = {text}", *_placement(op)])

    def _function(self, op: llvm.LLVMFuncOp) -> None:
        type, names = op.function_type.value, Instructions(self.types)
        assert isinstance(type, llvm.LLVMFunctionType)
        given = [names.value(argument) for argument in op.body.arguments] or [""] * len(type.inputs)
        parameters = [
            words(self.types(each), self.types.parameter_attributes(op.arg_attrs, index), given[index])
            for index, each in enumerate(type.inputs)
        ]
        head = words(
            "define" if op.body.blocks else "declare",
            _linkage(op),
            convention(op),
            self.types.parameter_attributes(op.res_attrs, 0),
            self.types(type.return_type),
            f"{named('@', op.sym_name.value)}({', '.join([*parameters, *['...'] * type.variadic])})",
            _unnamed(op),
            *function_flags(op),
            op.optimize_none and "optnone",
            *map(_passed_through, op.passthrough or ()),
            *_placement(op),
            op.personality and f"personality ptr {named('@', op.personality.root)}",
        )
        self.lines.append((words(head, op.body.blocks and "{"), op))
        if op.body.blocks:
            self.lines += [*_Body(op.body, names).lines(), ("}", op)]


class _Body:
    """Block arguments become phis. Blocks that nothing reaches are left out."""

    def __init__(self, region: ir.Region, names: Instructions) -> None:
        dominance = ir.Dominance()
        self._names = names
        self._labels = {block: f"b{n}" for n, block in enumerate(filter(dominance.is_reachable, region.blocks))}
        self._incoming: dict[ir.Block, list[tuple[str, Sequence[ir.Value]]]] = {block: [] for block in self._labels}
        self._targets: dict[ir.Block, list[str]] = {}
        self._detours: dict[ir.Block, list[str]] = {}
        for block in self._labels:
            self._follow_edges(block)

    def _follow_edges(self, block: ir.Block) -> None:
        """A phi has one value for each block before it, so two edges to one block each get a block of their own."""
        branch, counts = BranchOpInterface.of(terminator_of(block)), Counter(block.successors)
        self._targets[block], self._detours[block] = [], []
        for index, successor in enumerate(block.successors):
            source, target = self._labels[block], self._labels[successor]
            if successor.arguments and counts[successor] > 1:
                source = f"{source}.{index}"
                self._detours[block] += [f"{source}:", f"  br label %{target}"]
                target = source
            self._targets[block].append(f"label %{target}")
            if successor.arguments and branch:
                self._incoming[successor].append((source, branch.successor_operands(index)))

    def lines(self) -> Iterator[tuple[str, ir.Operation]]:
        names = self._names
        for block, label in self._labels.items():
            *ops, end = block
            yield f"{label}:", end
            op = end
            try:
                for argument in block.arguments if self._incoming[block] else ():
                    pairs = [f"[ {names.value(all[argument.index])}, %{at} ]" for at, all in self._incoming[block]]
                    yield f"  {names.value(argument)} = phi {names.types(argument.type)} {', '.join(pairs)}", end
                for op in ops:
                    if line := names.line(op):
                        yield f"  {line}", op
                op = end
                yield f"  {self._terminator(end, self._targets[block])}", end
            except UntranslatableError as error:
                raise _refusal(op, error) from None
            yield from [(line, end) for line in self._detours[block]]

    def _terminator(self, op: ir.Operation, targets: Sequence[str]) -> str:
        names = self._names
        match op:
            case llvm.ReturnOp():
                return f"ret {names.typed(*op.operands) or 'void'}"
            case llvm.BrOp():
                return f"br {targets[0]}"
            case llvm.CondBrOp():
                return f"br {names.typed(op.condition)}, {', '.join(targets)}"
            case llvm.SwitchOp():
                numbers = op.case_values.values() if isinstance(op.case_values, ir.DenseElementsAttr) else ()
                type = names.types(op.value.type)
                cases = [f"{type} {int(number)}, {target}" for number, target in zip(numbers, targets[1:], strict=True)]
                return f"switch {names.typed(op.value)}, {targets[0]} [ {' '.join(cases)} ]"
            case llvm.InvokeOp():
                return names.assigned(op, f"invoke {names.call(op)} to {targets[0]} unwind {targets[1]}")
            case llvm.ResumeOp() | llvm.UnreachableOp():
                return words(op.name.removeprefix("llvm."), names.typed(*op.operands))
        raise no_instruction(op)


def _refusal(op: ir.Operation, reason: UntranslatableError) -> ir.Error:
    return op.error(f"cannot be translated to LLVM IR: {reason}")


def _linkage(op: llvm.LLVMFuncOp | llvm.GlobalOp | llvm.AliasOp) -> str:
    linkage = str(op.linkage.value)
    return words(
        linkage != "external" and linkage,
        op.dso_local and "dso_local",
        ("", "hidden", "protected")[op.visibility_.value],
    )


def _unnamed(op: llvm.LLVMFuncOp | llvm.GlobalOp) -> str:
    return ("", "local_unnamed_addr", "unnamed_addr")[op.unnamed_addr.value if op.unnamed_addr else 0]


def _placement(op: llvm.LLVMFuncOp | llvm.GlobalOp) -> list[str]:
    section = [f"section {quoted(op.section.value)}"] if op.section else []
    return section + ([f"align {op.alignment.value}"] if op.alignment and op.alignment.value else [])


def _passed_through(entry: ir.Attribute) -> str:
    items = list(entry) if isinstance(entry, ir.ArrayAttr) else [entry]
    texts = [item.value for item in items if isinstance(item, ir.StringAttr)]
    if len(texts) != len(items) or len(texts) not in (1, 2):
        raise UntranslatableError(f"{entry} in 'passthrough' is neither a string nor a pair of strings")
    return texts[0] if len(texts) == 1 and texts[0] in _KEYWORDS else "=".join(map(quoted, texts))
