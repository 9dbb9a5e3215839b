class Pause:
    def __await__(self): yield
class Lock:
    async def __aenter__(self):
        await Pause()
        return "held"
    async def __aexit__(self, kind, *rest):
        print("released", kind)
        return True
async def count(n):
    try:
        for i in range(n):
            await Pause()
            yield i
    finally:
        print("end of", n)
async def main():
    async with Lock() as state:
        async for i in count(2):
            print(state, i)
        1 / 0
    print([i async for i in count(3) if i], [j async for j in (i * 2 async for i in count(2))])
    g = count(9)
    print(await anext(g))
    await g.aclose()
    print(await anext(g, "empty"))
print(len(list(main().__await__())))
