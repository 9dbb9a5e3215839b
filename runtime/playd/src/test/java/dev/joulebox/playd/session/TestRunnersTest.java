package dev.joulebox.playd.session;

import static dev.joulebox.playd.session.Bench.sh;
import static dev.joulebox.playd.session.Bench.write;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** How the shell starts Python's test runners. PytestTest has what the runner then does. */
class TestRunnersTest extends InOneSession {
    private static final String TRY = """
            try() { "$@" 2>&1 | grep -oE '^(OK|FAILED \\(|[0-9]+ (failed|passed|error))|Failed.* [0-9]+'; echo $PIPESTATUS; }
            """;

    @Test
    void noRunnerPassesOverAFailingTest() throws Exception {
        write(session, "mixed/calc.py", "def add(a, b):\n    return a - b\n");
        write(session, "mixed/tests/test_calc.py", """
                import unittest
                from calc import add
                class TestMixin:
                    def test_zero(self): self.assertEqual(add(1, 0), 1)
                class Sums(TestMixin, unittest.TestCase): pass
                def test_add(): assert add(1, 2) == 3
                """);
        assertThat(sh(session, TRY + """
                        cd mixed
                        try pytest -q # The working directory is not on its path.
                        try python3 -m pytest -q -k add; try python3 -m unittest discover -s tests
                        sed -i 's/a - b/a + b/' calc.py; try python3 -m unittest discover -s tests
                        """).ok().lines())
                .containsExactly("1 error", "2", "1 failed", "1", "1 failed", "FAILED (", "1", "OK", "0");
    }

    @Test
    void pydocShowsTheModulesThatItsArgumentsName() throws Exception {
        write(session, "manual/shop/__init__.py", "'Sells things.'\n");
        write(session, "manual/shop/till.py", "def total(prices):\n    'Adds them up.'\n");
        write(session, "manual/loose.py", "'Stands alone.'\n");
        assertThat(sh(session, """
                        cd manual
                        python3 -m pydoc shop shop.till.total textwrap.dedent ./loose.py absent; echo "status $?"
                        python3 -m pydoc -w shop; grep -c 'Sells' shop.html
                        """).ok())
                .contains("shop - Sells things.", "PACKAGE CONTENTS\n    till\n", "Adds them up.")
                .contains("textwrap.dedent = dedent(text)", "loose - Stands alone.")
                .contains("No Python documentation found for 'absent'", "status 1", "wrote shop.html\n1");
    }

    @Test
    void runsTheExamplesOfModulesAndTextFiles() throws Exception {
        write(session, "docs/twice.py", """
                def twice(n):
                    '''
                    >>> twice(2)
                    4
                    >>> twice(3)
                    7
                    '''
                    return n * 2
                if __name__ == "__main__":
                    import doctest
                    raise SystemExit(doctest.testmod().failed)
                """);
        write(session, "docs/usage.md", "\ufeff>>> from twice import twice\r\n>>> twice('a')\r\n'aa'\r\n");
        assertThat(sh(session, TRY + "cd docs; try python3 twice.py; try python3 -m doctest -v usage.md twice.py")
                        .ok()
                        .lines())
                .containsExactly("Failed*** 1", "1", "2 passed", "1 passed", "Failed*** 1", "1");
    }
}
