import asyncio


async def slow(seconds):
    try:
        return await asyncio.sleep(seconds, seconds)
    finally:
        print("leaving", seconds)


async def main():
    print(await asyncio.wait_for(slow(0.001), 60))
    try:
        await asyncio.wait_for(slow(60), timeout=0.01)
    except asyncio.TimeoutError:
        print("timed out")
    try:
        async with asyncio.timeout(0.01):
            await slow(61)
    except TimeoutError:
        print("timed out again")
    done, pending = await asyncio.wait([asyncio.create_task(slow(n)) for n in (62, 0.01)], return_when=asyncio.FIRST_COMPLETED)
    print([task.result() for task in done], len(pending))
    for following in asyncio.as_completed([slow(0.06), slow(0.002)]):
        print(await following)


asyncio.run(main())
