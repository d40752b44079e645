"""Verification of an op and all in it, in MLIR's order so that the first error is the same."""

from __future__ import annotations

from odsgen.ir.analysis.symbols import SymbolTables, symbol_name
from odsgen.ir.context import Context
from odsgen.ir.diagnostics.errors import VerificationError
from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen.ir.structure.collector import rare_full_collections
from odsgen.limits import deep_recursion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.ir.diagnostics.errors import Diagnostic
    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import Value


def verify(op: Operation, tables: SymbolTables | None = None) -> None:
    """`tables` lets several calls on one module share its symbol tables."""
    with deep_recursion(), rare_full_collections(), _context_of(op) as context:
        verifier = _Verifier(context, tables or SymbolTables(), [])
        verifier.verify_apart([op])
        if op.parent_block is not None:
            _verify_symbol_uses(op, verifier.symbol_users, verifier.tables)


def _context_of(op: Operation) -> Context:
    """The one in which the op was made, or else its region. Rules may ask it for dialects."""
    region = op.regions[0] if op.regions else op.parent_block.parent_region if op.parent_block else None
    return Context.current() if region is None else region._context


class _Verifier:
    """For the ops of one context. One pass also checks uses.

    A value that was defined earlier in a block that is still open, within the nearest op that is isolated from
    above, is `visible`. Only the ops that use any other are `doubtful`, and get the exact checks.

    Where an op's class, attributes and types decide its verdict, only the first op that has those is verified.
    The same goes for an op with regions whose outline decides it.
    """

    __slots__ = ("context", "doubtful", "symbol_users", "tables", "valid", "visible")

    def __init__(self, context: Context, tables: SymbolTables, symbol_users: list[Operation]) -> None:
        self.context, self.tables, self.symbol_users = context, tables, symbol_users
        self.visible: set[Value] = set()
        self.doubtful: list[Operation] = []
        self.valid: set[tuple[object, ...]] = set()

    def verify_apart(self, ops: Sequence[Operation]) -> None:
        """Each reports its own first error, as one bad function says nothing about the next."""
        visible, doubtful = self.visible, self.doubtful
        diagnostics: list[Diagnostic] = []
        for op in ops:
            self.visible, self.doubtful = set(), []
            try:
                if (regions := op.regions) and regions[0]._context is not self.context:
                    with regions[0]._context as context:
                        _Verifier(context, self.tables, self.symbol_users).verify_apart([op])
                else:
                    self._verify_op(op, regions)
                if self.doubtful:
                    from odsgen.ir.analysis.uses import verify_dominance  # Most files have no doubtful op.

                    verify_dominance(self.doubtful)
            except VerificationError as error:
                diagnostics += error.diagnostics
        self.visible, self.doubtful = visible, doubtful
        if diagnostics:
            raise VerificationError(*diagnostics)

    def _verify_op(self, op: Operation, regions: tuple[Region, ...]) -> bool:
        """Returns whether it has no attribute that a dialect checks, as such a check may look anywhere."""
        try:
            entries = op._attributes.entries
            is_plain = not entries or "." not in "".join(entries) or self._verify_discardable(op)
            outline = _outline(op, regions) if regions and "outline" in op._local and not op._successors else None
            is_new = outline is None or outline not in self.valid
            if is_new:
                op._verify()
            if op._uses_symbols:
                self.symbol_users.append(op)
            if regions:
                self._verify_regions(op, regions)
                if is_new:
                    op._verify_regions()
                    if outline is not None:
                        self.valid.add(outline)
        except Exception as error:
            note_op(error, op)
            raise
        return is_plain

    def _verify_discardable(self, op: Operation) -> bool:
        """Has each dialect check the attributes that are named after it. Returns whether none has a check."""
        is_plain = True
        for name, attribute in op._attributes.entries.items():
            prefix, dot, rest = name.partition(".")
            if dot and (dialect := self.context.dialect(prefix)):
                checks = dialect._discardable_attributes
                if check := checks.get(rest) or checks.get("*"):
                    check(op, name, attribute, self.tables)
                    is_plain = False
        return is_plain

    def _verify_regions(self, op: Operation, regions: tuple[Region, ...]) -> None:
        traits, users = op.traits, self.symbol_users
        for region in regions:
            if blocks := region._blocks:
                if "HasOnlyGraphRegion" in traits and len(blocks) > 1:
                    raise op.error(f"expects graph region #{regions.index(region)} to have 0 or 1 blocks")
                if blocks[0]._branches:
                    raise VerificationError(op._diagnostic_here("entry block of region may not have predecessors"))
        first_user = len(users)
        isolated: list[Operation] = []
        for region in regions:
            blocks = region._blocks
            if len(blocks) == 1:
                defined = self._verify_block(op, blocks[0], "NoTerminator" not in traits and op.is_registered, isolated)
            else:
                defined = self._verify_blocks(op, blocks, isolated)
            if defined and ("IsolatedFromAbove" not in traits or len(regions) > 1):  # Or else the set is dropped.
                self.visible.difference_update(defined)
        if isolated:
            self.verify_apart(isolated)
        if self.doubtful and "IsolatedFromAbove" in traits:
            from odsgen.ir.analysis.uses import verify_isolation

            verify_isolation(op, self.doubtful)
        if "SymbolTable" in traits:
            _verify_symbol_table(op)
            if len(users) > first_user:
                _verify_symbol_uses(op, users[first_user:], self.tables)
                del users[first_user:]

    def _verify_blocks(self, parent: Operation, blocks: Sequence[Block], isolated: list[Operation]) -> list[Value]:
        """Returns the entry block's values. It dominates the other blocks, so they stay visible in those."""
        entry_values: list[Value] = []
        for block in blocks:
            for branch in block:
                if branch._successors and branch is not block.last_op:
                    raise _error(branch, "operation with block successors must terminate its parent block")
            defined = self._verify_block(parent, block, True, isolated)
            if block is blocks[0]:
                entry_values = defined
            else:
                self.visible.difference_update(defined)
        return entry_values

    def _verify_block(
        self, parent: Operation, block: Block, terminated: bool, isolated: list[Operation]
    ) -> list[Value]:
        """Returns the values that the block defines, which it leaves visible."""
        op, last, visible, valid = block.first_op, block.last_op, self.visible, self.valid
        if last is None and terminated:
            raise VerificationError(parent._diagnostic_here("empty block: expect at least a terminator"))
        defined: list[Value] = [*block.arguments]
        if defined:
            visible.update(defined)
        while op is not None:
            operands, results, stencil = op._operands, op.results, op._stencil
            if operands and not visible.issuperset(operands):
                self.doubtful.append(op)
            if stencil is not None and stencil.is_verified:
                pass
            elif (regions := op.regions) and "IsolatedFromAbove" in op.traits:
                isolated.append(op)
            elif regions or not op._verdict_is_local or op._successors:
                self._verify_op(op, regions)
            else:
                facts = [type(op), op._attributes, len(results)]  # In a loop, which is quicker than a comprehension.
                for value in operands + results:
                    facts.append(value._type)
                key = tuple(facts)
                if key not in valid and self._verify_op(op, ()):
                    valid.add(key)
                if stencil is not None:
                    stencil.is_verified = key in valid
            for result in results:
                visible.add(result)
                defined.append(result)
            op = op.next_op
        if last is not None and (last._successors or (terminated and "Terminator" not in last.traits)):
            _verify_block_end(block, last, terminated)
        return defined


