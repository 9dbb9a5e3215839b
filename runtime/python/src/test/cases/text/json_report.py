import json

report = {"name": "Zoë ☃ 😀", "ok": True, "none": None, "n": [1, 2.5, 1e100, 10**30], "empty": [{}, []], 3: (1, 2), "esc": 'a"\\\n\x01'}
print(json.dumps(report))
print(json.dumps(report, indent=2, ensure_ascii=False))
print(json.dumps({"b": 1, "a": {"d": 1, "c": 2}}, sort_keys=True, separators=(",", ":")), json.dumps([float("nan"), -float("inf")]))
print(json.loads(json.dumps(report)), json.loads(b' {"a": -0.0, "b": 1E2, "c": "\\u00e9\\/"} '), json.dumps([1], indent="\t"))
