def describe(action):
    try:
        action()
    except Exception as e:
        print(repr(e), repr(e.__cause__), repr(e.__context__), e.__suppress_context__)
def chain(how):
    try:
        {}["k"]
    except KeyError as e:
        if how == 0: raise ValueError("implicit")
        if how == 1: raise ValueError("explicit") from e
        if how == 2: raise ValueError from None
        if how == 3: int("x")
        raise
for how in range(5):
    describe(lambda: chain(how))
def bare(): raise
describe(bare)
