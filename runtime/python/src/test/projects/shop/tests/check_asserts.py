import sys

import pytest
from shop import Cart, total


def test_call():
    assert total([1, 2]) == 4

def test_attribute():
    cart = Cart([1])
    assert len(cart.items) > 1, "too few"

def test_chain():
    assert 1 < 3 < 2 < undefined

def test_either():
    low, high = 1, 2
    assert low == 2 or not high or (low and None)

def test_text():
    assert "one\ntwo" == "one\ntoo"

def test_dict():
    assert {"a": 1, "b": 2} == {"a": 2, "c": 3}

def test_dataclass():
    assert Cart([1]) == Cart([2])

def test_stars():
    assert max(*[1, 2], **{"key": abs}) in (
        0,
        -1,
    )

def test_each_part_runs_once_and_in_order():
    seen = []
    def note(value):
        seen.append(value)
        return value
    assert note(1) + note(2) == note(3) and (last := note(4)) and not note(0) or note(9)
    assert seen == [1, 2, 3, 4, 0] and last == 4
    assert all(note(n) for n in (5, 6)), note("unused")
    assert "unused" not in seen

def test_bad_repr():
    class Odd:
        def __repr__(self):
            raise RuntimeError
    assert Odd() == 1

def test_falsy_result():
    class Empty:
        def __eq__(self, other):
            return []
    assert Empty() == 1

def test_deep():
    Cart().add(-1)

def test_chained():
    try:
        {}["key"]
    except KeyError as error:
        raise ValueError("wrapped") from error

def test_exit():
    sys.exit(0)

def test_recursion():
    def down(n):
        return down(n + 1)
    down(0)

def test_fail_is_not_swallowed():
    try:
        pytest.fail("stop")
    except Exception:
        pass
