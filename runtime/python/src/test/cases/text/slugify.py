import unicodedata

for title in ("Crème Brûlée", "ﬁnal ½ Ｗｉｄｅ", "한글 Å ệ"):
    forms = [unicodedata.normalize(form, title) for form in ("NFC", "NFD", "NFKC", "NFKD")]
    print(ascii(forms), "".join(char for char in forms[3] if not unicodedata.combining(char)), unicodedata.normalize("NFC", forms[1]) == forms[0])
for char in "aÉ5½中한\u0301😀 \n\u0663":
    print(ascii(char), unicodedata.category(char), unicodedata.name(char, None), unicodedata.east_asian_width(char), unicodedata.numeric(char, None), unicodedata.decimal(char, None), unicodedata.bidirectional(char), unicodedata.decomposition(char))
print(unicodedata.lookup("snowman"), unicodedata.lookup("HANGUL SYLLABLE GA"), unicodedata.is_normalized("NFD", "é"), unicodedata.unidata_version)
