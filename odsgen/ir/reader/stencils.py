"""The fast path of the parser: lines that differ only in the names of values are parsed once.

A line is cut at its `%names`. The pieces between them, with the token after the line (which the op's
parser may have looked at), are the key to a stencil: the op's class, attributes and types, and which
name is which operand. Any line in generic form can have one. A line in custom form can only if its op's
class lists "parse" as `_local`. The verifier and the printer keep on the stencil what else is listed there.
"""

from __future__ import annotations

import re

from odsgen.ir.reader.scopes import SUFFIX
from odsgen.ir.structure.operation import Operation
from odsgen.ir.structure.values import OpResult

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.ir.interned import Type
    from odsgen.ir.reader.op_parser import OpParser
    from odsgen.ir.structure.blocks import Block

    ResultGroup = tuple[str, int, int]
    Line = tuple[list[str], tuple[str, ...], int]

# On input that hardly repeats, learning is wasted. So once there are many stencils, a line must come twice to get one.
_MANY_STENCILS, _MOST_STENCILS, _MOST_SEEN = 4_000, 50_000, 20_000
# Looking lines up is then wasted too. So if nearly all in a sample are new, there is a pause of so many ops.
_SAMPLE, _PAUSE = 1_000, 15_000

# A line that neither opens nor closes a region, and the next token. The bound keeps text without line breaks linear.
_LINE = r'([%"a-zA-Z_].{0,2000}+)(?<!\{)\n[ \t\r\n]*+(?://[^\n\r]*+[ \t\r\n]*+)*+(?=(%|[a-zA-Z_][\w.$]*+|.))'
_match_line = re.compile(_LINE, re.ASCII).match
_split_at_names = re.compile(f"(%{SUFFIX}(?:#[0-9]++|))").split
_new = object.__new__


def blank_class(op: Operation) -> type[Operation]:
    """An op is filled in as a plain one and then gets its class, since Python stores attributes several times quicker
    where the class is always the same. That is not possible if a user's template has added state to the class.
    """
    cls = type(op)
    return cls if cls.__dictoffset__ or cls.__basicsize__ > Operation.__basicsize__ else Operation


class Stencil:
    """All of an op without regions or successors, but for the values that it uses and the names of its results."""

    __slots__ = (
        "attributes",
        "blank_class",
        "cls",
        "group_sizes",
        "is_verified",
        "name_shift",
        "operands",
        "result_type",
        "results",
    )

    def __init__(
        self, op: Operation, operands: tuple[tuple[int, Type], ...], groups: Sequence[ResultGroup], start: int
    ) -> None:
        self.cls = type(op)
        self.blank_class = blank_class(op)
        self.attributes = op._attributes
        self.operands = operands  # For each, which piece of the line names it, and its type.
        self.name_shift = op._offset - start  # From the start of the line to the op's name, less the results' names.
        for name, _, _ in groups:
            self.name_shift -= len(name)
        # The usual op has one result, with a name. Any other has `results`, and `group_sizes` for their names.
        is_usual = len(op.results) == len(groups) == 1
        self.result_type = op.results[0]._type if is_usual else None
        self.results = () if is_usual else tuple([result._type for result in op.results])
        self.group_sizes = () if is_usual else tuple([size for _, _, size in groups])
        self.is_verified = False


class Stencils:
    """The stencils of a file's lines, under one default dialect."""

    __slots__ = ("known", "pause", "sample_start", "seen")

    def __init__(self) -> None:
        self.known: dict[tuple[str, ...], Stencil] = {}
        self.seen: set[int] = set()  # The hashes of recent lines that got none.
        self.sample_start = 0
        self.pause = 0  # The number of ops to read before the next line is looked up.

    def wants(self, key: tuple[str, ...], text: str, start: int) -> bool:
        """Whether the line at `start`, which has no stencil, is to get one."""
        if len(self.known) < _MANY_STENCILS:
            return True
        if (mark := hash(key)) in self.seen:
            return len(self.known) < _MOST_STENCILS
        if len(self.seen) >= _MOST_SEEN:
            self.seen.clear()
        self.seen.add(mark)
        if len(self.seen) % _SAMPLE == 1:
            self.sample_start = start
        elif not len(self.seen) % _SAMPLE and text.count("\n", self.sample_start, start) < 1.25 * _SAMPLE:
            self.pause = _PAUSE
        return False


