"""The bridges between a reel's scenes: each from the cache, or drawn if either of its ends has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from lecturereel.build.cache import SceneCache
from lecturereel.build.key import engine_digest, engine_was_saved, libraries
from lecturereel.digest import digest
from lecturereel.errors import BuildError
from lecturereel.files import partial_path, require_writable
from lecturereel.lecture.lecture import Lecture
from lecturereel.quality import Quality
from lecturereel.reel import Footage, Reel
from lecturereel.running.workers import Task, run_tasks
from lecturereel.store import Store


@dataclass(frozen=True)
class _Bridge:
    ends: tuple[str, str]
    """Two entries of the store. They are named by their checksums."""
    dissolves: bool
    """Whether the ends are videos, for want of snapshots."""
    frames: int
    quality: Quality

    @classmethod
    def between(cls, before: Footage, after: Footage, quality: Quality) -> "_Bridge":
        closing, opening = before.ends.closing, after.ends.opening
        if closing and opening:
            return cls((closing, opening), False, after.ends.lead_in, quality)
        return cls((before.video.name, after.video.name), True, after.ends.lead_in, quality)

    @property
    def key(self) -> str:
        return digest(self, engine_digest(voiced=False), libraries())

    def find(self, store: Store) -> Path | None:
        name = store.read(self.key)
        return store.file(name.decode("ascii")) if name else None

    def draw(self, store: Store, _: Callable[[int], None]) -> Path:
        # These import Manim, which the worker has loaded by now.
        from lecturereel.bridge.video import draw_bridge, draw_dissolve
        from lecturereel.kit.snapshot import Snapshot

        video = partial_path(store.folder / "bridge.mp4")
        if self.dissolves:
            before, after = (store.folder / name for name in self.ends)
            draw_dissolve(before, after, self.frames, video, self.quality)
            return video
        old, new = map(store.read, self.ends)
        if old is None or new is None:
            raise BuildError("The cache was cleared during the run. Run again.")
        draw_bridge(Snapshot.from_bytes(old), Snapshot.from_bytes(new), self.frames, video, self.quality)
        return video


def bridges_of(lecture: Lecture, reel: Reel) -> dict[int, Path]:
    """By the index of the scene whose lead-in each replaces."""
    store = SceneCache(lecture.cache).store
    bridges = {
        index: _Bridge.between(before, after, reel.quality)
        for index, (before, after) in enumerate(pairwise(reel.scenes), start=1)
        if after.ends.lead_in
    }
    videos = {bridge: video for bridge in bridges.values() if (video := bridge.find(store))}
    if missing := [bridge for bridge in dict.fromkeys(bridges.values()) if bridge not in videos]:
        require_writable(store.folder, "--cache")
        tasks = [Task(partial(bridge.draw, store), alone=False) for bridge in missing]
        for index, result in run_tasks(tasks, lecture.options.jobs):
            if not isinstance(result, Path):
                raise result
            if engine_was_saved(voiced=False):
                raise BuildError("The code was saved while the scenes were joined. Run again.")
            name = store.keep_file(result)
            store.write(missing[index].key, name.encode("ascii"))
            videos[missing[index]] = store.folder / name
    return {index: videos[bridge] for index, bridge in bridges.items()}
