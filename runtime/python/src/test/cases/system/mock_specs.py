import asyncio, io, os
from unittest.mock import *

def show(action):
    try:
        print(action())
    except Exception as e:
        print(type(e).__name__, e)

class Db:
    limit = 3
    def get(self, key, default=None): ...
    @staticmethod
    def parse(text): ...
    @classmethod
    def open(cls, path): ...
    async def fetch(self, key): ...

db = create_autospec(Db)()
db.get(1), db.parse("a"), db.open(path="p")
db.get.assert_called_once_with(key=1)
print(isinstance(db, Db), isinstance(Mock(spec=Db), Db), isinstance(Mock(), Db), callable(db), db.mock_calls)
for action in (db.get, lambda: db.parse(1, 2), lambda: db.other, lambda: len(MagicMock(spec=Db))):
    show(action)
with patch.object(Db, "get", autospec=True, return_value=4) as get:
    real = Db()
    print(real.get(2), get.call_args == call(real, 2))
with patch.multiple(os, getcwd=DEFAULT, linesep="!") as made:
    print(list(made), os.linesep)

async def main():
    db.fetch.return_value = 5
    pending = db.fetch(1)
    show(db.fetch.assert_awaited_once)
    print(await pending, db.fetch.await_args_list, asyncio.iscoroutinefunction(AsyncMock()))
    rows = MagicMock()
    rows.__aiter__.return_value = [1, 2]
    print([row async for row in rows])

asyncio.run(main())
m = MagicMock()
m.__str__.return_value = "text"
print(str(m), m == m, m != m, m == 1, m == ANY, len({m, m}), type(-m | 1).__name__, m.mock_calls[0] == call.__str__())
parent, child = Mock(), Mock(name="child")
parent.attach_mock(child, "a")
child(1)
del parent.gone
print(parent.mock_calls, hasattr(parent, "gone"))
seal(parent)
show(lambda: parent.fresh)
