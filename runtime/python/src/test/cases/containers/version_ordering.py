from functools import cached_property, cmp_to_key, total_ordering


@total_ordering
class Version:
    def __init__(self, text):
        self.text = text

    @cached_property
    def parts(self):
        print("parsing", self.text)
        return tuple(map(int, self.text.split(".")))

    def __eq__(self, other):
        return self.parts == other.parts

    def __lt__(self, other):
        return self.parts < other.parts


old, new = Version("1.9"), Version("1.10")
for a, b in ((old, new), (new, old), (old, old)):
    print(a < b, a <= b, a > b, a >= b, a != b)
print(sorted(["3", "30", "34", "5", "9"], key=cmp_to_key(lambda a, b: int(b + a) - int(a + b))))
