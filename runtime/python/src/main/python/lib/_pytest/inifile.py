"""Finds a project's root folder, and reads the settings there."""

from __future__ import annotations

import os
from pathlib import Path

from _pytest.outcomes import UsageError

_NAMES = "pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"


def _read_toml(file: Path, text: str) -> dict | None:
    import tomllib

    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file}: {error}") from None
    if file.name.endswith("pytest.toml"):
        return tables.get("pytest", {})
    table = tables.get("tool", {}).get("pytest")
    return table and table.get("ini_options", table)


def _read_ini(file: Path, text: str) -> dict | None:
    import configparser

    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read_string(text, str(file))
    except configparser.Error as error:
        raise UsageError(str(error)) from None
    section = "tool:pytest" if file.suffix == ".cfg" else "pytest"
    if parser.has_section(section):
        return dict(parser.items(section))
    return {} if file.name.endswith("pytest.ini") else None


def read(file: Path) -> dict | None:
    """Gives None for a file that has no part for pytest."""
    try:
        text = file.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise UsageError(f"{file}: {error}") from None
    if "pytest" not in text:
        return {} if "pytest." in file.name else None
    return _read_toml(file, text) if file.suffix == ".toml" else _read_ini(file, text)


def _search(starts: list[Path]) -> tuple[Path, Path | None, dict] | None:
    folders = [folder for start in starts for folder in (start, *start.parents)]
    files = [folder / name for folder in folders for name in _NAMES if os.path.isfile(folder / name)]
    for file in files:
        if (settings := read(file)) is not None:
            return file.parent, file, settings
    return next(((file.parent, file, {}) for file in files if file.name == "pyproject.toml"), None)


def locate(here: Path, paths: list[Path]) -> tuple[Path, Path | None, dict]:
    """Gives the root folder, the ini file and its settings, for a run over some paths."""
    folders = [path if path.is_dir() else path.parent for path in paths if os.path.exists(path)] or [here]
    common = Path(os.path.commonpath(folders))
    if found := _search([common]):
        return found
    for folder in common, *common.parents:
        if os.path.isfile(folder / "setup.py"):
            return folder, None, {}
    shared = Path(os.path.commonpath([here, common]))
    return _search(folders) or (common if shared == shared.parent else shared, None, {})
