import asyncio


async def fetch(name, turns):
    for turn in range(turns):
        print(name, turn)
        await asyncio.sleep(0)
    if name == "bad":
        raise ValueError(name)
    return name.upper()


async def main():
    print(await asyncio.gather(fetch("a", 3), fetch("b", 1), fetch("bad", 2), return_exceptions=True), await asyncio.gather())
    task = asyncio.create_task(fetch("task", 1), name="worker")
    task.add_done_callback(lambda done: print("callback", done.result()))
    print(task.done(), task.get_name(), await task, await asyncio.sleep(0.01, "slept"), await asyncio.to_thread(max, 1, 2))
    try:
        await asyncio.gather(fetch("bad", 0), fetch("c", 1))
    except ValueError as error:
        print("failed:", error)
    return "result"


print(asyncio.run(main()))