def read_known_lines(p: OpParser, block: Block, stencils: Stencils) -> Line | None:
    """Append ops to `block` while their lines have stencils. Returns the next line if it could have one, for `learn`.

    Anything unusual (a forward reference, a wrong type, a name defined twice) is left to the general parser.
    The body is `Operation._initialize` and `Block.append` written out, because calls would double its time.
    """
    text, pos = p.text, p.pos
    found = _match_line(text, pos)
    if found is None:
        return None
    known, source, values, forward, last = stencils.known, p.source, p.values, p.forward_values, block.last_op
    line: Line | None = None
    while found:
        written, follower = found.groups()
        end = found.end()
        pieces = _split_at_names(written)
        if " loc(" in pieces[-1]:  # Locations hardly repeat, so the line ends before one.
            pieces[-1], _, location = pieces[-1].partition(" loc(")
            follower, end = "loc", found.end(1) - len(location) - len("loc(")
        key = (*pieces[::2], follower)
        stencil = known.get(key)
        if stencil is None:
            line = pieces, key, end
            break
        operands = []
        try:
            for position, wanted in stencil.operands:
                value = values[pieces[position]]
                if value._type is not wanted:
                    raise KeyError
                operands.append(value)
        except KeyError:
            break
        op = _new(stencil.blank_class)
        if (result_type := stencil.result_type) is not None:
            name = pieces[1]
            if name in values or "#" in name or (forward and name in forward):
                break
            result = values[name] = _new(OpResult)
            result.owner, result.index, result._type = op, 0, result_type
            result._users = {}
            op.results = (result,)
            op._offset = pos + (len(name) + stencil.name_shift)
        elif not stencil.results:
            op.results, op._offset = (), pos
        elif not _define_results(p, op, stencil, pieces, pos):
            break
        for value in operands:
            value._users[op] = None
        op._operands, op._attributes, op._stencil = tuple(operands), stencil.attributes, stencil
        op._location = source
        op.regions = op._successors = ()
        op.parent_block, op.previous_op, op.next_op = block, last, None
        op.__class__ = stencil.cls
        if last is None:
            block.first_op = op
        else:
            last.next_op = op
        last, pos = op, end
        if follower == "loc":
            p.pos = pos
            p.trailing_location(op._offset)
            pos = p.pos
        found = _match_line(text, pos)
    p.pos, block.last_op = pos, last
    return line


def _define_results(p: OpParser, op: Operation, stencil: Stencil, pieces: list[str], start: int) -> bool:
    """The rarer case of several results, or of one without a name."""
    names = pieces[1 : 2 * len(stencil.group_sizes) : 2]
    if names and (p.forward_values or len(set(names)) < len(names) or any(n in p.values or "#" in n for n in names)):
        return False
    op.results = tuple([OpResult(op, index, type) for index, type in enumerate(stencil.results)])
    op._offset = start + sum(map(len, names)) + stencil.name_shift
    first = 0
    for name, size in zip(names, stencil.group_sizes, strict=True):
        p.define(name, start, op.results[first : first + size])
        first += size
    return True


def learn(
    p: OpParser, stencils: Stencils, line: Line, start: int, op: Operation, groups: Sequence[ResultGroup]
) -> None:
    """Keep a stencil of `op`, which the general parser has just read from `start`, if the line is all of it."""
    pieces, key, end = line
    if not stencils.wants(key, p.text, start):
        return
    references, values = p.last_references, op._operands
    if p.op_end != end or op.regions or op._successors or len(references) != len(values):
        return
    if len(pieces) // 2 != len(groups) + len(values) or ("parse" not in op._local and p.text[op._offset] != '"'):
        return
    # The parser has taken as many names as the line was cut at. If it took none twice, none is in a string or comment.
    offsets = sorted({offset for _, offset in references}) if references else []
    if len(offsets) != len(references):
        return
    operands: list[tuple[int, Type]] = []
    for name, offset in references:
        position = 2 * (len(groups) + offsets.index(offset)) + 1
        if pieces[position] != name and pieces[position] != f"{name}#0":
            return
        operands.append((position, values[len(operands)]._type))
    op._stencil = stencils.known[key] = Stencil(op, tuple(operands), groups, start)
