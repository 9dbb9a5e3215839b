from _show import show

for name in ("utf-8", "utf-16", "utf-16-be", "utf-32-le", "utf-8-sig", "cp1252", "unicode_escape"):
    data = "aé€".encode(name)
    print(data, data.decode(name))
print("é€".encode("ascii", "replace"), "é".encode("ascii", "xmlcharrefreplace"), b"a\xff\xe2\x82".decode(errors="replace"), str(b"\xe9", "latin-1"))
show(lambda: "aé".encode("ascii"), lambda: b"a\xff".decode(), lambda: b"\xe2\x82".decode(), lambda: "\ud800".encode(), lambda: "a".encode("nope"))
