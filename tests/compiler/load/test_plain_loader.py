"""A file reads the same with libyaml and without."""

import pytest
import yaml

from odsgen.compiler.load.plain_loader import PlainLoader

FILES = [
    'a: b\nc: [d, e]\nf: {g: h, i: "j"}\n',
    "k:\n  - a b\n    c\n  - 'x'\nm: >-\n  text\n\n  more\nn: &p q # c\nr: *p\n",
    "---\na: |\n  x\nb: {c: [d],\n  e: f<g>}\n",
]


def events(text, loader):
    try:
        return [(type(event), getattr(event, "value", None)) for event in yaml.parse(text, loader)]
    except yaml.MarkedYAMLError:
        return None


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="PyYAML is installed without libyaml")
@pytest.mark.parametrize("stray", ["\t", " \t", "\n\t", "\n  \t", ":", ":?", "x?", "? ", "#", ",", "[", "}", "'", "\n"])
def test_a_stray_character_anywhere_has_the_same_effect(stray):
    texts = [text[:at] + stray + text[at:] for text in FILES for at in range(len(text) + 1)]
    assert [text for text in texts if events(text, PlainLoader) != events(text, yaml.CBaseLoader)] == []
