from _show import show

s = "añb€c😀" * 9
print(len(s), s[1], s[-1], s[47], s[40:46], s[::-7], s.find("😀", 30), s.rindex("ñ"), s.count("€", 4), list(s[:3]), s[100:])
show(lambda: s[54], lambda: s["a"], lambda: s + 1, lambda: 1 in s, lambda: s * 1.5)
