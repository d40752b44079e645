"""Every reader of the core form gives random rules the meaning that the reference interpreter gives them."""

import json
from types import SimpleNamespace

import pytest

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.lower import lower_checks, lower_condition
from odsgen.compiler.model import core
from odsgen.compiler.model.primitives import Primitive
from odsgen.examples.catalog import Catalog
from odsgen.examples.evaluation import Evaluator
from odsgen.loading import load_definitions

from .random_rules import random_dialect
from .reference import Reference
from .signatures import faults_of_checks, terms_of


@pytest.fixture(scope="module")
def dice(seed, tmp_path_factory):
    """A random dialect, with its samples as cases."""
    definition, samples = random_dialect(seed, op_count=200, samples_per_op=8)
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


def test_the_checks_are_well_formed(dice):
    for op in dice.dialect.ops:
        assert list(faults_of_checks(lower_checks(op.rules))) == [], [rule.source for rule in op.rules]
