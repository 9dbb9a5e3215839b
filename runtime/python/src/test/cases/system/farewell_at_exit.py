import atexit


@atexit.register
def last():
    print("registered first, run last")


atexit.register(print, "cleaning", "up", sep="-")
atexit.unregister(atexit.register(lambda: print("never")))
print("working")
