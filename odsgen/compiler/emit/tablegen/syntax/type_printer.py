"""The `print` of a type or attribute. It makes the same choices as the Python printer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from odsgen.compiler.emit.tablegen import parameters, text
from odsgen.compiler.emit.tablegen.syntax import elements as shared
from odsgen.compiler.emit.tablegen.syntax.elements import any_of, choice, guarded, not_before, written
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format, TypeDef
from odsgen.compiler.model.expressions import Arity, Part
from odsgen.compiler.model.formats import Element
from odsgen.compiler.readback.requirements import Fact, Presence

_CONTEXT = "getContext()"
# With no text, MLIR prints the whole where it meant to leave the name out, and so comes to the generic form.
_PRINT = """void $cppClass::print(::mlir::AsmPrinter &printer) const {
  if (auto text = spell()) text->print(printer);
}"""


class TypePrinter:
    def __init__(self, unit: Unit, definition: TypeDef, format: Format) -> None:
        self.unit, self.definition, self.format = unit, definition, format
        self.plan = unit.planner.plan_type(definition)
        self.chooser = unit.planner.chooser(definition.parameters)
        self.spacing = spelling.Spacing()

    def definitions(self) -> Iterator[str]:
        tests = [
            f"if ({text.negated(any_of(map(self._fact, facts)))}) return std::nullopt;"
            for facts in self.plan.requirements
        ]
        result = "syntax::settledBody(text)" if shared.can_settle(self.plan, self.format) else "text"
        lines = [
            *tests,
            "syntax::Text text;",
            *shared.appending(self.elements(self.format.elements)),
            f"return {result};",
        ]
        yield text.braced("std::optional<syntax::Text> $cppClass::spell() const", lines)
        yield _PRINT
        pieces = written(f'"{self.definition.cls.mnemonic}"(')
        for at, part in enumerate(self.definition.parameters):
            value = f"{shared.generic_syntax(self.unit, part.sort)}.spell({self._held(part)})"
            pieces += [
                *written(", " * bool(at)),
                f'({self._get(part)} ? {value} : "none")' if part.may_be_absent else value,
            ]
        lines = ["syntax::Text text;", *shared.appending([*pieces, *written(")")]), "return text;"]
        yield text.braced("syntax::Text $cppClass::spellGeneric() const", lines)

    def _get(self, part: Part) -> str:
        return f"{self.unit.names.getter(part)}()"

    def _held(self, part: Part) -> str:
        return "*" * parameters.is_boxed(part) + self._get(part)

    def _fact(self, fact: Fact) -> str:
        assert isinstance(fact, Presence)
        return self._any_given(fact.parts) if fact.is_there else text.negated(self._any_given(fact.parts))

    def _any_given(self, parts: Iterable[Part]) -> str:
        return any_of(map(self._is_given, parts))

    def _is_given(self, part: Part) -> str:
        """One with a default is if it differs from that."""
        if part.default:
            return f"!syntax::same({self._get(part)}, {parameters.default_of(self.unit, part, _CONTEXT)})"
        return f"bool({self._get(part)})" if part.may_be_absent else "true"

    def elements(self, elements: Iterable[Element], present: Part | None = None) -> list[str]:
        pieces: list[str] = []
        for element in elements:
            guard = self.plan.guard(element)
            pieces += shared.seam(self.plan, element)
            match element:
                case fm.Token():
                    pieces += written(self.spacing.token(element))
                case fm.Whitespace(text=space):
                    pieces += written(" " if space == "\n" else self.spacing.whitespace(space))
                case fm.Variable() | fm.Params():
                    shown = written(self.spacing.before_value())
                    shown += [self._value(element)] if isinstance(element, fm.Variable) else self._params(element)
                    parts = fm.parts_in([element])
                    is_sure = parts == [present] and isinstance(element, fm.Variable)
                    is_sure |= any(part.arity is Arity.ONE for part in parts)
                    pieces += shown if is_sure else [choice(self._any_given(parts), shown, not_before(guard.left_out))]
                case fm.Custom(directive=directive, arguments=arguments):
                    passed = ", ".join(["printer", *map(self._argument, arguments)])
                    call = f"print{text.identifier(directive.name)}({passed});"
                    pieces += written(self.spacing.before_value())
                    pieces.append(f'syntax::Text("?", [this](::mlir::AsmPrinter &printer) {{ {call} }})')
                case fm.OptionalGroup():
                    pieces.append(self._optional_group(element))
        return pieces

    def _argument(self, element: Element) -> str:
        if isinstance(element, fm.Constant):
            return shared.constant_argument(self.unit, element.value, _CONTEXT)
        return self._get(fm.parts_in([element.target if isinstance(element, fm.Ref) else element])[0])

    def _optional_group(self, group: fm.OptionalGroup) -> str:
        anchors = spelling.anchors(group)
        is_shown, only = self._any_given(anchors), anchors[0] if len(anchors) == 1 else None
        then = self.elements(group.then, None if group.inverted else only)
        otherwise = not_before(self.plan.guard(group).left_out) + self.elements(group.otherwise, only)
        return choice(text.negated(is_shown) if group.inverted else is_shown, then, otherwise)

    def _params(self, element: fm.Params) -> list[str]:
        entries = []
        for each in element.variables:
            part, value = each.part, self._value(each)
            value = f"syntax::Text({text.cpp_string(f'{part.name} = ')}) << {value}" if element.keyed else value
            if part.may_be_absent or spelling.is_empty_by_default(part):
                value = f"{self._is_given(part)} ? std::optional<syntax::Text>({value}) : std::nullopt"
            entries.append(f"{{{self._is_given(part)}, {value}, {shared.token_names(self.plan.guard(each).left_out)}}}")
        return [
            f"syntax::spellEntries({text.listed(entries, '{', '}')})",
            *not_before(self.plan.guard(element).written),
        ]

    def _value(self, variable: fm.Variable) -> str:
        syntax = shared.parameter_syntax(self.unit, variable, self.chooser.choices(variable).tried, _CONTEXT)
        return guarded(f"{syntax}.spell({self._held(variable.part)})", self.plan.guard(variable))
