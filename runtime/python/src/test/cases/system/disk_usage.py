import os

for folder in ("p/src/deep", "p/.git", "p/docs"):
    os.makedirs(folder, exist_ok=True)
    with open(os.path.join(folder, "f.txt"), "w") as file:
        file.write(folder)
for top, folders, names in os.walk("p"):
    folders[:] = sorted(name for name in folders if not name.startswith("."))
    print(top, folders, names, sum(os.path.getsize(os.path.join(top, name)) for name in names))
with os.scandir("p/src") as entries:
    print(sorted((entry.name, entry.path, entry.is_dir(), entry.is_file()) for entry in entries))
os.replace("p/docs/f.txt", "p/moved.txt")
os.remove("p/src/deep/f.txt")
os.removedirs("p/src/deep")
print(sorted(os.listdir("p")), os.path.isfile("p/moved.txt"), os.path.exists("p/src"))
