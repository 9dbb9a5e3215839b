from datetime import date, timedelta

start, end = date(2024, 2, 26), date.fromisoformat("2024-03-11")
days = [start + timedelta(n) for n in range((end - start).days)]
print(sum(day.weekday() < 5 for day in days), repr(days[3]), end - start, max(days), start.toordinal(), date.fromordinal(1), date.max)
print(start.strftime("%A %d %B %Y, day %j, week %U/%W/%V, %-m/%y"), f"{end:%b %e}", end.ctime(), start.replace(year=2000, day=29))
print(date(2021, 1, 3).isocalendar(), date.fromisocalendar(2020, 53, 7), start.timetuple(), {start: 1}[date(2024, 2, 26)], start == "x")
for action in (lambda: date(2023, 2, 29), lambda: date(2023, 13, 1), lambda: date.fromisoformat("2024-1-5"), lambda: date.max + timedelta(1), lambda: date("2024", 1, 1)):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
