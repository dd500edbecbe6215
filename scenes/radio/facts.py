"""The stations as a spectrum, and what a radio hears and stores as its needle crosses it."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from lecturereel.script.display import compare, typed_percent
from lecturereel.script.words import Term, Words
from mathcore import radio
from mathcore.information import Array
from scenes.shared.tables import Stations

DRAWS = 100
_DRAWS_SEED = 1
_CLEAR = 0.8
_STORING_OFFSET = 0.42
"""In channels past a station's centre: where the needle has left its peak behind."""


@dataclass(frozen=True)
class Passage:
    """What a real model wrote. Each step has its likeliest tokens, and the first of them was taken."""

    prompt: str
    steps: list[dict[str, float]]

    @property
    def tokens(self) -> list[str]:
        return [next(iter(step)) for step in self.steps]

    @property
    def ending(self) -> str:
        """The prompt's last two words, and what the model added."""
        return " ".join(["…", *self.prompt.split()[-2:]]) + "".join(self.tokens)


@dataclass(frozen=True)
class Facts:
    names: list[str]
    shares: Array
    captured_shares: Array
    centres: Array
    on_air: list[int] = field(repr=False)
    """The stations with a share above zero."""
    first: int = field(repr=False)
    """The first station that comes through clearly."""
    peak_power: float
    draws: list[int] = field(repr=False)
    """Seeded samples of the stations."""
    passages: dict[str, Passage] = field(repr=False)

    def counts(self, drawn: int = DRAWS) -> Array:
        """How often each station is among the first so many draws."""
        return np.bincount(self.draws[:drawn], minlength=len(self.names)).astype(float)

    def clarity_at(self, needle: float) -> float:
        return float(radio.clarity(self.shares, needle))

    def spectrum_at(self, position: ArrayLike) -> Array:
        return radio.spectrum(self.shares, position)

    def floor_at(self, position: ArrayLike) -> Array:
        return radio.noise_floor(position)

    def strength_at(self, needle: float) -> float:
        """The power at the needle, as a share of the strongest station's."""
        return float(self.spectrum_at(needle)) / self.peak_power

    def waveform_at(self, needle: float, seconds: float, points: int) -> Array:
        return radio.waveform(self.shares, needle, seconds, points)

    def heard_at(self, needle: float) -> int | None:
        """The station that is louder than the noise here, if there is one."""
        return radio.channel_of(len(self.names), needle) if radio.clarity(self.shares, needle) > 0.5 else None

    def past(self, station: int) -> float:
        """Where the needle is when this station is stored."""
        return float(self.centres[station]) + _STORING_OFFSET / len(self.names)

    def stored_at(self, needle: float) -> list[int]:
        return [station for station in self.on_air if needle >= self.past(station)]

    @property
    def largest(self) -> list[int]:
        """The station with the largest share, or all that tie for it."""
        return [station for station in self.on_air if compare(self.shares[station], self.shares.max()) == 0]

    @property
    def smallest(self) -> int:
        """Of the stations on the air."""
        return min(self.on_air, key=lambda station: self.shares[station])

    @property
    def prompted(self) -> list[int]:
        """The stations that the passages come from, or else two others."""
        known = [station for station in self.on_air if self.names[station] in self.passages]
        return known if len(known) > 1 else list(dict.fromkeys([self.first, self.largest[-1]]))

    def words(self) -> Words:
        largest = self.largest[0]
        return {
            "first": Term(self.names[self.first]),
            "first_share": typed_percent(self.shares[self.first]),
            "largest": Term(self.names[largest]),
            "largest_share": typed_percent(self.shares[largest]),
            "one_largest": len(self.largest) == 1,
            "stored": str(len(self.on_air)),
            "several": len(self.on_air) > 1,
            "just_two": len(self.on_air) == 2,
            "more_ahead": self.first < self.on_air[-1],
            "all_on_air": len(self.on_air) == len(self.names),
        }


def compute(stations: Stations) -> Facts:
    shares = np.array(stations.shares)
    centres = radio.centres(len(shares))
    table = json.loads(Path(__file__).with_name("next_tokens.json").read_text(encoding="utf-8"))
    return Facts(
        names=stations.names,
        shares=shares,
        captured_shares=radio.captured_shares(shares),
        centres=centres,
        on_air=np.flatnonzero(shares).tolist(),
        first=int(np.argmax(radio.clarity(shares, centres) > _CLEAR)),
        peak_power=float(radio.spectrum(shares, centres).max()),
        draws=np.random.default_rng(_DRAWS_SEED).choice(len(shares), DRAWS, p=shares / shares.sum()).tolist(),
        passages={name: Passage(**passage) for name, passage in table["passages"].items()},
    )
