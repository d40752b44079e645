"""Puts a copy of a function's body in the place of one call, or says why it cannot."""

from __future__ import annotations

from odsgen import ir
from odsgen.limits import MAX_NESTING
from odsgen.rewrite import Rewriter
from odsgen.rewrite.calls import is_return
from odsgen.rewrite.navigation import block_of, region_of, terminator_of
from odsgen.rewrite.symbols import references_in
from odsgen_dialects.prelude import CallOpInterface, CastingCallOpInterface, FunctionOpInterface, InliningOpInterface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_MOST_FRAMES = 16  # from each end of a stack of call sites. A whole one could be too deep to read back.


class Refusal(Exception):
    """Why a call stays."""


class Body:
    """What is the same for all calls of a function. `obstacle` is why none can be inlined."""

    def __init__(self, op: ir.Operation, function: FunctionOpInterface) -> None:
        self.op, self.function, self.region = op, function, function.function_body()
        self.depths = {each: 0 for block in self.region.blocks for each in block}  # of all its ops
        pending = [each for each in self.depths if each.regions]
        for parent in pending:
            self.depths.update(dict.fromkeys(parent._children(), self.depths[parent] + 1))
            pending += [each for each in parent._children() if each.regions]
        self.depth = max(self.depths.values(), default=0)
        self.obstacle = self._find_obstacle()

    def _find_obstacle(self) -> str | None:
        if not _allows_inlining(self.op):
            return "the callee forbids it"
        for op in self.depths:
            if not op.is_registered:
                return f"the callee holds '{op.name}', which is not registered"
            if not _allows_inlining(op) and CallOpInterface.of(op) is None:
                return f"the callee holds '{op.name}', which forbids it"
        for block in self.region.blocks:
            end = block.terminator
            if end is None:
                return "a block of the callee has no terminator"
            if not (end._successors or is_return(end, self.function) or InliningOpInterface.of(end)):
                return f"the callee ends with '{end.name}', which is not known to return: give it ReturnLike if it does"
        if "IsolatedFromAbove" not in self.op.traits and not all(
            value.parent_block and self.op.is_ancestor_of(value.parent_block.parent_op)
            for op in self.depths
            for value in op._operands
        ):
            return "the callee uses a value from outside it"
        return None

    def names_symbols(self) -> bool:
        return any(True for op in self.depths for _ in references_in(op._attributes))

    def jump_class(self) -> type[ir.Operation]:
        """The branch that takes the place of a return: one like those in the body, or else `cf.br`."""
        for end in map(terminator_of, self.region.blocks):
            is_plain = len(end._successors) == 1 == len(end._passed_groups) and not end._attributes.entries
            if is_plain and len(end._operands) == len(end._successors[0].arguments):
                return type(end)
        from odsgen_dialects import cf

        return cf.BranchOp


def _allows_inlining(op: ir.Operation) -> bool:
    interface = InliningOpInterface.of(op)
    return interface is None or interface.allows_inlining()


def inline_call(call: ir.Operation, body: Body) -> list[ir.Operation]:
    """Returns the copied ops, nested ones too. Raises `Refusal`, and changes nothing, if the IR would not verify."""
    if not _allows_inlining(call):
        raise Refusal("the call forbids it")
    if body.obstacle:
        raise Refusal(body.obstacle)
    if body.depth and body.depth + _depth_of(call) > MAX_NESTING:
        raise Refusal(f"regions would nest deeper than the limit of {MAX_NESTING}")
    splice = _Splice(call, body)
    try:
        with splice.rewriter._point:
            return splice.run()
    except (Refusal, ir.VerificationError) as error:
        splice.rewriter._journal.undo()
        if isinstance(error, Refusal):
            raise
        raise Refusal(f"the result would not verify: {error.diagnostics[0].message}") from None


def _depth_of(op: ir.Operation) -> int:
    depth = -1  # The top module does not count.
    while parent := op.parent_op:
        op, depth = parent, depth + 1
    return depth


