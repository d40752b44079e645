"""An op's parser, from its format. `op_printer.py` mirrors it case for case."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from odsgen.compiler.emit.python import format_elements, views
from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, arities, read_attribute, sized_roles
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import ALWAYS, compare, first_of, is_not_none, when
from odsgen.compiler.emit.python.code.tree import Statement, Statements
from odsgen.compiler.emit.python.guards import spelled_tokens
from odsgen.compiler.emit.python.inference import Unbuilt, empty, items_of, stored
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import spelling
from odsgen.compiler.model.definitions import Format, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.python_names import python_name, snake_case
from odsgen.compiler.readback.choices import tokens_tried

_READERS = {
    Role.OPERAND: {
        Arity.ONE: "operand",
        Arity.OPTIONAL: "optional_operand",
        Arity.VARIADIC: "operands",
        Arity.NESTED: "operand_groups",
    },
    Role.REGION: {Arity.ONE: "region", Arity.VARIADIC: "regions"},
    Role.SUCCESSOR: {Arity.ONE: "successor", Arity.VARIADIC: "successors"},
}
_TYPE_READERS = {Arity.OPTIONAL: "optional_type", Arity.VARIADIC: "types", Arity.NESTED: "type_groups"}
_ITEM_CLASSES = {Role.OPERAND: "ir.Reference", Role.REGION: "ir.Region", Role.SUCCESSOR: "ir.Block"}


def emit_parser(module: Module, op: Op) -> views.Parser | None:
    if op.format:
        return module.shared(_from_format, op)
    if "parse" not in op.hooks:
        return None
    hook = module.checked_hook(op.hooks["parse"], "ir.Operation")
    return views.Parser(python_name(op.class_name), hook=module.printer.function(lambda: module.printer.flat(hook)))


def _from_format(module: Module, op: Op) -> views.Parser:
    assert op.format
    writer, printer = _ParserWriter(module, op, op.format), module.printer
    steps, parts = writer.steps(), writer.parts()
    parsed_hook = module.hook(op.hooks["parsed"]) if "parsed" in op.hooks else ""
    return printer.function(
        lambda: views.Parser(
            module.typing("Self"),
            printer.statements(steps),
            printer.arguments(parts, 2, len("return p.create()")),
            parsed_hook=parsed_hook,
        )
    )


class _ParserWriter:
    def __init__(self, module: Module, op: Op, format: Format) -> None:
        self.module = module
        self.op = op
        self.format = format
        self.unbuilt = Unbuilt(module, op, "cls")
        self.translator = self.unbuilt.translator
        self.declarations: dict[str, Statement] = {}
        self.depth = 0  # Of optional groups, in which variables need a value beforehand.
        self.whole: dict[tuple[Role, bool], py.Expr] = {}  # What `operands` and the like have read, or their types.
        self.region_arguments: dict[Part, str] = {}
        self.ungrouped: list[Part] = []  # Variadics of variadics whose types are read as one group.

    def steps(self) -> Statements:
        statements: Statements = []
        steps_before = dict(self.format.before_regions)
        for element in self.format.elements:
            for inner in fm.flattened([element]):
                if isinstance(inner, fm.Variable) and (steps := steps_before.get(inner.part)):
                    statements += self.unbuilt.infer(steps)
                    given = self.region_arguments[inner.part], self.unbuilt.types[inner.part]
                    statements.append(py.do("rt.type_arguments", "p", *given))
            statements += self.element(element)
        statements += self._finish()
        return [*self.declarations.values(), *statements]

    def parts(self) -> list[py.Expr]:
        """The arguments of `p.create`."""
        made_of = [self._all(Role.OPERAND), self._all(Role.OPERAND, types=True), self._all(Role.RESULT, types=True)]
        made_of += ["attributes", self._all(Role.REGION), self._all(Role.SUCCESSOR)]
        return ["cls", *py.without_trailing(made_of, py.EMPTY)]

    def elements(self, elements: Iterable[Element]) -> Statements:
        return [statement for element in elements for statement in self.element(element)]

    def element(self, element: Element) -> Statements:
        match element:
            case fm.Token():
                return [format_elements.expect_token(element)]
            case fm.Whitespace():
                return []
            case fm.Variable(part=part) if part.role is Role.ATTRIBUTE:
                return self._attribute(element, optional=(part.may_be_absent or part.is_unit) and not self.depth)
            case fm.Variable(part=part):
                return self._variable(part)
            case fm.Every(role=role):
                name = self.whole[role, False] = self.translator.fresh(f"all_{role.value}s")
                return [py.Assign(name, py.call(f"p.{role.value}s")), *self._complete_regions(role, py.starred(name))]
            case fm.TypeOf():
                return self._type_of(element)
            case fm.FunctionalType(inputs=inputs, results=results):
                signature = self.translator.fresh("signature")
                read = py.call("rt.type_of_class", "p", "ir.FunctionType", py.Text("function type"))
                sides = (
                    self._store_types(inputs, f"{signature}.inputs"),
                    self._store_types(results, f"{signature}.results"),
                )
                return [py.Assign(signature, read), *sides[0], *sides[1]]
            case fm.AttrDict(keyword=keyword):
                return [py.do("p.attribute_dictionary", "attributes", keyword=py.flag(keyword))]
            case fm.PropDict():
                return [py.do("p.property_dictionary", "attributes", "cls._property_names")]
            case fm.OptionalGroup():
                return self._optional_group(element)
            case fm.Oilist(clauses=clauses):
                return self._oilist(clauses)
            case fm.Custom():
                outputs = self._custom_call(element)
                targets, stores = self._custom_outputs(element)
                return [format_elements.take_outputs(element, targets, outputs), *stores]
            case fm.Ref() | fm.Arguments() | fm.Constant() | fm.Params():
                raise AssertionError("only a directive or a type's format has these")
            case _:
                assert_never(element)

    def _value_target(self, part: Part) -> str:
        """In an optional group, a variable is declared up front."""
        name = self.unbuilt.variable(part)
        if self.depth:
            absent = py.call("ir.Region") if part.role is Role.REGION and not part.is_list else empty(part)
            annotation = self.module.with_arity(_ITEM_CLASSES[part.role], part.arity)
            self.declarations.setdefault(name, py.Assign(name, absent, annotation))
        return name

    def _type_target(self, part: Part) -> str:
        name = self.unbuilt.type_variable(part)
        self.declarations.setdefault(
            name, py.Assign(name, empty(part) if self.depth else None, self.unbuilt.type_annotation(part))
        )
        return name

    def _assign_type(self, part: Part, types: py.Expr) -> Statement:
        name = self.unbuilt.type_variable(part)
        if self.depth or name in self.declarations:
            return py.Assign(self._type_target(part), types)
        return py.Assign(name, types, self.unbuilt.type_annotation(part))

    def _variable(self, part: Part) -> Statements:
        read = py.call(f"p.{_READERS[part.role][part.arity]}", *filter(None, [self.region_arguments.get(part)]))
        name = self._value_target(part)
        return [py.Assign(name, read), *self._complete_regions(part.role, py.starred(name) if part.is_list else name)]

    def _complete_regions(self, role: Role, regions: py.Expr) -> Statements:
        if role is Role.REGION and self.op.implicit_terminator:
            return [py.do("rt.ensure_terminator", "p", py.Text(self.op.implicit_terminator), regions)]
        return [py.do("rt.ensure_block", regions)] if role is Role.REGION and self.op.has_trait("SingleBlock") else []

    def _attribute(self, variable: fm.Variable, *, optional: bool) -> Statements:
        part, read = variable.part, format_elements.read_attribute(self.translator, variable)
        if not optional:
            return [py.Assign(stored(part.name), read)]
        assert part.constraint
        if part.constraint.syntax == "symbol":
            return when(py.call("p.at", py.Text("@")), [py.Assign(stored(part.name), read)])
        name, cls = self.translator.fresh(f"{part.name}_attribute"), self.module.python_class(part.constraint.sort)
        tried = [spelled_tokens(tokens)] if (tokens := tokens_tried(variable)) else []
        attempt = py.call("rt.optional_attribute", "p", py.deferred(read), cls, *tried)
        return when(py.Bind(name, attempt), [py.Assign(stored(part.name), name)])

    def _type_of(self, element: fm.TypeOf) -> Statements:
        subject = element.subject
        if isinstance(subject, fm.Every):
            return self._store_types(element, py.call("p.types"))
        part = subject.part
        if part.arity is Arity.ONE:
            return [self._assign_type(part, format_elements.read_type(self.module, element, part))]
        return [self._assign_type(part, py.call(f"p.{_TYPE_READERS[part.arity]}"))]

    def _store_types(self, element: fm.TypeOf, types: py.Expr) -> Statements:
        """From code for a list of types."""
        subject = element.subject
        if isinstance(subject, fm.Every):
            is_kept = isinstance(types, str)
            self.whole[subject.role, True] = name = (
                types if is_kept else self.translator.fresh(f"{subject.role.value}_types")
            )
            return [] if is_kept else [py.Assign(name, types)]
        part = subject.part
        if part.arity is Arity.NESTED:
            self.ungrouped.append(part)
            types = py.Display("[]", (types,))
        elif not part.is_list:
            types = py.item(
                py.call("rt.split", types, py.Text(part.arity.value), py.Text(f"{part.role.value} types")), 0
            )
        return [self._assign_type(part, types)]

    def _optional_group(self, group: fm.OptionalGroup) -> Statements:
        self.depth += 1
        start, condition, entered = self._first_of_group(group.first)
        rest = group.then[group.then.index(group.first) + 1 :]
        then, otherwise = entered + self._branch(rest, group), self._branch(group.otherwise, group)
        self.depth -= 1
        if not (then or otherwise):
            return start or [py.Simple("", condition)]
        return [*start, *when(condition, then, otherwise)]

    def _branch(self, elements: Sequence[Element], group: fm.OptionalGroup) -> Statements:
        """A unit attribute that anchors a group is not written: the group's other elements show it."""
        unit = spelling.silent_unit(group)
        return [each for e in elements for each in ([_set_unit(unit.part)] if unit and e is unit else self.element(e))]

    def _first_of_group(self, first: Element) -> tuple[Statements, py.Expr, Statements]:
        """What tries to read it, the condition that it was there, and what is then left to do for it."""
        match first:
            case fm.Token():
                return [], format_elements.accept_token(first), []
            case fm.Variable(part=part) if part.role is Role.ATTRIBUTE:
                return self._attribute(first, optional=True), compare(py.Text(part.name), "in", "attributes"), []
            case fm.Variable(part=part) if part.role is Role.REGION:
                return [], py.call("p.at", py.Text("{")), self._variable(part)
            case fm.Variable(part=part):
                return self._variable(part), self.unbuilt.variable(part), []
            case fm.Custom():
                outputs = self.translator.fresh(snake_case(first.directive.name))
                targets, stores = self._custom_outputs(first)
                read = py.Bind(outputs, self._custom_call(first, may_decline=True))
                return [], is_not_none(read), [format_elements.take_outputs(first, targets, outputs), *stores]
            case fm.FunctionalType():
                return [], py.call("p.at", py.Text("(")), self.element(first)
            case fm.TypeOf(subject=fm.Variable(part=part)):
                return self._type_of(first), self.unbuilt.type_variable(part), []
        raise AssertionError("the resolver allows nothing else")

    def _oilist(self, clauses: Sequence[Sequence[Element]]) -> Statements:
        seen, cases = self.translator.fresh("clauses"), []
        self.depth += 1
        for keyword, *rest in clauses:
            assert isinstance(keyword, fm.Token)
            unit = spelling.lone_unit(rest)
            body = [_set_unit(unit.part)] if unit else self.elements(rest)
            cases.append(
                (format_elements.accept_token(keyword), [py.do("rt.once", "p", seen, py.Text(keyword.text)), *body])
            )
        self.depth -= 1
        return [
            py.Assign(seen, py.call("set"), "set[str]"),
            py.While(ALWAYS, tuple(first_of(cases, [py.Simple("break")]))),
        ]

    def _custom_call(self, custom: fm.Custom, *, may_decline: bool = False) -> py.Expr:
        inputs = (self._input(a) for a in custom.arguments if not isinstance(a, fm.Variable | fm.TypeOf))
        return format_elements.call_directive(self.module, custom, inputs, may_decline)

    def _input(self, element: Element) -> py.Expr:
        match element:
            case fm.Ref(target=target):
                return self._input(target)
            case fm.Constant(value=value):
                return self.translator.constant(value)
            case fm.Arguments(region=region):
                if region not in self.region_arguments:
                    name = self.region_arguments[region] = self.translator.fresh(f"{region.name}_arguments")
                    self.declarations[name] = py.Assign(name, py.Display("[]", ()), "list[ir.Argument]")
                return self.region_arguments[region]
            case fm.TypeOf(subject=fm.Variable(part=part)):
                return self.unbuilt.type_variable(part)
            case fm.Variable(part=part) if part.role is Role.ATTRIBUTE:
                read: py.Expr = py.call("attributes.get", py.Text(part.name))
                if part.default:
                    read = py.joined("or", read, py.item(py.call("cls._default_attributes"), py.Text(part.name)))
                return read_attribute(self.module, part, py.call("rt.known", read))
            case fm.Variable(part=part):
                return self.unbuilt.variable(part)
        return "attributes"

    def _custom_outputs(self, custom: fm.Custom) -> tuple[list[py.Expr], Statements]:
        """The targets for what the directive returns, and what then stores those of its attributes that need more."""
        targets: list[py.Expr] = []
        stores: Statements = []
        for argument in custom.arguments:
            match argument:
                case fm.TypeOf(subject=fm.Variable(part=part)):
                    targets.append(self._type_target(part))
                case fm.Variable(part=part) if part.role is not Role.ATTRIBUTE:
                    targets.append(self._value_target(part))
                case fm.Variable(part=part) if part.arity is Arity.ONE and not part.sort.enum:
                    targets.append(stored(part.name))
                case fm.Variable(part=part):
                    targets.append(name := self.translator.fresh(f"{part.name}_attribute"))
                    stores += self._store_attribute(part, name)
        return targets, stores

    def _store_attribute(self, part: Part, name: str) -> Statements:
        if part.is_unit:
            return when(name, [_set_unit(part)])
        value = py.call(self.module.function(part.conversion), name) if part.sort.enum and part.conversion else name
        return when(
            is_not_none(name) if part.arity is Arity.OPTIONAL else ALWAYS, [py.Assign(stored(part.name), value)]
        )

    def _finish(self) -> Statements:
        unbuilt, steps = self.unbuilt, self.format.inferences
        statements = [*self._split_wholes(), *self._group_types(), *unbuilt.infer(steps)]
        per_item = {step.target for step in steps if not step.value.sort.item}
        for part in self.op.of_role(Role.OPERAND) if (Role.OPERAND, True) not in self.whole else ():
            if part.arity is not Arity.ONE and part not in per_item and len(self.op.of_role(Role.OPERAND)) > 1:
                given, types = items_of(part, unbuilt.variable(part)), items_of(part, unbuilt.type_variable(part))
                statements.append(py.do("p.match_types", given, py.call("len", types)))
        unsized = [role for role in SIZES_ATTRIBUTES if (role, role is Role.RESULT) not in self.whole]
        return [*statements, *unbuilt.store_sizes(unsized)]

    def _all(self, role: Role, *, types: bool = False) -> py.Expr:
        return self.whole.get((role, types)) or self.unbuilt.flat(role, types=types)

    def _split_wholes(self) -> Iterator[Statement]:
        """Shares out `operands`, `type(operands)` or `type(results)` if something needs the parts one by one."""
        steps = self.format.inferences
        named = {part for step in steps for part in (step.target, *ex.parts_in(step.value))}
        needed = {part for step in steps for part in step.needs}
        for (role, types), name in sorted(self.whole.items(), key=lambda item: item[0][1]):
            parts = self.op.of_role(role)
            is_needed = (
                needed.intersection(parts) if types else named.intersection(parts) or (role, True) not in self.whole
            )
            if role in SIZES_ATTRIBUTES and parts and is_needed:
                targets = [self.unbuilt.type_variable(part) if types else self.unbuilt.variable(part) for part in parts]
                noun = py.Text(f"{role.value} types" if types else f"{role.value}s")
                split = py.call("rt.split", name, arities(self.op, role), noun, *self._known_sizes(role))
                yield py.Unpack(tuple(targets), split)
                for part, target in zip(parts, targets, strict=True):
                    if part.sizes_attribute:
                        yield py.Assign(target, py.call("rt.regrouped", target, self._group_sizes(part), noun))

    def _group_types(self) -> Iterator[Statement]:
        for part in self.ungrouped:
            types = self.unbuilt.type_variable(part)
            grouped = py.call("rt.regrouped", py.call("rt.flatten", types), self._group_sizes(part), py.Text("types"))
            yield py.Assign(types, grouped)

    def _group_sizes(self, part: Part) -> py.Expr:
        if (Role.OPERAND, False) in self.whole:
            return py.call("rt.given_sizes", "attributes", py.Text(part.sizes_attribute or ""))
        return py.call("tuple", py.Generator(py.call("len", "group"), ("group",), self.unbuilt.variable(part)))

    def _known_sizes(self, role: Role) -> list[py.Expr]:
        if role not in sized_roles(self.op):
            return []
        if role is Role.OPERAND and (role, False) not in self.whole:
            return [py.attribute(py.call("rt.known", py.call("rt.sizes", *self.unbuilt.sizes(role))), "values")]
        zeros = py.tuple_of("0" * len(self.op.of_role(role)))  # Those are the default, and so are not printed.
        return [py.call("rt.given_sizes", "attributes", py.Text(SIZES_ATTRIBUTES[role]), if_missing=zeros)]


def _set_unit(part: Part) -> Statement:
    return py.Assign(stored(part.name), py.call("ir.UnitAttr.get"))
