from _show import show

x = 1
def early():
    print(x)
    x = 2
def deleted():
    y = 1
    del y
    return y
def branch(flag):
    if flag:
        z = 1
    return z
def free():
    def g(): return w
    g()
    w = 1
def after_except():
    try:
        1 / 0
    except ZeroDivisionError as e:
        pass
    return e
show(early, deleted, lambda: branch(0), lambda: branch(1), free, after_except, lambda: nowhere)
