import datetime, decimal, traceback
for action in (
    lambda: decimal.Decimal(1) + 1.0, lambda: datetime.date.min + 1, lambda: datetime.date.min.hour, lambda: [].sort(1),
    sorted, lambda: list(1, 2), lambda: print(colour=1), lambda: "a".strip(1), lambda: "a".replace("a", None),
):
    try:
        action()
    except Exception as e:
        print(*traceback.TracebackException.from_exception(e).format_exception_only(), end="")
error = SyntaxError("bad", ("in/rules.txt", 4, 5, "  a b c\n"))
print(error, SyntaxError("plain"), traceback.format_exception_only(error))
