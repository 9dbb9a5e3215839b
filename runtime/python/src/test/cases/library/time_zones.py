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

for rule in (
    "UTC0",
    "JST-9",
    "<+0545>-5:45",
    "GMT+3",
    "EST5EDT,M3.2.0,M11.1.0",
    "CET-1CEST,M3.5.0,M10.5.0/3",
    "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0",
    "<-02>2<-01>,M3.5.0/-1,M10.5.0/0",
    "AAA3BBB,J60/1:30,300/26",
    ":Europe/Paris",
):
    os.environ["TZ"] = rule
    time.tzset()
    hours = [time.localtime(at) for day in (58, 68, 88, 95, 277, 298, 305) for at in range(1704067200 + day * 86400, 1704067200 + (day + 4) * 86400, 1800)]
    print(time.tzname, time.timezone, time.altzone, time.daylight, time.strftime("%c %Z %z", time.localtime(-15000000)))
    print([time.strftime("%F %R %Z", now) for last, now in zip(hours, hours[1:]) if last.tm_gmtoff != now.tm_gmtoff])
    print([time.mktime((2024, month, 15, 12, 0, 0, 0, 1, dst)) for month in (1, 7) for dst in (-1, 0, 1)])
    print(datetime(2024, 7, 1).strftime("%s"), datetime(2024, 11, 3, 1, 30, fold=1).astimezone())
print([time.strftime("%F %R %Z", time.localtime(at)) for at in (-(10**11), 10**12, 10**12 + 10**7)])
for place, value in (0, 2024.0), (0, 2**40), (5, 1.5), (6, -1), (6, -2), (7, 367), (7, -1):
    for function in time.mktime, time.asctime:
        try:
            print(function(tuple(value if i == place else 1 for i in range(9))))
        except (TypeError, ValueError, OverflowError) as error:
            print(type(error).__name__, error)
for style in ("", "-", "_", "0", "^", "#", "4", "04", "_5", "-5", "^12", "E", "O"):
    print(datetime(987, 3, 4, 5, 6, 7).strftime("|".join("%" + style + code for code in "aAbBcCdDeFgGhHIjklmMpPrRSTuUVwWxXyYq%")))
