"""A dialect as IRDL, with a list of what IRDL cannot state."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from odsgen.compiler.diagnostics import Span
from odsgen.compiler.emit.exported import Exported, Loss
from odsgen.compiler.emit.irdl.constraints import ANY, Check, builtin, check_for
from odsgen.compiler.emit.irdl.equalities import Equalities, Place
from odsgen.compiler.emit.templating import render
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Dialect, Grouping, Op, Stage, TypeDef
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.sorts import Class, Kind
from odsgen.limits import deep_recursion

_NAME = re.compile(r"[a-z0-9]+(_[a-z0-9]+)*_?")
_PLAIN = {Kind.INT: "#integer", Kind.BOOL: "#integer", Kind.FLOAT: "#float", Kind.STR: "#string", Kind.LIST: "#array"}
_ARITIES = {Arity.ONE: "", Arity.OPTIONAL: "optional "}


@dataclass
class Definition:
    """An `irdl.type`, `irdl.attribute` or `irdl.operation`."""

    kind: str
    symbol: str
    owner: str
    span: Span
    lines: list[str] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    is_left_out: bool = False

    def lose(self, what: str, span: Span | None = None) -> None:
        self.losses.append(Loss(self.owner, what, span or self.span))

    def value(self, check: Check | str) -> str:
        """A new value for each use: IRDL takes one that is used twice for one and the same type."""
        if isinstance(check, str):
            return check
        operands = ", ".join([self.value(each) for each in check.operands])
        brackets = "<>" if check.op.startswith("parametric") else "()"
        name = f"%{sum(line.startswith('%') for line in self.lines)}"
        self.lines.append(f"{name} = irdl.{check.op}" + (operands and f"{brackets[0]}{operands}{brackets[1]}"))
        return name

    def declare(self, what: str, parts: Iterable[Part], values: Iterable[str]) -> None:
        names: list[str] = []
        for part in parts:
            name = re.sub(r"[^a-z0-9]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", part.name).lower()).strip("_")
            name = name if name[:1].isalpha() else f"n{name}"
            taken = {*names, *re.findall(r"(\w+): ", " ".join(self.lines))}
            names.append(f"{name}_{len(taken)}" if name in taken else name)
        if names:
            self.lines.append(f"irdl.{what}({', '.join(f'{n}: {v}' for n, v in zip(names, values, strict=True))})")


def export_irdl(dialect: Dialect) -> Exported:
    whole = Definition("dialect", _symbol(dialect.name), dialect.name, dialect.span)
    definitions: list[Definition] = []
    if _NAME.fullmatch(dialect.name):
        with deep_recursion():
            definitions = _definitions(dialect)
    else:
        whole.is_left_out = True
        whole.lose("it is left out: IRDL takes only names in lower case, without leading or double underscores")
    if names := ", ".join(op.mnemonic for op in dialect.ops if op.meaning):
        whole.lose(f"the meanings ('computes' and its conditions) of {names} are left out")
    if names := ", ".join(op.mnemonic for op, _ in dialect.rewrites.runners):
        whole.lose(f"the run hooks of {names} are left out")
    losses = tuple(loss for each in (whole, *definitions) for loss in each.losses)
    text = render("irdl/dialect.irdl.mlir.jinja", dialect=whole, definitions=definitions)
    return Exported({f"{dialect.name}.irdl.mlir": text}, losses)


def _symbol(name: str) -> str:
    return f"@{name}" if name.isidentifier() else f'@"{name}"'


def _definitions(dialect: Dialect) -> list[Definition]:
    taken: set[str] = set()

    def start(kind: str, name: str, sigil: str, span: Span) -> Definition:
        made = Definition(kind, _symbol(name), f"{sigil}{dialect.name}.{name}", span)
        made.is_left_out = name in taken or not _NAME.fullmatch(name)
        if made.is_left_out:
            reason = "has one namespace for ops, types and attributes" if name in taken else "does not take its name"
            made.lose(f"it is left out: IRDL {reason}")
        taken.add(name)
        return made

    classes = {each: start("type", each.cls.mnemonic or "", "!", each.span) for each in dialect.types}
    ops = {op: start("operation", op.mnemonic, "", op.span) for op in dialect.ops}
    classes |= {each: start("attribute", each.cls.mnemonic or "", "#", each.span) for each in dialect.attributes}
    kept = {each.cls: each for each, made in classes.items() if not made.is_left_out}
    symbols = {cls: f"{_symbol(dialect.name)}::{classes[each].symbol}" for cls, each in kept.items()}
    for each in kept.values():
        _define_class(classes[each], each, symbols)
    for op, made in ops.items():
        if not made.is_left_out:
            _OpWriter(made, op, kept, symbols).write()
    return [*classes.values(), *ops.values()]


def _checked(made: Definition, part: Part, symbols: Mapping[Class, str]) -> Check:
    check = check_for(part.constraint, symbols)
    if part.constraint and not check.exact:
        made.lose(f"'{part.name}' is not fully checked to be {part.constraint.summary}", part.span)
    return check


def _define_class(made: Definition, definition: TypeDef, symbols: Mapping[Class, str]) -> None:
    values = []
    for part in definition.parameters:
        if part.sort.kind in _PLAIN:
            values.append(made.value(builtin(_PLAIN[part.sort.kind])))
        else:
            values.append(made.value(_checked(made, part, symbols)))
        if part.sort.enum or (part.sort.item and part.constraint):
            made.lose(f"the values of '{part.name}' are not checked", part.span)
    made.declare("parameters", definition.parameters, values)
    if not _has_plain_syntax(definition):
        made.lose("it is written differently: with all its parameters as attributes, in angle brackets")
    for rule in definition.rules:
        made.lose(f"the rule '{rule.summary}' is not checked", rule.span)
    if "verify" in definition.hooks:
        made.lose("the hook 'verify' is not run")


def _has_plain_syntax(definition: TypeDef) -> bool:
    parameters = definition.parameters
    if not definition.format or any(p.sort.enum or p.sort.item or p.arity is not Arity.ONE for p in parameters):
        return False
    words = []
    for element in definition.format.elements:
        if isinstance(element, fm.Params) and not element.keyed:
            words.append(",".join(variable.part.name for variable in element.variables))
        elif not isinstance(element, fm.Whitespace):
            words.append(element.part.name if isinstance(element, fm.Variable) else getattr(element, "text", "?"))
    return "".join(words) == (f"<{','.join(part.name for part in parameters)}>" if parameters else "")


class _OpWriter:
    def __init__(
        self, made: Definition, op: Op, classes: Mapping[Class, TypeDef], symbols: Mapping[Class, str]
    ) -> None:
        self.made, self.op, self.classes, self.symbols = made, op, classes, symbols
        self.equal = Equalities(op, classes)
        self.typed = [part for part in op.parts if part.role in (Role.OPERAND, Role.RESULT)]
        self.checks = {part: _checked(made, part, symbols) for part in self.typed}
        self.values: dict[Place, str] = {}
        self.pending: set[Place] = set()

    def write(self) -> None:
        made, op = self.made, self.op
        values = {part: _ARITIES.get(part.arity, "variadic ") + self._value((part, "")) for part in self.typed}
        required = [part for part in op.of_role(Role.ATTRIBUTE) if part.arity is Arity.ONE]
        attributes = [f'"{p.name}" = {made.value(_checked(made, p, self.symbols))}' for p in required]
        regions = [made.value(self._region(part)) for part in op.of_role(Role.REGION) if not part.is_list]
        for role in Role.OPERAND, Role.RESULT:
            made.declare(f"{role.value}s", op.of_role(role), [values[part] for part in op.of_role(role)])
        if attributes:
            made.lines.append(f"irdl.attributes {{{', '.join(attributes)}}}")
        made.declare("regions", [part for part in op.of_role(Role.REGION) if not part.is_list], regions)
        self._list_unchecked()
        self._list_refused()

    def _value(self, place: Place) -> str:
        leader = self.equal.leader(place)
        if leader in self.pending:  # A type that would hold itself.
            return self.made.value(ANY)
        if leader not in self.values:
            self.pending.add(leader)
            members = [part for part in self.typed if self.equal.leader((part, "")) == leader]
            # A value is shared, so what only a part that may be absent asks for cannot go into it.
            asked = [part for part in members if part.arity is Arity.ONE or not self.equal.is_shared((part, ""))]
            checks = [each for each in dict.fromkeys(map(self._check, asked)) if each.op != "any"] or [ANY]
            for part in members:
                if part not in asked and self.checks[part] not in (*checks, ANY):
                    self.made.lose(f"'{part.name}' is only checked through the type that it shares", part.span)
            self.values[leader] = self.made.value(checks[0] if len(checks) == 1 else Check("all_of", tuple(checks)))
            self.pending.remove(leader)
        return self.values[leader]

    def _check(self, part: Part) -> Check:
        cls = part.sort.leaf.cls
        places = [(part, each.name) for each in self.classes[cls].parameters] if cls and cls in self.classes else []
        if not (cls and any(map(self.equal.is_shared, places))):
            return self.checks[part]
        parameters = tuple(self._value(place) if self.equal.is_shared(place) else ANY for place in places)
        return Check(f"parametric {self.symbols[cls]}", parameters)

    def _region(self, part: Part) -> Check:
        match list(ex.conjuncts(part.constraint.predicate)) if part.constraint else []:
            case [] | [ex.Literal(True)] | [ex.Satisfies(_, ex.Constraint(predicate=ex.Literal(True)))]:
                return Check("region")
            case [_, ex.Compare("==", ex.Call("count", (ex.Field(_, "blocks"),)), ex.Literal(size))] if size:
                return Check(f"region with size {size}")
        self.made.lose(f"the constraint on '{part.name}' is not checked", part.span)
        return Check("region")

    def _list_unchecked(self) -> None:
        made, op = self.made, self.op
        if optional := [f"'{part.name}'" for part in op.of_role(Role.ATTRIBUTE) if part.arity is not Arity.ONE]:
            made.lose(f"optional attributes are not checked: {', '.join(optional)}")
        unstated = [rule for rule in op.rules if rule not in self.equal.stated and rule.stage is not Stage.PRINTING]
        for rule in unstated:
            if rule.trait is None:
                made.lose(f"the rule '{rule.summary}' is not checked", rule.span)
        spans = {rule.span for rule in unstated if rule.trait}
        required = {part.role for part in self.typed if part.arity is Arity.ONE}
        if len(required) == 2 and len({self.equal.leader((part, "")) for part in self.typed}) == 1:
            spans -= {use.span for use in op.traits if use.name == "SameOperandsAndResultType" and use.is_listed}
        if traits := [use.written for use in op.traits if use.is_listed and use.span in spans]:
            made.lose(f"not all of {', '.join(traits)} is checked")
        for kind in op.hooks:
            if kind.startswith("verify"):
                made.lose(f"the hook '{kind}' is not run")

    def _list_refused(self) -> None:
        """What IRDL refuses whatever the file says."""
        made, op = self.made, self.op
        for part in self.typed:
            if part.is_list and part not in self.equal.uniform and not (part.constraint and part.constraint.exact):
                made.lose(f"IRDL refuses values of different types in '{part.name}'", part.span)
        if op.has_trait("Terminator") or op.of_role(Role.SUCCESSOR):
            made.lose("IRDL has no terminators or successors, so it cannot end a block")
        if op.has_trait("NoTerminator") or op.has_trait("HasOnlyGraphRegion"):
            made.lose("IRDL wants a terminator and dominance in its regions")
        if any(part.is_list for part in op.of_role(Role.REGION)):
            made.lose("IRDL has no variadic regions, so there can be none")
        if Grouping.EQUAL in (op.operand_grouping, op.result_grouping):
            made.lose("IRDL wants an attribute with the sizes of its variadic parts")
