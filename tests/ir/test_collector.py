"""Full collections are rarer while IR is made, and the host's setting is never lost."""

import gc

import pytest

from odsgen import ir

USUAL = gc.get_threshold()
pytestmark = pytest.mark.skipif(not USUAL[2], reason="this Python's collector has no full collections to put off")


@pytest.fixture(autouse=True)
def _restore():
    yield
    gc.set_threshold(*USUAL)


def test_only_the_rate_of_full_collections_changes_and_only_inside():
    with ir.InsertionPoint(ir.Block()) as point:
        with point:
            ir.parse("")
        assert gc.isenabled()
        assert gc.get_threshold()[:2] == USUAL[:2]
        assert gc.get_threshold()[2] > USUAL[2]
    assert gc.get_threshold() == USUAL


def test_the_setting_is_back_after_an_error():
    with pytest.raises(ir.ParseError):
        ir.parse("?")
    assert gc.get_threshold() == USUAL


def test_a_setting_that_the_host_makes_meanwhile_stays():
    with ir.InsertionPoint(ir.Block()):
        gc.set_threshold(900, 20, 30)
    assert gc.get_threshold() == (900, 20, 30)
