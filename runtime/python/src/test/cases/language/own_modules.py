import _package.other
import _package.inner as inner
from _package.inner import *
print(helper(), inner.hidden, _package.other.VALUE, "hidden" in globals(), inner.__package__)
_package.other.VALUE = "changed"
print(helper())
try:
    from _package import nothing
except ImportError as e:
    print(type(e).__name__)
try:
    import not_installed
except ImportError as e:
    print(e, e.name)
