try:
    try:
        raise ExceptionGroup("many", [ValueError(1), TypeError(2), ExceptionGroup("in", [ValueError(3), KeyError(4)])])
    except* ValueError as g:
        print(repr(g))
    except* TypeError:
        raise
except ExceptionGroup as rest:
    print(rest, rest.exceptions)
try:
    raise OSError("alone")
except* OSError as g:
    print(repr(g))
