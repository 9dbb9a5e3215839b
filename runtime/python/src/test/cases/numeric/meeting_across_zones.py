from datetime import UTC, date, datetime, time, timedelta, timezone

india, pacific = timezone(timedelta(hours=5, minutes=30), "IST"), timezone(timedelta(hours=-8))
meeting = datetime(2024, 12, 31, 22, 30, tzinfo=pacific)
there = meeting.astimezone(india)
print(there, repr(meeting), there == meeting, there.strftime("%c %Z %z"), meeting.tzname(), meeting.timestamp(), hash(there) == hash(meeting))
print(datetime.fromtimestamp(1700000000.25, UTC).isoformat(timespec="milliseconds"), datetime.utcfromtimestamp(-1), there - datetime(2025, 1, 1, tzinfo=UTC))
print(datetime.combine(date(2024, 1, 1), time(9, 5)), repr(there.timetz()), time(1, 2, 3, 4), time.fromisoformat("09:30") < time(10), meeting.replace(tzinfo=None, minute=0), meeting.date())
print(datetime.now(UTC).year >= 2024, date.today() >= date(2024, 1, 1), datetime.min, isinstance(meeting, date))
try:
    meeting < datetime(2024, 1, 1)
except TypeError as error:
    print(error)
