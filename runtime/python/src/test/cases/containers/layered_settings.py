from collections import ChainMap, UserDict, UserList, UserString

settings = ChainMap({"debug": True}, {"debug": False, "port": 80})
child = settings.new_child({"port": 8080})
child["host"] = "example"
print(child, dict(child), child.parents["port"], len(child), child.get("nope", 0))


class Folded(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)

    def __missing__(self, key):
        return f"<{key}>"


headers = Folded({"Accept": "json"}, Host="h")
print(headers, headers["nope"], list(headers.items()), headers.pop("host"), headers.copy())
numbers = UserList([3, 1, 2])
numbers.sort()
print(numbers + [9], numbers[1:], numbers * 2, UserString("ab").upper() + "c", UserString("a b").split())
