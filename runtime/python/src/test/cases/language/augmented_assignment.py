a = b = [1]
a += (2,)
t = u = (1,)
t += (2,)
class P: n = 1
p = P()
p.n += 5
d = {"k": 2}
d["k"] **= 10
n = 7
n //= 2; n <<= 4; n |= 3; n ^= 1; n %= 23; n -= 1; n /= 2
print(a, b, t, u, p.n, P.n, d, n)
s = ""
for i in range(400):
    kept = s
    s += str(i % 10)
other = kept
other += "é"
print(len(s), s[-3:], other[-3:], kept[-3:])
