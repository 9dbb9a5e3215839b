from _show import show

class AppError(Exception):
    def __init__(self, code, text):
        super().__init__(f"{code}: {text}")
        self.code = code
class Both(AppError, KeyError): pass
try:
    raise Both(4, "gone")
except LookupError as e:
    e.add_note("note")
    print(e, e.code, e.args, e.__notes__, isinstance(e, AppError))
def throw(x): raise x
show(lambda: throw(1), lambda: throw(ValueError), lambda: throw(Exception(1, 2)))
