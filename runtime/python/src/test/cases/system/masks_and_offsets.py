import hashlib, os, re

before = os.umask(0o077)
for mask in (0o077, 0o000, 0o027, 0o002):
    os.umask(mask)
    open(f"file{mask}", "w").close()
    os.mkdir(f"folder{mask}")
    open("file63", "a").close()
    print(*(oct(os.stat(name).st_mode & 0o777) for name in (f"file{mask}", "file63", f"folder{mask}") if mask != 0o027), os.stat(f"file{mask}").st_mode & mask)
print(oct(os.umask(before)))

fd = os.open("data", os.O_RDWR | os.O_CREAT)
parts = [bytearray(2), bytearray(9)]
print(os.writev(fd, [b"abc", b"def"]), os.pwrite(fd, b"X", 1), os.pread(fd, 3, 0), os.lseek(fd, 0, 1), os.lseek(fd, 0, 0), os.readv(fd, parts), parts)
os.closerange(fd, fd + 1)
device = os.makedev(5000, 70000)
print(device, os.major(device), os.minor(device), os.waitstatus_to_exitcode(256), os.waitstatus_to_exitcode(9), len(os.getrandom(3)))
print(hashlib.shake_128(b"a").hexdigest(5), hashlib.new("shake_256", b"a").copy().digest(3), re.findall(rb"\w", b"a\xe9", re.L))
