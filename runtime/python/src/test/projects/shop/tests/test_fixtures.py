import logging
import os
import sys
from unittest import mock

import pytest
import shop.cart


@pytest.fixture(scope="module", params=["a", "b"])
def backend(request, events):
    events.append("open " + request.param)
    yield request.param
    events.append("close " + request.param)

@pytest.fixture(scope="module")
def client(backend, events):
    yield backend.upper()
    events.append("drop " + backend)

@pytest.fixture(autouse=True)
def marker(monkeypatch):
    monkeypatch.setenv("SHOP", "on")

@pytest.fixture
def user(user):
    return user + " inner"

@pytest.fixture
def doubled(request):
    return request.param * 2

@pytest.fixture
def broken():
    raise RuntimeError("in setup")

@pytest.fixture
def leaky():
    yield
    raise RuntimeError("in teardown")

@pytest.fixture
def twice():
    yield
    yield

@pytest.fixture(scope="module")
def too_wide(tmp_path): pass

@pytest.fixture
def circle(circle): pass

@pytest.fixture
def watcher(request, events):
    request.addfinalizer(lambda: events.append(request.node.report_call.outcome))

@pytest.mark.parametrize("n", [1])
def test_first(client, backend, n): assert client == backend.upper()
def test_second(backend): pass
def test_order(events): assert events == ["open a", "drop a", "close a", "open b"]
def test_override(user, answer): assert (user, answer, os.environ["SHOP"]) == ("outer inner", 42, "on")
@pytest.mark.parametrize("user", ["given"])
def test_given(user, request): assert user == request.getfixturevalue("user") == "given"
@pytest.mark.parametrize("doubled", [1, 2], indirect=True)
def test_indirect(doubled): assert doubled == 2
def test_broken(broken): pass
def test_leaky(leaky): pass
def test_twice(twice): pass
def test_missing(nothing): pass
def test_too_wide(too_wide): pass
def test_circle(circle): pass
def test_called(): broken()
@pytest.mark.usefixtures("watcher")
def test_watched(): assert 0
def test_was_watched(events): assert events[-1] == "failed"

def test_files(tmp_path, tmpdir, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmpdir.join("a.txt").write("x")
    assert os.listdir() == ["a.txt"] and (tmp_path / "a.txt").read_text() == "x"
    assert not list(tmp_path_factory.mktemp("other").iterdir())

def test_output(capsys):
    print("é")
    print("e", file=sys.stderr)
    assert capsys.readouterr() == ("é\n", "e\n") and capsys.readouterr().out == ""

def test_descriptors(capfd):
    os.write(1, b"raw")
    assert capfd.readouterr().out == "raw"

def test_input(): input()

def test_logs(caplog):
    shop.Cart().add(1)
    with caplog.at_level(logging.INFO, logger="shop"):
        shop.Cart().add(2)
    assert caplog.record_tuples == [("shop.cart", logging.INFO, "added 2")] and "added 2" in caplog.text

def test_wrong_log_call(): logging.getLogger("shop").error("%d", "x")

def test_patches(monkeypatch):
    monkeypatch.setattr("shop.cart.total", len)
    monkeypatch.setattr("builtins.input", lambda: "typed")
    monkeypatch.delattr(shop.Cart, "add")
    monkeypatch.setitem(os.environ, "SHOP_MORE", "1")
    assert shop.cart.total([5]) == 1 and input() == "typed"
def test_undone(): assert shop.cart.total([5]) == 5 and shop.Cart.add and "SHOP_MORE" not in os.environ
def test_misspelt_patch(monkeypatch): monkeypatch.setattr(shop, "totl", 1)

@mock.patch("shop.cart.total", return_value=7)
def test_mock(fake, answer): assert shop.cart.total([]) + answer == 49


class TestState:
    @pytest.fixture(autouse=True)
    def fill(self, answer):
        self.answer = answer
    @classmethod
    def setup_class(cls): cls.calls = []
    def setup_method(self, method): self.calls.append(method.__name__)
    def teardown_method(self): self.calls.append("end")
    def test_a(self): assert self.answer == 42
    def test_b(self): assert self.calls == ["test_a", "end", "test_b"]
