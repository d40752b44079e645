"""Dialects and what they define."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from pathlib import Path

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model.expressions import (
    Arity,
    Call,
    Constraint,
    Expr,
    Function,
    Hook,
    Local,
    Loop,
    Part,
    PartRef,
    Quantifier,
    Role,
)
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.meanings import Meaning
from odsgen.compiler.model.patterns import Rewrites
from odsgen.compiler.model.sorts import Class, Enum, Kind, Sort
from odsgen.compiler.model.written import Written

Template = tuple[str | Expr, ...]
"""Text with expressions filled in."""


class Stage(frozen.Choice):
    """When a rule is checked; in this order."""

    STRUCTURE = "structure"  # After the counts, before the constraints.
    INVARIANTS = "invariants"  # After the constraints on attributes, operands and results.
    OP = "op"  # After those on regions too.
    REGIONS = "regions"  # After the ops in its regions.
    SYMBOLS = "symbols"  # After everything in the enclosing symbol table.
    PRINTING = "printing"  # Never an error: an op that breaks the rule is printed in generic form.
    BUILDING = "building"  # Never checked: it gives a type that nothing else does. It is kept only as an inference.


@frozen.entity
class Resource:
    """Something that effects can be on."""

    name: str
    dialect: str
    span: Span

    @property
    def full_name(self) -> str:
        return self.name if self.dialect == "prelude" else f"{self.dialect}.{self.name}"


@frozen.entity
class TraitUse:
    name: str  # A dialect's trait that is named like one of the prelude has its dialect in front, so the two differ.
    dialect: str
    written: str  # With its arguments.
    arguments: tuple[str, ...]
    span: Span  # In the op or base, even for a trait that another brought along.
    is_listed: bool  # False if another trait brought it along.
    resource: Resource | None = None  # Of an effect.

    @property
    def short_name(self) -> str:
        """As it is declared."""
        return self.name.rpartition(".")[2]

    @property
    def full_name(self) -> str:
        return self.name if self.dialect == "prelude" else f"{self.dialect}.{self.short_name}"

    @property
    def as_listed(self) -> str:
        """For messages: what the op or base lists, which may be the trait that brought this one along."""
        return self.written if self.is_listed else " ".join(self.span.text.split())


def trait_names(uses: Iterable[TraitUse]) -> list[str]:
    """What `traits` holds in a generated class."""
    return sorted({name for use in uses for name in (use.name, use.full_name)})


@frozen.entity
class Rule:
    summary: str
    message: Template
    holds: Expr
    source: str  # The expression as it was written.
    span: Span  # For a trait's rule, where the trait is used.
    stage: Stage = Stage.INVARIANTS
    each: Loop | None = None
    at: Expr | None = None
    trait: TraitUse | None = None

    @property
    def holds_for_each(self) -> Expr:
        """The whole rule as one condition."""
        return Quantifier(True, self.holds, self.each) if self.each else self.holds


@frozen.entity
class Inference:
    """The type of an operand or result, or the types of a region's arguments, from a rule or constraint."""

    target: Part
    value: Expr  # A list of types, or one type for each item of the target.
    needs: tuple[Part, ...]  # The operands and results whose types must be known first.
    span: Span
    rule: Rule | None = None
    exact: bool = True  # False if a valid op may have another type, and so has no custom form.
    assumes_present: Part | None = None  # A variadic or optional part that it takes an item from.
    reads: tuple[
        Part, ...
    ] = ()  # The operands and regions of which it needs more than types. Only constructors have those.

    @property
    def regions_read(self) -> tuple[Part, ...]:
        return tuple(part for part in self.reads if part.role is Role.REGION)


@frozen.entity
class Format:
    elements: tuple[Element, ...]
    source: str
    span: Span
    inferences: tuple[Inference, ...] = ()  # In an order that works, after the last element.
    before_regions: tuple[tuple[Part, tuple[Inference, ...]], ...] = ()  # Those that a region's arguments need.


