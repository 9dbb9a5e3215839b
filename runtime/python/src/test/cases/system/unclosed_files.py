import os

open("a.txt", "w").write("written without close")
print(open("a.txt").read(), os.path.getsize("a.txt"))
print(sum(len(open("a.txt").read()) for _ in range(3000)))
