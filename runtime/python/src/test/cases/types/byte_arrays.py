from _show import show

a = bytearray(b"abc")
a[0] = 65
a += b"de"
a.append(33)
a[1:3] = b"-"
del a[-1]
a.insert(0, 48)
print(a, a.pop(), a.decode(), a == b"0A-d", a.lower())
sieve = bytearray([1]) * 10
sieve[4::2] = bytes(3)
print(list(sieve))
show(lambda: hash(a), lambda: a.append(300))
