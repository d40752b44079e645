"""A module of the stock templates is compiled before it is given out, though piece by piece."""

import pytest

from odsgen.compiler.diagnostics import SourceFile, Span
from odsgen.compiler.emit.template_error import TemplateError
from odsgen.compiler.emit.templating import Templates


def checked(text):
    templates = Templates()
    templates.render = lambda name: text
    return templates.render_python("module", Span(SourceFile("demo.yaml", ""), 0, 0))


def test_a_docstring_may_look_like_the_start_of_a_class():
    text = '"""Prose.\n\n\nclass sizes vary."""\n\n\nclass A:\n    pass\n'
    assert checked(text) == text


def test_a_fault_in_a_later_class_is_found():
    with pytest.raises(TemplateError, match="'return' outside function"):
        checked("class A:\n    pass\n\n\nclass B:\n    return\n")
