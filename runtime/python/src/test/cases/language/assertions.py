from _show import show

def check(x):
    assert x > 0, f"{x} is not positive"
    assert x < 5
    return x
show(lambda: check(1), lambda: check(-1), lambda: check(9))
