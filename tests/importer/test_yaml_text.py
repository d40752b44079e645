"""Any text comes back from the YAML as it went in."""

import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from odsgen.importer.document.nodes import Lost, node
from odsgen.importer.document.yaml_text import Writer

TEXTS = st.text(" \n\t#:-\"'\\[]{},&*!|>%@`a1é\x00\x85\u2028") | st.text()


@given(TEXTS, st.booleans())
@example(" indented\nlines", True)
@example("long words " * 150 + "#end", True)
def test_text_stays_text(text, compact):
    value = {"section": {"map": {text: text}, "list": [text, "b"], "flow": {"a": text}}}
    document = node(value)
    document.entries["section"].lose(Lost.RULE, text)
    assert yaml.load(Writer(document, compact=compact).text, yaml.CBaseLoader) == value
