"""Where the modules of the package encodings get their codecs."""

from _east_asian import getcodec