@frozen.entity
class Builder:
    name: str
    summary: str
    description: str
    parameters: tuple[Part, ...]
    requires: tuple[Rule, ...]
    sets: tuple[tuple[Part, Expr], ...]  # With the parameters that fill a part by their name.
    calls: tuple[str, tuple[Expr, ...]] | None
    inferences: tuple[Inference, ...]  # For the results that it does not set.
    span: Span
    value_spans: tuple[Span, ...] = ()  # Of each value in `sets`, or each argument in `calls`.


@frozen.entity
class Method:
    name: str
    summary: str
    description: str
    parameters: tuple[Part, ...]
    returns: Sort | None
    optional: bool  # Whether it may return None.
    span: Span
    body: Expr | Hook | None = None  # In an interface, the default.
    kind: Kind = Kind.OP  # Of what answers it.


@frozen.entity
class Interface:
    name: str
    dialect: str
    summary: str
    description: str
    methods: tuple[Method, ...]
    span: Span
    kind: Kind = Kind.OP  # Of what can have it.
    is_partial: bool = False  # Whether its methods may go unanswered.


@frozen.entity
class Dormant:
    """What an op's dormant format lacks."""

    directives: Mapping[str, tuple[str, ...]]  # Each with its arguments, as written.
    types: tuple[Part, ...]  # The parts whose types nothing gives. They are known only once no directive is missing.


class Grouping(frozen.Choice):
    """How an op's operands, or results, are shared out among several variadic ones."""

    POSITION = "position"  # There is at most one.
    SIZES = "sizes"  # An attribute holds the sizes.
    EQUAL = "equal"


@frozen.tree
class _Anatomy:
    facts: Hashable


@frozen.entity
class Op:
    name: str  # With its dialect.
    mnemonic: str
    class_name: str
    bases: tuple[str, ...]  # The names that its `extends` lists, as written.
    all_bases: tuple[str, ...]  # With those that they extend, the most basic first.
    summary: str
    description: str
    examples: tuple[str, ...]
    parts: tuple[Part, ...]
    operand_grouping: Grouping
    result_grouping: Grouping
    traits: tuple[TraitUse, ...]
    interfaces: tuple[Interface, ...]
    methods: tuple[Method, ...]
    lets: tuple[tuple[str, str], ...]  # Names and their expressions as written. Rules hold the expressions themselves.
    rules: tuple[Rule, ...]
    equations: tuple[Inference, ...]  # All that the rules allow.
    format: Format | None
    dormant: Dormant | None
    arguments: tuple[Part, ...]  # Of the constructor.
    inferences: tuple[Inference, ...]  # What the constructor works out.
    builders: tuple[Builder, ...]
    result_names: tuple[tuple[Part, Template], ...]
    hooks: Mapping[str, Hook]
    default_dialect: str
    implicit_terminator: str | None
    accepts: Mapping[str, Span]  # The codes of accepted findings, and where each is written.
    span: Span
    meaning: Meaning | None = None

    def of_role(self, role: Role) -> tuple[Part, ...]:
        return self._by_role[role]

    @cached_property
    def _by_role(self) -> dict[Role, tuple[Part, ...]]:
        return {role: tuple([part for part in self.parts if part.role is role]) for role in Role}

    def same_typed(self, part: Part, *, always: bool = False) -> list[Part]:
        """The single operands and results that its rules give the type of `part`; with `always`, its verifier."""
        unchecked = (Stage.BUILDING, Stage.PRINTING)
        equations = [each for each in self.equations if not always or (each.rule and each.rule.stage not in unchecked)]
        found = [part]
        for known in found:
            for equation in equations:
                match equation.value:
                    case Call("type", (PartRef(other),)) if known in (other, equation.target):
                        pair = [other, equation.target]
                        found += [each for each in pair if each not in found and each.arity is Arity.ONE]
        return found[1:]

    @property
    def given_regions(self) -> tuple[Part, ...]:
        """Those that the constructor takes ready-made, because the types of results follow from them."""
        read = {part for step in self.inferences for part in step.regions_read}
        return self.of_role(Role.REGION) if read else ()

    @cached_property
    def anatomy(self) -> Hashable:
        """Ops that share it, as those of one base often do, are constructed, verified, parsed and printed alike."""
        has_regions = self.of_role(Role.REGION)
        # Traits without rules decide only how regions are written, and what can follow the op.
        traits = (self.implicit_terminator, *(use.name for use in self.traits)) if has_regions else ()
        traits += ("Terminator",) * self.has_trait("Terminator")
        groupings = self.operand_grouping, self.result_grouping
        usual = tuple((each.target, each.value) for each in self.equations if not (each.exact or each.rule))
        hooks = tuple(self.hooks.items())
        return _Anatomy((self.parts, groupings, self.rules, usual, self.format, self.arguments, traits, hooks))

    @cached_property
    def _trait_names(self) -> frozenset[str]:
        return frozenset(trait_names(self.traits))

    def has_trait(self, name: str) -> bool:
        """The name of a trait of the prelude means that trait, and never a dialect's own."""
        return name in self._trait_names

    def has_trait_called(self, name: str) -> bool:
        """Of whichever dialect."""
        return any(trait.short_name == name for trait in self.traits)

    def grouping(self, role: Role) -> Grouping:
        if role is Role.OPERAND:
            return self.operand_grouping
        return self.result_grouping if role is Role.RESULT else Grouping.POSITION


