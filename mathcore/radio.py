"""A radio's dial from 0 to 1: a noise floor, and one peak for each station whose area is its share.

The dial is cut into equal channels, with a station in the middle of each.
"""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.information import Array

NOISE_LEVEL = 0.45
"""The floor's mean height. With equal shares, each peak stands 4 above it."""
SIGMAS_PER_CHANNEL = 10
_INTEGRATION_POINTS = 101
_RIPPLE_CYCLES = np.array([17.0, 29.0, 47.0, 61.0])
_STATIC_PER_SECOND = 30


def centres(count: int) -> Array:
    return (np.arange(count) + 0.5) / count


def channel_of(count: int, position: float) -> int:
    return min(int(position * count), count - 1)


def noise_floor(position: ArrayLike) -> Array:
    phases = 2 * np.pi * np.multiply.outer(position, _RIPPLE_CYCLES) + _RIPPLE_CYCLES
    return NOISE_LEVEL * (1 + 0.4 * np.sin(phases).mean(axis=-1))


def peaks(shares: ArrayLike, position: ArrayLike) -> Array:
    """The stations' power at these positions: normal densities, weighted by the shares."""
    weights = np.asarray(shares, dtype=float)
    sigma = 1 / (SIGMAS_PER_CHANNEL * len(weights))
    offsets = np.subtract.outer(position, centres(len(weights))) / sigma
    return np.exp(-0.5 * offsets**2) @ weights / (sigma * np.sqrt(2 * np.pi))


def spectrum(shares: ArrayLike, position: ArrayLike) -> Array:
    return noise_floor(position) + peaks(shares, position)


def captured_shares(shares: ArrayLike, needle: float = 1.0) -> Array:
    """Each channel's area between the spectrum and the floor, as far as the needle has come."""
    edges = np.minimum(np.linspace(0, 1, np.size(shares) + 1), needle)
    positions = np.linspace(edges[:-1], edges[1:], _INTEGRATION_POINTS, axis=-1)
    return np.asarray(np.trapezoid(spectrum(shares, positions) - noise_floor(positions), positions))


def clarity(shares: ArrayLike, position: ArrayLike) -> Array:
    """How much of the sound is signal: 0 is pure static, and 1/2 is a signal as strong as the noise."""
    signal, noise = peaks(shares, position), noise_floor(position)
    return signal**2 / (signal**2 + noise**2)


def tone(station: int, cycles: ArrayLike) -> Array:
    """The shape of a station's wave, within ±1. Each has its own overtone."""
    angle = 2 * np.pi * np.asarray(cycles, dtype=float)
    overtone = (0.0, 0.4, 0.25, 0.5, 0.35)[station % 5]
    return (1 - overtone) * np.sin(angle) + overtone * np.sin((2 + station % 2) * angle)


def waveform(shares: ArrayLike, needle: float, seconds: float, points: int) -> Array:
    """What a scope shows with the needle here, within ±1: the channel's tone and static, mixed by clarity."""
    station = channel_of(np.size(shares), needle)
    signal = tone(station, (2 + station % 3) * (np.linspace(0, 1, points) + 0.4 * seconds))
    static = np.random.default_rng(round(seconds * _STATIC_PER_SECOND)).uniform(-0.7, 0.7, points)
    mix = clarity(shares, needle)
    return mix * signal + (1 - mix) * static
