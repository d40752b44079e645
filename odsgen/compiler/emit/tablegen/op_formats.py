"""An op's custom form: an `assemblyFormat` where that does what odsgen does, and otherwise C++."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field

from odsgen.compiler.emit.tablegen import formats, inference, stock_formats, text
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.syntax import elements
from odsgen.compiler.emit.tablegen.syntax.op_parser import op_parser
from odsgen.compiler.emit.tablegen.syntax.op_printer import PRINTS_GENERIC_FORM, OpPrinter
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model.definitions import Format, Op
from odsgen.compiler.model.expressions import Role


@dataclass
class CustomForm:
    assembly_format: str | None = None
    declarations: list[str] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)


def custom_form(
    unit: Unit, op: Op, format: Format, emitter: Emitter, *, ods_infers: bool, ods_ends_blocks: bool
) -> CustomForm:
    """The flags say whether ODS has the traits for the types that are left out, and for the implicit terminator."""
    if any(step.target.role is Role.REGION for step in format.inferences) or any(s for _, s in format.before_regions):
        raise text.InexpressibleError("infers the types of a region's arguments")
    plan = unit.planner.plan_op(op)
    printer, must_settle = OpPrinter(unit, op, format, plan, emitter), elements.can_settle(plan, format)
    tests = list(map(printer.requirement, plan.requirements))
    form = None
    if ods_ends_blocks and not must_settle and stock_formats.suits_op(unit, op, format):
        with suppress(text.InexpressibleError):
            form = _stock_form(unit, op, format, ods_infers=ods_infers)
    if form is None:
        form = CustomForm(None, ["syntax::Text spell();"], [op_parser(unit, op, format), *printer.definitions()])
        tests += ["syntax::readsBack(*this, spell())"] * must_settle
        unit.support.add("ops")
    if tests:
        form.declarations.append(PRINTS_GENERIC_FORM.format(text.identifier(op.class_name)))
        holds = " &&\n  ".join(tests)
        form.definitions.append(text.braced("bool $cppClass::hasCustomForm()", [f"return {holds};"]))
    return form


def _stock_form(unit: Unit, op: Op, format: Format, *, ods_infers: bool) -> CustomForm:
    spelled = formats.spell_format(unit, format.elements)
    if ods_infers:
        return CustomForm(spelled)
    directive = inference.inferring_directive(unit.names, op, format)
    return CustomForm(f"{spelled} {directive.use}", [directive.declaration], [directive.definition])
