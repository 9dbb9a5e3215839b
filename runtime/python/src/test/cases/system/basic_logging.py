import logging
import sys

logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(levelname)-8s %(name)s %(funcName)s:%(lineno)d %(message)s")
log = logging.getLogger("app.db")


def connect():
    log.debug("hidden")
    log.info("connecting to %s:%d", "host", 5432)
    logging.warning("%(n)d retries", {"n": 3})


connect()
logging.getLogger("app").setLevel("ERROR")
log.warning("hidden too")
log.critical("down")
print(log, log.parent.name, log.isEnabledFor(logging.INFO), logging.getLevelName(30), logging.getLevelName("INFO"))
logging.disable(logging.CRITICAL)
log.critical("disabled")
