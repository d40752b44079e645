"""Interfaces, marker traits, builders, resources, base classes and rewrite rules arrive, and work."""

from pathlib import Path

import pytest

from odsgen import ir, rewrite
from odsgen.importer import import_files
from odsgen.loading import load_definitions

HERE = Path(__file__).parent
OVERLAY = "odsgen: 1\namends: rich\ntypes: {cell: {parameters: {content: Type}, format: '`<` $content `>`'}}"


@pytest.fixture(scope="module")
def definition(tblgen, tmp_path_factory):
    (imported,) = import_files([HERE / "td/Rich.td"], tblgen=tblgen)
    (path := tmp_path_factory.mktemp("rich") / "rich.yaml").write_text(imported.text)
    return path


@pytest.fixture(scope="module")
def _loaded(definition):
    context = ir.Context(allow_unregistered_dialects=True)
    return context, load_definitions([definition], context)["rich"]


@pytest.fixture
def rich(_loaded):
    with _loaded[0]:
        yield _loaded[1]


def function(arguments, body):
    return ir.parse(f"func.func @f({arguments}) {{\n{body}\nreturn\n}}")


def accepts(op, type, attributes=""):
    try:
        return bool(function(f"%a: {type}", f'"rich.{op}"(%a) {attributes} : ({type}) -> ()'))
    except ir.VerificationError:
        return False


def test_the_definition_is_as_expected(definition, golden):
    golden(definition.read_text(), HERE.parent / "golden/importer/rich.yaml")


def test_a_type_has_its_methods_builders_and_alias(rich):
    packet = rich.PacketType.from_count()
    assert (packet.get_bits(), packet.fits(31), packet.fits(32), packet.is_packed()) == (32, False, True, False)
    assert str(function(f"%a: {packet}", "")).startswith("!packet4 = !rich.packet<i8, 4>\n")


def test_an_op_has_its_traits_interface_and_resources(rich):
    send = rich.SendOp(ir.Block([rich.PacketType.from_count()]).arguments[0], 7)
    assert {"rich.Cheap", "rich.Needs"} <= send.traits and "Terminator" not in send.traits
    assert rich.Costed.of(send).get_cost() == 7
    assert send.read_resources() == send.written_resources() == ("rich.Queue",)
    with pytest.raises(NotImplementedError):
        send.reset()


@pytest.mark.usefixtures("rich")
def test_a_base_class_or_an_interface_refuses_what_the_records_rule_out():
    types = "!rich.packet<i8, 1>", "!rich.cell<i8>", "!rich.token", "i32", "!other.type"
    assert [accepts("drop", type) for type in types] == [True, True, False, False, False]
    assert [accepts("send", type, "{cost = 1}") for type in types] == [True, False, False, False, True]


@pytest.mark.usefixtures("rich")
def test_a_type_is_inferred_through_a_getter_that_is_defined_in_place():
    module = function("%a: !rich.packet<i8, 4>", "%0 = rich.open %a : !rich.packet<i8, 4>")
    assert "-> vector<4xi8>" in ir.to_text(module, generic=True)


def test_a_rule_on_a_type_that_is_kept_as_text_wakes_with_an_overlay(definition, tmp_path):
    (tmp_path / "more.yaml").write_text(OVERLAY)
    load_definitions([definition, tmp_path / "more.yaml"], context := ir.Context())
    with context:
        module = function("%a: !rich.cell<f32>", "%0 = rich.load %a : !rich.cell<f32>")
        assert "(!rich.cell<f32>) -> f32" in ir.to_text(module, generic=True)


def test_builders_call_the_constructor_or_one_another(rich):
    (value,) = ir.Block([ir.IntegerType.get(8)]).arguments
    doubled = rich.ScaleOp.from_input_factor(value)
    assert (doubled.factor.value, doubled.mode, doubled.eps.value, doubled.result.type) == (2, None, 1e-5, value.type)
    assert rich.ScaleOp.from_input_first_second(value, 3, 5).factor.value == 15


def scale(operand, factor, more="", type="i8"):
    return f'"rich.scale"({operand}) {{factor = {factor} : i32{more}}} : ({type}) -> {type}'


NEG = '"rich.neg"(%s) : (i8) -> i8'
PAIR = '%%n = "rich.neg"(%%x) : (i8) -> i8\n%%p:2 = "rich.pair"(%s) : (i8, i8) -> (i8, i8)\n%%r = ' + NEG % "%%p#%d"


@pytest.mark.usefixtures("rich")
@pytest.mark.parametrize(
    ("body", "left"),
    [
        (f"%r = {scale('%x', 1)}", []),
        (f"%r = {scale('%x', -1, ', mode = 1 : i32')}", ["neg"]),
        (f"%r = {scale('%x', -1)}", ["scale"]),
        (
            f'%w = {scale("%wide", -1, ", mode = 1 : i32", "i16")}\n"t.use"(%w) : (i16) -> ()\n%r = {NEG % "%x"}',
            ["scale", "neg"],
        ),
        (f"%a = {scale('%x', -1)}\n%r = {scale('%a', -1)}", []),
        (f'%a = {scale("%x", 2)}\n"t.use"(%a) : (i8) -> ()\n%r = {scale("%a", 3)}', ["scale", "scale"]),
        (f'%n = {NEG % "%y"}\n%r = "rich.sum"(%x, %n) : (i8, i8) -> i8', ["sub"]),
        (f'%s = "rich.sum"(%x, %y) : (i8, i8) -> i8\n%r = {NEG % "%s"}', ["neg", "sub"]),
        (PAIR % ("%n, %y", 1), ["sub", "neg"]),
        (PAIR % ("%y, %n", 1), ["sub", "neg"]),
        (PAIR % ("%y, %n", 0), ["neg", "pair", "neg"]),
    ],
)
def test_a_rewrite_rule_applies_just_where_it_would_in_cpp(body, left):
    module = function("%x: i8, %y: i8, %wide: i16", f'{body}\n"t.use"(%r) : (i8) -> ()')
    rewrite.PassManager("canonicalize").run(module)
    assert [op.name[5:] for op in module.walk() if op.name.startswith("rich.")] == left
