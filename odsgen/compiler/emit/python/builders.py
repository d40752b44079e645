"""An op's constructor, its named builders, and its function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler.emit.python import arguments
from odsgen.compiler.emit.python.accessors import SIZES_ATTRIBUTES, sized_roles
from odsgen.compiler.emit.python.conditions import unless
from odsgen.compiler.emit.python.expressions import Emitter
from odsgen.compiler.emit.python.inference import Unbuilt, empty
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.source import (
    Def,
    Lines,
    block,
    call,
    docstring,
    string,
    tuple_of,
    without_trailing,
)
from odsgen.compiler.model.definitions import Builder, Grouping, Inference, Op
from odsgen.compiler.model.expressions import Arity, Expr, Invoke, Make, Part, Role, children, in_call_order, parts_in
from odsgen.compiler.model.python_names import function_name, member_name, python_name
from odsgen.compiler.model.sorts import INT, Kind

_PLACE = ["loc: ir.Location | None = None", "ip: ir.InsertionPoint | None = None"]
_PASS_PLACE = ["loc=loc", "ip=ip"]


def _infers_results(op: Op) -> bool:
    """If so, `results=` can give them all instead."""
    return any(step.target.role is Role.RESULT for step in op.inferences)


def _signature(module: Module, op: Op) -> list[str]:
    """Lists at the end of the required parameters can be left out."""
    required = [part for part in op.arguments if part.arity is not Arity.OPTIONAL]
    last_single = max((at for at, part in enumerate(required) if not part.is_list), default=-1)
    declared = [
        arguments.declare(module, part, member_name(part.name), may_be_empty=at > last_single)
        for at, part in enumerate(op.arguments)
    ]
    return [*declared, "*", *(["results: Iterable[ir.Type] | None = None"] if _infers_results(op) else []), *_PLACE]


def emit_constructor(module: Module, op: Op) -> Def:
    names = {part: member_name(part.name) for part in op.arguments}
    unbuilt = Unbuilt(module, op, "self", names)
    unbuilt.types.update({part: name for part, name in names.items() if part.role is Role.RESULT})
    body: Lines = []
    for part, name in names.items():
        body += [] if part.role is Role.ATTRIBUTE else arguments.check_in_place(module, part, name, "self")
    has_attributes = bool(op.of_role(Role.ATTRIBUTE) or sized_roles(op))
    if has_attributes:
        body += ["attributes: dict[str, ir.Attribute] = {}", *_store_attributes(unbuilt, names)]
    body += _infer_in_constructor(unbuilt)
    regions = [_new_regions(unbuilt, part) for part in op.of_role(Role.REGION)]
    given = [
        unbuilt.flat(Role.OPERAND),
        "results" if _infers_results(op) else unbuilt.flat(Role.RESULT, types=True),
        "attributes" if has_attributes else "None",
        tuple_of(regions),
        unbuilt.flat(Role.SUCCESSOR),
    ]
    body += [call("rt.build", "self", *without_trailing(given, "()", "None"), *_PASS_PLACE)]
    if "build" in op.hooks:
        body.append(f"{module.hook(op.hooks['build'])}(self)")
    return Def("__init__", ["self", *_signature(module, op)], "None", body)


def _store_attributes(unbuilt: Unbuilt, names: dict[Part, str]) -> Iterator[str]:
    for part, name in names.items():
        if part.role is Role.ATTRIBUTE:
            value = arguments.checked(unbuilt.module, part, name, unbuilt.owner)
            store = f"attributes[{string(part.name)}] = {'ir.UnitAttr.get()' if part.is_unit else value}"
            condition = value if part.is_unit else f"{name} is not None"
            yield from block(f"if {condition}", [store]) if part.arity is Arity.OPTIONAL else [store]


def store_sizes(unbuilt: Unbuilt, roles: Sequence[Role]) -> Iterator[str]:
    """The attributes that say how long the variadic parts of these roles are, or the check that they are alike."""
    for role in roles:
        for part in unbuilt.op.of_role(role):
            if part.sizes_attribute:
                yield f"attributes[{string(part.sizes_attribute)}] = rt.sizes(*{unbuilt.variable(part)})"
        tied = [part for part in unbuilt.op.of_role(role) if part.arity is not Arity.ONE]
        if unbuilt.op.grouping(role) is Grouping.EQUAL and len(tied) > 1:
            sizes = dict(zip(unbuilt.op.of_role(role), unbuilt.sizes(role), strict=True))
            groups = ", ".join(f"{string(part.name)}: {sizes[part]}" for part in tied)
            yield call("rt.check_same_size", unbuilt.owner, string(f"{role.value}s"), f"{{{groups}}}")
        if role in sized_roles(unbuilt.op):
            yield f"attributes[{string(SIZES_ATTRIBUTES[role])}] = {call('rt.sizes', *unbuilt.sizes(role))}"


def _operand_types(unbuilt: Unbuilt, steps: Sequence[Inference]) -> Iterator[str]:
    for part in dict.fromkeys(need for step in steps for need in step.needs if need.role is Role.OPERAND):
        name = unbuilt.variable(part)
        types = {
            Arity.ONE: f"{name}.type",
            Arity.OPTIONAL: f"None if {name} is None else {name}.type",
            Arity.VARIADIC: f"rt.types({name})",
            Arity.NESTED: f"tuple(rt.types(group) for group in {name})",
        }
        yield f"{unbuilt.type_variable(part)} = {types[part.arity]}"


def _infer_in_constructor(unbuilt: Unbuilt) -> Lines:
    op, steps = unbuilt.op, unbuilt.op.inferences
    lines = [*store_sizes(unbuilt, [Role.OPERAND]), *_operand_types(unbuilt, steps)]
    inferred = [*unbuilt.infer(steps), *store_sizes(unbuilt, [Role.RESULT])]
    if not _infers_results(op):
        return lines + inferred
    own, given = unbuilt.flat(Role.RESULT, types=True), 'rt.arguments(self, "results", results, ir.Type)'
    if any(step.target.role is Role.REGION for step in steps) or Role.RESULT in sized_roles(op):
        return [*lines, *inferred, f"results = {own} if results is None else {given}"]
    return [
        *lines,
        *block("if results is None", [*inferred, f"results = {own}"]),
        *block("else", [f"results = {given}"]),
    ]


def _new_regions(unbuilt: Unbuilt, part: Part) -> str:
    """A region gets its entry block if the rules give that block's arguments."""
    if part.is_list:
        return f"*(ir.Region() for _ in rt.indices(0, {unbuilt.variable(part)}))"
    return f"ir.Region([ir.Block({unbuilt.types[part]})])" if part in unbuilt.types else "ir.Region()"


