import csv
import json
from pathlib import Path

Path("events.jsonl").write_text("\n".join(json.dumps({"id": n, "note": f"a,{n}\nb"}) for n in range(3)))
with open("events.jsonl") as source, open("events.csv", "w", newline="") as target:
    writer = csv.DictWriter(target, fieldnames=["id", "note"])
    writer.writeheader()
    writer.writerows(map(json.loads, source))
with Path("events.csv").open(newline="") as file:
    print(list(csv.reader(file)), Path("events.csv").read_bytes())
