"""The `parse` of a type or attribute. It makes the same choices as the Python parser."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from odsgen.compiler.emit.tablegen import parameters, text
from odsgen.compiler.emit.tablegen.syntax import elements as shared
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Format, TypeDef
from odsgen.compiler.model.expressions import Arity, Part
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.sorts import Kind
from odsgen.compiler.readback.plans import telling_lists

_CONTEXT = "in.parser.getContext()"


class TypeParser:
    """Each parameter is read into a `std::optional`."""

    def __init__(self, unit: Unit, definition: TypeDef, format: Format) -> None:
        self.unit, self.definition, self.format = unit, definition, format
        self.chooser = unit.planner.chooser(definition.parameters)
        self.telling_lists = telling_lists(format.elements)
        self.handle = "::mlir::Type" if definition.cls.kind is Kind.TYPE else "::mlir::Attribute"

    def custom_form(self) -> str:
        own_type, given = self.definition.own_type, ""
        lines = self.elements(self.format.elements)
        if own_type and own_type not in fm.parts_in(self.format.elements):
            type, given = parameters.item_type(self.unit, own_type.sort), " type"
            lines.append(
                f"{self._name(own_type)} = in.values.to<{type}>(type ? type : ::mlir::NoneType::get({_CONTEXT}));"
            )
        second = f", ::mlir::Type{given}" if self.definition.cls.kind is Kind.ATTRIBUTE else ""
        head = f"{self.handle} $cppClass::parse(::mlir::AsmParser &parser{second})"
        return text.braced(head, ["syntax::Reader in{parser};", *self._function(lines)])

    def generic_form(self) -> str:
        steps = ["in.read(syntax::String(), mnemonic)", 'in.expect("(")']
        for at, part in enumerate(self.definition.parameters):
            read = f"in.read({shared.generic_syntax(self.unit, part.sort)}, {self._name(part)})"
            steps += [
                *['in.expect(",")'] * bool(at),
                read if part.arity is Arity.ONE else f'(!in.accept("none") && {read})',
            ]
        lines = ["::llvm::StringRef mnemonic;", *map(self._failing, [*steps, 'in.expect(")")'])]
        return text.braced(f"{self.handle} $cppClass::parseGeneric(syntax::Reader &in)", self._function(lines))

    def _function(self, lines: Sequence[str]) -> Iterator[str]:
        parts = self.definition.parameters
        yield from ["::llvm::SMLoc start = in.parser.getCurrentLocation();"] * bool(parts)
        yield from (
            f"std::optional<{parameters.item_type(self.unit, part.sort)}> {self._name(part)};" for part in parts
        )
        yield from lines
        passed = ", ".join(["in", "start", *map(self._passed, parts)])
        yield f"return syntax::parsed<$cppClass>({passed});" if parts else f"return get({_CONTEXT});"

    def _passed(self, part: Part) -> str:
        name = self._name(part)
        if part.default:
            return f"{name} ? *{name} : {parameters.default_of(self.unit, part, _CONTEXT, 'in.values')}"
        return name if parameters.is_boxed(part) else f"{name}.value_or(nullptr)" if part.may_be_absent else f"*{name}"

    def _name(self, part: Part) -> str:
        return f"{self.unit.names.of(part)}_Read"

    def _failing(self, step: str) -> str:
        return f"if ({step}) return {{}};"

    def elements(self, elements: Iterable[Element]) -> list[str]:
        lines: list[str] = []
        for element in elements:
            match element:
                case fm.Token(text=token):
                    lines.append(self._failing(f"in.expect({text.cpp_string(token)})"))
                case fm.Variable():
                    lines += self._read(element, optional=element.part.arity is Arity.OPTIONAL)
                case fm.Params(variables=variables):
                    lines += self._struct(variables) if element.keyed else self._list(variables)
                case fm.Custom():
                    before, call, after = self._custom(element)
                    lines += [*before, self._failing(call), *after]
                case fm.OptionalGroup():
                    lines += self._optional_group(element)
        return lines

    def _read(self, variable: fm.Variable, *, optional: bool = False) -> list[str]:
        name, tried = self._name(variable.part), self.chooser.choices(variable).tried
        read = f"in.read({shared.parameter_syntax(self.unit, variable, tried, _CONTEXT)}, {name})"
        must_start = variable in self.telling_lists if variable.part.sort.depth else optional
        return [self._failing(f"in.at({shared.token_names(tried)}) && {read}" if must_start else read)]

    def _was_read(self, variable: fm.Variable) -> str:
        name = self._name(variable.part)
        return f"({name} && !{name}->empty())" if variable.part.sort.depth else f"{name}.has_value()"

    def _list(self, variables: Sequence[fm.Variable]) -> list[str]:
        comma = self._failing('in.expect(",")')
        if all(variable.part.arity is Arity.ONE for variable in variables):
            return [line for variable in variables for line in (comma, *self._read(variable))][1:]
        lines = ["bool more = true;"]
        for variable in variables:
            follow = ['more = in.accept(",");'] * (variable is not variables[-1])
            if variable.part.arity is Arity.ONE:
                lines += [self._failing('!more && in.expect(",")'), *self._read(variable), *follow]
            else:
                then = (f"if ({self._was_read(variable)}) {line}" for line in follow)
                lines.append(text.braced("if (more)", [*self._read(variable, optional=True), *then]))
        return lines

    def _struct(self, variables: Sequence[fm.Variable]) -> list[str]:
        names = text.cpp_string(" ".join(each.part.name for each in variables))
        required = text.cpp_string(" ".join(each.part.name for each in variables if each.part.arity is Arity.ONE))
        cases = []
        for each in variables:
            syntax = shared.parameter_syntax(self.unit, each, self.chooser.choices(each).tried, _CONTEXT)
            cases.append(
                f"if (key == {text.cpp_string(each.part.name)}) return in.read({syntax}, {self._name(each.part)});"
            )
        read = text.braced("[&](::llvm::StringRef key) -> ::mlir::ParseResult", [*cases, "return ::mlir::failure();"])
        return [self._failing(f"syntax::readStruct(in, {names}, {required}, {read})")]

    def _custom(self, custom: fm.Custom) -> tuple[list[str], str, list[str]]:
        """What comes before the call, the call with the arguments that ODS would pass, and what comes after it."""
        before, passed, after = [], ["parser"], []
        for argument in custom.arguments:
            if isinstance(argument, fm.Variable):
                part, name = argument.part, self._name(argument.part)
                initial = "0.0" * (part.sort.kind is Kind.FLOAT)
                before.append(f"{parameters.owning_type(self.unit, part)} {name}ByHand{{{initial}}};")
                passed.append(f"{name}ByHand")
                after.append(f"{name} = in.values.to<{parameters.parameter_type(self.unit, part)}>({name}ByHand);")
            elif isinstance(argument, fm.Constant):
                passed.append(shared.constant_argument(self.unit, argument.value, _CONTEXT))
            elif isinstance(argument, fm.Ref):
                passed += map(self._passed, fm.parts_in([argument.target]))
        return before, f"parse{text.identifier(custom.directive.name)}({', '.join(passed)})", after

    def _optional_group(self, group: fm.OptionalGroup) -> list[str]:
        first, rest = group.first, group.then[group.then.index(group.first) + 1 :]
        before, entered = list[str](), list[str]()
        if isinstance(first, fm.Token):
            condition = f"in.accept({text.cpp_string(first.text)})"
        elif isinstance(first, fm.Custom):
            before, call, entered = self._custom(first)
            condition, entered = (
                f"::mlir::OptionalParseResult found = {call}; found.has_value()",
                [self._failing("*found"), *entered],
            )
        else:
            before = self.elements([first])
            condition = shared.any_of(self._was_read(e) for e in fm.flattened([first]) if isinstance(e, fm.Variable))
        return [*before, text.branches(condition, [*entered, *self.elements(rest)], self.elements(group.otherwise))]
