import calendar

print(calendar.month(2024, 2), calendar.monthrange(2023, 2), calendar.isleap(1900), calendar.leapdays(1900, 2025), calendar.weekday(2024, 7, 4))
print(calendar.monthcalendar(2021, 2), list(calendar.day_abbr), calendar.month_name[3], calendar.timegm((2024, 1, 1, 0, 0, 1)))
print(calendar.TextCalendar(calendar.SUNDAY).formatmonth(2025, 6, w=4), calendar.Calendar().monthdatescalendar(2024, 1)[-1][-1])
print(calendar.calendar(2025))
