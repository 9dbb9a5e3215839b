"""Unit tests."""

from unittest._case import IsolatedAsyncioTestCase, SkipTest, TestCase, expectedFailure, skip, skipIf, skipUnless
from unittest._running import TestLoader, TestResult, TestSuite, TextTestResult, TextTestRunner, defaultTestLoader, main
