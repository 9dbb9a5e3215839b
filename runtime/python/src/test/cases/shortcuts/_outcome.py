import zlib


def outcome(function, *args, **kwargs):
    try:
        return repr(function(*args, **kwargs))
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def kind(function, *args):
    """The outcome, without the wording of an error."""
    try:
        return repr(function(*args))
    except Exception as error:
        return type(error).__name__


def digest(lines):
    lines = list(lines)
    return len(lines), zlib.crc32("\n".join(lines).encode())
