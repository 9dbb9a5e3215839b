import argparse, logging, logging.handlers, queue, sys, warnings
plain = logging.getLogRecordFactory()

def tagged(*args, **kwargs):
    record = plain(*args, **kwargs)
    record.user = "ann"
    return record

logging.setLogRecordFactory(tagged)
logging.basicConfig(stream=sys.stdout, format="%(user)s %(name)s %(levelname)s")
log, records = logging.getLogger("app.db"), queue.Queue()
log.addHandler(logging.handlers.QueueHandler(records))
log.error("%d rows", 3)
print(records.get().msg, [n for n in logging.root.manager.loggerDict if n.startswith("app")], logging.root.handlers)
logging.captureWarnings(True)
warnings.warn("old")
parser = argparse.ArgumentParser()
parser.add_argument("files", nargs="*")
parser.add_argument("-n", type=int, required=True)
print(parser.parse_intermixed_args("a -n 1 b".split()))
