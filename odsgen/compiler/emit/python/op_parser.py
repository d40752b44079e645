"""An op's parser, from its format. `op_printer.py` mirrors it case for case."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from odsgen.compiler.emit.python import format_elements
from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, arities, read_attribute, sized_roles
from odsgen.compiler.emit.python.builders import store_sizes
from odsgen.compiler.emit.python.format_elements import spelled_tokens
from odsgen.compiler.emit.python.inference import Unbuilt, empty, items_of, type_annotation
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.source import Def, Lines, block, call, string, without_trailing
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model import hook_results, spelling
from odsgen.compiler.model.definitions import Format, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.formats import Element
from odsgen.compiler.model.python_names import python_name
from odsgen.compiler.model.python_types import with_arity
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


def emit_parser(module: Module, op: Op) -> Def | None:
    if op.format:
        body = module.shared(_from_format, op)
    elif "parse" in op.hooks:
        body = [f"return {module.checked_hook(op.hooks['parse'], 'ir.Operation')}(p)"]
    else:
        return None
    return Def("_parse", ["cls", "p: ir.OpParser"], python_name(op.class_name), body, decorator="classmethod")


def _from_format(module: Module, op: Op) -> Lines:
    assert op.format
    return _ParserWriter(module, op, op.format).body()


class _ParserWriter:
    def __init__(self, module: Module, op: Op, format: Format) -> None:
        self.module = module
        self.op = op
        self.format = format
        self.unbuilt = Unbuilt(module, op, "cls")
        self.emitter = self.unbuilt.emitter
        self.declarations: Lines = []
        self.declared: set[str] = set()
        self.depth = 0  # Of optional groups, in which variables need a value beforehand.
        self.whole: dict[tuple[Role, bool], str] = {}  # Variables for `operands` and the like, or for their types.
        self.region_arguments: dict[Part, str] = {}
        self.ungrouped: list[Part] = []  # Variadics of variadics whose types are read as one group.

    def body(self) -> Lines:
        lines: Lines = []
        steps_before = dict(self.format.before_regions)
        for element in self.format.elements:
            for inner in fm.flattened([element]):
                if isinstance(inner, fm.Variable) and (steps := steps_before.get(inner.part)):
                    lines += self.unbuilt.infer(steps)
                    lines.append(
                        call(
                            "rt.type_arguments", "p", self.region_arguments[inner.part], self.unbuilt.types[inner.part]
                        )
                    )
            lines += self.element(element)
        lines += self._finish()
        return ["attributes: dict[str, ir.Attribute] = {}", *self.declarations, *lines]

    def elements(self, elements: Iterable[Element]) -> Lines:
        return [line for element in elements for line in self.element(element)]

    def element(self, element: Element) -> Lines:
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
                return self._every(role)
            case fm.TypeOf():
                return self._type_of(element)
            case fm.FunctionalType(inputs=inputs, results=results):
                signature = self.emitter.namer.fresh("signature")
                read = f'{signature} = rt.type_of_class(p, ir.FunctionType, "function type")'
                return [
                    read,
                    self._store_types(inputs, f"{signature}.inputs"),
                    self._store_types(results, f"{signature}.results"),
                ]
            case fm.AttrDict(keyword=keyword):
                return [call("p.attribute_dictionary", "attributes", *["keyword=True"] * keyword)]
            case fm.PropDict():
                return ["p.property_dictionary(attributes, cls._property_names)"]
            case fm.OptionalGroup():
                return self._optional_group(element)
            case fm.Oilist(clauses=clauses):
                return self._oilist(clauses)
            case fm.Custom():
                start, stores = self._custom(element)
                return start + stores
            case fm.Ref() | fm.Arguments() | fm.Constant() | fm.Params():
                raise AssertionError("only a directive or a type's format has these")
            case _:
                assert_never(element)

    def _target(self, name: str, annotation: str, absent: str, *, annotate: bool = True) -> str:
        """The left side of a variable's assignment. In an optional group, the variable is declared up front."""
        if name in self.declared:
            return name
        self.declared.add(name)
        if self.depth or not annotate:
            self.declarations.append(f"{name}: {annotation} = {absent}" if self.depth else f"{name}: {annotation}")
            return name
        return f"{name}: {annotation}"

    def _value_target(self, part: Part, *, annotate: bool = True) -> str:
        name = self.unbuilt.variable(part)
        if not self.depth:
            return name
        absent = "ir.Region()" if part.role is Role.REGION and not part.is_list else empty(part)
        return self._target(name, with_arity(_ITEM_CLASSES[part.role], part.arity), absent, annotate=annotate)

    def _type_target(self, part: Part, *, annotate: bool = True) -> str:
        return self._target(self.unbuilt.type_variable(part), type_annotation(part), empty(part), annotate=annotate)

    def _variable(self, part: Part) -> Lines:
        read = call(f"p.{_READERS[part.role][part.arity]}", *filter(None, [self.region_arguments.get(part)]))
        return [f"{self._value_target(part)} = {read}", *self._complete_regions(part)]

    def _complete_regions(self, part: Part) -> Lines:
        regions = "*" * part.is_list + self.unbuilt.variable(part)
        if part.role is Role.REGION and self.op.implicit_terminator:
            return [call("rt.ensure_terminator", "p", string(self.op.implicit_terminator), regions)]
        return [f"rt.ensure_block({regions})"] if part.role is Role.REGION and self.op.has_trait("SingleBlock") else []

    def _every(self, role: Role) -> Lines:
        name = self.whole[role, False] = self.emitter.namer.fresh(f"all_{role.value}s")
        lines = [f"{name} = p.{role.value}s()"]
        if role is Role.REGION and self.op.implicit_terminator:
            lines.append(call("rt.ensure_terminator", "p", string(self.op.implicit_terminator), f"*{name}"))
        elif role is Role.REGION and self.op.has_trait("SingleBlock"):
            lines.append(f"rt.ensure_block(*{name})")
        return lines

    def _attribute(self, variable: fm.Variable, *, optional: bool) -> Lines:
        part = variable.part
        store, read = f"attributes[{string(part.name)}]", format_elements.read_attribute(self.emitter, variable)
        if not optional:
            return [f"{store} = {read}"]
        name = self.emitter.namer.fresh(python_name(f"{part.name}_attribute"))
        assert part.constraint
        if part.constraint.syntax == "symbol":
            return block('if p.at("@")', [f"{store} = {read}"])
        cls, tokens = self.module.python_class(part.constraint.sort), tokens_tried(variable)
        attempt = call("rt.optional_attribute", "p", f"lambda: {read}", cls, *[spelled_tokens(tokens)] * bool(tokens))
        return block(f"if {name} := {attempt}", [f"{store} = {name}"])

    def _type_of(self, element: fm.TypeOf) -> Lines:
        subject = element.subject
        if isinstance(subject, fm.Every):
            return [self._store_types(element, "p.types()")]
        part = subject.part
        read = (
            f"p.{_TYPE_READERS[part.arity]}()"
            if part.arity is not Arity.ONE
            else format_elements.read_type(self.module, element, part)
        )
        return [f"{self._type_target(part)} = {read}"]

    def _store_types(self, element: fm.TypeOf, types: str) -> str:
        """From code for a list of types."""
        subject = element.subject
        if isinstance(subject, fm.Every):
            self.whole[subject.role, True] = self.emitter.namer.fresh(f"{subject.role.value}_types")
            return f"{self.whole[subject.role, True]} = {types}"
        part = subject.part
        if part.arity is Arity.NESTED:
            self.ungrouped.append(part)
            types = f"[{types}]"
        elif not part.is_list:
            types = f'rt.split({types}, "{part.arity.value}", "{part.role.value} types")[0]'
        return f"{self._type_target(part)} = {types}"

    def _optional_group(self, group: fm.OptionalGroup) -> Lines:
        self.depth += 1
        start, condition, entered = self._first_of_group(group.first)
        rest = group.then[group.then.index(group.first) + 1 :]
        then, otherwise = entered + self._branch(rest, group), self._branch(group.otherwise, group)
        self.depth -= 1
        if not (then or otherwise):
            return start or [condition]
        return [*start, *block(f"if {condition}", then), *(block("else", otherwise) if otherwise else [])]

    def _branch(self, elements: Sequence[Element], group: fm.OptionalGroup) -> Lines:
        """A unit attribute that anchors a group is not written: the group's other elements show it."""
        unit = spelling.silent_unit(group)
        return [line for e in elements for line in ([_set_unit(e)] if e is unit else self.element(e))]

    def _first_of_group(self, first: Element) -> tuple[Lines, str, Lines]:
        """What tries to read it, the condition that it was there, and what is then left to do for it."""
        match first:
            case fm.Token():
                return [], format_elements.accept_token(first), []
            case fm.Variable(part=part) if part.role is Role.ATTRIBUTE:
                return self._attribute(first, optional=True), f"{string(part.name)} in attributes", []
            case fm.Variable(part=part) if part.role is Role.REGION:
                return [], 'p.at("{")', self._variable(part)
            case fm.Variable(part=part):
                return self._variable(part), self.unbuilt.variable(part), []
            case fm.Custom():
                found = self.emitter.namer.fresh("found")
                targets, stores = self._custom_outputs(first)
                start = [f"{found} = {self._custom_call(first, may_decline=True)}"]
                return start, f"{found} is not None", [f"{', '.join(targets)} = {found}", *stores]
            case fm.FunctionalType():
                return [], 'p.at("(")', self.element(first)
            case fm.TypeOf(subject=fm.Variable(part=part)):
                return self._type_of(first), self.unbuilt.type_variable(part), []
        raise AssertionError("the resolver allows nothing else")

    def _oilist(self, clauses: Sequence[Sequence[Element]]) -> Lines:
        seen, cases = self.emitter.namer.fresh("clauses"), list[str]()
        self.depth += 1
        for keyword, *rest in clauses:
            assert isinstance(keyword, fm.Token)
            unit, name = spelling.lone_unit(rest), string(keyword.text)
            body = [*block(f"if {name} in {seen}", [f"raise rt.repeated_clause(p, {name})"]), f"{seen}.add({name})"]
            body += [_set_unit(unit)] if unit else self.elements(rest)
            cases += block(f"{'elif' if cases else 'if'} {format_elements.accept_token(keyword)}", body)
        self.depth -= 1
        return [f"{seen}: set[str] = set()", *block("while True", [*cases, *block("else", ["break"])])]

    def _custom(self, custom: fm.Custom) -> tuple[Lines, Lines]:
        read = self._custom_call(custom)
        targets, stores = self._custom_outputs(custom)
        return [f"{', '.join(targets)} = {read}" if targets else read], stores

    def _custom_call(self, custom: fm.Custom, *, may_decline: bool = False) -> str:
        inputs = (self._input(a) for a in custom.arguments if not isinstance(a, fm.Variable | fm.TypeOf))
        returns = hook_results.of_directive(custom, self.module.class_name, may_decline)
        return call(self.module.checked_hook(custom.directive.parse, returns), "p", *inputs)

    def _input(self, element: Element) -> str:
        match element:
            case fm.Ref(target=target):
                return self._input(target)
            case fm.Constant(value=value):
                return self.emitter.value(value).text
            case fm.Arguments(region=region):
                if region not in self.region_arguments:
                    name = self.region_arguments[region] = self.emitter.namer.fresh(
                        python_name(f"{region.name}_arguments")
                    )
                    self.declarations.append(f"{name}: list[ir.Argument] = []")
                return self.region_arguments[region]
            case fm.TypeOf(subject=fm.Variable(part=part)):
                return self.unbuilt.type_variable(part)
            case fm.Variable(part=part) if part.role is Role.ATTRIBUTE:
                default = f" or cls._default_attributes()[{string(part.name)}]" if part.default else ""
                return read_attribute(self.module, part, f"rt.known(attributes.get({string(part.name)}){default})")
            case fm.Variable(part=part):
                return self.unbuilt.variable(part)
        return "attributes"

    def _custom_outputs(self, custom: fm.Custom) -> tuple[list[str], Lines]:
        """The variables for what the directive returns, and what then stores its attributes."""
        targets, stores = [], []
        for argument in custom.arguments:
            if isinstance(argument, fm.TypeOf) and isinstance(argument.subject, fm.Variable):
                targets.append(self._type_target(argument.subject.part, annotate=False))
            elif isinstance(argument, fm.Variable) and argument.part.role is Role.ATTRIBUTE:
                targets.append(self.emitter.namer.fresh(python_name(f"{argument.part.name}_attribute")))
                stores += self._store_attribute(argument.part, targets[-1])
            elif isinstance(argument, fm.Variable):
                targets.append(self._value_target(argument.part, annotate=False))
        return targets, stores

    def _store_attribute(self, part: Part, name: str) -> Lines:
        value = "ir.UnitAttr.get()" if part.is_unit else name
        if part.sort.enum and part.conversion:
            value = f"{self.module.function(part.conversion)[0]}({name})"
        store = f"attributes[{string(part.name)}] = {value}"
        return (
            block(f"if {name}{'' if part.is_unit else ' is not None'}", [store])
            if part.arity is Arity.OPTIONAL
            else [store]
        )

    def _finish(self) -> Lines:
        unbuilt, steps = self.unbuilt, self.format.inferences
        lines = [*self._split_wholes(), *self._group_types(), *unbuilt.infer(steps)]
        per_item = {step.target for step in steps if not step.value.sort.item}
        for part in self.op.of_role(Role.OPERAND) if (Role.OPERAND, True) not in self.whole else ():
            if part.arity is not Arity.ONE and part not in per_item and len(self.op.of_role(Role.OPERAND)) > 1:
                given, types = items_of(part, unbuilt.variable(part)), items_of(part, unbuilt.type_variable(part))
                lines.append(f"p.match_types({given}, len({types}))")
        unsized = [role for role in SIZES_ATTRIBUTES if (role, role is Role.RESULT) not in self.whole]
        lines += store_sizes(unbuilt, unsized)
        made_of = [self._all(Role.OPERAND), self._all(Role.OPERAND, types=True), self._all(Role.RESULT, types=True)]
        made_of += ["attributes", self._all(Role.REGION), self._all(Role.SUCCESSOR)]
        return [*lines, call("return p.create", "cls", *without_trailing(made_of, "()"))]

    def _all(self, role: Role, *, types: bool = False) -> str:
        return self.whole.get((role, types)) or self.unbuilt.flat(role, types=types)

    def _split_wholes(self) -> Iterator[str]:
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
                noun = string(f"{role.value} types" if types else f"{role.value}s")
                split = call("rt.split", name, arities(self.op, role), noun, *self._known_sizes(role))
                yield f"{', '.join(targets)} = {split}" if len(parts) > 1 else f"{targets[0]} = {split}[0]"
                for part, target in zip(parts, targets, strict=True):
                    if part.sizes_attribute:
                        yield f"{target} = {call('rt.regrouped', target, self._group_sizes(part), noun)}"

    def _group_types(self) -> Iterator[str]:
        for part in self.ungrouped:
            types = self.unbuilt.type_variable(part)
            yield f'{types} = rt.regrouped(rt.flatten({types}), {self._group_sizes(part)}, "types")'

    def _group_sizes(self, part: Part) -> str:
        if (Role.OPERAND, False) in self.whole:
            return call("rt.given_sizes", "attributes", string(part.sizes_attribute or ""))
        return f"[len(group) for group in {self.unbuilt.variable(part)}]"

    def _known_sizes(self, role: Role) -> list[str]:
        if role not in sized_roles(self.op):
            return []
        if role is Role.OPERAND and (role, False) not in self.whole:
            return [f"rt.known({call('rt.sizes', *self.unbuilt.sizes(role))}).values"]
        zeros = f"if_missing=[0] * {len(self.op.of_role(role))}"  # Those are the default, and so are not printed.
        return [call("rt.given_sizes", "attributes", string(SIZES_ATTRIBUTES[role]), zeros)]


def _set_unit(variable: Element) -> str:
    assert isinstance(variable, fm.Variable)
    return f"attributes[{string(variable.part.name)}] = ir.UnitAttr.get()"
