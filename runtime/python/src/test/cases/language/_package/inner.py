from . import other
__all__ = ["helper"]
hidden = 1
def helper(): return other.VALUE
