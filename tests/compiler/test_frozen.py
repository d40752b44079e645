"""The model's classes behave as frozen dataclasses do."""

import dataclasses

import pytest

from odsgen.compiler import frozen


@frozen.value
class Pair:
    first: int
    rest: tuple = ()


@frozen.value
class Twin:
    first: int
    rest: tuple = ()


@frozen.tree
class Branch:
    first: int
    rest: tuple = ()


@frozen.entity
class Box:
    items: list = dataclasses.field(default_factory=list)


def test_values_are_equal_by_class_and_fields_and_entities_by_identity():
    assert len({Pair(1), Pair(first=1, rest=()), Pair(2), Twin(1), Box(), Box()}) == 5


def test_each_gets_a_default_of_its_own():
    assert Box().items is not Box().items


def test_a_copy_has_its_own_fields_and_hash():
    branch = Branch(1, (2,))
    assert branch in {Branch(1, (2,))}
    assert frozen.replace(branch, first=3) in {dataclasses.replace(branch, first=3)} & {Branch(3, (2,))}
    assert repr(branch) == "Branch(1, (2,))"


def test_only_fields_can_be_named():
    with pytest.raises(AttributeError, match="second"):
        frozen.replace(Pair(1), second=2)
    with pytest.raises(AttributeError, match="second"):
        Pair(1).second = 2
