import random, warnings, zlib

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    import audioop
print(*(each.message for each in caught))

def show(name, *args):
    try:
        result = getattr(audioop, name)(*args)
    except (audioop.error, TypeError, ValueError) as error:
        result = f"{type(error).__name__}: {error}"
    print(name, result if len(repr(result)) < 70 else zlib.crc32(repr(result).encode()), end="; ")

chance = random.Random(1)
for width in 1, 2, 3, 4:
    ends = b"\xff" * (width - 1) + b"\x7f" + bytes(width - 1) + b"\x80"
    quiet = b"".join(chance.randrange(-90, 90).to_bytes(width, "little", signed=True) for _ in range(80))
    for data in b"", ends * 2, chance.randbytes(240), quiet, b"12345":
        for name in "max minmax avg rms avgpp maxpp cross reverse byteswap lin2ulaw lin2alaw ulaw2lin alaw2lin".split():
            show(name, data, width)
        for name, *rest in [("getsample", 1), ("mul", -1.7), ("bias", -300), ("tomono", 0.5, 0.9), ("tostereo", 2, -0.3),
                            ("lin2lin", 1), ("lin2lin", 3), ("lin2adpcm", None), ("lin2adpcm", (-9, 40)), ("adpcm2lin", None),
                            ("ratecv", 1, 8000, 11025, None), ("ratecv", 2, 44100, 8000, (-3, ((1, 2), (3, 4))), 6, 4)]:
            show(name, data, width, *rest)
        show("add", data, data[::-1], width)
        print()

every = b"".join(sample.to_bytes(2, "little") for sample in range(65536))
noise = chance.randbytes(400)
for call in [("lin2ulaw", every, 2), ("lin2alaw", every, 2), ("lin2adpcm", every, 2, None), ("ulaw2lin", bytes(range(256)), 2),
             ("alaw2lin", bytes(range(256)), 2), *(("adpcm2lin", b"\x70", 2, (0, level)) for level in range(90)),
             ("findfit", noise, audioop.mul(noise[100:160], 2, 0.5)), ("findfit", bytes(8), bytes(4)), ("findfit", b"", noise),
             ("findfactor", noise, noise[::-1]), ("findfactor", noise, b""), ("findmax", noise, 9), ("findmax", noise, 201),
             ("findmax", b"1", 0), ("max", b"", 5), ("ulaw2lin", b"", 0), ("add", b"1", b"", 1), ("lin2adpcm", b"", 1, 5),
             ("ratecv", b"", 1, 0, 1, 1, None), ("ratecv", b"", 1, 1, 0, 1, None), ("ratecv", b"", 1, 1, 1, 1, (0, ()))]:
    show(*call)
print()
