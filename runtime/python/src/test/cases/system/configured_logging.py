import logging
import logging.config

early = logging.getLogger("early")
logging.config.dictConfig({
    "version": 1,
    "formatters": {"short": {"format": "[%(levelname).1s] %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "short", "level": "INFO"}},
    "loggers": {"noisy": {"level": "ERROR"}},
    "root": {"handlers": ["console"], "level": "DEBUG"},
})
for name in ("early", "noisy", "app"):
    logging.getLogger(name).info("started")
    logging.getLogger(name).error("failed")
