"""Finished scenes by key, and the bound on the cache's size.

A video is named by the digest of its own bytes, and a small entry points from a key to it. So a damaged
file is noticed, and two runs that finish one scene at once cannot mix their files.
"""

import hashlib
import json
import os
import re
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from lecturereel.errors import InputError
from lecturereel.files import PARTIAL_PREFIX, write_text
from lecturereel.reel import Footage
from lecturereel.script.timeline import Beat, Cue, Timeline

DEFAULT_MEGABYTES = 2000
_PRUNED_FOLDERS = ("scenes", "speech", "exports")
_OUR_NAME = re.compile(r"[0-9a-f]{16,}(\.\w+)?")
_IN_USE_SECONDS = 15 * 60


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


class SceneCache:
    def __init__(self, root: Path) -> None:
        self.folder = root / "scenes"

    def find(self, key: str, rebuilt: bool = False) -> Footage | None:
        try:
            record = self.folder / f"{key}.json"
            checksum, _, content = record.read_text(encoding="utf-8").partition("\n")
            if checksum != hashlib.sha256(content.encode()).hexdigest():
                return None
            entry = json.loads(content)
            video = self.folder / entry["video"]
            if _checksum(video) != video.stem:
                return None
            os.utime(record)
            os.utime(video)
        except (OSError, ValueError):
            return None
        beats, cues, line_starts = entry["timeline"].values()
        timeline = Timeline(
            tuple(Beat(**beat) for beat in beats), tuple(Cue(**cue) for cue in cues), line_starts
        )
        return Footage(entry["id"], entry["title"], video, timeline, key, rebuilt)

    def keep(self, footage: Footage) -> None:
        """Move a finished video into the cache."""
        name = f"{_checksum(footage.video)}.mp4"
        footage.video.replace(self.folder / name)
        entry = {
            "id": footage.id,
            "title": footage.title,
            "video": name,
            "timeline": asdict(footage.timeline),
        }
        content = json.dumps(entry)
        write_text(
            self.folder / f"{footage.key}.json", f"{hashlib.sha256(content.encode()).hexdigest()}\n{content}"
        )


def size_limit() -> int:
    setting = os.environ.get("LECTUREREEL_CACHE_MB", str(DEFAULT_MEGABYTES))
    if not setting.isdecimal():
        raise InputError(f"LECTUREREEL_CACHE_MB: must be a whole number of megabytes, not '{setting}'.")
    return int(setting) * 1_000_000


def prune(root: Path, limit: int) -> None:
    """Delete the least recently used of our files, sparing those that another run may be using now."""
    files = []
    for path in (path for name in _PRUNED_FOLDERS for path in (root / name).glob("*")):
        if path.name.startswith(PARTIAL_PREFIX) or _OUR_NAME.fullmatch(path.name):
            with suppress(FileNotFoundError):
                files.append((path.stat(), path))
    total = sum(status.st_size for status, _ in files)
    for status, path in sorted(files, key=lambda file: file[0].st_mtime):
        abandoned = path.name.startswith(PARTIAL_PREFIX)
        if (total > limit or abandoned) and status.st_mtime < time.time() - _IN_USE_SECONDS:
            path.unlink(missing_ok=True)
            total -= status.st_size