class _Splice:
    def __init__(self, call: ir.Operation, body: Body) -> None:
        self.call, self.body = call, body
        self.rewriter = Rewriter()
        self.rewriter._aim(call)

    def run(self) -> list[ir.Operation]:
        call, body = self.call, self.body
        interface = CallOpInterface.of(call)
        passed = interface.call_arguments() if interface else ()
        if call.regions or "Terminator" in call.traits:
            raise Refusal("the call has regions or ends a block")
        if (len(passed), len(call.results)) != (len(body.region.arguments), len(body.function.result_types())):
            raise Refusal("the call and the callee differ in their number of arguments or results")
        is_straight = len(body.region.blocks) == 1 and is_return(terminator_of(body.region.entry), body.function)
        parent = call.parent_op
        if not is_straight and not (parent and _may_have_blocks(parent)):
            raise Refusal("the callee needs several blocks, but the region around the call can only have one")
        was_one_block = len(region_of(block_of(call)).blocks) == 1
        users = [user for result in call.results for user in result._users]
        arguments = self._cast(passed, body.region.entry.argument_types)
        region = body.op.clone().regions[body.op.regions.index(body.region)]
        ops = [each for block in region.blocks for op in block for each in op.walk()]
        _note_call_site(region, ops, call.location)
        if is_straight:
            self._splice_block(region.entry, arguments)
        else:
            self._splice_blocks(region, arguments)
        ops = [op for op in ops if op.parent_block is not None]
        self._verify(ops, users, parent if was_one_block and not is_straight else None)
        return ops

    def _splice_block(self, block: ir.Block, arguments: Sequence[ir.Value]) -> None:
        end, call = terminator_of(block), self.call
        self.rewriter.inline_block(block, call, arguments)
        self.rewriter.replace_op(call, self._cast(end.operands, [result.type for result in call.results]))
        self.rewriter.erase_op(end)

    def _splice_blocks(self, region: ir.Region, arguments: Sequence[ir.Value]) -> None:
        rewriter, entry, jump = self.rewriter, region.entry, self.body.jump_class()
        returns = [end for end in map(terminator_of, region.blocks) if is_return(end, self.body.function)]
        head, tail = rewriter.split_block(self.call)
        results = [rewriter.add_argument(tail, result.type) for result in self.call.results]
        for result in results:
            result.location = self.call.location
        rewriter.inline_region(region, tail)
        rewriter.inline_block(entry, head, arguments)
        for end in returns:
            with rewriter.at(end):
                values = self._cast(end.operands, tail.argument_types)
                rewriter.insert(jump.create(operands=values, successors=[tail], loc=end.location))
            rewriter.erase_op(end)
        rewriter.replace_op(self.call, results)

    def _cast(self, values: Iterable[ir.Value], types: Iterable[ir.Type]) -> list[ir.Value]:
        caster, cast = CastingCallOpInterface.of(self.call), []
        for value, type in zip(values, types, strict=True):
            given = value if value.type is type else caster.cast_for_inlining(value, type) if caster else None
            if given is None or given.type is not type:
                raise Refusal(f"the call has no cast from '{value.type}' to '{type}'")
            cast.append(given)
        return cast

    def _verify(self, copies: list[ir.Operation], users: list[ir.Operation], parent: ir.Operation | None) -> None:
        """A rule may ask where an op stands or where its operands come from, as those of affine do."""
        moved = [op for op in copies if not op._verdict_is_local]
        for op in (*self.rewriter._journal.created, *moved, *filter(None, [parent])):
            op._verify()
            op._verify_regions()
        for op in users:
            if not op._verdict_is_local and op.parent_block is not None:
                op._verify()


def _may_have_blocks(op: ir.Operation) -> bool:
    return op.is_registered and op.traits.isdisjoint(("SingleBlock", "NoTerminator", "HasOnlyGraphRegion"))


def _note_call_site(region: ir.Region, ops: Sequence[ir.Operation], site: ir.Location) -> None:
    regions = [region, *[inner for op in ops for inner in op.regions]]
    arguments = [argument for each in regions for block in each.blocks for argument in block.arguments]
    sites = _stack(site)[-_MOST_FRAMES:][0]
    for item in (*ops, *arguments):
        if not (
            site is item.location is ir.Location.unknown()
        ):  # An error then still finds the line that built the op.
            location = sites
            for rest in reversed(_stack(item.location)[:_MOST_FRAMES]):
                location = ir.Location.callsite(rest.callee if isinstance(rest, ir.CallSiteLoc) else rest, location)
            item.location = location


def _stack(location: ir.Location) -> list[ir.Location]:
    """The location, its caller, the caller of that, and so on."""
    stack = [location]
    while isinstance(location, ir.CallSiteLoc):
        stack.append(location := location.caller)
    return stack
