import codecs

for name in ("cp437", "KOI8" + "-R", "iso-8859-15", "mac_roman", "utf-16", "raw_unicode_escape"):
    data = "Aé€ж".encode(name, "backslashreplace")
    print(codecs.lookup(name).name, data, data.decode(name))
codecs.register_error("dash", lambda error: ("-", error.end))
print("aéb".encode("ascii", "dash"), b"a\xffb".decode("utf-8", "dash"), "é".encode("ascii", "namereplace"))
print(codecs.encode("abc", "rot13"), codecs.decode(b"6869", "hex"), "bücher.example".encode("idna"))
for name in ("utf-8", "utf-16"):
    decoder = codecs.getincrementaldecoder(name)()
    print([decoder.decode(bytes([byte])) for byte in "é😀".encode(name)])
try:
    "a".encode("hex")
except LookupError as error:
    print(error)

for wrong in (
    lambda: codecs.charmap_decode(b"a", "strict", {97: 0x110000}),
    lambda: codecs.charmap_decode(b"a", "strict", {97: -1}),
    lambda: codecs.charmap_decode(b"a", "strict", {97: b"a"}),
    lambda: codecs.charmap_encode("a", "strict", {97: 256}),
    lambda: codecs.charmap_encode("a", "strict", {97: [1]}),
    lambda: codecs.escape_encode(bytearray(1)),
):
    try:
        print(wrong())
    except TypeError as error:
        print(error)
