import unittest

import pytest

from .data import VALUE

started = []


def setUpModule(): started.append("module")
def test_nearest_conftest(user): assert user == "unit"


class Cases(unittest.TestCase):
    @classmethod
    def setUpClass(cls): started.append("class")
    def setUp(self): self.value = VALUE
    @pytest.fixture(autouse=True)
    def folder(self, tmp_path): self.path = tmp_path
    def test_passes(self): self.assertEqual((started, self.value, self.path.is_dir()), (["module", "class"], 1, True))
    def test_fails(self): self.assertEqual(self.value, 2)
    def test_plain(self): assert self.value == 2
    @unittest.skip("no")
    def test_skipped(self): pass
    def test_skips_itself(self): self.skipTest("no")
    @unittest.expectedFailure
    def test_expected(self): self.fail()
    @unittest.expectedFailure
    def test_unexpected(self): pass
    def test_subtests(self):
        for n in range(3):
            with self.subTest(n=n):
                self.assertLess(n, 1)
    def test_cleanup(self): self.addCleanup(divmod, 1, 0)


class BrokenClass(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise RuntimeError
    def test_one(self): pass


class BrokenTearDown(unittest.TestCase):
    def tearDown(self): raise RuntimeError
    def test_passes(self): pass
    def test_fails(self): self.fail()


class Async(unittest.IsolatedAsyncioTestCase):
    async def test_fails(self): self.fail()
