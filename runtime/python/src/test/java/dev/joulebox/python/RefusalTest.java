package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.toolchain.RejectedException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x = 1~import subprocess           | job.py:2:1: module 'subprocess' is not supported; a guest cannot start
            def f():~  from ctypes import a   | job.py:2:3: module 'ctypes' is not supported
            import socket as s                | job.py:1:1: module 'socket' is not supported
            import multiprocessing.pool       | job.py:1:1: module 'multiprocessing.pool' is not supported
            from urllib import request        | job.py:1:1: 'urllib.request' is not supported
            print(eval('1'))                  | job.py:1:7: 'eval' is not supported; parse the text
            run = exec                        | job.py:1:7: 'exec' is not supported
            import sys as s~s.getrefcount(1)  | job.py:2:1: 'sys.getrefcount' is not supported
            class A:~  def __del__(s): pass   | job.py:2:3: '__del__' is not supported
            print 'a'                         | job.py:1:1: SyntaxError: Missing parentheses
            if x:~pass                        | job.py:2:1: IndentationError
            x = (1,                           | job.py:1:5: SyntaxError: '(' was never closed
            def f():~  nonlocal x             | job.py:2:3: SyntaxError: no binding for nonlocal 'x'
            break                             | job.py:1:1: SyntaxError: 'break' outside loop
            return 1                          | job.py:1:1: SyntaxError: 'return' outside function
            await x                           | job.py:1:1: SyntaxError: 'await' outside async function
            f(a=1, a=2)                       | job.py:1:8: SyntaxError: keyword argument repeated
            """)
    void namesThePlaceAndTheReason(String program, String start) {
        assertThatThrownBy(() -> translate(program.replace('~', '\n')))
                .isInstanceOf(RejectedException.class)
                .hasMessageStartingWith(start);
    }

    @Test
    void refusesWhatIsTooDeepOrTooLarge() {
        assertThatThrownBy(() -> translate("x = 1" + " + 1".repeat(5000))).hasMessageContaining("nested more than");
        assertThatThrownBy(() -> translate("#".repeat(3 << 20))).hasMessageContaining("larger than 2 MiB");
    }

    @Test
    void admitsANameThatTheProgramDefinesItself() throws Exception {
        assertThat(translate("def eval(tree): return tree\nprint(eval(1))")).contains("package main");
    }

    private static String translate(String program) throws Exception {
        return Guests.PYTHON.translate(Guests.source(program));
    }
}
