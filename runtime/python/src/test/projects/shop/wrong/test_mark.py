import pytest


@pytest.mark.slwo
def test_typo(): pass
