import stringprep
import unicodedata

old = unicodedata.ucd_3_2_0
for char in "a\u0221\u1d2c\u2c7c\U0001f130\U0002f868\u08a0\u00ad\ufb01":
    print(old.category(char), repr(old.bidirectional(char)), ascii(old.normalize("NFKC", char)), stringprep.in_table_a1(char))
for name in ("Bücher.example", "\u1d2cb.example", "\U0001f130.example", "\u08a0a.example", "\u05d0a.example"):
    try:
        print(name.encode("idna"))
    except UnicodeError:
        print("UnicodeError")
print(unicodedata.unidata_version, unicodedata.name("\U0001fae8"))
