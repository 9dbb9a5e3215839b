import asyncio


async def worker(name, queue, done):
    try:
        while True:
            job = await queue.get()
            await asyncio.sleep(0)
            done.append((name, job))
            queue.task_done()
    except asyncio.CancelledError:
        print(name, "stopped")
        raise


async def main():
    queue, done = asyncio.Queue(maxsize=2), []
    workers = [asyncio.create_task(worker(name, queue, done)) for name in "xyz"]
    for job in range(8):
        await queue.put(job)
    await queue.join()
    for task in workers:
        task.cancel()
    print(done, await asyncio.gather(*workers, return_exceptions=True), workers[0].cancelled())
    urgent = asyncio.PriorityQueue()
    for item in (3, 1, 2):
        urgent.put_nowait(item)
    print([urgent.get_nowait() for _ in range(urgent.qsize())])
    asyncio.create_task(worker("leftover", queue, done))
    await asyncio.sleep(0)


asyncio.run(main())
