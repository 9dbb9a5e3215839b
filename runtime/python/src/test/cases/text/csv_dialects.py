import csv
import io

row = ["a b", 'say "hi"', "x,y", 1.5, None, "", "two\nlines"]
for options in ({}, {"quoting": csv.QUOTE_ALL}, {"quoting": csv.QUOTE_NONNUMERIC}, {"dialect": "excel-tab"}, {"dialect": "unix"}, {"quoting": csv.QUOTE_NONE, "escapechar": "\\"}, {"delimiter": ";", "quotechar": "'"}):
    out = io.StringIO(newline="")
    csv.writer(out, **options).writerow(row)
    print(repr(out.getvalue()), list(csv.reader(io.StringIO(out.getvalue(), newline=""), **options)))
print(list(csv.reader(['a, "b,c", d', 'x"y,"z"w,'], skipinitialspace=True)))
sample = "name;age\nann;31\nbob;4\n"
print(csv.Sniffer().sniff(sample).delimiter, csv.Sniffer().has_header(sample))
try:
    list(csv.reader(['"open'], strict=True))
except csv.Error as error:
    print(error)
