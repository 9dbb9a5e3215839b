import csv
import io
from collections import defaultdict

data = 'region,item,amount\r\nnorth,"nuts, salted",3.5\r\nsouth,"a ""big""\nbox",10\r\n\r\nnorth,tea\r\nwest,x,1,extra\r\n'
reader = csv.DictReader(io.StringIO(data, newline=""))
totals = defaultdict(float)
for row in reader:
    print(reader.line_num, row)
    totals[row["region"]] += float(row["amount"] or 0)
out = io.StringIO()
writer = csv.DictWriter(out, ["region", "total"])
writer.writeheader()
writer.writerows({"region": region, "total": total} for region, total in totals.items())
print(reader.fieldnames, repr(out.getvalue()))
try:
    writer.writerow({"other": 1})
except ValueError as error:
    print(error)
