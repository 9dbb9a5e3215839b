"""A run's options, settings and plugins."""

from __future__ import annotations

import importlib.util
import os
import shlex
import sys
from pathlib import Path

from _pytest import VERSION, hooks, inifile, marks
from _pytest.cache import Cache
from _pytest.nodes import Stash
from _pytest.options import Parser
from _pytest.outcomes import Failed, UsageError, release

# What these would add is part of the runner.
_BUILT_IN_PLUGINS = "pytest_asyncio", "pytest_asyncio.plugin", "asyncio", "pytest_mock"


class Config:
    def __init__(self, args: list[str]) -> None:
        self.here, self.parser, self.stash, self.hook = Path.cwd(), Parser(), Stash(), _HookCaller(self)
        self.plugins, self.cleanups, self.is_configured = {}, [], False
        self._conftests, self._values = {}, {}
        self._words = _split(os.environ.get("PYTEST_ADDOPTS", ""), "PYTEST_ADDOPTS") + args
        self.option = self.parser.parse(self._words, is_final=False)
        if self.option.inifilename:
            self.inipath = self.absolute(self.option.inifilename)
            self.rootpath, self.inicfg = self.inipath.parent, inifile.read(self.inipath) or {}
        else:
            paths = [self.absolute(arg.split("::")[0]) for arg in self.option.file_or_dir]
            self.rootpath, self.inipath, self.inicfg = inifile.locate(self.here, paths)
        self._override()
        self._words = self.getini("addopts") + self._words
        self.option = self.parser.parse(self._words, is_final=False)
        self._override()
        if self.option.rootdir:
            self.rootpath = self.absolute(self.option.rootdir)
            if not self.rootpath.is_dir():
                raise UsageError(f"Directory '{self.rootpath}' not found. Check your '--rootdir' option.")
        self.rootdir = self.rootpath
        self.getini("markers").extend(marks.BUILT_IN)
        self.cache = Cache(self.rootpath / self.getini("cache_dir"), "no:cacheprovider" not in self.option.plugins)

    def _override(self) -> None:
        self._values.clear()
        for setting in self.option.override_ini:
            key, equals, value = setting.partition("=")
            if not equals:
                raise UsageError(f"-o/--override-ini expects option=value style (got: {setting!r}).")
            self.inicfg[key] = value

    def load_plugins(self, given: Iterable) -> None:
        """Loads what may add options, and then reads the command line for good."""
        sys.path[:0] = map(str, self.getini("pythonpath"))
        for plugin in [*given, *self.option.plugins, *filter(None, os.environ.get("PYTEST_PLUGINS", "").split(","))]:
            self._import_plugin(plugin) if isinstance(plugin, str) else self.register(plugin)
        paths = [self.absolute(arg.split("::")[0]) for arg in self.args]
        for path in [path for path in paths if os.path.exists(path)] or [self.here]:
            for start in [path, *sorted(path.glob("test*"))] if path.is_dir() else [path.parent]:
                for folder in self.folders_down_to(start):
                    self.conftest(folder)
        try:
            self.option = self.parser.parse(self._words, is_final=True)
        except UsageError as error:
            hint = f"\n  {self.inipath} has addopts, which '-o addopts=' leaves out" if self.getini("addopts") else ""
            raise UsageError(f"{error}{hint}") from None
        for key in self.inicfg.keys() - self.parser.ini.keys():
            raise UsageError(f"{self.inipath or '-o'}: the setting '{key}' is not supported, or is a plugin's")
        if release(self.getini("minversion")) > release(VERSION):
            raise UsageError(f"{self.inipath}: 'minversion' requires pytest-{self.getini('minversion')}, not {VERSION}")
        for name in self.getini("required_plugins"):
            if not name.startswith(("pytest-asyncio", "pytest-mock")):
                raise UsageError(f"Missing required plugins: {name}")

    @property
    def args(self) -> list[str]:
        if self.option.file_or_dir:
            return self.option.file_or_dir
        patterns = self.getini("testpaths") if self.here == self.rootpath else []
        found = []
        for pattern in patterns:
            found += [pattern] if os.path.exists(self.absolute(pattern)) else map(str, sorted(self.here.glob(pattern)))
        return found or [str(self.here)]

    def absolute(self, path: Any) -> Path:
        return Path(os.path.normpath(self.here / path))

    def shown(self, path: Any) -> str:
        """A path from where the run started. The library's files have no place."""
        return str(path) if str(path).startswith("<") else os.path.relpath(self.absolute(path), self.here)

    def folders_down_to(self, folder: Path) -> list[Path]:
        """The folders whose conftest.py applies in one, outermost first."""
        top = self.inipath.parent if self.inipath else self.rootpath
        top = self.absolute(self.option.confcutdir) if self.option.confcutdir else top
        return [each for each in [*reversed(folder.parents), folder] if each not in top.parents]

    def conftest(self, folder: Path) -> Any:
        if folder not in self._conftests:
            file, module = folder / "conftest.py", None
            if not self.option.noconftest and os.path.isfile(file):
                if not (folder / "__init__.py").exists():
                    sys.modules.pop("conftest", None)
                module = self.import_file(file)
                self.register(module, folder)
            self._conftests[folder] = module
        return self._conftests[folder]

    def _import_plugin(self, name: str) -> None:
        if name.startswith("no:") or name in _BUILT_IN_PLUGINS:
            return
        try:
            self.register(importlib.import_module(name))
        except ModuleNotFoundError as error:
            raise UsageError(
                f'Error importing plugin "{name}": {error}; only your own modules can be plugins'
            ) from None

    def register(self, plugin: Any, folder: Path | None = None) -> None:
        """The hooks and fixtures of a plugin with a folder apply only to the tests in it."""
        if id(plugin) in self.plugins:
            return
        found = hooks.hooks_of(plugin)
        self.plugins[id(plugin)] = plugin, folder, found
        if "pytest_addoption" in found:
            found["pytest_addoption"]({"parser": self.parser})
            for name, value in vars(self.parser.parse([], is_final=False)).items():
                vars(self.option).setdefault(name, value)
        if "pytest_configure" in found and self.is_configured:
            found["pytest_configure"]({"config": self})
        self.load_named_plugins(plugin)

    def load_named_plugins(self, module: Any) -> None:
        names = getattr(module, "pytest_plugins", ())
        for name in names.split(",") if isinstance(names, str) else names:
            self._import_plugin(name)

    def call_hook(self, name: str, path: Path | None = None, own: Callable | None = None, **arguments: Any) -> Any:
        applying = [
            found[name]
            for _, folder, found in self.plugins.values()
            if name in found and (folder is None or path is None or path.is_relative_to(folder))
        ]
        return hooks.call(applying, {"config": self, **arguments}, own)

    def import_file(self, file: Path) -> Any:
        base = file.parent
        while (base / "__init__.py").is_file() and base.name.isidentifier():
            base = base.parent
        mode = self.option.import_mode
        if mode == "importlib" and base == file.parent and file.is_relative_to(self.rootpath):
            base = self.rootpath
        name = ".".join(file.relative_to(base).with_suffix("").parts).removesuffix(".__init__")
        if mode == "importlib":
            return _load_alone(name, file, base)
        if mode == "prepend" and sys.path[:1] != [str(base)]:
            sys.path.insert(0, str(base))
        elif str(base) not in sys.path:
            sys.path.append(str(base))
        module = importlib.import_module(name)
        if getattr(module, "__file__", None) != str(file):
            raise Failed(
                f"import file mismatch:\nthe module {name!r} was imported from\n  {getattr(module, '__file__', None)}\n"
                f"which is not the test file\n  {file}\nHINT: rename one of them, or add __init__.py files",
                pytrace=False,
            )
        return module

    def getoption(self, name: str, default: Any = ..., skip: bool = False) -> Any:
        value = getattr(self.option, self.parser.destinations.get(name, name), default)
        if skip and (value is ... or value is None):
            from _pytest.outcomes import skip

            skip(f"no {name!r} option found")
        if value is ...:
            raise ValueError(f"no option named {name!r}")
        return value

    getvalue = getoption

    def getini(self, name: str) -> Any:
        if name not in self.parser.ini:
            raise ValueError(f"unknown configuration value: {name!r}")
        if name not in self._values:
            kind, default = self.parser.ini[name]
            default = list(default) if isinstance(default, list) else default
            self._values[name] = self._convert(name, kind, self.inicfg[name]) if name in self.inicfg else default
        return self._values[name]

    def _convert(self, name: str, kind: str, value: Any) -> Any:
        if kind == "bool":
            if str(value).lower() not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
                raise UsageError(f"{self.inipath}: {name} must be true or false, not {value!r}")
            return str(value).lower() in ("true", "yes", "on", "1")
        if kind in ("string", "int", "float"):
            return {"string": str, "int": int, "float": float}[kind](value)
        if not isinstance(value, list):
            lines = [line.strip() for line in str(value).splitlines() if line.strip()]
            value = lines if kind == "linelist" else _split(str(value), f"{self.inipath}: {name}")
        base = self.inipath.parent if self.inipath else self.here
        return [self.absolute(base / each) for each in value] if kind == "paths" else list(value)

    def addinivalue_line(self, name: str, line: str) -> None:
        self.getini(name).append(line)

    def add_cleanup(self, func: Callable) -> None:
        self.cleanups.append(func)


class _HookCaller:
    """config.hook, through which a conftest.py calls hooks itself."""

    def __init__(self, config: Config) -> None:
        self._config = config

    def __getattr__(self, name: str) -> Callable:
        if name not in hooks.SUPPORTED:
            raise AttributeError(f"the hook {name} is not supported")
        return lambda **arguments: self._config.call_hook(name, **arguments)


def _split(text: str, place: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UsageError(f"{place}: {error}") from None


def _load_alone(name: str, file: Path, base: Path) -> Any:
    """Imports a file, and the packages around it, without a change to sys.path."""
    if getattr(sys.modules.get(name), "__file__", None) != str(file):
        parent = name.rpartition(".")[0]
        if parent and (start := base.joinpath(*parent.split("."), "__init__.py")).is_file():
            _load_alone(parent, start, base)
        spec = importlib.util.spec_from_file_location(name, file)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]
