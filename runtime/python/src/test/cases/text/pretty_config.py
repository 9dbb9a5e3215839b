from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass
from pprint import pformat, pp, pprint


@dataclass
class Server:
    host: str
    ports: list


config = {"zeta": list(range(12)), "alpha": {"nested": {"deep": ("x" * 20, "y" * 20)}, "set": {3, 1, 2}}, "text": "word " * 14}
pprint(config)
pprint(config, width=40, compact=True)
pprint(config, indent=4, width=50, depth=2)
pp({"b": 1, "a": 2})
for value in (Server("example.org", [80, 443, 8080]), OrderedDict(a="x" * 15, b="y" * 15), defaultdict(list, k=[1] * 9), Counter("mississippi river"), deque(range(12), 20), "long text " * 5, ("z" * 40,)):
    print(pformat(value, width=30))
