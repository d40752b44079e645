"""Every reader of the core form gives random rules the meaning that the reference interpreter gives them."""

import json
import re
from types import SimpleNamespace

import pytest

from odsgen import ir
from odsgen.compiler.check.context import Context
from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.parts import is_there, whole_part
from odsgen.compiler.check.logic.solver import is_possible
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.emit.tablegen import export_tablegen
from odsgen.compiler.lower import lower_checks, lower_condition, lower_rule, lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model.definitions import Stage
from odsgen.compiler.model.primitives import Primitive
from odsgen.compiler.model.python_names import member_name
from odsgen.evaluation.catalog import Catalog
from odsgen.evaluation.evaluator import Evaluator
from odsgen.ir.support import rules as rt
from odsgen.loading import load_definitions

from .random_rules import random_dialect
from .reference import Reference, UnknownError, plain_value
from .signatures import faults_of_checks, terms_of

CLASS_PATHS = [
    *(("Type", name) for name in ("IntegerType", "FloatType", "IndexType", "ComplexType", "ShapedType")),
    *(("Type", "ShapedType", "TensorType", name) for name in ("RankedTensorType", "UnrankedTensorType")),
    *(("Type", "ShapedType", "BaseMemRefType", name) for name in ("MemRefType", "UnrankedMemRefType")),
    *(("Attribute", "TypedAttr", name) for name in ("IntegerAttr", "FloatAttr", "StringAttr")),
]


@pytest.fixture(scope="module")
def dice(seed, tmp_path_factory):
    """A random dialect, with its samples as cases."""
    definition, samples = random_dialect(seed, op_count=100, samples_per_op=5, with_methods=True)
    path, report = tmp_path_factory.mktemp("dice") / "dice.json", Report()
    path.write_text(json.dumps(definition, indent=1))
    dialects = compile_definitions([path], report).dialects
    assert not [(each.message, each.span.text) for each in report.diagnostics if each.severity == "error"]
    with ir.Context(allow_unregistered_dialects=True) as context:
        catalog, cases = Catalog(dialects, load_definitions([path], context), context), []
        for sample in samples:
            module = ir.parse(sample.text, verify=False)
            op = list(module.regions[0].blocks[0].operations)[-1]
            model, reference = catalog.op(sample.op), Reference(catalog, op)
            cases.append(SimpleNamespace(text=sample.text, module=module, op=op, model=model, reference=reference))
        yield SimpleNamespace(dialect=dialects[0], catalog=catalog, cases=cases, path=path)


def described(case, rule):
    return f"{rule.source}\n{case.text}"


def test_the_rules_reach_every_primitive(dice):
    terms = [term for op in dice.dialect.ops for check in lower_checks(op.rules) for term in terms_of(check)]
    terms += [lower_value(method.body) for op in dice.dialect.ops for method in op.methods]
    reached = {inner.primitive for term in terms for inner in core.walk(term) if isinstance(inner, core.Apply)}
    assert set(Primitive) - reached == set()


def test_the_samples_make_rules_true_and_false_and_unknown(dice):
    truths = [case.reference.truth(rule.holds_for_each, {}) for case in dice.cases for rule in case.model.rules]
    assert all(truths.count(truth) > len(truths) / 10 for truth in (True, False, None))


def test_the_evaluator_agrees(dice):
    evaluator = Evaluator(dice.catalog)
    for op in dice.dialect.ops:
        cases = [case for case in dice.cases if case.model is op]
        for rule in op.rules:
            tests = [lower_condition(rule.holds_for_each, wanted) for wanted in (True, False)]
            for case in cases:
                truth = case.reference.truth(rule.holds_for_each, {})
                found = [bool(evaluator.evaluate(test, {None: case.op})) for test in tests]
                assert found == [truth is True, truth is False], described(case, rule)


def test_the_generated_verifier_agrees(dice):
    for case in dice.cases:
        try:
            case.module.verify()
            found = None
        except ir.VerificationError as error:
            found = error.diagnostics[0].message.removeprefix(f"'{case.op.name}' op ")
        assert found == next(complaints(case), None), "\n".join(
            [*(rule.source for rule in case.model.rules), case.text]
        )


def test_the_generated_methods_agree(dice):
    for case in dice.cases:
        for method in case.model.methods:
            found, expected = getattr(case.op, method.name)(), case.reference.find(method.body, {})
            assert repr(found) == repr(plain_value(expected)), f"{method.span.text}\n{case.text}"


