"""An op's `print`, and the test of whether that would read back. They make the same choices as the Python printer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from odsgen.compiler.emit.tablegen import constraints, text
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.syntax import elements as shared
from odsgen.compiler.emit.tablegen.syntax.elements import any_of, choice, guarded, not_before, written
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format, Grouping, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.readback.plans import Plan
from odsgen.compiler.readback.requirements import Fact, HasBlocks, HasNoType, Holds, Presence

_CONTEXT = "(*this)->getContext()"
_SIZED = (Role.OPERAND, Role.RESULT)
PRINTS_GENERIC_FORM = """// The generic form is printed where the custom form would not read back.
bool hasCustomForm();
static ::mlir::OperationName::PrintAssemblyFn getPrintAssemblyFn() {{
  return [](::mlir::Operation *op, ::mlir::OpAsmPrinter &printer, ::llvm::StringRef defaultDialect) {{
    if (!::llvm::cast<{0}>(op).hasCustomForm()) return printer.printGenericOp(op);
    printOpName(op, printer, defaultDialect);
    ::llvm::cast<{0}>(op).print(printer);
  }};
}}"""


class OpPrinter:
    def __init__(self, unit: Unit, op: Op, format: Format, plan: Plan, emitter: Emitter) -> None:
        self.unit, self.op, self.format, self.plan, self.emitter = unit, op, format, plan, emitter
        self.spacing = spelling.Spacing()

    def definitions(self) -> Iterator[str]:
        lines = shared.appending(self.elements(self.format.elements))
        yield text.braced("syntax::Text $cppClass::spell()", ["syntax::Text text;", *lines, "return text;"])
        statements = [
            "syntax::Text text = spell();",
            *["text.settle();"] * bool(self.plan.seams),
            "text.print(printer);",
        ]
        yield text.braced("void $cppClass::print(::mlir::OpAsmPrinter &printer)", statements)

    def requirement(self, facts: Iterable[Fact]) -> str:
        return any_of(map(self._fact, facts))

    def _fact(self, fact: Fact) -> str:
        match fact:
            case Presence(parts, is_there):
                return self._any_present(parts) if is_there else text.negated(self._any_present(parts))
            case HasBlocks(part) if part.is_list:
                return f"::llvm::none_of({self._get(part)}, [](::mlir::Region &region) {{ return region.empty(); }})"
            case HasBlocks(part):
                return f"!{self._get(part)}.empty()"
            case HasNoType(part):
                return (
                    f"::llvm::isa<::mlir::NoneType>(::llvm::cast<::mlir::TypedAttr>({self._attribute(part)}).getType())"
                )
            case Holds(condition):
                return self.emitter.condition(condition)

    def _get(self, part: Part) -> str:
        return f"{self.unit.names.getter(part)}{'Attr' * (part.role is Role.ATTRIBUTE)}()"

    def _default(self, part: Part) -> str:
        assert part.default
        return f"::mlir::Attribute({constraints.built(self.unit, part.default, _CONTEXT)})"

    def _attribute(self, part: Part) -> str:
        stored = self._get(part)
        return f"({stored} ? ::mlir::Attribute({stored}) : {self._default(part)})" if part.default else stored

    def _any_present(self, parts: Iterable[Part]) -> str:
        return any_of(map(self._is_present, parts))

    def _is_present(self, part: Part) -> str:
        """An attribute that has its default value counts as absent."""
        if part.default:
            return f"({self._get(part)} && {self._get(part)} != {self._default(part)})"
        if part.is_list or part.role is Role.REGION:
            return f"!{self._get(part)}.empty()"
        return f"bool({self._get(part)})" if part.arity is Arity.OPTIONAL else "true"

    def elements(self, elements: Iterable[Element], present: Sequence[Part] = ()) -> list[str]:
        """`present` holds the optional parts that are known to be there."""
        return [piece for each in elements for piece in (*shared.seam(self.plan, each), *self.element(each, present))]

    def element(self, element: Element, present: Sequence[Part]) -> list[str]:
        guard = self.plan.guard(element)
        match element:
            case fm.Token():
                return written(self.spacing.token(element))
            case fm.Whitespace(text="\n"):
                return ['syntax::Text("\\n", [](::mlir::AsmPrinter &printer) { printer.printNewline(); })']
            case fm.Whitespace(text=blank):
                return written(self.spacing.whitespace(blank))
            case fm.AttrDict() | fm.PropDict():
                self.spacing.after_punctuation = False
                return [*written(" " * isinstance(element, fm.PropDict)), guarded(self._dictionary(element), guard)]
            case fm.OptionalGroup():
                return [self._optional_group(element, present)]
            case fm.Oilist(clauses=clauses):
                return [*(self._clause(clause, present) for clause in clauses), *not_before(guard.written)]
            case fm.Variable(part=part) if part.role is Role.ATTRIBUTE:
                space = written(self.spacing.before_value())
                piece = guarded(
                    f"{shared.attribute_syntax(self.unit, element, _CONTEXT)}.spell({self._attribute(part)})", guard
                )
                is_optional = (part.may_be_absent or part.is_unit) and part not in present
                return [
                    *space,
                    choice(self._is_present(part), [piece], not_before(guard.left_out)) if is_optional else piece,
                ]
            case fm.Variable() | fm.Every() | fm.TypeOf() | fm.FunctionalType() | fm.Custom():
                return [*written(self.spacing.before_value()), guarded(self._value(element), guard)]
            case fm.Ref() | fm.Arguments() | fm.Constant() | fm.Params():
                raise AssertionError("only a directive or a type's format has these")
            case _:
                assert_never(element)

    def _value(self, element: fm.Variable | fm.Every | fm.TypeOf | fm.FunctionalType | fm.Custom) -> str:
        match element:
            case fm.Custom(directive=directive, arguments=arguments):
                passed = ", ".join(["printer", "*this", *map(self._argument, arguments)])
                call = f"print{text.identifier(directive.name)}({passed});"
                return f'syntax::ofOp("?", [this](::mlir::OpAsmPrinter &printer) {{ {call} }})'
            case fm.FunctionalType(inputs=inputs, results=results):
                sides = ", ".join(self._items(side.subject) for side in (inputs, results))
                return f"syntax::spellFunctionType({_CONTEXT}, {sides})"
            case fm.TypeOf(subject=fm.Variable(part=part)) if part.arity is Arity.ONE:
                return f"{shared.type_syntax(element, part)}.spell({self._get(part)}.getType())"
        subject = element.subject if isinstance(element, fm.TypeOf) else element
        role = subject.role if isinstance(subject, fm.Every) else subject.part.role
        if role is Role.REGION:
            flags = bool(self.op.implicit_terminator), spelling.shows_empty_block(self.op)
            return f"syntax::spellRegions({self._items(subject)}, {', '.join(str(flag).lower() for flag in flags)})"
        spell = "spellTypes" if subject is not element else "spellValues" if role is Role.OPERAND else "spellSuccessors"
        if isinstance(subject, fm.Variable) and subject.part.arity is Arity.NESTED:
            return f"syntax::spellGroups({self._get(subject.part)}, syntax::{spell})"
        return f"syntax::{spell}({self._items(subject)})"

    def _items(self, subject: fm.Variable | fm.Every) -> str:
        """A flat range."""
        if isinstance(subject, fm.Every):
            return f"(*this)->get{subject.role.value.title()}s()"
        part = subject.part
        if part.role in _SIZED:
            return f"getODS{part.role.value.title()}s({self.op.of_role(part.role).index(part)})"
        return self._get(part) if part.is_list or part.role is Role.REGION else f"::llvm::ArrayRef({self._get(part)})"

    def _argument(self, element: Element) -> str:
        match element:
            case fm.Ref(target=target):
                return self._argument(target)
            case fm.Constant(value=value):
                return shared.constant_argument(self.unit, value, _CONTEXT)
            case fm.Variable(part=part):
                return self._get(part)
            case fm.TypeOf(subject=fm.Variable(part=part)):
                type = f"{self._get(part)}.getType{'s' * part.is_list}()"
                return f"({self._get(part)} ? {type} : ::mlir::Type())" if part.may_be_absent else type
        return "(*this)->getAttrDictionary()"

    def _dictionary(self, element: fm.AttrDict | fm.PropDict) -> str:
        everything = list(fm.flattened(self.format.elements))
        if isinstance(element, fm.PropDict):
            among, around = "Own", '"<", ">"'
        else:
            among = "Others" if any(isinstance(each, fm.PropDict) for each in everything) else "All"
            around = f'"{" attributes" * element.keyword} ", ""'
        elided = (
            f"{{{text.cpp_string(name)}, {value}}}" for name, value in self._elided(everything) if among != "Others"
        )
        return f"syntax::spellAttributes(*this, syntax::Among::{among}, {around}, {{{', '.join(elided)}}})"

    def _elided(self, everything: Sequence[Element]) -> Iterator[tuple[str, str]]:
        """The attributes that are printed elsewhere, and those that are left out if they have a value."""
        variables = [each.part for each in everything if isinstance(each, fm.Variable)]
        for part in self.op.of_role(Role.ATTRIBUTE):
            if part in variables or any(each.sizes_attribute == part.name for each in variables):
                yield self.unit.names.of(part), "nullptr"
            elif part.default:
                yield self.unit.names.of(part), self._default(part)
        unsized = {each.role for each in everything if isinstance(each, fm.Every)}
        unsized |= {
            e.subject.role for e in everything if isinstance(e, fm.TypeOf) and isinstance(e.subject, fm.Every)
        } & {Role.RESULT}
        for role in (role for role in _SIZED if self.op.grouping(role) is Grouping.SIZES):
            zeros = f"::mlir::DenseI32ArrayAttr::get({_CONTEXT}, std::vector<int32_t>({len(self.op.of_role(role))}))"
            yield f"{role.value}SegmentSizes", zeros if role in unsized else "nullptr"

    def _optional_group(self, group: fm.OptionalGroup, present: Sequence[Part]) -> str:
        anchors = spelling.anchors(group)
        is_anchored, inside = self._any_present(anchors), [*present, *anchors] if len(anchors) == 1 else present
        then, otherwise = spelling.written_branches(group)
        return choice(
            text.negated(is_anchored) if group.inverted else is_anchored,
            self.elements(then, present if group.inverted else inside),
            not_before(self.plan.guard(group).left_out)
            + self.elements(otherwise, inside if group.inverted else present),
        )

    def _clause(self, clause: Sequence[Element], present: Sequence[Part]) -> str:
        parts = fm.parts_in(clause)
        inside = [*present, *parts] if len(parts) == 1 else present
        return choice(self._any_present(parts), self.elements(spelling.written_clause(clause), inside))
