import sys

assert sys.argv == []
