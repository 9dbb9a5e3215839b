def inner():
    raise ValueError
def outer():
    try:
        return [1,
                inner()]
    finally:
        pass
try:
    outer()
except ValueError as e:
    tb = e.__traceback__
    while tb:
        print(tb.tb_frame.f_code.co_name, tb.tb_lineno)
        tb = tb.tb_next
