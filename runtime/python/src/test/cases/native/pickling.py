import collections
import copy
import dataclasses
import datetime
import decimal
import enum
import fractions
import io
import pickle


@dataclasses.dataclass(slots=True)
class Point:
    x: int
    tags: frozenset


class Colour(enum.Enum):
    RED = 1


VALUES = [
    [None, True, 2**70, -1.5, 2j, "caf\xe9", b"\0", bytearray(b"a"), (1, (2,)), {3}, {"k": range(3)}, len, int],
    [collections.deque([1], 2), collections.OrderedDict(a=1), collections.Counter("aab"), collections.defaultdict(list)],
    [datetime.datetime(2020, 1, 2, tzinfo=datetime.timezone.utc), decimal.Decimal("1.10"), fractions.Fraction(1, 3)],
]
for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
    print(pickle.loads(pickle.dumps(VALUES, protocol)) == VALUES, end=" ")
print(copy.deepcopy([Point(1, frozenset("a")), Colour.RED]))
ring = [1]
ring.append(ring)
print(pickle.loads(pickle.dumps(ring)), pickle.dumps({"a": [1, 2.0, "x"]}))
print(pickle.dumps([decimal.Decimal(1), datetime.date(2020, 1, 2), collections.deque([1]), collections.OrderedDict()], 2))
for value in (lambda: 0, (i for i in ring)):
    try:
        pickle.dumps(value)
    except (pickle.PicklingError, TypeError) as error:
        print(type(error).__name__)
try:
    pickle.dumps([(lambda: lambda: 0)()])
except AttributeError as error:
    print(str(error).split()[2:])
try:
    pickle.Unpickler(io.BytesIO(b"\xff")).load()
except pickle.UnpicklingError as error:
    print(error)