def emit_function(module: Module, op: Op) -> Def:
    """Builds the op and returns its result, or its results; or the op, if it has none."""
    passed = [
        *(member_name(part.name) for part in op.arguments),
        *(["results=results"] * _infers_results(op)),
        *_PASS_PLACE,
    ]
    results, cls = op.of_role(Role.RESULT), python_name(op.class_name)
    body = [call(f"return {cls}", *passed)]
    returns = cls
    if len(results) == 1:
        body[-1] += f".{member_name(results[0].name)}"
        returns = module.annotation(results[0].sort, optional=results[0].may_be_absent)
    elif results:
        body[-1] += ".results"
        returns = "tuple[ir.Value, ...]"
    return Def(function_name(op.mnemonic), _signature(module, op), returns, body, docstring(op.summary))


def emit_builder(module: Module, op: Op, builder: Builder) -> Def:
    names = {part: member_name(part.name) for part in builder.parameters}
    unbuilt = Unbuilt(module, op, "cls", names)
    emitter, body = unbuilt.emitter, list[str]()
    for part, name in names.items():
        body += arguments.check_in_place(
            module, part, name, "cls", emitter.value(part.default).text if part.default else None
        )
        if part.constraint:
            body.append(call("rt.check_parameter", string(part.name), name, module.constraint(part.constraint)))
    for rule in builder.requires:
        body += unless(
            emitter.truth(rule.holds), f"raise rt.unmet(cls, {string(builder.name)}, {string(rule.summary)})"
        )
    if builder.calls:
        target, values = builder.calls
        passed = [_computed(emitter, builder, target, value, body) for value in values]
        body += [call(f"return cls.{member_name(target)}", *passed, *_PASS_PLACE)]
    else:
        body += _construct(unbuilt, builder)
    declared = [arguments.declare(module, part, names[part]) for part in in_call_order(builder.parameters)]
    doc = docstring(builder.summary, builder.description)
    return Def(
        member_name(builder.name),
        ["cls", *declared, "*", *_PLACE],
        python_name(op.class_name),
        body,
        doc,
        "classmethod",
    )


