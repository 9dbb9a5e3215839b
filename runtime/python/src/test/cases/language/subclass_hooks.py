class Plugin:
    known = {}
    def __init_subclass__(cls, key, **rest):
        super().__init_subclass__(**rest)
        cls.known[key] = cls
    def __class_getitem__(cls, item): return cls.__name__, item
class Csv(Plugin, key="csv"): pass
class Odd:
    def __new__(cls, v): return v
class Names(list[str]): pass
print(Plugin.known, Csv[int], Odd(4), Names.__bases__, Names.__orig_bases__)
