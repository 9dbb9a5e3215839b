import enum
import sys

import pytest

pytestmark = pytest.mark.web("any")


class Colour(enum.Enum):
    RED = 1


@pytest.mark.skip(reason="later")
def test_skip(): assert 0
@pytest.mark.skip
def test_bare_skip(): assert 0
@pytest.mark.skipif(sys.version_info < (3, 0), reason="old")
def test_not_skipped(): assert 0
@pytest.mark.skipif(True)
def test_no_reason(): pass
@pytest.mark.xfail
def test_xfail(): assert 0
@pytest.mark.xfail(reason="known")
def test_xpass(): pass
@pytest.mark.xfail(strict=True)
def test_strict(): pass
@pytest.mark.xfail(raises=KeyError)
def test_other_failure(): assert 0
@pytest.mark.xfail(False, reason="no")
def test_unmet(): assert 0
@pytest.mark.xfail(run=False)
def test_not_run(): sys.exit()
def test_imperative_skip(): pytest.skip("now")
def test_imperative_xfail(): pytest.xfail("now")
def test_optional(): pytest.importorskip("no_such_module")
@pytest.mark.slow
def test_slow(request): assert request.node.get_closest_marker("web").args == ("any",)

@pytest.mark.parametrize("value", [1, -2.5, "é\n", b"\xff", None, True, [1], Colour.RED, int, len, "", "a b", "x", "x"])
def test_ids(value): assert value

@pytest.mark.parametrize("a", [1, 2], ids=["one", "two"])
@pytest.mark.parametrize(("b", "c"), [(1, 2), pytest.param(3, 4, id="big", marks=pytest.mark.xfail)])
def test_product(a, b, c): assert a + b <= c - 1

@pytest.mark.parametrize("n", (n for n in range(2)), ids=lambda n: f"n={n}")
def test_generated(n, sized, default=1): assert n <= sized

@pytest.mark.parametrize("n", [1, 2])
class TestGroup:
    def test_one(self, n): assert n == 1
    @staticmethod
    def test_static(n): assert n
    class TestInner:
        def test_deep(self, n): assert n == 2


class Base:
    def test_inherited(self): assert self.value == 1
class TestFirst(Base):
    value = 1
    def test_own(self): self.left = 1
    def test_fresh_instance(self): assert not hasattr(self, "left")
class TestSecond(Base):
    value = 2
class TestWithInit:
    def __init__(self): pass
    def test_never(self): assert 0
class TestHidden:
    __test__ = False
    def test_never(self): assert 0
test_data = [1]
