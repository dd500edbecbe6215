"""The cache on disk, for scenes, speech and exports alike. An entry is whole or ignored."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lecturereel.digest import bytes_digest, file_digest
from lecturereel.errors import InputError
from lecturereel.files import PARTIAL_PREFIX, replacing

DEFAULT_MEGABYTES = 2000
_OUR_NAME = re.compile(r"[0-9a-f]{16,}(\.\w+)?")
_IN_USE_SECONDS = 15 * 60


@dataclass(frozen=True)
class Store:
    folder: Path
    """Flat. An entry's age is the time since it was last used."""

    def read(self, key: str) -> bytes | None:
        try:
            with (self.folder / key).open("rb") as file:
                checksum, content = file.readline(100), file.read()
            os.utime(self.folder / key)
        except OSError:
            return None
        return content if checksum == _checksum(content) else None

    def write(self, key: str, content: bytes) -> None:
        with replacing(self.folder / key) as partial, partial.open("wb") as file:
            file.writelines([_checksum(content), content])

    def fetch(self, key: str, make: Callable[[], bytes]) -> bytes:
        """What `make` returns, which must depend on nothing but `key`."""
        if (content := self.read(key)) is None:
            self.write(key, content := make())
        return content

    def keep_file(self, path: Path) -> str:
        """Move in a file that others will open by its path. It is named by its checksum."""
        name = file_digest(path) + path.suffix
        if self.file(name):  # Windows replaces no file that another run is reading
            path.unlink()
        else:
            path.replace(self.folder / name)
        return name

    def file(self, name: str) -> Path | None:
        path = self.folder / name
        try:
            os.utime(path)
            return path if file_digest(path) == path.stem else None
        except OSError:
            return None


def _checksum(content: bytes) -> bytes:
    return f"{bytes_digest(content)}\n".encode("ascii")


def size_limit() -> int:
    setting = os.environ.get("LECTUREREEL_CACHE_MB", str(DEFAULT_MEGABYTES))
    if not setting.isdecimal():
        raise InputError(f"LECTUREREEL_CACHE_MB: must be a whole number of megabytes, not '{setting}'.")
    return int(setting) * 1_000_000


def prune(root: Path, limit: int) -> None:
    """Delete the least recently used entries of the stores in `root`, sparing those that may be in use."""
    files = []
    for path in root.glob("*/*"):
        if path.name.startswith(PARTIAL_PREFIX) or _OUR_NAME.fullmatch(path.name):
            with suppress(FileNotFoundError):
                files.append((path.stat(), path))
    total = sum(status.st_size for status, _ in files)
    for status, path in sorted(files, key=lambda file: file[0].st_mtime):
        abandoned = path.name.startswith(PARTIAL_PREFIX)
        if (total > limit or abandoned) and status.st_mtime < time.time() - _IN_USE_SECONDS:
            path.unlink(missing_ok=True)
            total -= status.st_size
