import asyncio
import threading
import time


async def after(title, busy, delay):
    time.sleep(busy)
    await asyncio.sleep(delay)
    print(title)


async def main():
    await asyncio.gather(after("due first", 0, 0.02), after("shorter, but set later", 0.03, 0.01))


asyncio.run(main())


def work():
    start = time.thread_time()
    while time.thread_time() - start < 0.4:
        pass


process, own = time.process_time(), time.thread_time()
threading.Event().wait(0.5)
print(time.process_time() - process < 0.4)
worker = threading.Thread(target=work)
worker.start()
worker.join()
print(time.process_time() - process >= 0.4, time.thread_time() - own < 0.35)
