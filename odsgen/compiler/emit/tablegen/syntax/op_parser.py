"""An op's `parse`. It makes the same choices as the Python parser."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.inference import Unbuilt
from odsgen.compiler.emit.tablegen.syntax import elements as shared
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format, Grouping, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element

_HEAD = "::mlir::ParseResult $cppClass::parse(::mlir::OpAsmParser &parser, ::mlir::OperationState &result)"
_CONTEXT = "parser.getContext()"
_LISTS = {Role.OPERAND: "Operands", Role.REGION: "Regions", Role.SUCCESSOR: "Successors"}
_OPENINGS = {"Operands": "%", "Regions": "{", "Successors": "^", "Types": "<type>"}
_ONE_OF = {"Operands": "std::optional<syntax::Operand>", "Types": "::mlir::Type"}


def op_parser(unit: Unit, op: Op, format: Format) -> str:
    return text.braced(_HEAD, _ParserWriter(unit, op, format).body())


def _failing(*steps: str) -> list[str]:
    return [f"if ({' || '.join(steps)}) return ::mlir::failure();"]


class _ParserWriter:
    def __init__(self, unit: Unit, op: Op, format: Format) -> None:
        self.unit, self.op, self.format = unit, op, format
        self.chooser = unit.planner.chooser(op.parts)
        self.unbuilt = Unbuilt(unit.names, _CONTEXT, 'return in.refuse("cannot infer the types that are left out");')
        self.lists: dict[str, str] = {}  # The C++ type of each variable.
        self.splits: list[tuple[fm.Variable | fm.Every, str]] = []  # What is read as one list, to be shared out.
        self.typed: list[Part] = []

    def body(self) -> list[str]:
        lines = [*self.elements(self.format.elements, in_group=False), *self._finish()]
        return [
            "syntax::OpReader in(parser, result);",
            *(f"{type} {name};" for name, type in self.lists.items()),
            *lines,
        ]

    def _list(self, part: Part, kind: str = "") -> str:
        """The flat list of a part's items, or of the `kind` "Types"."""
        kind = kind or _LISTS[part.role]
        return self._declared(f"{self.unit.names.of(part)}_{kind}", f"syntax::{kind}")

    def _target(self, part: Part, kind: str = "") -> str:
        """What a format reads into."""
        self.typed += [part] * (kind == "Types")
        flat = self._list(part, kind)
        return (
            self._declared(f"{flat}InGroups", f"::llvm::SmallVector<{self.lists[flat]}>")
            if part.arity is Arity.NESTED
            else flat
        )

    def _whole(self, subject: fm.Variable | fm.Every, kind: str) -> str:
        """For several parts, or where the format does not say how many items there are."""
        self.splits.append((subject, kind))
        self.typed += self._parts(subject) if kind == "Types" else ()
        return self._declared(f"all{kind}{len(self.splits)}", f"syntax::{kind}")

    def _parts(self, subject: fm.Variable | fm.Every) -> Sequence[Part]:
        return [subject.part] if isinstance(subject, fm.Variable) else self.op.of_role(subject.role)

    def _declared(self, name: str, type: str) -> str:
        self.lists[name] = type
        return name

    def _name(self, part: Part) -> str:
        return text.cpp_string(self.unit.names.of(part))

    def elements(self, elements: Iterable[Element], *, in_group: bool = True) -> list[str]:
        return [line for element in elements for line in self.element(element, in_group=in_group)]

    def element(self, element: Element, *, in_group: bool = True) -> list[str]:
        match element:
            case fm.Token(text=token):
                return _failing(f"in.expect({text.cpp_string(token)})")
            case fm.Whitespace():
                return []
            case fm.Variable(part=part) if part.role is Role.ATTRIBUTE:
                read = f"in.attribute({self._name(part)}, {shared.attribute_syntax(self.unit, element, _CONTEXT)})"
                is_optional = (part.may_be_absent or part.is_unit) and not in_group
                return _failing(f"{self._is_next(element)} && {read}" if is_optional else read)
            case fm.Variable(part=part):
                return [*self._items(part, _LISTS[part.role]), *self._completed(part.role, self._list(part))]
            case fm.Every(role=role):
                name = self._whole(element, _LISTS[role])
                return [*_failing(f'in.any({name}, "{_OPENINGS[_LISTS[role]]}")'), *self._completed(role, name)]
            case fm.TypeOf(subject=fm.Variable(part=part)) if part.arity is Arity.ONE:
                return _failing(
                    f"in.read({shared.type_syntax(element, part)}, {self._target(part, 'Types')}.emplace_back())"
                )
            case fm.TypeOf(subject=fm.Variable(part=part)):
                return self._items(part, "Types")
            case fm.TypeOf(subject=subject):
                return _failing(f'in.any({self._whole(subject, "Types")}, "<type>")')
            case fm.FunctionalType(inputs=inputs, results=results):
                return _failing(
                    f"in.functionType({', '.join(self._whole(s.subject, 'Types') for s in (inputs, results))})"
                )
            case fm.AttrDict(keyword=keyword):
                return _failing(f"in.attributes({str(keyword).lower()})")
            case fm.PropDict():
                return _failing("in.properties()")
            case fm.OptionalGroup():
                return self._optional_group(element)
            case fm.Oilist(clauses=clauses):
                return self._oilist(clauses)
            case fm.Custom():
                before, call, after = self._custom(element)
                return [*before, *_failing(call), *after]
            case fm.Ref() | fm.Arguments() | fm.Constant() | fm.Params():
                raise AssertionError("only a directive or a type's format has these")
            case _:
                assert_never(element)

    def _is_next(self, element: Element) -> str:
        return f"in.at({shared.token_names(self.chooser.choices(element).tried)})"

    def _items(self, part: Part, kind: str) -> list[str]:
        name, opening = self._target(part, kind), "(" if part.arity is Arity.NESTED else _OPENINGS[kind]
        if part.arity is Arity.ONE:
            return _failing(f"in.one({name})")
        return _failing(f'in.{"any" if part.is_list else "optional"}({name}, "{opening}")')

    def _completed(self, role: Role, regions: str) -> list[str]:
        terminator = self.op.implicit_terminator
        has_blocks = role is Role.REGION and (terminator or self.op.has_trait("SingleBlock"))
        return [f"in.complete({regions}, {text.cpp_string(terminator or '')});"] if has_blocks else []

    def _set_unit(self, variable: fm.Variable) -> str:
        return f"result.attributes.set({self._name(variable.part)}, parser.getBuilder().getUnitAttr());"

    def _optional_group(self, group: fm.OptionalGroup) -> list[str]:
        first, unit = group.first, spelling.silent_unit(group)
        before, entered = list[str](), list[str]()
        if isinstance(first, fm.Token):
            condition = f"in.accept({text.cpp_string(first.text)})"
        elif isinstance(first, fm.Custom):
            before, call, entered = self._custom(first)
            before.append(f"::mlir::OptionalParseResult {(found := self.unbuilt.emitter.fresh('found'))} = {call};")
            condition, entered = f"{found}.has_value()", [*_failing(f"*{found}"), *entered]
        else:
            condition, entered = self._is_next(first), self.element(first)
        then, otherwise = (
            [
                line
                for each in branch
                for line in ([self._set_unit(unit)] if unit and each is unit else self.element(each))
            ]
            for branch in (group.then[group.then.index(first) + 1 :], group.otherwise)
        )
        return [*before, text.branches(condition, [*entered, *then], otherwise)]

    def _oilist(self, clauses: Sequence[Sequence[Element]]) -> list[str]:
        seen, cases = self.unbuilt.emitter.fresh("seen"), []
        for at, (keyword, *rest) in enumerate(clauses):
            assert isinstance(keyword, fm.Token)
            twice = f"`{keyword.text}` clause can appear at most once in the expansion of the oilist directive"
            once = f"if (std::exchange({seen}[{at}], true)) return in.refuse({text.cpp_string(twice)});"
            body = [self._set_unit(unit)] if (unit := spelling.lone_unit(rest)) else self.elements(rest)
            cases.append(text.braced(f"if (in.accept({text.cpp_string(keyword.text)}))", [once, *body]))
        return [text.braced(f"for (bool {seen}[{len(clauses)}] = {{}};;)", [" else ".join([*cases, "break;"])])]

    def _custom(self, custom: fm.Custom) -> tuple[list[str], str, list[str]]:
        """What comes before the call, the call with the arguments that ODS would pass, and what comes after it."""
        passed = [self._argument(argument) for argument in custom.arguments]
        call = (
            f"parse{text.identifier(custom.directive.name)}({', '.join(['parser', *(each for _, each, _ in passed)])})"
        )
        return [line for line, _, _ in passed if line], call, [line for _, _, line in passed if line]

    def _argument(self, element: Element) -> tuple[str, str, str]:
        target = element.target if isinstance(element, fm.Ref) else element
        if isinstance(target, fm.Constant):
            return "", shared.constant_argument(self.unit, target.value, _CONTEXT), ""
        if isinstance(target, fm.Arguments):
            raise text.InexpressibleError("names a region's arguments, which a directive in ODS cannot")
        if (part := fm.part_of(target)) is None:
            return "", "result.attributes", ""
        own = self.unbuilt.emitter.fresh(part.name)
        if part.role is Role.ATTRIBUTE:
            type = f"decltype($cppClass().{self.unit.names.getter(part)}Attr())"
            before = f"auto {own} = ::llvm::dyn_cast_if_present<{type}>(result.attributes.get({self._name(part)}));"
            return before, own, f"if ({own}) result.attributes.set({self._name(part)}, {own});" * (target is element)
        kind = "Types" if isinstance(target, fm.TypeOf) else _LISTS[part.role]
        items = self._target(part, kind)
        if part.is_list:
            return "", items, ""
        if part.arity is Arity.OPTIONAL:
            before = f"{_ONE_OF[kind]} {own};\nif (!{items}.empty()) {own} = {items}[0];"
            return before, own, f"if ({own}) {items}.push_back({'*' * (kind != 'Types')}{own});" * (target is element)
        new = f"{items}.emplace_back({'std::make_unique<::mlir::Region>()' * (kind == 'Regions')})"
        return "", "*" * (kind == "Regions") + (new if target is element else f"{items}[0]"), ""

    def _finish(self) -> Iterator[str]:
        op, unbuilt = self.op, self.unbuilt
        is_whole = {(s.role, kind) for s, kind in self.splits if isinstance(s, fm.Every)}
        if (Role.OPERAND, "Operands") not in is_whole:
            yield from self._flattened("Operands")
            yield from self._store_sizes(Role.OPERAND, [self._list(part) for part in op.of_role(Role.OPERAND)])
        yield from self._flattened("Types")
        yield from _failing("in.verifyAttributes()")
        yield from (line for subject, kind in self.splits for line in self._split(subject, kind))
        for part in op.parts:
            if part.sizes_attribute:
                unbuilt.group_sizes[part] = f"in.sizes({self._sizes_name(part)})"
            if part.role is Role.ATTRIBUTE:
                unbuilt.parts[part] = f"result.attributes.get({self._name(part)})"
            elif part.role is Role.OPERAND:
                unbuilt.know_count(part, f"{self._list(part)}.size()")
            if part in self.typed:
                unbuilt.know_types(part, self._list(part, "Types"))
        unbuilt.infer(self.format.inferences)
        yield from unbuilt.lines
        if (Role.RESULT, "Types") not in is_whole:
            yield from self._store_sizes(Role.RESULT, [unbuilt.type_lists[part] for part in op.of_role(Role.RESULT)])
        yield from (line for part in op.parts for line in self._added(part))
        yield "return ::mlir::success();"

    def _sizes_name(self, nested: Part) -> str:
        return next(self._name(part) for part in self.op.parts if part.name == nested.sizes_attribute)

    def _flattened(self, kind: str) -> Iterator[str]:
        for part in (part for part in self.op.parts if part.arity is Arity.NESTED):
            if (groups := f"{self._list(part, kind)}InGroups") in self.lists:
                yield f"{self._list(part, kind)} = ::odsgen::flattened({groups});"
                yield from [f"in.setSizes({self._sizes_name(part)}, ::odsgen::sizesOf({groups}));"] * (kind != "Types")

    def _store_sizes(self, role: Role, lists: Sequence[str]) -> Iterator[str]:
        if self.op.grouping(role) is Grouping.SIZES:
            sizes = ", ".join(f"int32_t({each}.size())" for each in lists)
            yield f'in.setSizes("{role.value}SegmentSizes", {{{sizes}}});'

    def _split(self, subject: fm.Variable | fm.Every, kind: str) -> list[str]:
        parts, whole = self._parts(subject), f"all{kind}{self.splits.index((subject, kind)) + 1}"
        arities = "".join("*" if part.is_list else part.arity.value for part in parts)
        arguments = [whole, f'"{arities}"', f"{{{', '.join(f'&{self._list(part, kind)}' for part in parts)}}}"]
        if isinstance(subject, fm.Every) and self.op.grouping(subject.role) is Grouping.SIZES:
            arguments.append(f'in.sizes("{subject.role.value}SegmentSizes", {len(parts)})')
        return _failing(f"in.split({', '.join(arguments)})")

    def _added(self, part: Part) -> list[str]:
        match part.role:
            case Role.OPERAND:
                return _failing(f"in.addOperands({self._list(part)}, {self.unbuilt.type_lists[part]})")
            case Role.RESULT:
                return [f"result.addTypes({self.unbuilt.type_lists[part]});"]
            case Role.SUCCESSOR:
                return [f"result.addSuccessors({self._list(part)});"]
            case Role.REGION:
                left_out = [f"if ({self._list(part)}.empty()) result.addRegion();"] * (not part.is_list)
                return [*left_out, f"result.addRegions({self._list(part)});"]
        return []
