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


@frozen.entity
class Box:
    items: list = dataclasses.field(default_factory=list)


def test_values_are_equal_by_class_and_fields_and_entities_by_identity():
    assert len({Pair(1), Pair(first=1, rest=()), Pair(2), Twin(1), Box(), Box()}) == 5


def test_each_gets_a_default_of_its_own():
    assert Box().items is not Box().items


def test_a_field_changes_only_in_a_copy():
    pair = Pair(1, (2,))
    with pytest.raises(dataclasses.FrozenInstanceError):
        pair.first = 3
    assert frozen.replace(pair, first=3) == dataclasses.replace(pair, first=3) == Pair(3, (2,))
    assert repr(pair) == "Pair(1, (2,))"
