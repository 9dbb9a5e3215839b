print(["é".center(4, "*"), "ab".center(5), "a".ljust(3, "."), "a".rjust(3), "-5".zfill(4), "a\tbc\td".expandtabs(4), "ab" * -1])
print("hello".translate(str.maketrans("el", "ip", "o")), "ab".translate({97: "xy", 98: None}))
