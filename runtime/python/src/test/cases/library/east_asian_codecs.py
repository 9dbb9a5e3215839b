"""Every character and every code of each codec, and text in pieces."""
import codecs, io, zlib

NAMES = "big5 big5hkscs cp932 cp949 cp950 euc_jis_2004 euc_jisx0213 euc_jp euc_kr gb18030 gb2312 gbk johab shift_jis shift_jis_2004 shift_jisx0213"
SHIFTED = {"hz": [b"~{"], "iso2022_kr": [b"\x1b$)C\x0e"], "iso2022_jp": [b"\x1b$B"], "iso2022_jp_1": [b"\x1b$(D"], "iso2022_jp_2": [b"\x1b$A", b"\x1b$(C"], "iso2022_jp_3": [b"\x1b$(O"], "iso2022_jp_2004": [b"\x1b$(Q", b"\x1b$(P"], "iso2022_jp_ext": [b"\x1b(I"]}
EVERY = "".join(map(chr, [*range(0x10000), *range(0x20000, 0x2FB00), 0x10FFFF]))
PAIRS = b"".join(bytes([lead, trail, 10, 10]) for lead in range(0x80, 0x100) for trail in range(0x30, 0x100))
THIRD = b"".join(bytes([0x8F, lead, trail, 10]) for lead in range(0xA1, 0xFF) for trail in range(0xA1, 0xFF))
SEVEN = b"".join(bytes([lead, trail]) for lead in range(0x21, 0x7E) for trail in range(0x21, 0x7E))
codecs.register_error("span", lambda error: (str(error.end - error.start), error.end))

for name in NAMES.split() + list(SHIFTED):
    written = EVERY.encode(name, "span")
    codes = [shift + SEVEN for shift in SHIFTED[name]] if name in SHIFTED else [PAIRS, written, THIRD * name.startswith("euc_j")]
    print(name, zlib.crc32(written), [zlib.crc32(data.decode(name, "span").encode()) for data in codes])

for name, text in {"Shift-JIS": "表示\nｶﾅ\\\n", "csiso2022kr": "한글\n두번째\n", "hz": "中文~\n字\n", "GB18030": "😀€\n中\n", "eucjis2004": "か゚か\n"}.items():
    with open("text", "w", encoding=name) as file:
        for line in text.splitlines():
            print(line, file=file)
    with open("text", "rb") as raw, open("text", encoding=name) as file:
        data = raw.read()
        print(data, file.read(1), list(file), file.seek(0), file.read() == text)
    print(b"".join(codecs.iterencode(text, name)) == data, "".join(codecs.iterdecode((bytes([byte]) for byte in data), name)) == text, codecs.getreader(name)(io.BytesIO(data)).readlines())
print(list(io.TextIOWrapper(io.BytesIO(b"~\none ~\nline\ntwo"), "hz")))
for fault in (lambda: b"a\x81".decode("gbk"), lambda: b"\xff\xff".decode("euc-kr"), lambda: "é".encode("sjis")):
    try:
        fault()
    except UnicodeError as error:
        print(error)
print(b"\x1b$B\x7e\x7e".decode("iso2022_jp", "backslashreplace"), ascii(b"\x81 ".decode("sjis", "surrogateescape")))
print([ascii("".join(codecs.iterdecode((bytes([byte]) for byte in "é\u20ac😀".encode(name)), name))) for name in ("unicode_escape", "raw_unicode_escape")])
