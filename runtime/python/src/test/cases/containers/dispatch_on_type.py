from collections.abc import Mapping
from functools import partialmethod, singledispatch, singledispatchmethod


@singledispatch
def describe(value):
    return "thing"


@describe.register
def _(value: int | float):
    return "number"


@describe.register(list)
@describe.register(tuple)
def _(value):
    return [describe(item) for item in value]


describe.register(Mapping, lambda value: "mapping")


class Printer:
    @singledispatchmethod
    def show(self, value, end="."):
        return f"{value}{end}"

    @show.register
    def _(self, value: str, end="."):
        return f"'{value}'{end}"

    shout = partialmethod(show, end="!")


print(describe([1, True, 2.5, "s", ({},)]), Printer().show(1), Printer().shout("a"))
