"""What the analyses of one compilation share."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

from odsgen.compiler.check.logic.formulas import Formula, same_number
from odsgen.compiler.check.logic.parts import count_of_part, fits_arity
from odsgen.compiler.check.logic.solver import is_possible
from odsgen.compiler.check.logic.translator import Translator
from odsgen.compiler.diagnostics import Diagnostic, Note
from odsgen.compiler.model.definitions import Dialect, Grouping, Op, Rule, Stage, TypeDef
from odsgen.compiler.model.expressions import Arity, Constraint, Make, Part, Role, parts_in


class Context:
    def __init__(self, dialects: Iterable[Dialect]) -> None:
        self.definitions = {each.cls: each for dialect in dialects for each in (*dialect.types, *dialect.attributes)}
        self.exact = Translator(self.definitions)
        self.trusting = Translator(self.definitions, trusting=True)
        self.findings: dict[Hashable, list[Diagnostic]] = {}
        self.satisfiable: dict[Constraint, bool] = {}
        self.constant_faults: dict[Constraint | Make, str | None] = {}
        self._named: dict[Rule, list[Part]] = {}

    def allows(self, owner: Op | TypeDef, *conditions: Formula, in_custom_form: bool = False) -> bool:
        """Whether a valid op, type or attribute may meet the conditions."""
        rules = owner.rules if in_custom_form else checked_rules(owner)
        named = {part for rule in rules for part in self.named_by(rule)}
        parts = [part for part in parts_of(owner) if part in named or part.role is Role.REGION]
        facts = [*self.sizes(owner), *map(self.exact.constraint, parts), *map(self.exact.rule, rules)]
        return is_possible([*conditions, *facts])

    def named_by(self, rule: Rule) -> list[Part]:
        if rule not in self._named:
            exprs = (rule.holds, *(rule.each.lists if rule.each else ()))
            self._named[rule] = list(dict.fromkeys(part for expr in exprs for part in parts_in(expr)))
        return self._named[rule]

    def sizes(self, owner: Op | TypeDef) -> list[Formula]:
        """What arities and groupings say of the parts' numbers of items."""
        facts = [fits_arity(part) for part in parts_of(owner)]
        for role in Role.OPERAND, Role.RESULT:
            if isinstance(owner, Op) and owner.grouping(role) is Grouping.EQUAL:
                counts = [count_of_part(part) for part in owner.of_role(role) if part.arity is not Arity.ONE]
                facts += [same_number(*pair) for pair in pairwise(counts)]
        return facts


def parts_of(owner: Op | TypeDef) -> tuple[Part, ...]:
    return owner.parts if isinstance(owner, Op) else owner.parameters


def checked_rules(owner: Op | TypeDef) -> list[Rule]:
    return [rule for rule in owner.rules if rule.stage is not Stage.PRINTING]


def described(item: Part | Rule) -> str:
    """Such as "operand 'lhs'" or "trait 'Pure'"."""
    if isinstance(item, Part):
        return f"{item.role.value} '{item.name}'"
    if item.trait:
        return f"trait '{item.trait.as_listed}'"
    return f"rule '{item.summary}'"


def declared_here(item: Part | Rule) -> Note:
    return Note(item.span, f"{described(item)} is declared here")


def in_words(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
