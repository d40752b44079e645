"""What `lower` makes of the bundled dialects fits the table of primitives."""

from odsgen.compiler.lower import lower_checks, lower_constraint, lower_function, lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model.expressions import Constraint, Function

from .signatures import faults_of_checks, misfits, terms_of


def test_the_bundled_dialects_fit(bundled):
    ops = [op for dialect in bundled for op in dialect.ops]
    owners = [*ops, *(each for dialect in bundled for each in (*dialect.types, *dialect.attributes))]
    terms = [lower_constraint(part.constraint) for op in ops for part in op.parts if part.constraint]
    terms += [lower_value(step.value, unbuilt=True) for op in ops for step in op.equations]
    for owner in owners:
        checks = lower_checks(owner.rules)
        assert list(faults_of_checks(checks)) == [], owner.span.text
        terms += [term for check in checks for term in terms_of(check)]
    called = set()
    for term in terms:
        assert list(misfits(term)) == []
        for inner in core.walk(term):
            if isinstance(inner, core.Apply) and isinstance(inner.detail, Constraint | Function):
                lower = lower_function if isinstance(inner.detail, Function) else lower_constraint
                terms += [] if inner.detail in called else [lower(inner.detail)]
                called.add(inner.detail)
    assert len(called) > 100
