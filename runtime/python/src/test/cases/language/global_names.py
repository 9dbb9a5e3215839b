def define():
    global made
    made = 1
define()
print(made, "made" in globals())
globals()["other"] = 2
print(other)
def size(): return len("abc")
print(size())
len = lambda _: "shadowed"
print(size())
del len
print(size(), __name__)