def _computed(
    emitter: Emitter, builder: Builder, what: str, value: Expr, body: Lines, *, optional: bool = False
) -> str:
    """Code for `value`; the checks that it has one are added to `body`."""
    if maker := _maker_from_integers(emitter.module, value):
        code = emitter.call(f"rt.exactly({maker})", *children(value))
    else:
        code = emitter.nullable(value)[0] if optional else emitter.value(value)
    known = frozenset(test.text for rule in builder.requires for test in emitter.truth(rule.holds))
    guards = tuple(test for test in code.guards if test.text not in known)
    body += unless(guards, f"raise rt.cannot_build(cls, {string(builder.name)}, {string(what)})")
    return code.text


def _maker_from_integers(module: Module, value: Expr) -> str | None:
    """The function that is called, if `value` is a builtin attribute made of integers that the caller chooses."""
    last = children(value)[-1] if isinstance(value, Make | Invoke) and children(value) else None
    if last is None or value.sort.kind is not Kind.ATTRIBUTE or last.sort.leaf != INT or not parts_in(last):
        return None
    if isinstance(value, Invoke):
        return module.function(value.function)[0] if value.function.is_conversion else None
    is_plain = isinstance(value, Make) and not value.cls.dialect and None not in value.arguments
    return f"{module.python_class(value.sort)}.get" if is_plain else None


def _construct(unbuilt: Unbuilt, builder: Builder) -> Lines:
    op, emitter, body = unbuilt.op, unbuilt.emitter, list[str]()
    values = {
        part: _computed(emitter, builder, part.name, value, body, optional=part.arity is Arity.OPTIONAL)
        for part, value in builder.sets
    }
    results = op.of_role(Role.RESULT)
    overrides = any(part in values and part not in op.arguments for part in results)
    steps = builder.inferences if overrides or any(step.target in op.arguments for step in builder.inferences) else ()
    if steps:
        body += _infer_in_builder(unbuilt, values, steps)
    passed = [f"{member_name(part.name)}={values[part]}" for part in op.arguments if part in values]
    passed += [
        f"{member_name(part.name)}=()"
        for part in op.arguments
        if part not in values and part.is_list and part.role is not Role.REGION
    ]
    if overrides:
        unbuilt.types.update({part: values.get(part, empty(part)) for part in results})
        passed.append(f"results={unbuilt.flat(Role.RESULT, types=True)}")
    return [*body, call("return cls", *passed, *_PASS_PLACE)]


def _infer_in_builder(unbuilt: Unbuilt, values: dict[Part, str], steps: Sequence[Inference]) -> Lines:
    """Puts what the builder sets into the variables that inference reads, and adds its results to `values`."""
    op, lines = unbuilt.op, list[str]()
    read = {part for step in steps for part in (*step.needs, *parts_in(step.value))}
    if any(part.role is Role.ATTRIBUTE for part in read):
        lines.append("attributes: dict[str, ir.Attribute] = {}")
    for part in (part for part in op.parts if part in read):
        if part.role is Role.RESULT and part in values:
            lines.append(f"{unbuilt.type_variable(part)}: Any = {values[part]}")
        elif part.role is not Role.RESULT:
            lines.append(f"{unbuilt.variable(part)}: Any = {values.get(part, empty(part))}")
            if part.role is Role.ATTRIBUTE:
                lines += _store_attributes(unbuilt, {part: unbuilt.variable(part)})
    lines += [*_operand_types(unbuilt, steps), *unbuilt.infer(steps)]
    values.update({step.target: unbuilt.type_variable(step.target) for step in steps})
    return lines
