for z in (3 + 4j, complex(1.5e308, 1.5e308), complex("inf+1j"), complex("nan+infj"), complex("nan+1j")):
    try:
        print(abs(z))
    except OverflowError as error:
        print(error)
