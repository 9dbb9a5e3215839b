import codecs

def attempt(function, *args):
    try:
        print(ascii(function(*args)))
    except UnicodeError as error:
        print(type(error).__name__, error.start, error.end, error.reason)

for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be":
    for text in "\ud800", "a\udfff", "\udc00\ud800b😀", "\ud83d" + "\ude00":
        data = text.encode(encoding, "surrogatepass")
        pieces = codecs.iterdecode([bytes([byte]) for byte in data], encoding, "surrogatepass")
        print(data.hex(), ascii(data.decode(encoding, "surrogatepass")), ascii("".join(pieces)))
        attempt(data.decode, encoding)
for encoding in "ascii", "latin-1", "cp1252", "cp437":
    attempt("a\ud800".encode, encoding, "surrogatepass")
for data, encoding in [(b"\xed\xa0A", "utf-8"), (b"\xedAA", "utf-8"), (b"\xed\xa0", "utf-8"), (b"\xed\xe0\x80", "utf-8"),
                       (b"\0\xd8a", "utf-16-le"), (b"\0\0\x11\0", "utf-32-le"), (b"\0\xd8\0", "utf-32-le"), (b"\xed\xa0\x80", "ascii")]:
    attempt(data.decode, encoding, "surrogatepass")

handler = codecs.lookup_error("surrogatepass")
for encoding, data in ("utf-8", b"\xed\xa0\x80"), ("utf-16", b"\0\xd8"), ("UTF_32_BE", b"\0\0\xd8\0"), ("utf-16-be", b"\0a"), ("ascii", b"\xff"):
    attempt(handler, UnicodeEncodeError(encoding, "a\ud800", 1, 2, "why"))
    attempt(handler, UnicodeEncodeError(encoding, "a\ud800", 0, 2, "why"))
    attempt(handler, UnicodeDecodeError(encoding, data, 0, 1, "why"))
