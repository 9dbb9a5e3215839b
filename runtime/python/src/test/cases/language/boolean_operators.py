print(0 or "", 1 and [], None or 0 or "x", not [], not "a", 1 < 2 <= 2 != 3, 1 if () else 2)
for a in (0, 1):
    for b in (0, 1):
        print([bool(v) for v in (a and not b, a or b, not (a or b))], "y" if (a or b) and not (a and b) else "n")
        if not 0 <= a < b or a is None:
            print("out")
