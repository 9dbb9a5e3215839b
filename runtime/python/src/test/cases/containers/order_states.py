from enum import Enum, auto, unique


@unique
class State(Enum):
    NEW = auto()
    PAID = auto()
    SHIPPED = auto()

    @property
    def following(self):
        return State(self.value % len(State) + 1)

    @classmethod
    def _missing_(cls, value):
        return cls.__members__.get(str(value).upper())


class Planet(Enum):
    EARTH = (5.97e24, 6.37e6)
    TERRA = (5.97e24, 6.37e6)

    def __init__(self, mass, radius):
        self.gravity = round(6.67e-11 * mass / radius**2, 2)


print(list(State), State.NEW.following, State["PAID"].value, State("shipped"), f"{State.NEW:>12}", State, State.NEW in State)
print(Planet.TERRA, Planet.EARTH.gravity, list(Planet.__members__), {State.NEW: 1}, State.NEW == 1, list(Enum("Colour", "RED GREEN")))
for action in (lambda: State(9), lambda: State["x"], lambda: State.GONE, lambda: setattr(State, "NEW", 2), lambda: State.NEW < State.PAID):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
