import asyncio
import os

import pytest
import pytest_asyncio
from shop import Cart

loops = []


@pytest_asyncio.fixture
async def queue():
    loops.append(asyncio.get_running_loop())
    yield asyncio.Queue()
    await asyncio.sleep(0)

@pytest.mark.asyncio
async def test_shares_its_fixtures_loop(queue):
    await queue.put(1)
    assert await queue.get() == 1 and loops == [asyncio.get_running_loop()]

@pytest.mark.asyncio
async def test_has_a_new_loop():
    assert asyncio.get_running_loop() not in loops

@pytest.mark.asyncio
async def test_fails_after_waiting():
    assert await asyncio.sleep(0.001, 1) == 2

async def test_unmarked(): pass

@pytest.mark.skipif("False")
def test_condition_in_a_string(): pass

def test_mocker(mocker):
    mocker.patch("os.getcwd", return_value="nowhere")
    cart = Cart()
    spy = mocker.spy(cart, "add")
    assert (os.getcwd(), cart.add(5), spy.spy_return) == ("nowhere", 1, 1)
    spy.assert_called_once_with(5)

def test_mocker_has_stopped(): assert os.getcwd() != "nowhere"

def test_process():
    import subprocess
    subprocess.run(["true"])
