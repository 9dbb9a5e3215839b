import asyncio, contextvars
request = contextvars.ContextVar("request", default="-")

async def handle(name, barrier):
    token = request.set(name)
    place = await barrier.wait()
    seen = await asyncio.to_thread(request.get)
    request.reset(token)
    return place, seen, request.get()

async def main():
    request.set("main")
    barrier = asyncio.Barrier(2)
    print(await asyncio.gather(handle("a", barrier), handle("b", barrier)), request.get())
    task = asyncio.create_task(asyncio.sleep(9))
    await asyncio.sleep(0)
    task.cancel("why")
    print(await asyncio.gather(task, return_exceptions=True))

with asyncio.Runner() as runner:
    runner.run(main())
context = contextvars.copy_context()
context.run(request.set, "copy")
print(request.get(), context[request], request in context)
