import atexit
import keyword
import weakref


class Listener:
    name = "listener"


listener = Listener()
reference, table, members = weakref.ref(listener), weakref.WeakValueDictionary(), weakref.WeakSet()
table["one"] = listener
members.add(listener)
print(reference() is listener, list(table), len(members), weakref.proxy(listener).name, keyword.iskeyword("async"))
cleanup = weakref.finalize(listener, print, "finalised")
cleanup()
print(cleanup.alive, len(keyword.kwlist))
