"""The speller's aliases and the forms that ops ask of it."""

from odsgen.ir.builtin.locations import Location
from odsgen.ir.writer.spelling import Speller


def test_an_unvisited_attribute_only_borrows_aliases(read):
    show = Speller(aliases=True)
    first = show.unvisited(read("[affine_map<() -> (1)>, affine_map<() -> (2)>]"))
    text = show.finish(f"{first} {show(read('affine_map<() -> (2)>'))}")
    assert text == "#map = affine_map<() -> (2)>\n[affine_map<() -> (1)>, #map] #map\n"


def test_only_trailing_locations_are_defined_after_the_ir():
    show, argument = Speller(aliases=True), Location.file("a", 1, 2)
    text = f"{show.trailing_location(Location.name('n', argument))} {show.argument_location(argument)}"
    assert show.finish(text) == '#loc = loc("a":1:2)\nloc(#loc1) loc("a":1:2)\n#loc1 = loc("n"(#loc))\n'


def test_without_aliases_everything_is_written_out(read):
    show = Speller(aliases=False)
    text = f"{show(read('[distinct[7]<affine_map<() -> ()>>]'))} {show.trailing_location(Location.name('n'))}"
    assert show.finish(text) == '[distinct[0]<affine_map<() -> ()>>] loc("n")\n'


def test_short_forms(read):
    show = Speller(aliases=True)
    assert show.without_type(read("dense<1> : tensor<2xi8>")) == "dense<1>"
    assert show.without_type(read("[1 : i8]")) == "[1 : i8]"
    assert show.stripped(read("array<i64: 1, 2>")) == "[1, 2]"
    assert show.stripped(read("1 : i8")) == "1 : i8"


def test_opaque_text_cannot_pass_for_a_mark(read):
    text, show = '#demo.a<"\x000\x00\x01">', Speller(aliases=True)
    assert show.finish(show(read(text))) == text + "\n"


def test_resources_of_two_files_keep_apart(read):
    show = Speller(aliases=True)
    text = " ".join(show.without_type(read("dense_resource<a> : tensor<i8>")) for _ in range(2))
    assert show.finish(text) == "dense_resource<a> dense_resource<a_1>\n"
