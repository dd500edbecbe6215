"""Spoken sentences, kept one by one in the cache."""

from collections.abc import Callable
from functools import cache
from io import BytesIO

import numpy as np

from lecturereel.assets import ENGINE
from lecturereel.digest import digest, files_digest
from lecturereel.media.sound import Speech
from lecturereel.speech.choice import VoiceChoice
from lecturereel.store import Store

_FULL_SCALE = 32767


def remembered(choice: VoiceChoice, parts: tuple[str, ...], speak: Callable[[], Speech]) -> Speech:
    """The sentence from the cache, spoken first if need be. Both ways give the very same samples."""

    def packed() -> bytes:
        speech, file = speak(), BytesIO()
        pcm = np.round(speech.samples * _FULL_SCALE).astype(np.int16)
        np.savez(file, pcm=pcm, rate=speech.rate, marks=speech.marks)
        return file.getvalue()

    content = Store(choice.cache / "speech").fetch(digest(choice.identity(), _code(), parts), packed)
    with np.load(BytesIO(content)) as kept:
        samples = kept["pcm"].astype(np.float32) / _FULL_SCALE
        return Speech(samples, int(kept["rate"]), tuple(kept["marks"].tolist()))


@cache
def _code() -> str:
    """The code that turns words into sound. The spoken form is left out: its result is in the key."""
    patterns = ("speech/*.py", "speech/piper/*.py", "media/sound.py")
    return files_digest(file for pattern in patterns for file in ENGINE.glob(pattern))
