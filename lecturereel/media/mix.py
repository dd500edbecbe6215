"""Mixing a scene's own sounds, alone or under the voice."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lecturereel.errors import InputError
from lecturereel.media.sound import (
    BLOCK_SECONDS,
    Samples,
    Speech,
    UnusableSound,
    audible_blocks,
    limited,
    read_sound,
    resampled,
)
from lecturereel.media.tracks import SAMPLE_RATE

LONGEST_SECONDS = 1800
UNDER_VOICE_DB = -10.0
_DUCKING_BLOCKS = 31
"""How long the sounds take to make way for the voice, and the longest pause in which they stay down."""


@dataclass(frozen=True)
class Sound:
    samples: Samples
    """Mono, at SAMPLE_RATE."""
    start: float
    gain: float = 0
    gain_to_background: float = 0
    """In decibels, like `gain`: for the sounds that were added before, while this one plays."""

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / SAMPLE_RATE


def load_sound(path: Path) -> Samples:
    try:
        sound = read_sound(path, LONGEST_SECONDS)
        if not sound.duration:
            raise UnusableSound("is empty")
    except UnusableSound as error:
        raise InputError(f"add_sound: {path} {error}.") from None
    return resampled(sound, SAMPLE_RATE)


def mixed(sounds: Sequence[Sound], voice: Samples | None, duration: float) -> Samples | None:
    """The sound track of a scene that lasts `duration`, or None if it has none."""
    if not sounds:
        return voice
    track = np.zeros(round(duration * SAMPLE_RATE), np.float32)
    for sound in sounds:
        span = track[round(sound.start * SAMPLE_RATE) :][: len(sound.samples)]
        span *= _factor(sound.gain_to_background)
        span += _factor(sound.gain) * sound.samples[: len(span)]
    if voice is not None:
        track = track * _ducking(voice) + voice
    return limited(track, SAMPLE_RATE).astype(np.float32)


def _factor(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def _ducking(voice: Samples) -> Samples:
    def smoothed(blocks: np.ndarray) -> np.ndarray:
        padded = np.pad(blocks.astype(float), _DUCKING_BLOCKS // 2, "edge")
        return np.convolve(padded, np.ones(_DUCKING_BLOCKS) / _DUCKING_BLOCKS, "valid")

    speaking = smoothed(smoothed(audible_blocks(Speech(voice, SAMPLE_RATE))) > 0)
    blocks = np.arange(len(voice)) / (BLOCK_SECONDS * SAMPLE_RATE)
    gains = 1 + (_factor(UNDER_VOICE_DB) - 1) * speaking
    return np.interp(blocks, np.arange(len(gains)), gains).astype(np.float32)
