from itertools import groupby
from operator import itemgetter

print("".join(f"{len(list(run))}{char}" for char, run in groupby("aaabccdddd")), [key for key, _ in groupby("aabbcaa")])
rows = [{"team": "b", "n": 1}, {"team": "a", "n": 2}, {"team": "b", "n": 3}]
for team, members in groupby(sorted(rows, key=itemgetter("team")), key=itemgetter("team")):
    print(team, sum(map(itemgetter("n"), members)))
print([(key, list(run)) for key, run in list(groupby("aab"))])