def _outline(op: Operation, regions: tuple[Region, ...]) -> tuple[object, ...]:
    """What `compiler/model/outlines.py` lets the rules of such an op read."""
    facts = [type(op), op._attributes, type(op.parent_op), len(op.results)]
    for value in op._operands + op.results:
        facts.append(value._type)
    for region in regions:
        facts.append(None)
        for block in region._blocks:
            last, arguments = block.last_op, block.arguments
            facts += type(last), len(arguments)
            for value in arguments if last is None else arguments + last._operands:
                facts.append(value._type)
    return tuple(facts)


def _verify_block_end(block: Block, last: Operation, terminated: bool) -> None:
    for successor in last._successors:
        if successor.parent_region is not block.parent_region:
            raise last.error("branching to block of a different region")
    if terminated and last.is_registered and "Terminator" not in last.traits:
        from odsgen.ir.writer.text import to_text

        text = to_text(last, generic=True, local_scope=True).partition("\n")[0]
        raise _error(last, f"block with no terminator, has {text}")


def _verify_symbol_table(op: Operation) -> None:
    if len(op.regions) != 1 or len(op.regions[0]._blocks) != 1:
        raise op.error("is a symbol table, so it must have exactly one region with exactly one block")
    block = op.regions[0]._blocks[0]
    if block.first_op is block.last_op:
        return
    symbols: dict[str, Operation] = {}
    for child in block:
        name = symbol_name(child)
        if name is not None and symbols.setdefault(name, child) is not child:
            note = symbols[name]._diagnostic("see existing symbol definition here", "note")
            raise _error(child, f"redefinition of symbol named '{name}'", [note])


def _verify_symbol_uses(root: Operation, users: list[Operation], tables: SymbolTables) -> None:
    try:
        for user in users:
            user._verify_symbols(tables)
    except VerificationError:
        # MLIR takes the last region first, and so may meet another error before this one.
        pending, waiting = list(root.regions), set(users)
        while pending:
            for op in [op for block in pending.pop()._blocks for op in block]:
                pending += op.regions
                if op in waiting:
                    op._verify_symbols(tables)
        raise
    except Exception as error:
        note_op(error, user)
        raise


def _error(op: Operation, message: str, notes: Sequence[Diagnostic] = ()) -> VerificationError:
    return VerificationError(op._diagnostic(message, notes=notes))
