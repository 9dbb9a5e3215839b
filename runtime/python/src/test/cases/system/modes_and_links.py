import os
import stat
import tarfile

with open("tool.sh", "w") as file:
    file.write("echo")
os.chmod("tool.sh", 0o750)
os.utime("tool.sh", (1000, 1700000000.5))
os.symlink("tool.sh", "link")
status = os.stat("link")
print(stat.filemode(status.st_mode), oct(stat.S_IMODE(status.st_mode)), status.st_size, status.st_mtime, status[stat.ST_MTIME], stat.S_ISLNK(os.lstat("link").st_mode))
print(os.readlink("link"), os.path.realpath("link") == os.path.abspath("tool.sh"), os.path.samefile("link", "tool.sh"), os.access("tool.sh", os.X_OK), os.access("absent", os.F_OK))

with tarfile.open("tools.tar", "w") as archive:
    member = tarfile.TarInfo("privileged")
    member.mode = 0o6751
    archive.addfile(member)
with tarfile.open("tools.tar") as archive:
    archive.extractall(filter="fully_trusted")
print(oct(os.stat("privileged").st_mode & 0o777))
