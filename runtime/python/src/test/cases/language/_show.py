def show(*thunks):
    """Prints what each function gives, or what it raises."""
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")

NAME = "shared_name"
