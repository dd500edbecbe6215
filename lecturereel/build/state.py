""".lecturereel.json: the checksum of each file that we wrote into a folder, and what it was made from."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lecturereel.build.key import Inputs
from lecturereel.build.manifest import LECTURE_FILES, MANIFEST, scene_file
from lecturereel.build.swap import Owner
from lecturereel.digest import bytes_digest, file_digest
from lecturereel.files import write_text

STATE = ".lecturereel.json"
FORMAT = 2

_NAME = re.compile(r"(\w[\w-]*/)*\w[\w.-]{0,200}")
"""Nothing hidden, and nothing outside the folder."""
_DAMAGE = (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Origin:
    """What a file was made from."""

    inputs: Inputs = field(default_factory=dict)
    scenes: dict[str, Inputs] = field(default_factory=dict)
    """`Footage.inputs` of the scenes in it."""
    request: dict[str, str] = field(default_factory=dict)
    """For an export, what was asked for."""


@dataclass(frozen=True)
class Record:
    origin: Origin
    checksum: str
    """Empty if none is known. Format 1 recorded only the size and the time of modification."""
    stamp: list[int]
    """Starts with the size."""


def stamp_of(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]


class State:
    """A missing or damaged file vouches for no file, so none is deleted."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.records: dict[str, Record] = {}
        self.needs_saving = False
        pending: dict[str, Record] = {}
        saved_at = 0
        with suppress(*_DAMAGE):
            if (path := folder / STATE).is_file():
                saved_at = path.stat().st_mtime_ns
                self.records, pending = _decoded(json.loads(path.read_bytes()), folder)
        self.records = self.records or _from_manifest(folder)
        # A run that was killed between its renames had announced these.
        self.records |= {name: record for name, record in pending.items() if self._matches(name, record)}
        self.intact = {name for name in list(self.records) if self._is_intact(name, saved_at)}
        """The files that are as we wrote them. Trusted only to leave a file alone, never to replace it."""

    def _matches(self, name: str, record: Record) -> bool:
        path = self._folder / name
        try:
            same_size = path.is_file() and [path.stat().st_size] == record.stamp[:1]
            return same_size and bool(record.checksum) and file_digest(path) == record.checksum
        except OSError:
            return False

    def _is_intact(self, name: str, saved_at: int) -> bool:
        record = self.records[name]
        try:
            stamp = stamp_of(self._folder / name)
        except OSError:
            return False
        # As in git, a file that is no older than the state may have changed within one tick of the clock.
        if stamp == record.stamp and stamp[1] < saved_at:
            return True
        if not self._matches(name, record):
            return False
        self.records[name], self.needs_saving = replace(record, stamp=stamp), True
        return True

    def owner_of(self, name: str) -> Owner | None:
        """By content. None if the file is not on record."""
        if (record := self.records.get(name)) is None:
            return None
        if record.checksum:
            return Owner.OURS if self._matches(name, record) else Owner.USER
        size, modified, *_ = stamp_of(self._folder / name)
        if [size, modified] == record.stamp:
            return Owner.OURS
        return Owner.UNVERIFIED if [size] == record.stamp[:1] else Owner.USER

    def save(self, pending: dict[str, Record] | None = None) -> None:
        present = {name: each for name, each in self.records.items() if os.path.lexists(self._folder / name)}
        write_text(self._folder / STATE, json.dumps(_encoded(present, pending or {}), separators=(",", ":")))


def _encoded(files: dict[str, Record], pending: dict[str, Record]) -> dict[str, object]:
    """Scenes share most inputs and files share scenes, so each is stored once and referred to by number."""
    inputs: dict[tuple[str, str], int] = {}
    groups: dict[tuple[int, ...], int] = {}

    def group(members: Inputs) -> int:
        numbers = tuple(inputs.setdefault(member, len(inputs)) for member in members.items())
        return groups.setdefault(numbers, len(groups))

    def entry(record: Record) -> dict[str, object]:
        origin = record.origin
        return {
            "checksum": record.checksum,
            "stamp": record.stamp,
            "inputs": group(origin.inputs),
            "scenes": {scene_id: group(members) for scene_id, members in origin.scenes.items()},
            "request": group(origin.request),
        }

    return {
        "format": FORMAT,
        "files": {name: entry(record) for name, record in files.items()},
        "pending": {name: entry(record) for name, record in pending.items()},
        "groups": list(groups),
        "inputs": list(inputs),
    }


def _decoded(stored: Any, folder: Path) -> tuple[dict[str, Record], dict[str, Record]]:
    if "format" not in stored:
        return _from_format_1(stored, folder), {}
    if stored["format"] != FORMAT:
        return {}, {}
    inputs = [(str(name), str(value)) for name, value in stored["inputs"]]
    groups = [dict(inputs[number] for number in numbers) for numbers in stored["groups"]]

    def record(entry: Any) -> Record:
        scenes = {scene_id: groups[number] for scene_id, number in entry["scenes"].items()}
        origin = Origin(groups[entry["inputs"]], scenes, groups[entry["request"]])
        return Record(origin, str(entry["checksum"]), list(entry["stamp"]))

    files, pending = (
        {name: record(entry) for name, entry in stored[part].items() if _NAME.fullmatch(name)}
        for part in ("files", "pending")
    )
    return files, pending


def _from_format_1(stored: Any, folder: Path) -> dict[str, Record]:
    """Its inputs cannot be compared with today's, so every file is out of date."""
    records = {
        name: Record(Origin(), "", list(entry["stamp"]))
        for name, entry in stored.items()
        if _NAME.fullmatch(name)
    }
    with suppress(OSError, ValueError, KeyError):  # the manifest's only input was its own text
        path = folder / MANIFEST
        text = json.dumps(path.read_bytes().decode("utf-8"))
        is_ours = bytes_digest(text.encode("ascii")) == stored[path.name]["inputs"]["contents"]
        records[path.name] = Record(Origin(), file_digest(path) if is_ours else "changed", stamp_of(path)[:1])
    return records


def _from_manifest(folder: Path) -> dict[str, Record]:
    """Without a state, a manifest still shows that a render was here, whose files may be out of date."""
    with suppress(*_DAMAGE):
        listing = json.loads((folder / MANIFEST).read_bytes()) if (folder / MANIFEST).is_file() else {}
        if all(scene["file"] == scene_file(scene["id"]) for scene in listing["scenes"]) and listing["format"]:
            scenes = (scene_file(path.stem) for path in folder.glob(scene_file("*")))
            return {
                name: Record(Origin(), "", stamp_of(folder / name)[:1])
                for name in (MANIFEST, *LECTURE_FILES, *scenes)
                if (folder / name).is_file()
            }
    return {}
