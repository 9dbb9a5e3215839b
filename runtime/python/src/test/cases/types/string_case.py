for s in ("hello wORLD it's", "Straße", "ΟΔΟΣ", "Ab Cd", "123", "²", "a_1", " ", "", "É"):
    print(s.upper(), s.lower(), s.title(), s.capitalize(), s.swapcase(), s.casefold())
    print(*(int(t(s)) for t in (str.isalpha, str.isdigit, str.isdecimal, str.isalnum, str.isspace, str.istitle, str.isupper,
                                str.islower, str.isidentifier, str.isascii, str.isprintable)))
