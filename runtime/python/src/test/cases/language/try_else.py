from _show import show

def f(v):
    try:
        n = int(v)
    except (TypeError, ValueError) as e:
        return type(e).__name__
    else:
        return 10 // n
show(lambda: f("2"), lambda: f("x"), lambda: f(None), lambda: f(0))
