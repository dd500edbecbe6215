"""Sound that a scene computes, and the past of the trackers that it is computed from."""

import wave
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from manim import Animation, ValueTracker
from numpy.typing import ArrayLike, NDArray

from lecturereel.errors import InputError
from lecturereel.kit.clock import ClockedScene
from lecturereel.kit.live import Sweep
from lecturereel.media.mix import LONGEST_SECONDS, Sound
from lecturereel.media.sound import Samples, Speech, resampled
from lecturereel.media.tracks import SAMPLE_RATE
from lecturereel.render.recorder import Recorder

_RATES = range(8_000, 192_001)
_STEPS_PER_SECOND = 100


class History:
    """Call it with times of the scene for a tracker's values then. It knows of `Sweep`s only."""

    def __init__(self, value: float) -> None:
        self._times, self._values = [0.0], [value]

    def note(self, sweep: Sweep, start: float) -> None:
        steps = np.linspace(0, 1, round(sweep.run_time * _STEPS_PER_SECOND) + 2)
        self._times += list(start + steps * sweep.run_time)
        self._values += map(sweep.value_at, steps)

    def __call__(self, times: ArrayLike) -> NDArray[np.float64]:
        return np.interp(np.asarray(times, float), self._times, self._values)


class SoundingScene(ClockedScene):
    def sound(self, samples: ArrayLike, rate: int = SAMPLE_RATE, *, start: float | None = None) -> None:
        """Play mono samples within ±1, from now or from the scene's time `start`, which may have passed."""
        array, start = np.asarray(samples, np.float32), self.time if start is None else start
        if rate not in _RATES:
            raise InputError(f"sound: the rate must be a whole number from 8,000 to 192,000, not {rate}.")
        if array.ndim != 1 or not 0 < len(array) <= LONGEST_SECONDS * rate:
            raise InputError(f"sound: give one row of samples, of up to {LONGEST_SECONDS} seconds.")
        if not np.all(np.abs(array) <= 1):
            raise InputError("sound: every sample must be a number from -1 to 1.")
        if not 0 <= start < np.inf:
            raise InputError(f"sound: start must be a time within the scene, not {start}.")
        array = resampled(Speech(np.ascontiguousarray(array), int(rate)), SAMPLE_RATE)
        writer = self.renderer.file_writer
        if isinstance(writer, Recorder):
            writer.sounds.append(Sound(array, start))
            return
        with TemporaryDirectory() as folder:  # stock Manim takes only files
            writer.add_sound(str(_as_wav(array, Path(folder) / "sound.wav")), start)

    def history(self, tracker: ValueTracker) -> History:
        """Keep track of `tracker` from now on, so that a sound can follow it at any frame rate."""
        return self._histories.setdefault(tracker, History(float(tracker.get_value())))

    @cached_property
    def _histories(self) -> dict[Any, History]:
        return {}

    def _run(self, animations: list[Animation], **options: Any) -> None:
        start = self.time
        super()._run(animations, **options)
        for animation in animations:
            if isinstance(animation, Sweep) and animation.mobject in self._histories:
                self._histories[animation.mobject].note(animation, start)


def _as_wav(samples: Samples, path: Path) -> Path:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())
    return path
