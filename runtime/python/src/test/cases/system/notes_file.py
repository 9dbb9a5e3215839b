with open("notes.txt", "w", encoding="utf-8") as file:
    print(file.write("première\n"), file.name, file.mode, file.writable(), file.readable())
    file.writelines(["second\r\n", "third\rlast"])
with open("notes.txt", "a") as file:
    print("!", file=file)
with open("notes.txt") as file:
    print(repr(file.readline()), file.tell(), repr(file.read(8)), list(file), file.read(), file.seek(0), len(file.readlines()))
with open("notes.txt", newline="") as file:
    print(file.readlines())
with open("notes.txt", "r+") as file:
    text = file.read()
    file.seek(0)
    file.write(text[:4].upper())
    file.truncate()
print(file.closed, open("notes.txt", "rb").read())
