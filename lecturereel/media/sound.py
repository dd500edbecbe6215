"""Mono sound: reading it, trimming its silence and setting its loudness."""

from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

TARGET_LUFS = -16.0
PEAK = 10 ** (-2.5 / 20)
"""Leaves room for the overshoot of AAC."""
BLOCK_SECONDS = 0.01
SILENCE_DB = -38.0
"""Below the loudest block."""
LEAD_BLOCKS, TAIL_BLOCKS = 3, 6
"""Kept around the speech, for soft consonants and for the fades."""
LONGEST_SECONDS = 120
# Sound containers only: a playlist that is named like a recording must not open other files or addresses.
_FORMATS = "wav,w64,aiff,caf,au,flac,mp3,ogg,aac,mov,matroska,asf"


class UnusableSound(Exception):
    """The message completes a sentence about the file: it "is silent"."""


@dataclass(frozen=True)
class Speech:
    """A stretch of speech that was given in parts."""

    samples: Samples
    rate: int
    marks: tuple[float, ...] = ()
    """When each part after the first begins, in seconds."""

    @property
    def duration(self) -> float:
        return len(self.samples) / self.rate


def read_sound(path: Path, longest_seconds: int = LONGEST_SECONDS) -> Speech:
    try:
        with (
            path.open("rb") as source,
            av.open(source, "r", options={"format_whitelist": _FORMATS}, metadata_errors="ignore") as file,
        ):
            if not file.streams.audio:
                raise UnusableSound("has no sound track")
            rate = file.streams.audio[0].rate
            resampler = av.AudioResampler("fltp", rate=rate)
            chunks, seconds = [np.zeros(0, np.float32)], 0.0
            for frame in file.decode(audio=0):
                seconds += frame.samples / rate
                if seconds > longest_seconds:
                    raise UnusableSound(f"is longer than the {longest_seconds} seconds allowed")
                # The mean of the channels: FFmpeg's own downmix is 3 dB louder.
                chunks += [part.to_ndarray().mean(axis=0) for part in resampler.resample(frame)]
    except (av.FFmpegError, OSError, ValueError) as error:
        raise UnusableSound("cannot be read as sound") from error
    return Speech(np.nan_to_num(np.concatenate(chunks), posinf=0, neginf=0), rate)


def resampled(speech: Speech, rate: int) -> Samples:
    frame = av.AudioFrame.from_ndarray(speech.samples[np.newaxis], format="fltp", layout="mono")
    frame.sample_rate = speech.rate
    resampler = av.AudioResampler("fltp", "mono", rate)
    frames = [*resampler.resample(frame), *resampler.resample(None)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames], dtype=np.float32)


def mastered(speech: Speech) -> Speech:
    """Trimmed, at the target loudness, under the peak, and faded at both ends so that no join clicks."""
    block = _block_size(speech.rate)
    heard = np.flatnonzero(audible_blocks(speech))
    if not heard.size:
        raise UnusableSound("is silent")
    first, last = max(heard[0] - LEAD_BLOCKS, 0) * block, (heard[-1] + 1 + TAIL_BLOCKS) * block
    samples = speech.samples[first:last] - speech.samples.mean()
    # Limiting takes a little loudness away, which the second pass gives back.
    for _ in range(2):
        samples = limited(samples * 10 ** ((TARGET_LUFS - loudness(samples, speech.rate)) / 20), speech.rate)
    fade = np.linspace(0, 1, min(block, len(samples)), dtype=np.float32)
    samples[: len(fade)] *= fade
    samples[-len(fade) :] *= fade[::-1]
    marks = np.clip(np.array(speech.marks) - first / speech.rate, 0, len(samples) / speech.rate)
    return Speech(samples, speech.rate, tuple(marks.tolist()))


def audible_blocks(speech: Speech) -> NDArray[np.bool_]:
    """Whether each block of BLOCK_SECONDS holds speech."""
    power = _blocks(speech.samples, _block_size(speech.rate)).var(axis=1)
    if not power.size:
        return np.zeros(0, np.bool_)
    # A room's hiss can lie above the usual threshold; then the threshold rises, within reason.
    above_hiss = min(4 * np.percentile(power, 3), power.max() / 300)
    return power > max(power.max() * 10 ** (SILENCE_DB / 10), above_hiss, 1e-8)


def loudness(samples: Samples, rate: int) -> float:
    """Gated loudness in LUFS after ITU-R BS.1770, with the weighting applied to 100 ms spectra."""
    size = rate // 10
    spectra = np.fft.rfft(_blocks(samples, size))
    power = (spectra.real**2 + spectra.imag**2) @ _k_weights(np.fft.rfftfreq(size, 1 / rate)) * 2 / size**2
    span = min(4, len(power))
    windows = np.convolve(power, np.ones(span) / span, "valid")
    gated = windows[windows >= windows.mean() / 10]
    return float(-0.691 + 10 * np.log10(gated.mean() + 1e-12))


def _k_weights(hertz: NDArray[np.floating]) -> Samples:
    """The power response of the standard's two filters, whose coefficients are given for 48 kHz."""
    z = np.exp(2j * np.pi * np.minimum(hertz, 24_000) / 48_000)
    shelf = np.polyval([1.53512486, -2.69169619, 1.19839281], z) / np.polyval([1, -1.69065929, 0.73248077], z)
    high_pass = np.polyval([1, -2, 1], z) / np.polyval([1, -1.99004745, 0.99007225], z)
    return (np.abs(shelf * high_pass) ** 2).astype(np.float32)


def limited(samples: Samples, rate: int) -> Samples:
    """Turn the level down smoothly around whatever would pass the peak."""
    block = _block_size(rate)
    allowed = PEAK / np.maximum(np.abs(_blocks(samples, block)).max(axis=1), PEAK)
    # The gain at a block's edge suits the blocks on both sides, so the ramp between edges suits the block.
    edges = np.minimum(np.append(allowed[:1], allowed), np.append(allowed, allowed[-1:]))
    gain = edges[:-1, None] + np.diff(edges)[:, None] * np.linspace(0, 1, block, dtype=np.float32)
    return samples * gain.ravel()[: len(samples)]


def _block_size(rate: int) -> int:
    return round(rate * BLOCK_SECONDS)


def _blocks(samples: Samples, size: int) -> Samples:
    return np.pad(samples, (0, -len(samples) % size)).reshape(-1, size)
