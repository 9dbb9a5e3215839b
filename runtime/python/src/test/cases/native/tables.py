import csv
import io
import json
import random

# Short lines of the characters that matter take the reader through every state, and through its fast path.
generator = random.Random(1)
DIALECTS = [{}, {"strict": True}, {"escapechar": "\\"}, {"doublequote": False}, {"skipinitialspace": True}]
for options in DIALECTS * 8:
    text = "".join(generator.choices('aa\xe9,,"" \\\n\r', k=14))
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), **options))
        out = io.StringIO()
        csv.writer(out, **options).writerows(rows)
        print(ascii((text, rows, out.getvalue())))
    except csv.Error as error:
        print(ascii(text), error)
print(list(csv.DictReader(["a,b", "1", "", '1,"2",3'], restkey="more")), csv.Sniffer().sniff("a;b\n1;2\n").delimiter)
print(list(csv.reader(['1.5,"x"'], quoting=csv.QUOTE_NONNUMERIC)))


class Shouting(dict):
    def items(self):
        return [(key.upper(), value) for key, value in super().items()]


print(json.dumps([Shouting(a=1), {}, (1.0, None)], indent=1), json.loads(' {"\xe9": [1, {"b": 2e3}], "c": 12345678901234567890} '))
for text in ('["\xe9", ]', '{"a" 1}', "[1] x", ""):
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        print(error)
print(list(json.JSONEncoder().iterencode({"a": [1]})))
for text in ("0", "0.1", "01", "1.", "1.5.", "12.5e1", "999999999999999", "0.3000000000001", "1234567.891234567"):
    print(json.JSONDecoder().raw_decode(text + " "), end=" ")
