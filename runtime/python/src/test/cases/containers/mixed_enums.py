import json
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto


class Level(IntEnum):
    LOW = 1
    HIGH = 5


class Role(str, Enum):
    ADMIN = "admin"


class Mode(StrEnum):
    FAST = auto()


class Access(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    EDIT = READ | WRITE


class Bits(IntFlag):
    A = 1
    B = 2


for member in (Level.HIGH, Role.ADMIN, Mode.FAST, Access.EDIT, Access.READ | Access.RUN, ~Access.READ, Access(0), Bits.A | 2, Bits(9)):
    print(repr(member), str(member), f"{member}", member.name, member.value)
print(Level.LOW + 1, max(Level), Role.ADMIN == "admin", Role("admin").upper(), {"admin": 1}[Role.ADMIN], f"{Level.HIGH:03d}")
print(json.dumps({Role.ADMIN: [Level.LOW, Mode.FAST]}), Access.READ in Access.EDIT, list(Access), list(Access.EDIT), "ab"[Level.LOW])
