from _show import show

print("%s %r %5d|%-5d|%05.1f %x %#o %+e %c%c %% %.2s %*d %.3d" % ("a", "a", 1, 2, 3.14159, 255, 8, 1e5, 65, "z", "abc", 3, 1, 5))
print("%(a)s-%(b)03d" % {"a": 1, "b": 2}, "%s" % [1], "%s" % ((1, 2),), "%d" % 2.9, b"%s=%d" % (b"\xff", 1))
show(lambda: "%d" % "a", lambda: "%s %s" % (1,), lambda: "a" % 1, lambda: "%y" % 1)
