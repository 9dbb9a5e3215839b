import gc
import importlib.abc
import importlib.machinery
import importlib.resources
import importlib.util
import os
import pkgutil
import pyclbr
import re
import signal
import sys
import tempfile
import time
import warnings

warnings.simplefilter("ignore")
values = [None, True, 0, -1, 2**30, -(2**60), 10**40, 0.5, 1j, range(9), slice(1), object(), b"", b"abc", (), (1, 2)]
print([sys.getsizeof(value) for value in [*values, "", "a", "abc", "\xe9", "\xe9t\xe9!", "\u20ac!", "\U0001f600!"]])
print(sys.copyright.splitlines()[3], sys.api_version, sys.call_tracing(max, (1, 2)), gc.get_debug())
print([signal.strsignal(number) for number in range(1, 37)], signal.getitimer(signal.ITIMER_REAL))
signal.pthread_sigmask(signal.SIG_SETMASK, [])
signal.signal(signal.SIGUSR1, lambda number, frame: print("handled", number))
print(signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1]), signal.raise_signal(signal.SIGUSR1), signal.sigpending())
print(signal.pthread_sigmask(signal.SIG_SETMASK, []), signal.raise_signal(signal.SIGWINCH))
print(re.template("a(b)", re.I), re.template("a(b)").match("abc")[1])
print(os.sched_yield(), len(os.times()), os.times().elapsed > 0, time.clock_gettime(time.CLOCK_PROCESS_CPUTIME_ID) > 0)
print(os.getresuid() == (os.getuid(),) * 3, os.ctermid())
try:
    os.wait()
except ChildProcessError as error:
    print(error)

SOURCE = """
from base import Base as Root, helper
import base

class Shape(Root, base.Other, dict):
    def area(self):
        def inner(): pass
    class Style: pass

if True:
    async def fetch():
        pass
"""
with tempfile.TemporaryDirectory() as folder:
    for name, text in {"shapes": SOURCE, "base": "class Base: pass\nclass Other: pass\ndef helper(): pass\n"}.items():
        with open(f"{folder}/{name}.py", "w") as file:
            file.write(text)
    for name, found in pyclbr.readmodule_ex("shapes", [folder]).items():
        print(name, type(found).__name__, found.module, found.lineno, found.end_lineno, list(found.children))
    shape = pyclbr.readmodule("shapes", [folder])["Shape"]
    print([getattr(base, "name", base) for base in shape.super], shape.methods, list(shape.children["area"].children))

    class Reader(importlib.abc.FileLoader, importlib.abc.SourceLoader):
        pass

    reader = Reader("base", f"{folder}/base.py")
    print(repr(reader.get_source("base")[:10]), reader.is_package("base"), isinstance(reader, importlib.util.Loader))
    fd = os.open(f"{folder}/base.py", os.O_RDWR)
    os.truncate(fd, 10)
    parts = [bytearray(2), bytearray(3)]
    print(os.stat(fd).st_size, os.path.isfile(fd), os.pwritev(fd, [b"a", b"b"], 1), os.preadv(fd, parts, 0), parts)
    os.close(fd)

import _shapes

finder = pkgutil.get_importer(os.path.dirname(_shapes.__file__))
print(isinstance(finder, importlib.machinery.FileFinder), finder.find_spec("_shapes").name, finder.find_spec("re"))
print(pkgutil.find_loader("_shapes").name, pkgutil.get_loader(_shapes) is _shapes.__loader__, pkgutil.find_loader("none"))
print(isinstance(_shapes.__loader__, importlib.abc.InspectLoader), importlib.resources.Package, importlib.resources.Resource)
