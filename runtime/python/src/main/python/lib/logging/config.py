"""Logging set up from a dict."""

from __future__ import annotations

import logging.handlers
import sys


def _named(path: Any) -> Any:
    if not isinstance(path, str):
        return path
    head, *steps = path.split(".")
    if head not in sys.modules:
        raise ValueError(f"Cannot resolve {path!r}: the program has not imported {head!r}")
    found = sys.modules[head]
    for step in steps:
        found = getattr(found, step)
    return found


def _made(settings: dict, usual: Any) -> Any:
    options = {
        name: _named(value[6:]) if isinstance(value, str) and value.startswith("ext://") else value
        for name, value in settings.items()
    }
    maker = _named(options.pop("()", None) or options.pop("class", usual))
    if "format" in options and "()" not in settings:
        return maker(options.pop("format"), **options)
    return maker(**options)


def _adjust(target: Any, settings: dict, filters: dict) -> None:
    if settings.get("level") is not None:
        target.setLevel(settings["level"])
    for name in settings.get("filters", ()):
        target.addFilter(filters.get(name, name))


def dictConfig(config: dict) -> None:
    if config.get("version") != 1 or config.get("incremental"):
        raise ValueError("the configuration must say version 1, and cannot be incremental")
    formatters = {name: _made(settings, logging.Formatter) for name, settings in config.get("formatters", {}).items()}
    filters = {name: _made(settings, logging.Filter) for name, settings in config.get("filters", {}).items()}
    handlers = {}
    for name, settings in config.get("handlers", {}).items():
        handler = handlers[name] = _made(
            {key: settings[key] for key in settings if key not in ("level", "formatter", "filters")}, None
        )
        handler.name, handler.formatter = name, formatters[settings["formatter"]] if "formatter" in settings else None
        _adjust(handler, settings, filters)
    loggers = config.get("loggers", {}) | ({"root": config["root"]} if "root" in config else {})
    for name, logger in logging._loggers.items():
        mentioned = any((name + ".").startswith(other + ".") for other in loggers)
        logger.disabled = not mentioned and config.get("disable_existing_loggers", True)
    for name, settings in loggers.items():
        logger = logging.getLogger(name)
        logger.handlers = [handlers[wanted] for wanted in settings.get("handlers", ())]
        logger.propagate = settings.get("propagate", logger.propagate)
        _adjust(logger, settings, filters)
