# with: six
from datetime import date, datetime

from dateutil import easter, parser, relativedelta, rrule, tz

moment = parser.parse("Tue, 5 March 2024 4:30pm +0100")
print(moment, moment.astimezone(tz.UTC), parser.isoparse("2024-W10-2T10:00Z"), easter.easter(2025))
print(date(2024, 1, 31) + relativedelta.relativedelta(months=1), relativedelta.relativedelta(date(2025, 3, 1), date(2020, 1, 5)))
print(list(rrule.rrule(rrule.MONTHLY, count=3, byweekday=rrule.FR(-1), dtstart=datetime(2024, 1, 1))))
print(datetime(2024, 7, 1, tzinfo=tz.tzstr("EST5EDT")).utcoffset(), datetime(2024, 7, 1, tzinfo=tz.gettz("Europe/Paris")).tzname())
for name in ("Australia/Sydney", "Asia/Tokyo", "America/New_York", "Etc/GMT+3"):
    print([datetime(year, month, 1, tzinfo=tz.gettz(name)).isoformat() for year in (1950, 1999, 2030) for month in (1, 7)])
