"""Seeded days from every century, through each conversion."""

import hashlib
import random
from datetime import date, datetime, timedelta

rng = random.Random(4)
for batch in range(5):
    lines = []
    for _ in range(200):
        moment = datetime(1000, 1, 1) + timedelta(seconds=rng.uniform(0, 2.8e11))
        text = moment.strftime("%Y %j %H %M %S %f")
        lines.append(f"{moment!r} {moment:%a %U %W %G %V %I%p} {moment.isocalendar()} {date.fromordinal(moment.toordinal())}")
        lines.append(str(datetime.strptime(text, "%Y %j %H %M %S %f") == moment == datetime.fromisoformat(moment.isoformat())))
    print(lines[0], hashlib.md5("".join(lines).encode()).hexdigest())
