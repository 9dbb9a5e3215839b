import io
import json
import logging
import re


class JsonFormatter(logging.Formatter):
    def format(self, record):
        return json.dumps({"level": record.levelname, "text": record.getMessage(), "user": getattr(record, "user", None)})


stream, plain = io.StringIO(), io.StringIO()
log = logging.getLogger("service")
log.setLevel(logging.DEBUG)
first, second = logging.StreamHandler(stream), logging.StreamHandler(plain)
first.setFormatter(JsonFormatter())
first.addFilter(lambda record: "secret" not in record.msg)
second.setFormatter(logging.Formatter("{asctime} {message}", style="{"))
second.setLevel(logging.ERROR)
log.addHandler(first)
log.addHandler(second)
log.debug("secret")
logging.LoggerAdapter(log, {"user": "al"}).info("signed in")
try:
    1 / 0
except ZeroDivisionError:
    log.exception("failed")
lines = plain.getvalue().splitlines()
print(stream.getvalue(), re.sub(r"\d", "0", lines[0]), lines[1], lines[-1])
