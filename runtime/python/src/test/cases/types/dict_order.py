from _show import show

d = {i: i for i in range(100)}
for i in range(0, 100, 3):
    del d[i]
for i in range(2000):
    d[i + 500] = d.pop(next(iter(d)))
    d[-1] = 0
    d.popitem()
print(len(d), list(d.items())[:4], sum(d.values()))
def grow():
    for key in d:
        d[-key] = 0
show(grow)
