from pathlib import Path

root = Path("app")
for name in ("src/main.py", "src/util/io.py", "README.md", ".env"):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(f"# {name}\n", encoding="utf-8")
(root / "empty").touch()
for pattern in ("*", "**/*.py", "src/*/", "**", "src/main.py", "absent/*"):
    print(pattern, sorted(map(str, root.glob(pattern))))
print(sorted(path.name for path in root.rglob("*.py")), sorted(path.name for path in root.iterdir() if path.is_file()))
moved = (root / "README.md").rename(root / "README.txt")
print(moved.read_text(), moved.stat().st_size, moved.resolve().relative_to(Path.cwd()), (root / "README.md").exists())
moved.unlink()
moved.unlink(missing_ok=True)
try:
    moved.read_text()
except FileNotFoundError as error:
    print(error)
