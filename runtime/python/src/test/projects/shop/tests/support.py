import pytest


@pytest.fixture(name="answer")
def the_answer():
    return 42
