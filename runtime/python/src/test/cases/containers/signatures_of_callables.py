import dataclasses, functools, inspect, types, typing

@dataclasses.dataclass
class Job:
    name: str
    tags: list[str] = dataclasses.field(default_factory=list, kw_only=True)

class Point(typing.NamedTuple):
    x: int
    y: int = 0

def f(a: int, /, b="x", c=1, *rest, d=None, **more) -> None: ...

for target in (Job, Job.__init__, Point, type("Empty", (), {}), functools.partial(f, 1, d=2), functools.partial(f, b=2)):
    print(inspect.signature(target))
print(Job.__init__.__qualname__, Job.__dataclass_params__, inspect.get_annotations(Job))
print(inspect.getfullargspec(f), inspect.signature(f).bind(1, z=2), inspect.signature(f) == inspect.signature(f))

def callee():
    return inspect.stack()[1].function

def steps():
    yield callee()

g = steps()
print([(inspect.getgeneratorstate(g), next(g, None)) for _ in range(3)])

@types.coroutine
def pause():
    yield "paused"

async def wait():
    await pause()

print(wait().send(None))
