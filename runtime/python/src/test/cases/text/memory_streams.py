import io

text = io.StringIO("one\ntwo\r\nthree")
print(text.readline(), text.tell(), text.read(2), list(text), text.seek(0), text.write("ONE"), repr(text.getvalue()))
text.truncate(5)
text.seek(0, io.SEEK_END)
print("!", 1, file=text)
print(repr(text.getvalue()), io.StringIO("a\r\nb\rc", newline=None).readlines(), isinstance(text, io.TextIOBase))
raw = io.BytesIO()
wrapper = io.TextIOWrapper(raw, encoding="utf-16", newline="\r\n")
wrapper.writelines(["é\n", "x"])
wrapper.seek(0)
print(raw.getvalue(), wrapper.readlines(), io.BytesIO(b"a\nb").readlines())
text.close()
for action in (text.read, lambda: raw.write("s"), lambda: io.StringIO().write(b"b")):
    try:
        action()
    except (TypeError, ValueError) as error:
        print(type(error).__name__)
