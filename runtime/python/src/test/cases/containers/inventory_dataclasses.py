from dataclasses import asdict, astuple, dataclass, field, fields, is_dataclass, replace


@dataclass
class Item:
    name: str
    price: float = 0.0
    tags: list[str] = field(default_factory=list)
    secret: str = field(default="", repr=False, compare=False)


@dataclass
class Order:
    items: list[Item]
    total: float = field(init=False)

    def __post_init__(self):
        self.total = sum(item.price for item in self.items)


order = Order([Item("tea", 2.5, ["hot"]), Item(price=1, name="bun", secret="x")])
print(order, asdict(order), astuple(order.items[0]), sep="\n")
print(Item("a") == Item("a", secret="b"), replace(order.items[0], price=3), is_dataclass(order), Item.price)
print([(spec.name, spec.type) for spec in fields(Item)], Item("a").tags is Item("a").tags)
for action in (Item, lambda: Item("a", colour=1), lambda: Item(1, 2, 3, 4, 5), lambda: hash(order), lambda: asdict(1)):
    try:
        action()
    except TypeError as error:
        print(error)
