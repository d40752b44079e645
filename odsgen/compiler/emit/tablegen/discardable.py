"""The dialect's `verifyOperationAttribute`, which checks its discardable attributes."""

from __future__ import annotations

from odsgen.compiler.emit.tablegen import rules, text
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.model.definitions import ALL_OTHERS


def attribute_checks(unit: Unit, record: Record) -> str:
    """Its body, over `op` and `attribute`; empty if there is nothing to check. `record` is the dialect's."""
    dialect, statements = unit.dialect, []
    for each in sorted(dialect.discardable_attributes, key=lambda each: each.name == ALL_OTHERS):
        owner, checks = f"{dialect.name}.{each.name}", []
        variables = {each.value: "attribute.getValue()", each.full_name: "attribute.getName().str()"}
        emitter = Emitter(unit.names, "getContext()", op="op", variables=variables)
        for rule in each.rules:
            with unit.losing(record, owner, f"the rule '{rule.summary}'", rule.span):
                checks += rules.check_statements(emitter, rule, "op->emitOpError()")
        if each.hook:
            unit.lose(record, owner, "the hook 'verify' is left out", each.span)
        head = f"if (attribute.getName() == {text.cpp_string(owner)})"
        statements += checks if each.name == ALL_OTHERS else [text.braced(head, [*checks, "return ::mlir::success();"])]
    record.lets |= {"hasOperationAttrVerify": "1"} if dialect.discardable_attributes else {}
    return "\n".join([*statements, "return ::mlir::success();"]) if dialect.discardable_attributes else ""
