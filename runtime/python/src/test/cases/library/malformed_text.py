"""Every kind of codec under every kind of error handler, on seeded input that is mostly malformed."""

import codecs
import io
import unicodedata
import warnings
import zlib

state = 1


def below(limit):
    global state
    state = state * 48271 % 2147483647
    return state % limit


def some(pieces, most):
    return pieces[0][:0].join(pieces[below(len(pieces))] for _ in range(1 + below(most)))


def each(data):
    return [bytes([byte]) for byte in data]


def described(error):
    return f"<{error.encoding} {error.start} {error.end} {error.reason} {len(error.object)}>"


CUSTOM = {
    "described": lambda error: (described(error), error.end),
    "one_step": lambda error: ("*", error.start + 1),
    "from_the_end": lambda error: ("~", error.end - len(error.object) or error.end),
    "too_far": lambda error: ("", 99),
    "not_ascii": lambda error: ("\xe9", error.end),
    "one_byte": lambda error: (b"x", error.end),
    "four_bytes": lambda error: (b"wxyz", error.end),
    "no_tuple": lambda error: ["", error.end],
    "surrogate_of_mine": lambda error: ("s", error.end),
}
for name, handler in CUSTOM.items():
    codecs.register_error(name, handler)
USUAL = ["strict", "ignore", "replace", "backslashreplace", "surrogateescape", "surrogatepass"]
HANDLERS = [*USUAL, "xmlcharrefreplace", "namereplace", "missing", *CUSTOM]

NARROW = each(b"a\n\r\x80\x81\x8f\x90\x98\xa0\xbf\xc0\xc2\xe0\xed\xef\xf0\xf4\xff") + [b"\xef\xbb\xbf", b"\xed\xa0\x80"]
UNITS = [b"a\0", b"\xff\xfe", b"\0\xd8", b"\0\xdc", b"\x80\xdc", b"\n\0", b"\xd8"]
WIDE = [b"a\0\0\0", b"\xff\xfe\0\0", b"\0\xd8\0\0", b"\0\0\x11\0", b"\n\0\0\0", b"\x80", b"\0\0"]
ESCAPES = each(b"\\\\\\xuUN{}0147afgn\n\xe9_+ ") + rb"\x \u \U0011 \U0000 00 \N{ \N{LF} \N{digit} \777".split()
SHIFTED = each(b"+++--Aa/2 \x80\n") + b"+AGE +2AA 3AA +2ADcAA".split()
EASTERN = each(b"a\n\x0e0~{\x1b$\x80\x81\x8e\x8f\xa1\xb0\xff") + [b"\x1b$B", b"\x1b(B", b"~{", b"\x810"]
CODECS = {
    "utf-8 utf-8-sig ascii latin-1 cp1252 cp1251": NARROW,
    "utf-16 utf-16-le utf-16-be": UNITS + [unit[::-1] for unit in UNITS],
    "utf-32 utf-32-le utf-32-be": WIDE + [unit[::-1] for unit in WIDE],
    "unicode_escape raw_unicode_escape": ESCAPES,
    "utf-7": SHIFTED,
    "euc_jp gb18030 hz iso2022_jp": EASTERN,
}
TEXT = list("a\n\\+\x80\xe9\u20ac\u0416\u4e00\ud800\udc00\udc80\udcff\U0001f600\ufeff")


def outcome(function, *args):
    try:
        return ascii(function(*args))
    except (UnicodeDecodeError, UnicodeEncodeError) as error:
        return described(error)
    except (LookupError, TypeError, ValueError) as error:
        return f"{type(error).__name__}: {error}"


def in_pieces(convert, whole):
    cut = below(len(whole) + 1)
    return convert(whole[:cut]), convert(whole[cut:]), convert(whole[:0], True)


def from_a_file(data, codec, errors):
    """A file's errors count from the start of a chunk, whose size is not fixed."""
    whole, lines, chars = (io.TextIOWrapper(io.BytesIO(data), codec, errors) for _ in range(3))
    try:
        return whole.read(), list(lines), list(iter(lambda: chars.read(1), ""))
    except UnicodeError:
        return None


def trial(codec, errors, data, text):
    yield outcome(data.decode, codec, errors)
    yield outcome(text.encode, codec, errors)
    yield outcome(in_pieces, codecs.getincrementaldecoder(codec)(errors).decode, data)
    yield outcome(in_pieces, codecs.getincrementalencoder(codec)(errors).encode, text)
    if errors in USUAL:
        yield outcome(from_a_file, data, codec, errors)
    if codec == "unicode_escape":
        yield outcome(codecs.escape_decode, data, errors)


with warnings.catch_warnings(action="ignore"):
    for names, pieces in CODECS.items():
        for codec in names.split():
            sums = []
            for errors in HANDLERS:
                results = [line for _ in range(20) for line in trial(codec, errors, some(pieces, 6), some(TEXT, 4))]
                sums.append(f"{zlib.crc32(' '.join(results).encode('utf-8', 'surrogatepass')) & 0xFFFF:04x}")
            print(codec, *sums)

for data in (rb"a\x4g", rb"\u12", rb"\U00110000!", rb"\N{nothing}!", rb"\N{LF}\N{digit one}", rb"\N{KEYCAP DIGIT ONE}"):
    print(*(outcome(data.decode, "unicode_escape", errors) for errors in USUAL[:4]))
print(from_a_file(b"a\r\xff\nb\r\xffc", "utf-8", "ignore"), from_a_file(b"a\\nb\\\nc", "unicode_escape", "strict"))
print(ascii(unicodedata.lookup("keycap digit one")), outcome(unicodedata.lookup, "hangul syllable ga"))
with warnings.catch_warnings(record=True, action="always") as caught:
    print(ascii(rb"\q\z".decode("unicode_escape")), ascii(rb"\777".decode("unicode_escape")), codecs.escape_decode(rb"\u"))
print([str(warning.message) for warning in caught])
error = UnicodeTranslateError("a\xe9\u20ac", 1, 3, "no such")
print(error, ascii([codecs.lookup_error(name)(error) for name in USUAL[1:4]]))
