import traceback
import warnings


def load():
    try:
        return {}["key"]
    except KeyError as error:
        raise RuntimeError("no configuration") from error


try:
    load()
except RuntimeError as error:
    print([(frame.name, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)], traceback.format_exception_only(error))
    print([line for line in traceback.format_exc().splitlines() if not line.startswith(" ")])
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    warnings.warn("old", DeprecationWarning)
    warnings.filterwarnings("ignore", message="noi")
    warnings.warn("noise")
    warnings.simplefilter("error", RuntimeWarning)
    try:
        warnings.warn("fatal", RuntimeWarning)
    except RuntimeWarning as error:
        print(repr(error))
print([(entry.category.__name__, str(entry.message), entry.lineno) for entry in caught])
