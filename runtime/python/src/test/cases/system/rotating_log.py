import logging
import logging.handlers
import os

log = logging.getLogger("rotating")
log.propagate = False
handlers = [logging.handlers.RotatingFileHandler("app.log", maxBytes=30, backupCount=2), logging.FileHandler("all.log", mode="w")]
for handler in handlers:
    log.addHandler(handler)
for n in range(9):
    log.error("message %d", n)
for handler in handlers:
    handler.close()
for name in sorted(name for name in os.listdir() if ".log" in name):
    print(name, open(name).read().split("\n"))
