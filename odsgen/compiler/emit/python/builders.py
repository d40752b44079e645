"""An op's constructor, its named builders, and its function."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from odsgen.compiler.emit.python import arguments, views
from odsgen.compiler.emit.python.accessors import sized_roles
from odsgen.compiler.emit.python.builder_steps import BuilderSteps
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import ALWAYS, chosen, is_none, is_not_none, when
from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.inference import Unbuilt, empty, flat, stored
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.parameters import Parameters
from odsgen.compiler.emit.python.primitives import types_of
from odsgen.compiler.frozen import replace
from odsgen.compiler.model.definitions import Builder, Inference, Op
from odsgen.compiler.model.expressions import Arity, Part, Role, in_call_order, parts_in
from odsgen.compiler.model.locality import is_local
from odsgen.compiler.model.python_names import function_name, member_name, python_name
from odsgen.compiler.model.sorts import Kind

_INFERRING = "inferred"
_PLACE = ["loc: ir.Location | None = None", "ip: ir.InsertionPoint | None = None"]
_PASS_PLACE = py.named(loc="loc", ip="ip")
NO_ATTRIBUTES = py.Assign("attributes", py.dict_of([]), "dict[str, ir.Attribute]")


def _infers_results(op: Op) -> bool:
    """If so, `results=` can give them all instead."""
    return any(step.target.role is Role.RESULT for step in op.inferences)


def _signature(module: Module, op: Op) -> list[py.Expr]:
    declared = [
        _declare_region(module, part) if part in op.given_regions else parameter
        for part, parameter in module.shared(Parameters, op).declare()
    ]
    declared += ["*", *(_declare_region(module, part) for part in _region_keywords(op))]
    if _infers_results(op):
        declared.append(py.parameter("results", f"{arguments.iterable_of(module, 'ir.Type')} | None", "None"))
    return [*declared, *_PLACE]


def _region_keywords(op: Op) -> list[Part]:
    return [part for part in op.given_regions if not part.is_list]


def _declare_region(module: Module, part: Part) -> py.Expr:
    if part.is_list:
        return py.parameter(member_name(part.name), f"{arguments.iterable_of(module, 'ir.Region')} | int", "0")
    return py.parameter(member_name(part.name), "ir.Region | None", "None")


def emit_constructor(module: Module, op: Op) -> views.Constructor:
    names = {part: member_name(part.name) for part in (*op.arguments, *op.given_regions)}
    unbuilt, printer = Unbuilt(module, op, "self", names), module.printer
    unbuilt.types.update({part: name for part, name in names.items() if part.role is Role.RESULT})
    taken = module.shared(Parameters, op)
    checks = taken.split_mixed("self")
    late_checks: py.Statements = []
    for part in names:
        if part.role is not Role.ATTRIBUTE and part not in op.given_regions:
            (late_checks if taken.is_late(part) else checks).extend(taken.check(part, "self"))
    has_attributes = bool(op.of_role(Role.ATTRIBUTE) or sized_roles(op))
    attributes = [*_store_attributes(unbuilt, names), *late_checks, *unbuilt.store_sizes([Role.OPERAND])]
    inference = _infer_in_constructor(unbuilt)
    given = [
        unbuilt.flat(Role.OPERAND),
        "results" if _infers_results(op) else unbuilt.flat(Role.RESULT, types=True),
        "attributes" if has_attributes else "None",
        unbuilt.flat(Role.REGION)
        if op.given_regions
        else py.tuple_of(_new_regions(unbuilt, part) for part in op.of_role(Role.REGION)),
        unbuilt.flat(Role.SUCCESSOR),
    ]
    parts = ["self", *py.without_trailing(given, py.EMPTY, "None"), *_PASS_PLACE]
    return printer.function(
        lambda: views.Constructor(
            printer.arguments(["self", *_signature(module, op)], 1, len("def __init__() -> None:")),
            printer.statements(checks),
            has_attributes,
            printer.statements(attributes),
            printer.statements(inference),
            printer.arguments(parts, 2, len("rt.build()")),
            module.hook(op.hooks["build"]) if "build" in op.hooks else "",
        )
    )


def _store_attributes(unbuilt: Unbuilt, names: Mapping[Part, str]) -> Iterator[py.Statement]:
    for part, name in names.items():
        if part.role is Role.ATTRIBUTE:
            value = arguments.checked(unbuilt.module, part, name, unbuilt.owner)
            is_given = value if part.is_unit else is_not_none(name) if part.arity is Arity.OPTIONAL else ALWAYS
            yield from when(
                is_given, [py.Assign(stored(part.name), py.call("ir.UnitAttr.get") if part.is_unit else value)]
            )


def _operand_types(unbuilt: Unbuilt, steps: Sequence[Inference]) -> Iterator[py.Statement]:
    for part in dict.fromkeys(need for step in steps for need in step.needs if need.role is Role.OPERAND):
        name = unbuilt.variable(part)
        types = types_of(name, part.sort.depth)
        yield py.Assign(
            unbuilt.type_variable(part), chosen(is_none(name), "None", types) if part.may_be_absent else types
        )


def _infer_in_constructor(unbuilt: Unbuilt) -> py.Statements:
    op, steps = unbuilt.op, unbuilt.op.inferences
    ahead: py.Statements = []
    if op.given_regions:
        first = next(at for at, step in enumerate(steps) if step.regions_read)
        ahead = [*_operand_types(unbuilt, steps), *unbuilt.infer(steps[:first]), *_take_regions(unbuilt)]
        inferred, steps = unbuilt.infer(steps[first:]), steps[first:]
    else:
        inferred = [*_operand_types(unbuilt, steps), *unbuilt.infer(steps)]
    return [*ahead, *_unless_given(unbuilt, steps, [*inferred, *unbuilt.store_sizes([Role.RESULT])])]


def _take_regions(unbuilt: Unbuilt) -> Iterator[py.Statement]:
    """One that is not given is made, as for any other op."""
    for part in unbuilt.op.given_regions:
        name = unbuilt.variable(part)
        given = py.call("rt.regions" if part.is_list else "rt.region", "self", py.Text(part.name), name)
        yield py.Assign(name, given if part.is_list else chosen(is_none(name), _new_regions(unbuilt, part), given))


def _unless_given(unbuilt: Unbuilt, steps: Sequence[Inference], inferred: py.Statements) -> py.Statements:
    """`inferred` is the code for `steps`, which is skipped if it gives only what `results=` does."""
    op = unbuilt.op
    if not _infers_results(op):
        return inferred
    own, given = (
        unbuilt.flat(Role.RESULT, types=True),
        py.call("rt.arguments", "self", py.Text("results"), "results", "ir.Type"),
    )
    if any(step.target.role is Role.REGION for step in steps) or Role.RESULT in sized_roles(op):
        return [*inferred, py.Assign("results", chosen(is_none("results"), own, given))]
    match inferred, own:
        case [*ahead, py.Assign(target, value)], py.Display(_, (only,)) if target == only and value:
            match ahead:
                case [py.Assign(source, copied)] if source == value and copied:
                    ahead, value = [], copied
            inferred, own = ahead, py.tuple_of([value])
    if not inferred:
        return [py.Assign("results", chosen(is_none("results"), own, given))]
    return when(is_none("results"), [*inferred, py.Assign("results", own)], [py.Assign("results", given)])


def _new_regions(unbuilt: Unbuilt, part: Part) -> py.Expr:
    """A region gets its entry block if the rules give that block's arguments."""
    if part.is_list:
        return py.starred(
            py.Generator(py.call("ir.Region"), ("_",), py.call("rt.indices", "0", unbuilt.variable(part)))
        )
    if part in unbuilt.types:
        return py.call("ir.Region", py.Display("[]", (py.call("ir.Block", unbuilt.types[part]),)))
    return py.call("ir.Region")


