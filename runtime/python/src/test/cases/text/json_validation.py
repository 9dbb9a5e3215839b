import json

for text in ("", "{", '{"a" 1}', '{"a": 1,}', "[1,]", "[1 2]", "{'a': 1}", '"abc', '"a\nb"', r'"\x"', r'"\u12"', "1 2", '{\n "é": tru\n}', "01", "-", "\ufeff{}"):
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        print(ascii(text), error, error.lineno, error.colno)
loop = []
loop.append(loop)
for value in (loop, {1j}, {(1, 2): 3}, b"x"):
    try:
        json.dumps(value)
    except (TypeError, ValueError) as error:
        print(error)
