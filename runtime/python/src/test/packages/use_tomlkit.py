import tomlkit

document = tomlkit.parse('# note\n[tool]\nname = "a"  # kept\nwhen = 2024-01-02T03:04:05Z\nlist = [1, 2]\n')
document["tool"]["name"] = "b"
document["tool"]["list"].append(3)
print(tomlkit.dumps(document), document.unwrap()["tool"]["when"].year)
