from datetime import timedelta

shifts = [timedelta(hours=7.5), timedelta(minutes=495, seconds=0.25), timedelta(weeks=1, days=-6.5, milliseconds=1)]
total = sum(shifts, timedelta())
print(total, repr(total), total.total_seconds(), total / 3, total * 1.5, total // timedelta(hours=1), total / shifts[0], divmod(total, timedelta(hours=8)))
print(-shifts[0], repr(timedelta(microseconds=-1)), abs(timedelta(-2)), repr(timedelta()), bool(timedelta()), timedelta(microseconds=2.5), timedelta.max, sorted(shifts)[0])