def emit_function(module: Module, op: Op) -> views.Function:
    """Builds the op and returns its result, or its results; or the op, if it has none."""
    results, cls = op.of_role(Role.RESULT), module.qualified(module.dialect.name, op.class_name)
    passed: list[py.Expr] = [member_name(part.name) for part in op.arguments]
    passed += py.named(**{member_name(part.name): member_name(part.name) for part in _region_keywords(op)})
    given_results = "results" if _infers_results(op) else None
    built: py.Expr = py.call(cls, *passed, results=given_results, loc="loc", ip="ip")
    returns = python_name(op.class_name)
    if len(results) == 1:
        built = py.attribute(built, member_name(results[0].name))
        if _is_repeatable(module, op):
            built = py.call("rt.result_of", cls, py.tuple_of(passed), "loc", "ip", *filter(None, [given_results]))
        returns = module.annotation(results[0].sort, optional=results[0].may_be_absent)
    elif results:
        built, returns = py.attribute(built, "results"), "tuple[ir.Value, ...]"
    name, signature = function_name(op.mnemonic), module.shared(_signature, op)
    view = module.function_view(name, signature, returns, [py.returning(built)], docstring(op.summary), depth=0)
    if not _may_leave_out_its_type(op):
        return view
    decorator = py.call("rt.or_inferred", f"{cls}.{_INFERRING}", py.Text(member_name(results[0].name)))
    return replace(view, decorator=module.printer.flat(decorator))


