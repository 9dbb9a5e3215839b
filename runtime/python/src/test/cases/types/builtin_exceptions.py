e = OSError(2, "No such file", "x.txt")
print(type(e), e, e.errno, e.filename, e.args, repr(KeyError("k")), KeyError("k"), StopIteration(3).value, SystemExit(2).code)
print(IOError is OSError, UnicodeDecodeError.__mro__[1:3], issubclass(ZeroDivisionError, ArithmeticError), ImportError("m", name="n").name)
