import os

os.environ["APP_PORT"] = "8080"
print(int(os.getenv("APP_PORT", "80")), os.environ.get("APP_ABSENT"), os.environ.setdefault("APP_MODE", "dev"), "APP_MODE" in os.environ)
print(sorted(key for key in os.environ if key.startswith("APP_")), os.path.expandvars("$APP_MODE:${APP_PORT}/$APP_ABSENT"), os.environ.pop("APP_MODE"))
print(os.name, os.sep, repr(os.linesep), len(os.urandom(5)), os.strerror(2), os.getpid() > 0)
for action in (lambda: os.environ["APP_ABSENT"], lambda: os.environ.update(APP_PORT=1)):
    try:
        action()
    except (KeyError, TypeError) as error:
        print(repr(error))