@frozen.entity
class TypeDef:
    """A dialect's type or attribute."""

    cls: Class
    summary: str
    description: str
    examples: tuple[str, ...]
    parameters: tuple[Part, ...]
    own_type: Part | None  # The parameter that holds a typed attribute's type, written after a colon.
    traits: tuple[TraitUse, ...]
    rules: tuple[Rule, ...]
    format: Format | None
    hooks: Mapping[str, Hook]
    span: Span
    interfaces: tuple[Interface, ...] = ()
    methods: tuple[Method, ...] = ()
    alias: Template = ()
    builders: tuple[Builder, ...] = ()

    @property
    def name(self) -> str:
        """As in IR, with its sigil and dialect."""
        return f"{'!' if self.cls.kind is Kind.TYPE else '#'}{self.cls.dialect}.{self.cls.mnemonic}"


@frozen.entity
class Discardable:
    """An attribute that is named after the dialect, and that any op may carry. `This` is that op."""

    name: str  # After the dot; `ALL_OTHERS` for those that have no entry.
    summary: str
    description: str
    constraint: Constraint | None
    full_name: Local
    value: Local
    rules: tuple[Rule, ...]  # The first is that of the constraint, if there is one.
    hook: Hook | None
    span: Span


ALL_OTHERS = "*"


@frozen.entity
class Broken:
    """What could be kept of an op, type or attribute that has a mistake. It is for an editor, and may not add up."""

    kept: Op | TypeDef
    lost_parts: Mapping[str, Span]  # The parts or parameters that have a mistake, and so are not in `kept`.


@frozen.entity
class HookModule:
    module: str
    path: Path
    beside: Path  # The folder that it is looked for in first.


@frozen.entity
class Dialect:
    name: str
    path: Path
    overlays: tuple[Path, ...]
    summary: str
    description: str
    partial: bool
    unknown_ops: bool
    opaque: bool
    hooks: tuple[HookModule, ...]
    bundled_imports: frozenset[str]  # Of the dialects that it may refer to, those that odsgen bundles.
    installed_imports: Mapping[str, str]  # And those that another package offers, with the package of their modules.
    constraints: tuple[Constraint, ...]  # The named ones without parameters.
    enums: tuple[Enum, ...]
    types: tuple[TypeDef, ...]
    attributes: tuple[TypeDef, ...]
    interfaces: tuple[Interface, ...]
    ops: tuple[Op, ...]
    broken: tuple[Broken, ...]  # Checks and back ends never look at these.
    resources: tuple[Resource, ...]
    discardable_attributes: tuple[Discardable, ...]
    signature_attributes: tuple[Function, ...]  # Named like the attribute; of it and of the argument's type.
    only_on_arguments: tuple[str, ...]  # The full names of those that no result may have.
    span: Span
    rewrites: Rewrites
    find_definition: Callable[[Class], TypeDef]  # Of a type or attribute of any dialect that it may refer to.
    quote: Callable[[], Written]  # Only exports need it, so it is made when they ask.

    @property
    def definitions(self) -> tuple[TypeDef | Op, ...]:
        return *self.types, *self.attributes, *self.ops
