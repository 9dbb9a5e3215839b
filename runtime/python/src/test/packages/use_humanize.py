import datetime

import humanize

print(humanize.intcomma(1234567), humanize.naturalsize(3_000_000), humanize.ordinal(22), humanize.intword(1_200_000))
print(humanize.precisedelta(datetime.timedelta(days=2, seconds=3633)), humanize.fractional(1.5))
