"""The builders of types and attributes, effects on resources, declared passes, and dialects without properties."""

import pytest

from odsgen import ir, rewrite
from odsgen.cli.main import main
from odsgen.loading import load_definitions

COPY = "func.func @f(%a: !interfaces.packet<1>) {\n  interfaces.copy %a : !interfaces.packet<1>\n  return\n}"


def test_builders_of_a_type_set_its_parameters_or_call_another(dialects):
    packet = dialects["interfaces"].PacketType
    assert packet.of_bits(33) is packet.get(2)
    assert packet.around(dialects["interfaces"].PairType.get(packet.get(1), packet.get(2))) is packet.get(3)
    with pytest.raises(ValueError, match="'of_bits' requires that there are some"):
        packet.of_bits(0)
    with pytest.raises(ValueError, match="Sized instance"):
        packet.around(ir.IndexType.get())


def test_a_builder_of_an_attribute_fills_a_parameter_by_its_name(dialects):
    assert str(dialects["interfaces"].NodeAttr.holding(ir.UnitAttr.get())) == '#interfaces.node<"box", <unit>>'


def test_an_interface_can_be_attached_to_a_builtin_type(dialects):
    sized = dialects["interfaces"].Sized

    class OfTuple(sized):
        def __init__(self, type):
            self.type = type

        def bits(self):
            return 100 * len(self.type.types)

    sized.attach(ir.TupleType, OfTuple)
    send = "func.func @f(%a: {0}) {{\n  interfaces.send %a : {0}\n  return\n}}".format
    ir.parse(send("tuple<i1>"))
    with pytest.raises(ir.VerificationError, match="each fits in a frame"):
        ir.parse(send("tuple<i1, i1>"))


def test_effects_name_their_resources(dialects, values):
    send = dialects["interfaces"].SendOp(values("!interfaces.packet<1>"))
    assert send.read_values() == send.operands
    assert send.read_resources() == ("interfaces.Queue",)
    assert send.written_resources() == ("interfaces.Queue", "DefaultResource")
    assert send.has_other_effects() and not send.freed_resources()


@pytest.mark.usefixtures("dialects")
def test_a_pass_applies_its_patterns_and_canonicalization_does_not():
    module = ir.parse(COPY)
    rewrite.PassManager("canonicalize").run(module)
    assert "interfaces.copy" in str(module)
    rewrite.PassManager("send-copies").run(module)
    assert "interfaces.send %arg0" in str(module) and "interfaces.copy" not in str(module)


def test_a_pass_is_listed_with_its_summary(golden_folder, capfd):
    assert main(["opt", "--defs", str(golden_folder / "interfaces.yaml"), "--list-passes"]) == 0
    (line,) = (line for line in capfd.readouterr().out.splitlines() if "--send-copies" in line)
    assert line.endswith("send what would be copied")


def loaded(tmp_path, body):
    (tmp_path / "d.yaml").write_text(f"odsgen: 1\ndialect: d\n{body}")
    load_definitions([tmp_path / "d.yaml"], context := ir.Context())
    return context


def test_a_pass_runs_on_its_anchor_with_the_patterns_that_it_uses(tmp_path):
    body = """imports: [func]
ops: {a: {}, b: {}, c: {}}
patterns: {A: {match: a(), replace: c()}, B: {match: b(), replace: c()}}
passes: {only-a: {anchor: func.func, uses: [A]}}"""
    ops = '"d.a"() : () -> ()\n"d.b"() : () -> ()\n'
    with loaded(tmp_path, body):
        module = ir.parse(f"{ops}func.func @f() {{\n{ops}return\n}}")
        rewrite.PassManager("only-a").run(module)
    assert [op.name for op in module.walk() if op.name.startswith("d.")] == ["d.a", "d.b", "d.c", "d.b"]


def test_a_dialect_without_properties_neither_prints_nor_reads_them(tmp_path):
    context = loaded(tmp_path, "properties: false\nops: {a: {attributes: {n: I64Attr}}}")
    assert '"d.a"() {n = 1 : i64} :' in str(ir.parse('"d.a"() {n = 1} : () -> ()', context))
    with pytest.raises(ir.ParseError, match="does not support properties"):
        ir.parse('"d.a"() <{n = 1}> : () -> ()', context)


def test_examples_find_the_types_that_have_an_interface_or_trait(golden_folder, tmp_path, capfd):
    assert main(["examples", str(golden_folder / "interfaces.yaml"), "-o", str(tmp_path / "all.mlir")]) == 0
    assert "instantiated 3 of 3 ops" in "".join(capfd.readouterr())
