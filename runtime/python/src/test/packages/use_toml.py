import toml

data = toml.loads('title = "é"\n[owner]\nborn = 1979-05-27T07:32:00\n[[item]]\nn = [1, 2]\n[[item]]\nx = { y = 1.5 }\n')
print(data["title"], data["owner"], data["item"][0], dict(data["item"][1]["x"]), toml.dumps(data))
