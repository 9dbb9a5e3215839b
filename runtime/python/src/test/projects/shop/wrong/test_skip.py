import pytest

pytest.skip("everything")
