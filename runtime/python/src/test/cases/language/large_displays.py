def table():
    return [
        {"id": 1, "name": "é;😀", "tags": ["a", "b"], "at": (-0.0, 1e999), "on": True, "next": None},
        {"id": -2, "name": "", "tags": [], "at": (2.5, -1e-7), "on": False, "next": 9223372036854775807},
        {"id": 3, "name": "s3;", "tags": [[]], "at": (), "on": 0, "next": {1: 2, 1.0: 3}},
        {"id": 4, "name": "\ud800", "tags": ["\n"], "at": (1, (2,)), "on": 1, "next": -4611686018427387905},
    ]
table()[0]["tags"].append("changed")
print(table())
