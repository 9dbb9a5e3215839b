import io
import re
import unittest


class Account(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        print("class set up")

    def setUp(self):
        self.addCleanup(print, "cleaned", self.id().rpartition(".")[2])

    def test_passes(self):
        """Has a description."""
        with self.assertRaisesRegex(ValueError, "literal") as caught:
            int("x")
        self.assertIsInstance(caught.exception, ValueError)

    def test_fails(self):
        self.assertEqual(1, 2, "note")

    def test_breaks(self):
        raise KeyError("k")

    def test_each(self):
        for n in range(3):
            with self.subTest(n=n):
                self.assertNotEqual(n, 1)

    @unittest.skip("later")
    def test_skipped(self):
        pass

    @unittest.expectedFailure
    def test_known(self):
        self.fail()


for verbosity in (1, 2):
    stream = io.StringIO()
    result = unittest.TextTestRunner(stream=stream, verbosity=verbosity).run(unittest.defaultTestLoader.loadTestsFromTestCase(Account))
    print(re.sub(r'(?m)File ".*"|in \d\.\d+s|^ +[~^]+\n', "", stream.getvalue()), result.testsRun, result.wasSuccessful())
