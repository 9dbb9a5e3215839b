from collections import defaultdict

orders = [("ann", "tea", 3), ("bob", "pie", 1), ("ann", "pie", 2), ("bob", "pie", 4)]
by_customer = defaultdict(list)
totals = defaultdict(lambda: defaultdict(int))
for who, what, amount in orders:
    by_customer[who].append(what)
    totals[who][what] += amount
print(by_customer, by_customer.get("eve"), "eve" in by_customer)
print({who: dict(items) for who, items in totals.items()})
print(by_customer.copy().default_factory, defaultdict(int, a=1) | {"b": 2})
try:
    defaultdict(None)["x"]
except KeyError as error:
    print("KeyError", error)
