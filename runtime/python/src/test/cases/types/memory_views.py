data = bytearray(b"abcdef")
view = memoryview(data)[1:5]
view[0] = 66
view[2:] = b"XY"
print(data, len(view), bytes(view[::-1]), view.tolist(), view == b"BcXY", b"".join([view[:1]]))
