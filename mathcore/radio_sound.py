"""What the radio sounds like: a tune for each station and static between them, mixed by clarity.

Every note is from one pentatonic scale, so no two clash. All of it is seeded.
"""

from collections.abc import Callable, Sequence

import numpy as np

from mathcore.information import Array
from mathcore.radio import clarity, tone

RATE = 16_000
TUNE_LEVEL, STATIC_LEVEL = 0.06, 0.03
"""Root mean squares. Speech is at about 0.15."""
_LOWEST_HERTZ = 196.0
_SCALE = (0, 2, 4, 7, 9)
_NOTE_SECONDS = (0.30, 0.22, 0.14, 0.18, 0.26)
_NOTES = 8
_PLUCK_SECONDS = 0.9
_CONTROL_RATE = 500
_STATIC_SECONDS, _STATIC_HERTZ = 7, 2_000


def pitch(station: int, step: int = 0) -> float:
    """In hertz, so many steps of the scale above the station's keynote. Neighbours lie far apart."""
    octave, degree = divmod(3 * station % 7 + step, len(_SCALE))
    return float(_LOWEST_HERTZ * 2 ** (octave + _SCALE[degree] / 12))


def _pluck(station: int, step: int) -> Array:
    times = np.arange(round(_PLUCK_SECONDS * RATE)) / RATE
    envelope = np.minimum(times / 0.008, 1) * np.exp(-5 * times) * (1 - times / _PLUCK_SECONDS)
    return envelope * tone(station, pitch(station, step) * times)


def _at_level(samples: Array, level: float) -> Array:
    return samples * (level / samples.std())


def tune(station: int) -> Array:
    """One bar, which loops: a station's own notes, tempo and timbre. Every other note is its keynote."""
    steps = np.random.default_rng(station).permutation(_NOTES // 2) + 2
    beat = round(_NOTE_SECONDS[station % len(_NOTE_SECONDS)] * RATE)
    bar = np.zeros(_NOTES * beat)
    for note in range(_NOTES):
        pluck = _pluck(station, int(steps[note // 2]) if note % 2 else 0)
        bar[(note * beat + np.arange(len(pluck))) % len(bar)] += pluck
    return _at_level(bar, TUNE_LEVEL)


def static() -> Array:
    """A loop of hiss, without its harsh top."""
    noise = np.random.default_rng(0).normal(size=_STATIC_SECONDS * RATE)
    hertz = np.fft.rfftfreq(len(noise), 1 / RATE)
    softened = np.fft.rfft(noise) * hertz / (hertz + 200) / (1 + (hertz / _STATIC_HERTZ) ** 2)
    return _at_level(np.fft.irfft(softened), STATIC_LEVEL)


def broadcast(
    shares: Array, needle: Callable[[Array], Array], volume: Callable[[Array], Array], seconds: float
) -> Array:
    """What is heard while the needle and the volume take these courses in time."""
    moments = np.arange(round(seconds * _CONTROL_RATE)) / _CONTROL_RATE
    positions, levels, held = needle(moments), volume(moments), RATE // _CONTROL_RATE
    clear = clarity(shares, positions)
    channels = np.minimum((positions * len(shares)).astype(int), len(shares) - 1).repeat(held)
    signal = np.zeros(len(channels))
    for station in range(len(shares)):
        bar, tuned = tune(station), np.flatnonzero(channels == station)
        signal[tuned] = bar[tuned % len(bar)]
    noise = np.resize(static(), len(signal))
    return (levels * clear).repeat(held) * signal + (levels * (1 - clear)).repeat(held) * noise


def chimes(stations: Sequence[int], times: Array) -> Array:
    """Each station's keynote, an octave up, struck at its time. They are no louder than a tune."""
    plucks = {station: _pluck(station, len(_SCALE)) for station in set(stations)}
    track = np.zeros(round((times.max() + _PLUCK_SECONDS) * RATE) + 1)
    for station, time in zip(stations, times, strict=True):
        track[round(time * RATE) :][: len(plucks[station])] += plucks[station]
    return _at_level(track, 0.7 * TUNE_LEVEL)
