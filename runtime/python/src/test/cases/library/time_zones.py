import os
import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

before = datetime(2024, 3, 31, 1, 30, tzinfo=ZoneInfo("Europe/Paris"))
print(before.tzname(), (before + timedelta(hours=2)).isoformat(), before.astimezone(ZoneInfo("Asia/Kolkata")))
os.environ["TZ"] = "America/New_York"
time.tzset()
print(time.tzname, time.timezone, time.strftime("%c %Z %z", time.localtime(1720000000)))
print(datetime.fromtimestamp(1700000000), datetime(2024, 7, 1).timestamp(), time.mktime((2024, 1, 1, 0, 0, 0, 0, 1, -1)))
print(repr(before.tzinfo))

# CPython's version in Python gives other answers to these than its version in C.
ENDINGS = [" 10:00:00 +0100", " 10:00:00.123 +0100", " 10:00 Z", "T10.5", "T", "\n", "  1:00", "T24:00", "T1020-01:30:15.5"]
for text in ["2020-1-02", "2020-01-+2", "２０２０-01-02", "2020-02-30", "2020W103", *("2020-01-02" + each for each in ENDINGS)]:
    for read, part in (date, text), (datetime, text), (type(before.time()), text[11:]):
        try:
            print(repr(read.fromisoformat(part)))
        except ValueError as error:
            print(error)
for wrong in (
    lambda: before.date() - before,
    lambda: before.date() < before,
    lambda: datetime.strptime(None, "%Y"),
    lambda: timedelta(hours="1"),
):
    try:
        print(wrong())
    except TypeError as error:
        print(error)
