"""Files derived from footage, kept so that a second export makes none of them again."""

import hashlib
import os
import zlib
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from lecturereel.export.clip import Clip
from lecturereel.export.words import TEMPLATES
from lecturereel.files import replacing


@dataclass(frozen=True)
class Store:
    folder: Path
    """Flat. An entry's age is the time since it was last used."""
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
        entry = self.folder / hashlib.sha256(_code_digest() + recipe).hexdigest()
        try:
            os.utime(entry)
            with entry.open("rb") as file:
                checksum, content = file.read(4), file.read()
            if checksum == _checksum(content):
                return content
        except FileNotFoundError:
            pass
        content = make()
        with replacing(entry) as partial:
            partial.write_bytes(_checksum(content) + content)
        return content


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4, "big")


@cache
def _code_digest() -> bytes:
    here = Path(__file__).parent
    digest = hashlib.sha256(" ".join(map(version, ("av", "pillow", "typst"))).encode("ascii"))
    for path in sorted([*here.glob("*.py"), *here.with_name("media").glob("*.py"), *TEMPLATES.glob("*.*")]):
        digest.update(path.read_bytes())
    return digest.digest()
