import codecs
import itertools

for text in ("", "1 + 1", "A\u2262\u0391.", "Hi -\u263a-!", "\xe9+a", "~\\", "\U0001f600x", "\ud800 ", "\0\n"):
    data = text.encode("utf-7")
    print(data, data.decode("UTF7") == text, "".join(codecs.iterdecode((bytes([b]) for b in data), "utf-7")) == text)
for parts in itertools.product((b"+", b"+AOk", b"+AOl", b"+AOkA", b"+2D0", b"\xff"), (b"", b"-x", b"!")):
    data = b"a" + b"".join(parts)
    try:
        print(data, ascii(data.decode("utf-7")))
    except UnicodeDecodeError as error:
        print(data, error, ascii(data.decode("utf-7", "replace")))
