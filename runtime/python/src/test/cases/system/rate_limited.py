import asyncio
from contextlib import asynccontextmanager


@asynccontextmanager
async def session():
    print("open")
    yield "session"
    print("close")


async def job(n, gate, ready, lock):
    await ready.wait()
    async with gate:
        print("start", n)
        await asyncio.sleep(0)
        async with lock:
            await asyncio.sleep(0)
            print("end", n)


async def fail():
    raise KeyError("boom")


async def main():
    gate, ready, lock = asyncio.Semaphore(2), asyncio.Event(), asyncio.Lock()
    async with session() as name, asyncio.TaskGroup() as group:
        for n in range(4):
            group.create_task(job(n, gate, ready, lock))
        asyncio.get_running_loop().call_soon(ready.set)
    try:
        async with asyncio.TaskGroup() as group:
            sleeper = group.create_task(asyncio.sleep(60))
            group.create_task(fail())
    except* KeyError as errors:
        print(name, repr(errors), sleeper.cancelled())


asyncio.run(main())
