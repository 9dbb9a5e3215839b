import time

start, wall = time.perf_counter(), time.time()
time.sleep(0.02)
print(time.perf_counter() - start >= 0.02, time.time() > wall > 1.7e9, time.monotonic_ns() > 0, time.process_time() >= 0)
moment = time.gmtime(1700000000)
print(moment, moment.tm_yday, time.strftime("%Y-%m-%dT%H:%M:%SZ %a %I%p %%", moment), time.asctime(moment), time.strptime("2024-03-01", "%Y-%m-%d"))
try:
    time.sleep(-1)
except ValueError as error:
    print(error)
