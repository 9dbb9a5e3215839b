import os
import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

before = datetime(2024, 3, 31, 1, 30, tzinfo=ZoneInfo("Europe/Paris"))
print(before.tzname(), (before + timedelta(hours=2)).isoformat(), before.astimezone(ZoneInfo("Asia/Kolkata")))
os.environ["TZ"] = "America/New_York"
time.tzset()
print(time.tzname, time.timezone, time.strftime("%c %Z %z", time.localtime(1720000000)))
print(datetime.fromtimestamp(1700000000), datetime(2024, 7, 1).timestamp(), time.mktime((2024, 1, 1, 0, 0, 0, 0, 1, -1)))
