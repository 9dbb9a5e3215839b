from _show import show

print((1025).to_bytes(2, "little"), (-2).to_bytes(2, "big", signed=True), int.from_bytes(b"\xff\x00", "big", signed=True))
print((255).bit_count(), bin(-5), oct(8), hex(2 ** 70), (5).numerator, round(25, -1), round(35, -1), round(-1251, -2))
show(lambda: (256).to_bytes(1, "big"), lambda: (-1).to_bytes(1, "big"))
