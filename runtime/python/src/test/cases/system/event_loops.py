import asyncio
import gc
import signal
import sys
import threading
import warnings


class CountingPolicy(asyncio.DefaultEventLoopPolicy):
    def new_event_loop(self):
        print("new loop")
        return super().new_event_loop()


async def step(name, turns=0):
    print("start", name)
    for _ in range(turns):
        await asyncio.sleep(0)
    print("end", name)
    return name


async def eagerly():
    loop = asyncio.get_running_loop()
    loop.set_task_factory(asyncio.eager_task_factory)
    first, second = asyncio.create_task(step("a")), asyncio.create_task(step("b", 1))
    print(first.done(), second.done(), await second, isinstance(loop, asyncio.BaseEventLoop))
    timer = loop.call_at(loop.time() + 100, print)
    print(isinstance(timer, asyncio.TimerHandle), timer.when() > loop.time(), timer.cancel(), timer.cancelled())


async def streams():
    reader = asyncio.StreamReader(limit=8)
    protocol = asyncio.StreamReaderProtocol(reader)
    asyncio.get_running_loop().call_soon(protocol.data_received, b"one\ntwo;a very long line")
    print(await reader.readline(), await reader.readuntil(b";"), isinstance(protocol, asyncio.Protocol))
    try:
        await reader.readuntil(b"\n")
    except asyncio.LimitOverrunError as error:
        print(error, error.consumed)
    protocol.eof_received()
    try:
        await reader.readexactly(99)
    except asyncio.IncompleteReadError as error:
        print(error, error.partial)
    print(asyncio.Transport({"peer": 1}).get_extra_info("peer"))


async def fail():
    raise ValueError("lost")


async def reports():
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda _, context: print(context["message"][:21], repr(context["exception"])))
    loop.call_soon(divmod, 1, 0)
    asyncio.create_task(fail())
    await asyncio.sleep(0.01)
    print("after")


async def same_task():
    async def inner():
        return asyncio.current_task()

    print(await asyncio.wait_for(inner(), 5) is asyncio.current_task())
    gate = asyncio.Semaphore(1)
    async with gate:
        waiter = asyncio.create_task(gate.acquire())
        await asyncio.sleep(0)
    print(gate.locked(), await waiter)
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    signal.raise_signal(signal.SIGTERM)
    print(await stop.wait())


def elsewhere():
    try:
        asyncio.get_event_loop()
    except RuntimeError as error:
        print(error)


with warnings.catch_warnings(record=True, action="always") as caught:
    asyncio.get_event_loop().close()
print(caught[0].message)
thread = threading.Thread(target=elsewhere, name="other")
thread.start()
thread.join()
asyncio.set_event_loop_policy(CountingPolicy())
print(isinstance(asyncio.get_event_loop_policy(), asyncio.AbstractEventLoopPolicy))
asyncio.run(eagerly())
asyncio.set_event_loop_policy(None)
asyncio.run(streams(), debug=True)
asyncio.run(reports())
asyncio.run(same_task())


async def numbers():
    try:
        yield 1
    finally:
        print("never")


sys.set_asyncgen_hooks(lambda made: print("first", made.__name__), lambda dropped: print("final", dropped.__name__))
started = numbers()
try:
    started.asend(None).send(None)
except StopIteration as stop:
    print(stop.value)
del started
gc.collect()
sys.set_asyncgen_hooks(None, None)
print(sys.get_asyncgen_hooks())
