"""Reads rows from standard input in the format that the argument names, and prints their count and a sum."""

import csv
import json
import sys

count = total = 0
for row in csv.DictReader(sys.stdin) if sys.argv[1] == "csv" else json.load(sys.stdin):
    count += 1
    total += int(row["quantity"]) + len(row["city"])
print(count, total)
