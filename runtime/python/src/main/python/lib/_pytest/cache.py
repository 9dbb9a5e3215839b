"""What one run leaves for the next, in the files that pytest uses."""

from __future__ import annotations

import json
from pathlib import Path


class Cache:
    def __init__(self, folder: Path, is_enabled: bool) -> None:
        self.folder, self.is_enabled = folder, is_enabled

    def _make(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        if not (self.folder / ".gitignore").exists():
            (self.folder / ".gitignore").write_text("*\n")
        return folder

    def mkdir(self, name: str) -> Path:
        return self._make(self.folder / "d" / name)

    def get(self, key: str, default: Any) -> Any:
        try:
            return json.loads((self.folder / "v" / key).read_text()) if self.is_enabled else default
        except (OSError, ValueError):
            return default

    def set(self, key: str, value: Any) -> None:
        file = self.folder / "v" / key
        try:
            if self.is_enabled:
                self._make(file.parent)
                file.write_text(json.dumps(value, indent=2))
        except OSError:
            pass  # A project that cannot be written to can still be tested.

    def clear(self) -> None:
        for file in [*self.folder.glob("v/**/*"), *self.folder.glob("d/**/*")]:
            if not file.is_dir():
                file.unlink()