def _is_repeatable(module: Module, op: Op, builder: Builder | None = None) -> bool:
    """Whether the op has one result, and making it asks no more of the values that are given than their types."""
    if "constructor" in module.replaced_blocks or (builder and "builders" in module.replaced_blocks):
        return False
    has_one_result = [part.arity for part in op.of_role(Role.RESULT)] == [Arity.ONE]
    is_simple = has_one_result and not (op.of_role(Role.REGION) or op.of_role(Role.SUCCESSOR) or "build" in op.hooks)
    computed = [step.value for step in op.inferences]
    if builder:
        computed += [*(rule.holds for rule in builder.requires), *(step.value for step in builder.inferences)]
        computed += [*(value for _, value in builder.sets), *(builder.calls[1] if builder.calls else ())]
        computed += [part.default for part in builder.parameters if part.default]
        called = [each for each in op.builders if builder.calls and each.name == builder.calls[0]]
        is_simple = is_simple and all(_is_repeatable(module, op, each) for each in called)
    return is_simple and all(map(is_local, computed))


def _may_leave_out_its_type(op: Op) -> bool:
    """Whether a builder of that name infers the one result's type, and the first argument tells which is meant."""
    builder = next((each for each in op.builders if each.name == _INFERRING), None)
    results = op.of_role(Role.RESULT)
    if builder is None or len(results) != 1 or results[0].arity is not Arity.ONE or op.arguments[:1] != results:
        return False
    is_first_a_type = any(part.sort.kind is Kind.TYPE for part in in_call_order(builder.parameters)[:1])
    return not is_first_a_type and all(part.name != results[0].name for part in builder.parameters)


def emit_builder(module: Module, op: Op, builder: Builder) -> views.Function:
    names = {part: member_name(part.name) for part in builder.parameters}
    taken = Parameters(module, op, builder)
    declared = [parameter for _, parameter in taken.declare()]
    view = module.function_view(
        member_name(builder.name),
        ["cls", *declared, "*", *_PLACE],
        module.typing("Self"),
        _BuilderWriter(Unbuilt(module, op, "cls", names), builder, taken).body(),
        docstring(builder.summary, builder.description),
    )
    return replace(view, decorator="rt.repeatable") if _is_repeatable(module, op, builder) else view


class _BuilderWriter:
    def __init__(self, unbuilt: Unbuilt, builder: Builder, taken: Parameters) -> None:
        self.unbuilt = unbuilt
        self.builder = builder
        self.steps = BuilderSteps(unbuilt.translator, builder, taken)
        self.statements = self.steps.statements

    def body(self) -> py.Statements:
        if self.builder.calls:
            target, values = self.builder.calls
            passed = (self.steps.computed(target, value) for value in values)
            made = py.call(f"cls.{member_name(target)}", *passed, *_PASS_PLACE)
        else:
            made = self._construct()
        return [*self.statements, py.returning(made)]

    def _construct(self) -> py.Call:
        op, builder = self.unbuilt.op, self.builder
        values = {
            part: self.steps.computed(part.name, value, optional=part.arity is Arity.OPTIONAL)
            for part, value in builder.sets
        }
        results = op.of_role(Role.RESULT)
        overrides = any(part in values and part not in op.arguments for part in results)
        if builder.inferences and (overrides or any(step.target in op.arguments for step in builder.inferences)):
            self._infer(values, builder.inferences)
        left_out = {part: py.EMPTY for part in op.arguments if part.is_list and part.role is not Role.REGION}
        given = {**left_out, **values}
        passed = py.named(**{member_name(part.name): given[part] for part in op.arguments if part in given})
        if overrides:
            passed += py.named(results=flat({part: values.get(part, empty(part)) for part in results}))
        return py.call("cls", *passed, *_PASS_PLACE)

    def _infer(self, values: dict[Part, py.Expr], steps: Sequence[Inference]) -> None:
        """Puts what the builder sets into the variables that inference reads, and adds its results to `values`."""
        unbuilt = self.unbuilt
        read = {part for step in steps for part in (*step.needs, *parts_in(step.value))}
        if any(part.role is Role.ATTRIBUTE for part in read):
            self.statements.append(NO_ATTRIBUTES)
        for part in (
            part for part in unbuilt.op.parts if part in read and (part in values or part.role is not Role.RESULT)
        ):
            name = unbuilt.type_variable(part) if part.role is Role.RESULT else unbuilt.variable(part)
            self.statements.append(py.Assign(name, values.get(part, empty(part)), unbuilt.module.typing("Any")))
            self.statements += _store_attributes(unbuilt, {part: name})
        self.statements += [*_operand_types(unbuilt, steps), *unbuilt.infer(steps)]
        values.update({step.target: unbuilt.type_variable(step.target) for step in steps})
