"""Mistakes in interfaces, the builders of types, discardable attributes, resources and passes."""

import pytest

SIZED = """interfaces:
  Sized: {for: types, methods: {bits: {returns: int}, log: {parameters: {n: int}, returns: int, default: $n}}}
"""
TWO = "interfaces: {A: &a {for: types, methods: {bits: {returns: int}}}, B: *a}\n"


def with_rule(rule):
    return f"ops: {{a: {{operands: {{x: AnyType}}, rules: {{it holds: '{rule}'}}}}}}"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("interfaces: {A: {for: type}}", "an interface cannot be for 'type'"),
        (SIZED + "ops: {a: {traits: [Sized]}}", "interface 'Sized' is for types, not ops"),
        (SIZED + "attributes: {a: {traits: [Sized]}}", "interface 'Sized' is for types, not attributes"),
        ("types: {a: {traits: [CallOpInterface]}}", "interface 'CallOpInterface' is for ops, not types"),
        (SIZED + "types: {a: {traits: [Sized]}}", "hook 'bits_a_type' is needed, but there is no hook module"),
        ("types: {a: {methods: {bits: 1}}}", "no interface of this type has a method 'bits'"),
        (SIZED + "types: {a: {traits: [Sized], methods: {bits: $self.bits()}}}", "'bits' depends on itself"),
        (SIZED + "types: {a: {parameters: {bits: int}, traits: [Sized], methods: {bits: $bits}}}", "clashes with"),
        (SIZED + with_rule("$x.bit() > 0"), "no interface has a method 'bit' for a type"),
        (SIZED + with_rule("$x.log() > 0"), "'log' takes 1 argument (n), but is given 0"),
        (TWO + with_rule("$x.bits() > 0"), "'bits' could be a method of A or B"),
        (with_rule('has_trait($x, "Nope")'), "unknown trait 'Nope'"),
        ("interfaces: {A: {for: types, methods: {m: {returns: bool, default: $self is I1}}}}", "can only call"),
        ("types: {a: {alias: '${$nope}'}}", "unknown variable '$nope'"),
        ("discardable_attributes: {a: I32}", "'I32' is a constraint on a type, not on an attribute"),
        ("discardable_attributes: {demo.a: UnitAttr}", "listed without its dialect"),
        ("discardable_attributes: {a: {rules: {r: {holds: 'true', stage: op}}}}", "these rules have no stage"),
        ("types: {a: {parameters: {n: int}, builders: {b: {}}}}", "builder 'b' does not set parameter 'n'"),
        ("types: {a: {parameters: {n: int}, builders: {b: {sets: {m: 1}}}}}", "there is no parameter 'm'"),
        ("types: {a: {parameters: {n: int}, builders: {n: {sets: {n: 1}}}}}", "builder 'n' clashes with"),
        ("types: {a: {parameters: {t: I1}, builders: {b: {sets: {t: I8}}}}}", "does not satisfy 'I1'"),
        ("resources: {Queue: {}}\nops: {a: {traits: [MemRead<Qeue>]}}", "unknown name 'Qeue'"),
        ("passes: {a b: {uses: [A]}}", "'a b' cannot be the name of a pass"),
        ("passes: {a: {summary: Nothing.}}", "pass 'a' has no patterns"),
        ("passes: {a: {uses: [A]}}", "unknown pattern 'A'"),
        ("ops: {a: {}}\npasses: {p: {anchor: a, patterns: {A: {match: a(), replace: []}}}}", "cannot run on 'demo.a'"),
    ],
)
def test_a_mistake_is_reported_once(findings, body, message):
    (found,) = findings(body)
    assert message in found.message


def test_as_says_which_interface_is_meant(generic):
    body = TWO + "types: {t: {traits: [B], methods: {bits: 8}}}\n" + with_rule("($x as B).bits() == 8")
    assert "demo.a" in generic(body, '%0 = "t.t"() : () -> !demo.t\n"demo.a"(%0) : (!demo.t) -> ()')
