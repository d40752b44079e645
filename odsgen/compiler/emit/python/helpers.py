"""The private functions of a generated module: its constraints, and the functions that its rules call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen.compiler.emit.python import views
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import all_of, compare, negated, when
from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.private_names import private_name
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.frozen import replace
from odsgen.compiler.lower import Body, lower_function
from odsgen.compiler.model import core
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Constraint, Expr, Function
from odsgen.compiler.model.python_names import python_name
from odsgen.compiler.model.sorts import BOOL, Kind

if TYPE_CHECKING:
    from odsgen.compiler.emit.python.module import Module

_CAN_CHANGE = (Kind.REGION, Kind.BLOCK, Kind.OP, Kind.VALUE)


def of_constraint(module: Module, constraint: Constraint) -> views.Function:
    renamed = _without_renaming(constraint)
    translator, subject = Translator(module), renamed.subject
    name = translator.parameter(subject, subject.sort.kind.name.lower())
    options = py.named(remember="False") if subject.sort.kind in _CAN_CHANGE else _storage(constraint)
    decorator = module.printer.expression(py.call("rt.constraint", py.Text(constraint.summary), *options), 0, 1)
    parameters = [py.parameter(name, module.annotation(subject.sort))]
    body = returning_truth(translator, renamed.predicate)
    return replace(
        module.function_view(private_name(constraint.name), parameters, "bool", body, depth=0), decorator=decorator
    )


def _without_renaming(constraint: Constraint) -> Constraint:
    """The constraint that it only gives another name or summary, or else itself."""
    match constraint.predicate:
        case ex.Satisfies(subject=value, constraint=other) if value == constraint.subject:
            return _without_renaming(other) if other.subject.sort == value.sort else constraint
    return constraint


def _storage(constraint: Constraint) -> list[py.Expr]:
    """What MLIR keeps such an attribute in. Its parser refuses any other, without waiting for the verifier."""
    cls = constraint.sort.cls
    if not (cls and cls.kind is Kind.ATTRIBUTE and constraint.names_a_class):
        return []
    narrowed = [e.constraint for e in ex.conjuncts(constraint.predicate) if isinstance(e, ex.Satisfies)]
    is_renamed = isinstance(constraint.predicate, ex.Satisfies) and narrowed[0].name.startswith("DenseArrayOf<")
    is_own_class = is_renamed or (constraint.enum and not narrowed)
    return py.named(is_class="True") if is_own_class else py.named(cls=py.Text(python_name(cls.name)))


def of_function(module: Module, function: Function) -> views.Function:
    translator, sort = Translator(module), function.body.sort
    parameters = [
        py.parameter(translator.parameter(each), module.annotation(each.sort)) for each in function.parameters
    ]
    lowered = lower_function(function)
    if sort == BOOL:
        body = returning_truth(translator, function.body)
    elif core.is_optional(lowered):
        body = returning_value(translator, function.body, None, raising=function.is_conversion)
    else:
        body = _returning(translator, function.body, lowered)
    returns = module.annotation(sort, optional=core.is_optional(lowered))
    name, doc = private_name(function.name), docstring(function.summary)
    return module.function_view(name, parameters, returns, body, doc, depth=0)


def of_signature_attributes(module: Module) -> views.Function | None:
    """Says what is wrong with one of the dialect's attributes on a function's argument or result."""
    body: py.Statements = []
    for rule in module.dialect.signature_attributes:
        holds = py.call(module.function(rule), "attribute", "type")
        fault = py.returning(py.Text(f"attribute {rule.name!r} needs that {rule.summary}"))
        body += when(all_of([compare("name", "==", py.Text(rule.name)), negated(holds)]), [fault])
    if not body:
        return None
    parameters = ["name: str", "attribute: ir.Attribute", "type: ir.Type"]
    return module.function_view(
        "_signature_attribute_fault", parameters, "str | None", [*body, py.returning("None")], depth=0
    )


def returning_truth(translator: Translator, condition: Expr) -> py.Statements:
    """The body of a function that says whether the condition is known to be true."""
    steps = list(Body([condition]).require(condition))
    ahead = []
    while steps and isinstance(first := steps[0], core.Let):
        ahead.append(translator.assignment(first))
        del steps[0]
    test = translator.passes(steps)
    is_untyped = _reads_array_items(condition) and isinstance(test, py.Compare)
    return [*ahead, py.returning(py.call("bool", test) if is_untyped else test)]


def returning_value(
    translator: Translator, value: Expr, failure: py.Statement | None, *, raising: bool = False
) -> py.Statements:
    """The body of a function that gives the value. Without a `failure`, it gives None if there is none."""
    block = Body([value], raising=raising).value(value, optional=failure is None)
    checks = translator.statements(block.steps, failure or py.returning("None"))
    return [*checks, *_returning(translator, value, block.result)]


def _returning(translator: Translator, value: Expr, result: core.Term) -> py.Statements:
    code = translator.term(result)
    if not _reads_array_items(value) or isinstance(code, py.Call | py.Display):
        return [py.returning(code)]
    name = translator.fresh("result")
    return [
        py.Assign(name, code, translator.module.annotation(result.sort, optional=core.is_optional(result))),
        py.returning(name),
    ]


def _reads_array_items(expr: Expr) -> bool:
    """The items of a dense array are of `Any`, which a typed function must not hand on as it is."""
    return any(isinstance(inner, ex.Field) and inner.name == "values" for inner in ex.walk(expr))
