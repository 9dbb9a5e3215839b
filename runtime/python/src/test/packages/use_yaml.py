import yaml

data = yaml.safe_load("base: &b {x: 1, when: 2024-02-29 10:00:00+01:00}\nlist: [1.5, yes, ~, 'é']\nmore:\n  <<: *b\n  text: |\n    a\n    b\n")
print(data)
print(yaml.dump(data, sort_keys=False, allow_unicode=True), list(yaml.safe_load_all("a\n---\n!!binary aGk=")))
try:
    yaml.safe_load("a: [1")
except yaml.YAMLError as error:
    print(error)
