from _show import show

class Pause:
    def __await__(self):
        return (yield "paused")
async def add(a):
    return a + await Pause()
async def main():
    try:
        print(await add(1) + await add(2))
        await Pause()
    except KeyError:
        return "interrupted"
c = main()
show(lambda: c.send(None), lambda: c.send(10), lambda: c.send(20), lambda: c.throw(KeyError), lambda: c.send(None))
