"""`odsgen.ir.__all__` and the tables of the manual say the same."""

import inspect
import re
from pathlib import Path

import pytest

from odsgen import ir

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / f"{page}.md").read_text(encoding="utf-8") for page in ("python", "builtins", "hooks"))
CODE = re.compile(r"`(\w+)(?:\((.*?)\))?`")


def documented():
    """For each name, what stands in its brackets and its members; a row without a name goes on with the last."""
    entries = {}
    for table in re.findall(r"^\| name \|.*\n.*\n(?:\|.*\n)+", MANUAL, re.MULTILINE):
        header, _, *rows = (line.split("|") for line in table.splitlines())
        for row in rows:
            if row[1].strip():
                members = []
                entries |= {name: (parameters, members) for name, parameters in CODE.findall(row[1])}
            if header[2].strip() == "members":
                members += CODE.findall(row[2])
    return entries


def has_member(cls, name):
    """A field may be only a slot or an annotation, or be set by the constructor."""
    declared = any(name in inspect.get_annotations(base) for base in cls.__mro__)
    return hasattr(cls, name) or declared or name in cls.__init__.__code__.co_names


def keywords_fit(function, written):
    wanted = re.findall(r"(\w+)=", written)
    return not wanted or set(wanted) <= set(inspect.signature(function).parameters)


def test_the_page_lists_exactly_the_public_names():
    assert sorted(documented()) == sorted(ir.__all__) == dir(ir)


@pytest.mark.parametrize("name", ir.__all__)
def test_what_the_page_lists_exists(name):
    item, (parameters, members) = getattr(ir, name), documented()[name]
    assert keywords_fit(item, parameters)
    assert [member for member, _ in members if not has_member(item, member)] == []
    assert [member for member, written in members if not keywords_fit(getattr(item, member, None), written)] == []


def test_another_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'Module'"):
        _ = ir.Module


def test_help_shows_no_text_of_what_a_property_is_made_with():
    classes = [each for name in ir.__all__ if isinstance(each := getattr(ir, name), type)]
    properties = [each for cls in classes for each in vars(cls).values() if isinstance(each, property)]
    texts = {each.__doc__ for each in properties if not inspect.isfunction(each.fget)}
    assert len(texts) == 3
    assert all(text.startswith("The ") for text in texts)
