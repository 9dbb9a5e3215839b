import errno
import io
import os

os.mkdir("folder")
open("file", "w").close()
closed = open("file")
closed.close()
for action in (lambda: open("absent"), lambda: open("folder"), lambda: open("file", "x"), lambda: open("file/x", "w"), lambda: open("file").write("x"), lambda: open("file", "a").read(), lambda: open("file", "rw"), closed.read, lambda: os.mkdir("folder"), lambda: os.rename("absent", "b"), lambda: os.listdir("file"), lambda: open("file", "wb").write("s"), lambda: open("file", "w").write(1)):
    try:
        action()
    except (OSError, ValueError, TypeError) as error:
        print(type(error).__name__, error, errno.errorcode.get(getattr(error, "errno", None)), isinstance(error, io.UnsupportedOperation))
