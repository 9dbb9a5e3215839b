for encoding in ("utf-8-sig", "utf-16", "latin-1", "cp1252"):
    with open("t.txt", "w", encoding=encoding) as file:
        file.write("café\n")
        file.write("ñ\n")
    with open("t.txt", encoding=encoding) as file:
        print(encoding, open("t.txt", "rb").read(), list(file))
print(ascii(open("t.txt", encoding="utf-8", errors="replace").read()))
try:
    open("t.txt", encoding="utf-8").read()
except UnicodeDecodeError as error:
    print(error)
