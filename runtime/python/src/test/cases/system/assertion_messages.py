import logging
import unittest

case = unittest.TestCase()
checks = [("Equal", [1, 2, 3], [1, 5]), ("Equal", {"a": 1}, {"a": 2}), ("Equal", "one\ntwo\n", "one\ntoo\n"), ("Equal", "abc", "abd"), ("Equal", {1}, {2}), ("Equal", "x" * 90 + "a", 5), ("True", 0), ("In", 1, []), ("IsNone", 1), ("AlmostEqual", 1.0, 1.1), ("Greater", 1, 2), ("CountEqual", "aab", "abb"), ("Regex", "a", "b"), ("Raises", KeyError, int), ("IsInstance", 1, str)]
for name, *arguments in checks:
    try:
        getattr(case, "assert" + name)(*arguments)
    except AssertionError as error:
        print(error)
with case.assertLogs("audit", "INFO") as logs:
    logging.getLogger("audit.login").info("hello %s", "al")
print(logs.output)
