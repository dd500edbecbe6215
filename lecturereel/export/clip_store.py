"""Files derived from footage, kept so that a second export makes none of them again."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lecturereel.assets import ENGINE, FONTS
from lecturereel.digest import bytes_digest, digest, files_digest, library_version
from lecturereel.export.clip import Clip
from lecturereel.export.words import TEMPLATES
from lecturereel.store import Store


@dataclass(frozen=True)
class ClipStore:
    folder: Path
    jobs: int = 1

    def clip(self, clip: Clip) -> bytes:
        def make() -> bytes:
            from lecturereel.export.encode import encode  # PyAV is loaded only if something is missing.

            return encode(clip)

        return self.fetch(clip.label.stamp(), make)

    def clips(self, clips: Collection[Clip]) -> list[bytes]:
        """In order. Decoding and compressing release the interpreter's lock, so threads are enough."""
        distinct = {clip.label.stamp(): clip for clip in clips}  # Two threads must not write one entry.
        with ThreadPoolExecutor(self.jobs) as pool:
            contents = dict(zip(distinct, pool.map(self.clip, distinct.values()), strict=True))
        return [contents[clip.label.stamp()] for clip in clips]

    def fetch(self, recipe: bytes, make: Callable[[], bytes]) -> bytes:
        """What `make` returns, which must depend on nothing but `recipe` and the exporters' code."""
        return Store(self.folder).fetch(digest(_exporters(), bytes_digest(recipe)), make)


@cache
def _exporters() -> str:
    code = [*ENGINE.glob("export/*.py"), *ENGINE.glob("media/*.py"), *TEMPLATES.glob("*.*"), *FONTS.iterdir()]
    return digest(files_digest(code), *map(library_version, ("av", "pillow", "typst")))
