def t(x):
    print(x, end=" ")
    return x
d = {}
d[t("key")] = t("value")
t(1) + t(2) * (t(0) or t(3))
{t("a"): t("b"), t("c"): t("d") if t("e") else 0}
print(t(1) < t(2) < t(0) < t(9), [t(4), *[t(5)], t(6)])
def f():
    a = 1
    return a + (a := 10) + a
i = 0
i, d[i] = 5, 6
print(f(), d)
