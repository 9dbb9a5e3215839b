table = dict.fromkeys("ab")
try:
    for key in table:
        table[key] = table.pop(key)
except RuntimeError as error:
    print(error)


class Described:
    def __get__(self, instance, owner):
        return f"about {owner.__name__}"


class Thing:
    __doc__ = Described()


print(Thing.__doc__)