@pytest.mark.slow
def test_the_exported_verifier_agrees(dice, build):
    losses = export_tablegen(dice.dialect).losses
    assert [loss.what for loss in losses if "interface" not in loss.what] == []
    lossy = {loss.owner for loss in losses if "rule" in loss.what}
    cases = [case for case in dice.cases if not (case.op.name in lossy or may_overflow_a_parameter(case))]
    assert len(cases) > len(dice.cases) / 2
    for case, (printed, error) in zip(cases, build(dice.dialect).each([case.text for case in cases]), strict=True):
        found = None if printed else error.removeprefix(f"'{case.op.name}' op ")
        # ODS checks the rules that have no message of their own first.
        assert found in ([*complaints(case)] or [None]), "\n".join([*(r.source for r in case.model.rules), case.text])


def may_overflow_a_parameter(case):
    """In C++, the integer parameter of a type has 64 bits."""
    terms = [inner for check in lower_checks(case.model.rules) for term in terms_of(check) for inner in core.walk(term)]
    makes_one = any(
        isinstance(term, core.Apply) and term.primitive is Primitive.MAKE and term.detail.dialect for term in terms
    )
    return makes_one and re.search(r"\d{19}|dynamic|\?", case.text + "".join(rule.source for rule in case.model.rules))


def complaints(case):
    reference = case.reference
    for rule in sorted(case.model.rules, key=lambda rule: list(Stage).index(rule.stage)):
        try:
            rounds = reference.rounds(rule.each, {}) if rule.each else [{}]
        except UnknownError:
            yield f"failed to verify that {rule.summary}"
            continue
        for inside in rounds:
            if reference.truth(rule.holds, inside) is not True:
                yield rt.message(*(p if isinstance(p, str) else reference.find(p, inside) for p in rule.message))


def test_what_the_solver_calls_impossible_never_happens(dice):
    analysis, refuted = Context([dice.dialect]), 0
    for op in dice.dialect.ops:
        given = [*analysis.sizes(op), *map(analysis.exact.constraint, op.parts)]
        outcomes = [[analysis.exact.truth(lower_rule(rule), holds) for holds in (False, True)] for rule in op.rules]
        for case in (case for case in dice.cases if case.model is op):
            known = [*given, *(fact for part in op.parts for fact in facts_about(part, case.op))]
            for rule, formulas in zip(op.rules, outcomes, strict=True):
                holds = case.reference.truth(rule.holds_for_each, {}) is True
                refuted += refuted < 100 and not is_possible([*known, formulas[not holds]])
                known.append(formulas[holds])
                assert is_possible(known), described(case, rule)
    assert refuted == 100  # Saying nothing would be sound too.


def facts_about(part, op):
    """Much of what the part holds in the op, as the solver would say it."""
    held, whole = getattr(op, member_name(part.name)), whole_part(part)
    if part.is_unit or part.may_be_absent:
        yield is_there(part, held is not None and held is not False)
    if not part.is_unit and held is not None:
        yield from facts_of(f.Member(whole, "0") if part.may_be_absent else whole, held)


def facts_of(term, held):
    match held:
        case int():
            yield f.same_number(term, f.Constant(int(held)))
        case str():
            yield f.equal(term, f.Constant(held))
        case tuple() | list():
            yield f.same_number(f.count_of(term), f.Constant(len(held)))
            for at in range(-len(held), len(held)):
                yield from facts_of(f.Member(term, str(at)), held[at])
        case ir.Value():
            yield from facts_of(term, held.type)
        case ir.Type() | ir.Attribute():
            for name in "shape", "element_type", "width", "signedness", "name", "type", "value", "values", "elements":
                is_builtin = type(held).__module__.startswith("odsgen.ir")
                yield from facts_of(f.Member(term, name), getattr(held, name, None) if is_builtin else None)
            for path in CLASS_PATHS:
                if isinstance(held, getattr(ir, path[0])):
                    yield f.Instance(term, path, isinstance(held, getattr(ir, path[-1])))


def test_the_checks_are_well_formed(dice):
    for op in dice.dialect.ops:
        assert list(faults_of_checks(lower_checks(op.rules))) == [], [rule.source for rule in op.rules]
