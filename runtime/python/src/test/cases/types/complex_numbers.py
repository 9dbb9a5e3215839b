from _show import show

z = 3 + 4j
print(z, abs(z), z * z, z / 2j, z ** 2, z.conjugate(), -1j, complex("1-2.5j"), complex(1), z == 3, 2 + 0j == 2, f"{z:.1f}", (-4) ** 0.5)
show(lambda: z < z, lambda: z // 2, lambda: complex("x"))
