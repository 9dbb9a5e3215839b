from _show import show

class Guard:
    def __init__(self, name, swallow=False): self.name, self.swallow = name, swallow
    def __enter__(self):
        print("enter", self.name)
        return self.name
    def __exit__(self, kind, value, tb):
        print("exit", self.name, kind, value, tb is None)
        return self.swallow
with Guard("a", True) as a, Guard("b") as b:
    raise KeyError(a + b)
def f():
    for _ in range(2):
        with Guard("loop"):
            continue
    with Guard("r"):
        return "returned"
def wrong():
    with 5: pass
show(f, wrong)
