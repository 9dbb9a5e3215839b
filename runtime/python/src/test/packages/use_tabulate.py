from tabulate import tabulate

rows = [{"name": "bolt", "price": 1.5, "count": 12}, {"name": "washer", "price": 0.125, "count": None}]
for style in ("simple", "github", "grid", "html"):
    print(tabulate(rows, headers="keys", tablefmt=style, floatfmt=".2f"))
