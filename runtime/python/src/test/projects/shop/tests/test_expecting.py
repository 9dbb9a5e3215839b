import math
import warnings
from decimal import Decimal

import pytest
from pytest import approx, raises, warns
from shop import Cart


def test_raises():
    with raises(ValueError, match=r"negative price: -\d") as caught:
        Cart().add(-1)
    assert (caught.type, caught.value.args) == (ValueError, ("negative price: -1",))
    assert raises((KeyError, ZeroDivisionError), divmod, 1, 0).typename == "ZeroDivisionError"

def test_nothing_raised():
    with raises(Exception):
        pass

def test_other_class():
    with raises(KeyError):
        Cart().add(-1)

def test_other_message():
    with raises(ValueError, match="positive"):
        Cart().add(-1)

def test_not_a_class():
    with raises(ValueError("x")):
        Cart().add(-1)

def test_misspelt_match():
    with raises(ValueError, matches="x"):
        Cart().add(-1)

@pytest.mark.parametrize("actual, wanted", [
    (0.1 + 0.2, approx(0.3)), (0.3001, approx(0.3)), (0.3001, approx(0.3, abs=1e-3)), (101, approx(100, rel=0.001)),
    (1e6 + 0.5, approx(1e6, abs=0.1)), (1e-13, approx(0)), (math.nan, approx(math.nan)), (1e308, approx(math.inf)),
    (math.nan, approx(math.nan, nan_ok=True)), ((0.1 + 0.2, 1), approx([0.3, 1])), ([0.3], approx([0.3, 1])),
    ({"a": 0.1 + 0.2}, approx({"a": 0.3})), ({"a": 1, "b": 1}, approx({"a": 1})), (None, approx(1)),
    (Decimal("1.0000001"), approx(Decimal(1))), (1 + 1e-9j, approx(1 + 0j)), (["a", 1.0], approx(["a", 1])),
])
def test_approx(actual, wanted):
    assert actual == wanted

def test_approx_alone():
    assert approx(1)

def test_warns(recwarn):
    with warns(UserWarning, match="old") as record:
        warnings.warn("old way")
    with pytest.deprecated_call():
        warnings.warn("gone", DeprecationWarning)
    warnings.warn("more")
    assert (len(record), str(recwarn.pop(UserWarning).message)) == (1, "more")

def test_no_warning():
    with warns(UserWarning):
        pass

def test_counted_warning():
    warnings.warn("shown", DeprecationWarning)

def test_warning_as_error():
    warnings.warn("soon", FutureWarning)

@pytest.mark.filterwarnings("ignore:soon")
def test_filtered_warning():
    warnings.warn("soon", FutureWarning)

def test_returns():
    return False

def test_tuple():
    assert (1 == 2, "always true")
