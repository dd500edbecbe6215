"""The cache of spoken sentences: flat files that are whole or ignored, and touched when used."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from lecturereel.files import replacing
from lecturereel.media.sound import Speech
from lecturereel.speech.choice import VoiceChoice, digest

_FULL_SCALE = 32767


def cached_path(choice: VoiceChoice, content: object, suffix: str) -> Path:
    """Where something that this voice and this version of our code make from `content` is kept."""
    return choice.cache / "speech" / f"{digest(choice.identity(), _code(), content)}{suffix}"


def remembered(path: Path, speak: Callable[[], Speech]) -> Speech:
    """The sentence kept at `path`, spoken first if need be. Both ways give the very same samples."""
    try:
        # An .npz is a zip archive, whose checksums expose a truncated or damaged file.
        with path.open("rb") as file, np.load(file) as kept:
            pcm, rate, marks = kept["pcm"], int(kept["rate"]), tuple(kept["marks"].tolist())
        os.utime(path)
    except (OSError, EOFError, ValueError, KeyError, BadZipFile):
        speech = speak()
        pcm, rate, marks = np.round(speech.samples * _FULL_SCALE).astype(np.int16), speech.rate, speech.marks
        with replacing(path) as partial:
            np.savez(partial, pcm=pcm, rate=rate, marks=marks)
    return Speech(pcm.astype(np.float32) / _FULL_SCALE, rate, marks)


@cache
def _code() -> str:
    """The code that turns words into sound. The spoken form is left out: its result is in the key."""
    package = Path(__file__).parent
    return digest(
        *(path.read_bytes() for path in sorted([*package.glob("*.py"), *package.glob("piper/*.py")]))
    )
