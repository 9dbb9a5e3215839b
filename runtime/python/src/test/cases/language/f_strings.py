x, name, width = 3.14159, "né", 8
print(f"{x:.2f} {name!r:>{width}} {name!a} {{}} {x=} {width = :03d} {'a' 'b'}{1 + 1}", f"", f"{x:{width}.{2}e}|")
print(rf"\n{name}", "\N{BULLET} \x41 \101 \u00e9 \U0001f600", b"\x00\xff" b'a', 0x_ff, 0o17, 0b11, 1_0.0e1, 1e999)
