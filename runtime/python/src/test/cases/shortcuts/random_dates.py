"""The methods that are in Go, up to the ends of the calendar and beyond."""
import random, zlib
from datetime import date, datetime, timedelta, timezone

rng = random.Random(19)
ZONES = [None, None, timezone.utc, timezone(timedelta(hours=5, minutes=30)), timezone(-timedelta(seconds=1))]


class Day(date):
    pass


def moment():
    fields = rng.choice([1, 999, 1900, 1970, 2000, 2024, 9999]), rng.choice([1, 2, 3, 12]), rng.choice([1, 1, 15, 28, 28, 29, 31])
    kind = rng.choice([date, Day, datetime, datetime, datetime])
    if kind is not datetime:
        return kind(*fields)
    return kind(*fields, rng.choice([0, 23]), rng.choice([0, 59]), 59, rng.choice([0, 1, 999999]), rng.choice(ZONES), fold=rng.random() < 0.1)


def span():
    unit = rng.choice("days seconds microseconds milliseconds minutes hours weeks".split())
    return timedelta(**{unit: rng.randint(-9, 9) * 10 ** rng.choice([0, 0, 1, 1, 1, 3, 3, 3, 6, 8, rng.choice([0, 17])])})


def alike():
    first = moment()
    return first, rng.choice([first, first + span(), moment() if isinstance(first, datetime) else first])


def compared(a, b):
    return a == b, a != b, a < b, a <= b, a > b, a >= b, a - b


def written(value, template):
    return value.strftime(template), datetime.strptime(value.strftime(template).replace("12", rng.choice(["12", "13", "1"])), template)


class Instant(datetime):
    pass


class Length(timedelta):
    pass


def keyed():
    zones = rng.choice([[None], ZONES[2:], ZONES[3:4], ZONES])
    instants = [datetime(2024, 2, 29, rng.choice([0, 5, 6]), rng.choice([0, 30]), tzinfo=rng.choice(zones)) for _ in range(6)]
    lengths = [span() for _ in range(4)]
    twins = [Instant.combine(each, each.timetz()) for each in instants] + [Length(*each.__reduce__()[1]) for each in lengths]
    hashes = [hash(each) for each in instants + lengths if getattr(each, "tzinfo", True)]
    stamps = [(each.timestamp(), each.isoweekday()) for each in instants if each.tzinfo]
    return sorted(instants, reverse=rng.random() < 0.5), sorted(lengths), {*twins} == {*instants, *lengths}, hashes, stamps


CHECKS = {
    "shift": lambda: (moment() + span(), span() + moment(), moment() - span()),
    "moments": lambda: compared(*alike()),
    "spans": lambda: (compared(span(), span()), span() + span(), span().total_seconds()),
    "parts": lambda: ((m := moment()).toordinal(), m.weekday(), isinstance(m, datetime) and m.date(), hash(m) == hash(m + timedelta()) and hash(Day(2024, 2, 29)) == hash(date(2024, 2, 29))),
    "iso": lambda: (str(m := moment()), m.isoformat(), type(m).fromisoformat(m.isoformat().replace("+00:00", "Z"))),
    "text": lambda: written(moment().replace(year=2024), rng.choice(["%Y-%m-%d %H:%M:%S.%f", "%d%m%Y", "é %Y/%m/%d%%", "%H:%M", "%d %b %Y"])),
    "stamps": lambda: datetime.fromtimestamp(rng.choice([0, -1, 1.0000005, -0.0000015, 1e9 * rng.random(), 253402300799, -62135596800]), rng.choice(ZONES[2:])),
    "keys": keyed,
}
for name, check in CHECKS.items():
    total = errors = 0
    for _ in range(1500):
        try:
            result = repr(check()).replace("__main__.", "").replace("fold=True", "fold=1")
        except (ValueError, OverflowError, TypeError) as error:
            result, errors = type(error).__name__, errors + 1
        total = zlib.crc32(result.encode(), total)
    print(name, total, errors)
