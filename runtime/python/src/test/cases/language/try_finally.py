def f(how):
    for i in range(2):
        try:
            try:
                if how == "return": return "body"
                if how == "break": break
                if how == "continue": continue
                raise KeyError(how)
            finally:
                print("inner", end=" ")
        except KeyError:
            print("caught", end=" ")
        finally:
            print("outer", end=" ")
    return "end"
for how in ("return", "break", "continue", "raise"):
    print(f(how))
def overrides():
    try:
        1 / 0
    finally:
        return "swallowed"
def keeps():
    x = 1
    try:
        return x
    finally:
        x = 2
print(overrides(), keeps())
