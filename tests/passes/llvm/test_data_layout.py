"""The width of `index` in a module's data layout."""

import pytest

from odsgen import ir


def module(entries, body="func.func private @f(index)"):
    return f"module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}} {{ {body} }}"


@pytest.mark.parametrize(
    ("entries", "width"),
    [
        ("index = 32 : i64", 32),
        ("i8 = dense<8> : vector<2xi64>,index=16", 16),
        ("#dlti.dl_entry<index, 0x20 : i32>", 32),
        ('"note" = ", index = 8"', 64),
    ],
)
def test_the_layout_gives_the_width(lower, entries, width):
    assert f"@f(i{width})" in lower(module(entries))


def test_the_option_counts_before_the_layout(lower):
    assert "@f(i16)" in lower(module("index = 32"), "convert-to-llvm{index-bitwidth=16}")


def test_each_module_goes_by_the_nearest_layout(lower):
    inner = module("index = 16", "func.func private @own(index)") + module("", "func.func private @inherited(index)")
    lowered = lower(module("index = 32", inner + "func.func private @outer(index)"))
    assert all(each in lowered for each in ("@own(i16)", "@inherited(i32)", "@outer(i32)"))


def test_the_passes_agree_on_the_width(lower):
    text = module("index = 32", "func.func @f(%n: index) -> index { %m = arith.addi %n, %n : index return %m : index }")
    pipeline = "func.func(convert-arith-to-llvm),convert-func-to-llvm,reconcile-unrealized-casts"
    assert "llvm.add %arg0, %arg0 : i32" in lower(text, pipeline)


@pytest.mark.parametrize("width", ["0", "4096", "-8"])
def test_a_width_that_cannot_be_honoured_is_an_error(lower, width):
    with pytest.raises(ir.Error, match=f"index is '{width}' bits wide"):
        lower(module(f"index = {width}"))
