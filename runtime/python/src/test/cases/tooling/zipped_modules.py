import zipfile, zipimport

with zipfile.ZipFile("lib.zip", "w") as archive:
    for name in "single.py", "pack/__init__.py", "pack/inner.py", "pack/data.txt":
        archive.writestr(name, f"NAME = {name!r}\n")
    archive.mkdir("space")
with open("plain.txt", "w") as file:
    file.write("no archive" * 9)

top, inner = zipimport.zipimporter("lib.zip"), zipimport.zipimporter("lib.zip/pack")
print(top, inner, inner.archive, inner.prefix, top.find_spec("missing"), top.get_data("lib.zip/pack/data.txt"))
for importer, name in (top, "single"), (top, "pack"), (inner, "pack.inner"):
    print(importer.get_filename(name), importer.is_package(name), importer.get_source(name), importer.find_spec(name).loader)
print(top.find_spec("space").submodule_search_locations, top.get_resource_reader("pack").open_resource("data.txt").read())
for call, argument in [(zipimport.zipimporter, each) for each in ("", ".", "absent/x", "/absent", "plain.txt", 1)] + [
        (top.get_source, "missing"), (top.get_code, "missing"), (top.get_data, "missing")]:
    try:
        call(argument)
    except (ImportError, OSError, TypeError) as error:
        print(type(error).__name__, error)
