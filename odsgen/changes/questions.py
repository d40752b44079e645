"""Which traits and methods of a definition are asked for by checks elsewhere, so that a change to them can break IR."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from odsgen import files
from odsgen.compiler.check.context import checked_rules, parts_of
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Dialect, Op, TypeDef
from odsgen.compiler.model.expressions import Expr, Hook

Question = tuple[str, str]
"""`GAINED` or `LOST` with the full name of a trait or interface, or `ANSWERED` with the name of a method."""

GAINED, LOST, ANSWERED = "gained", "lost", "answered"

# What the runtime and the bundled dialects ask of any dialect. Their Python is not in the model.
_DEMANDING = "IsolatedFromAbove SymbolTable HasOnlyGraphRegion NoProperties NativeProperties VerifiableTensorEncoding"
_PERMITTING = """Terminator NoTerminator HasOnlyGraphRegion NoProperties NativeProperties SymbolTable AffineScope
    AutomaticAllocationScope FunctionOpInterface MemRefElementTypeInterface VectorElementTypeInterface
    StoredAsNumber"""
_STOCK = frozenset(
    [
        *((GAINED, name) for name in _DEMANDING.split()),
        *((LOST, name) for name in _PERMITTING.split()),
        (ANSWERED, "encoding_fault"),
        (ANSWERED, "number_type"),
    ]
)
_FLIPPED = {GAINED: LOST, LOST: GAINED}


class Questions:
    """Those that the checks of some dialects ask."""

    def __init__(self, dialects: Sequence[Dialect]) -> None:
        definitions = [each for dialect in dialects for each in dialect.definitions]
        self._by_definition = {each: _asked_in(_conditions(each), (LOST,)) for each in definitions}
        self._all = _asked_in((each for dialect in dialects for each in _demands(dialect)), (LOST,))
        self._all.update(*self._by_definition.values())
        answers = [pair for each in definitions for pair in answers_of(each).items()]
        while asked := [body for name, body in answers if (ANSWERED, name) in self._all]:
            answers = [(name, body) for name, body in answers if (ANSWERED, name) not in self._all]
            self._all |= _asked_in((body for body in asked if not isinstance(body, Hook | None)), (GAINED, LOST))
        own = (each.path for dialect in dialects for each in dialect.hooks if not Hook(each.module, "").is_bundled)
        self._words_in_hooks = {word for path in own for word in re.findall(rb"\w+", files.read_bytes(str(path)))}

    def __contains__(self, question: Question) -> bool:
        """A hook counts as asking for whatever its module names."""
        word = question[1].rpartition(".")[2].encode()
        return question in _STOCK or question in self._all or word in self._words_in_hooks

    def askers(self, question: Question) -> list[Op | TypeDef]:
        """Those whose own rules and constraints ask it."""
        return [definition for definition, asked in self._by_definition.items() if question in asked]


def answers_of(definition: Op | TypeDef) -> dict[str, Expr | Hook | None]:
    """For each method of its interfaces, what it answers with."""
    defaults = (method for interface in definition.interfaces for method in interface.methods)
    return {method.name: method.body for method in (*defaults, *definition.methods)}


def _conditions(definition: Op | TypeDef) -> Iterator[Expr]:
    yield from (rule.holds_for_each for rule in checked_rules(definition))
    yield from (part.constraint.predicate for part in parts_of(definition) if part.constraint)


def _demands(dialect: Dialect) -> Iterator[Expr]:
    """On its attributes, wherever they stand."""
    yield from (rule.holds_for_each for each in dialect.discardable_attributes for rule in each.rules)
    yield from (each.body for each in dialect.signature_attributes)


def _asked_in(exprs: Iterable[Expr], harmful: tuple[str, ...]) -> set[Question]:
    """`harmful` has the changes to a trait that could do harm if an expression were just the test for it."""
    found: set[Question] = set()
    seen: set[tuple[int, tuple[str, ...]]] = set()
    roots = list(exprs)  # Holding them keeps each id unique.
    pending = [(expr, harmful) for expr in roots]
    while pending:
        expr, changes = pending.pop()
        if (id(expr), changes) in seen:
            continue
        seen.add((id(expr), changes))
        passed: list[tuple[Expr, tuple[str, ...]]] = []  # What inside it decides its truth directly.
        match expr:
            case ex.Not(operand):
                passed = [(operand, tuple(sorted(_FLIPPED[each] for each in changes)))]
            case ex.And(operands) | ex.Or(operands):
                passed = [(operand, changes) for operand in operands]
            case (
                ex.UnlessAbsent(operand=inner)
                | ex.Quantifier(body=inner)
                | ex.Satisfies(constraint=ex.Constraint(predicate=inner))
                | ex.Invoke(ex.Function(body=inner))
            ):
                passed = [(inner, changes)]
            case ex.Implements(trait=trait):
                found |= {(change, _full_name(trait)) for change in changes}
            case ex.HookCall(Hook(function="has_trait" | "ancestor_with"), (_, ex.Literal(str(trait)), *_)):
                found |= {(change, trait) for change in changes}
            case ex.Call("present", (ex.MethodCall(method),)):
                found |= {(change, _full_name(method.interface)) for change in changes}
            case ex.MethodCall(method):
                found |= {(LOST, _full_name(method.interface)), (ANSWERED, method.name)}
        others = (child for child in ex.children(expr) if all(child is not inner for inner, _ in passed))
        pending += [*passed, *((child, (GAINED, LOST)) for child in others)]
    return found


def _full_name(trait: ex.InterfaceName | str) -> str:
    return trait if isinstance(trait, str) else f"{trait.dialect}.{trait.name}".removeprefix("prelude.")
