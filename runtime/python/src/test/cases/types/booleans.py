print(True + True, True & False, True | 2, -True, ~False, True == 1.0, {1: "a", True: "b"}, f"{True} {True:d} {False:>3}", isinstance(True, int))
