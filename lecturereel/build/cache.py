"""Finished scenes, found by their inputs and then by what each version read."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from lecturereel.build.job import Job
from lecturereel.build.key import inputs_of
from lecturereel.digest import bytes_digest, digest
from lecturereel.reel import Ends, Footage
from lecturereel.running.reads import Disk, Reads
from lecturereel.script.timeline import Beat, Cue, Timeline
from lecturereel.store import Store

_MOST_VERSIONS = 16
"""Kept for one set of inputs, so that undoing an edit to a scene's files draws nothing."""


class Drawing(NamedTuple):
    """A scene that is not in the cache yet."""

    title: str
    video: Path
    timeline: Timeline
    reads: Reads
    ends: Ends[bytes]


class SceneCache:
    def __init__(self, root: Path) -> None:
        self.store = Store(root / "scenes")
        self._disk = Disk()

    @staticmethod
    def _key(job: Job) -> str:
        # Reads are relative to the folder, and a copy of it elsewhere may reach other files.
        return digest(str(job.spec.folder), inputs_of(job)) + ".json"

    def _versions(self, job: Job) -> list[dict[str, Any]]:
        return list(json.loads(self.store.read(self._key(job)) or "[]"))

    def find(self, job: Job) -> Footage | None:
        for entry in self._versions(job):
            is_current = not any(self._disk.changed(entry["reads"], job.spec.folder))
            if is_current and self.store.file(entry["video"]) and self._has_snapshots(entry):
                return self._footage(job, entry, rebuilt=False)
        return None

    def _has_snapshots(self, entry: dict[str, Any]) -> bool:
        return all(self.store.read(name) for name in entry["ends"][1:] if name)

    def _keep_snapshot(self, snapshot: bytes | None) -> str | None:
        if snapshot is None:
            return None
        self.store.write(name := bytes_digest(snapshot), snapshot)
        return name

    def keep(self, job: Job, drawing: Drawing) -> Footage:
        entry = {
            "title": drawing.title,
            "video": self.store.keep_file(drawing.video),
            "timeline": asdict(drawing.timeline),
            "reads": drawing.reads,
            "ends": [drawing.ends.lead_in, *map(self._keep_snapshot, drawing.ends[1:])],
        }
        others = [other for other in self._versions(job) if other["reads"] != drawing.reads]
        self.store.write(self._key(job), json.dumps([entry, *others][:_MOST_VERSIONS]).encode("ascii"))
        return self._footage(job, entry, rebuilt=True)

    def _footage(self, job: Job, entry: dict[str, Any], rebuilt: bool) -> Footage:
        stored = entry["timeline"]
        beats, cues = (Beat(**beat) for beat in stored["beats"]), (Cue(**cue) for cue in stored["cues"])
        return Footage(
            id=job.spec.id,
            title=entry["title"],
            video=self.store.folder / entry["video"],
            timeline=Timeline(**stored | {"beats": tuple(beats), "cues": tuple(cues)}),
            key=digest(entry["title"], entry["video"], stored),
            rebuilt=rebuilt,
            inputs=inputs_of(job) | entry["reads"],
            ends=Ends(*entry["ends"]),
        )
