import asyncio
import contextvars
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

jobs, results = queue.Queue(2), []


def consume():
    while (job := jobs.get()) is not None:
        results.append(job * job)


consumer = threading.Thread(target=consume)
consumer.start()
for job in [*range(6), None]:
    jobs.put(job)
consumer.join()
print(results, consumer.is_alive())

gate = threading.Event()
with ThreadPoolExecutor(3) as pool:
    late, early = pool.submit(lambda: gate.wait() and "late"), pool.submit(str, "early")
    for future in as_completed([late, early]):
        print(future.result())
        gate.set()
    print(list(pool.map(pow, range(5), range(5))), repr(pool.submit(divmod, 1, 0).exception()))

# A loop that only polls a variable still lets the other threads run.
running, turns = True, 0


def spin():
    global turns
    while running:
        turns += 1


spinner = threading.Thread(target=spin)
spinner.start()
while not turns:
    pass
time.sleep(0.01)
running = False
spinner.join()

own, variable, barrier = threading.local(), contextvars.ContextVar("variable", default="unset"), threading.Barrier(2)
own.name = "main"
variable.set("main")
seen = []


def keep(name):
    before = getattr(own, "name", None), variable.get()
    own.name = name
    variable.set(name)
    try:
        raise KeyError(name)
    except KeyError:
        barrier.wait()
        try:
            raise
        except KeyError as error:
            seen.append((own.name, variable.get(), error.args, before))


pair = [threading.Thread(target=keep, args=name) for name in "ab"]
for thread in pair:
    thread.start()
for thread in pair:
    thread.join()
print(sorted(seen), own.name, variable.get())

start = time.monotonic()
try:
    jobs.get(timeout=0.02)
except queue.Empty:
    print("empty", time.monotonic() - start >= 0.02)

threading.excepthook = lambda failure: print(failure.thread.name, repr(failure.exc_value))
failing = threading.Thread(target=int, args="x", name="failing")
failing.start()
failing.join()


async def main():
    loop = asyncio.get_running_loop()
    taking = asyncio.create_task(asyncio.to_thread(jobs.get))
    await asyncio.sleep(0.01)
    jobs.put("from the loop")
    asking = asyncio.to_thread(lambda: asyncio.run_coroutine_threadsafe(asyncio.sleep(0, "and back"), loop).result())
    print(await taking, await asking)


asyncio.run(main())
