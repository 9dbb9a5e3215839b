import functools


def retry(times):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            for attempt in range(times):
                try:
                    return function(*args, **kwargs)
                except ConnectionError as error:
                    print(f"{function.__name__} attempt {attempt}: {error}")

        return wrapper

    return decorate


outcomes = iter([None, None, "data"])


@retry(3)
def fetch(url, timeout=1):
    """Fetches."""
    if (outcome := next(outcomes)) is None:
        raise ConnectionError(url)
    return outcome, timeout


quick = functools.partial(fetch, "u", timeout=0.1)
print(quick(), fetch.__name__, fetch.__doc__, quick.args, quick.keywords, functools.partial(int, base=2)("101"))
print(functools.reduce(lambda a, b: a * b, range(1, 6)), functools.reduce(max, [], 0))
