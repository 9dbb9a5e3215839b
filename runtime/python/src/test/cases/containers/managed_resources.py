import io
from contextlib import ExitStack, closing, contextmanager, nullcontext, redirect_stdout, suppress


@contextmanager
def transaction(name):
    print("begin", name)
    try:
        yield name.upper()
    except KeyError as error:
        print("rolled back", error)
    finally:
        print("end", name)


@transaction("decorated")
def work():
    raise KeyError("k")


work()
work()
with suppress(ValueError), transaction("a") as label, nullcontext(1) as one:
    print(label, one)
    raise ValueError
with ExitStack() as stack:
    print([stack.enter_context(transaction(name)) for name in "xy"])
    stack.callback(print, "callback", 1)
    {}["missing"]
with closing(io.StringIO()) as buffer, redirect_stdout(buffer):
    print("hidden")
    captured = buffer.getvalue()
print(repr(captured), buffer.closed)
