import os
import shutil
from pathlib import Path

Path("site/css").mkdir(parents=True)
for name in ("index.html", "css/a.css", "junk.tmp"):
    Path("site", name).write_text(name)
os.utime("site/index.html", (5, 5))
print(shutil.copytree("site", "backup", ignore=shutil.ignore_patterns("*.tmp")), os.path.getmtime("backup/index.html"))
print(shutil.copy("site/junk.tmp", "backup/css"), shutil.move("backup/index.html", "backup/css"), shutil.copyfile("site/junk.tmp", "j"))
shutil.rmtree("site")
shutil.rmtree("site", ignore_errors=True)
print(sorted(map(str, Path("backup").rglob("*"))), os.path.exists("site"))
for action in (lambda: shutil.rmtree("site"), lambda: shutil.copy("j", "j"), lambda: shutil.copytree("backup/css", "backup")):
    try:
        action()
    except OSError as error:
        print(type(error).__name__, error)
