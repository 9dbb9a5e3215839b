import asyncio

def numbers(tag):
    try:
        yield from range(3)
    finally:
        print("closed", tag)

class Source:
    def rows(self, tag):
        yield from numbers(tag)

def first():
    for x in Source().rows(tag="method"):
        for y in numbers("inner"):
            return print("result") or x

for x in numbers("break"):
    if x == 0:
        continue
    break
else:
    print("not reached")
print("after", first())
kept = {}
for x in kept.setdefault(1, numbers("kept")):
    break
print(list(kept[1]))

async def ticks():
    try:
        yield 1
        yield 2
    finally:
        print("closed ticks")

async def main():
    kept[2] = ticks()
    print(await anext(kept[2]))

asyncio.run(main())
print("done")
