from pathlib import Path, PurePosixPath

path = Path("/srv") / "data" / "report.final.csv"
print(repr(path), path.name, path.stem, path.suffix, path.suffixes, path.parent, path.parts, list(path.parents), path.anchor, path.parents[1])
print(path.with_suffix(".json"), path.with_name("x"), path.with_stem("y"), path.relative_to("/srv"), path.is_relative_to("/etc"), path.match("data/*.csv"), path.as_uri())
print(Path(), Path("a//b/./c/"), "x" / Path("y"), Path("a", "/b"), repr(PurePosixPath(".rc").suffix), sorted([Path("a-b"), Path("a/b")]), Path("a") == Path("./a"), f"{path}")
for action in (lambda: path.relative_to("/etc"), lambda: path.with_suffix("x"), lambda: Path("/").with_name("x"), lambda: Path(1)):
    try:
        action()
    except (TypeError, ValueError) as error:
        print(error)
