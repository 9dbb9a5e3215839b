class Squares:
    def __getitem__(self, i):
        if not isinstance(i, int): return i
        if i >= 3: raise IndexError
        return i * i
    def __len__(self): return 3
class Countdown:
    def __init__(self): self.n = 3
    def __iter__(self): return self
    def __next__(self):
        self.n -= 1
        if self.n < 0: raise StopIteration
        return self.n
s = Squares()
print(list(s), 4 in s, list(reversed(s)), s[1:2, ..., ::3], list(Countdown()), 1 in Countdown())
