"""Seeded samples, their weights, and what they are still worth."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from lecturereel.script.display import compact, count, inside, percent, roughly, typed, whole
from lecturereel.script.words import Words
from lecturereel.tables import Number, Seed, Table, Whole
from mathcore.drift import NEGLIGIBLE_GAP, effective_fraction
from mathcore.importance import (
    draw_samples,
    estimate_variance,
    estimated_sample_size,
    log_weights,
    misplaced_mass,
    outweighed,
    reweighted_bell,
    square_share_beyond,
    weight_shares,
    weighted_histogram,
    weighted_mean,
)
from mathcore.information import Array

MOST_DOTS = 1000
BIN_WIDTH = 0.5
DATA_SETS = 20
"""The script counts them in words."""
_EXAMPLE = 1.6
"""An answer whose weight is about 3 at a gap of 1."""
_CLOSE_FIT = 0.12
_RARE = 1.645
"""The data gives an answer beyond this one time in twenty."""
_TAKEOVER_SHARE = 0.05
_HUDDLE = 0.4
"""Estimates huddle if none is further than this from the truth."""
_EXPLOSION = 4
_FAR_SHORT = 1.0
_TOWER = 5


def large(value: float) -> str:
    """A number of any size in a few characters."""
    return compact(value, 1) if value < 1e4 else f"{value:.0e}".replace("e+0", "e").replace("e+", "e")


class Importance(Table):
    """Samples of the data N(0, 1), weighted for a policy N(gap, 1)."""

    gap: Number = Field(2.0, ge=0, le=25, description="The gap Δ, in standard deviations; 0 to 25")
    samples: Whole = Field(1000, ge=1, le=1_000_000, description="How many are drawn; 1 to 1,000,000")
    seed: Seed = Field(16, description="Chooses the samples; 0 to 4,294,967,296")


@dataclass(frozen=True)
class Facts:
    gap: float
    samples: int
    effective_fraction: float
    effective_samples: float
    estimated_samples: float
    heaviest_share: float
    outweighed: int
    positions: Array = field(repr=False)
    """Every sample, in rising order."""
    seed: int = field(repr=False)

    @cached_property
    def data_sets(self) -> list["Facts"]:
        """This data set, and then the others that the same policy might have written."""
        return [self, *(_drawn(self.gap, self.samples, self.seed + index) for index in range(1, DATA_SETS))]

    def estimate_at(self, gap: float) -> float:
        return weighted_mean(self.positions, gap)

    @property
    def estimate_without_heaviest(self) -> float:
        return weighted_mean(self.positions[:-1], self.gap)

    def estimates_at(self, gap: float) -> Array:
        return np.array([one.estimate_at(gap) for one in self.data_sets])

    def variance_at(self, gap: float) -> float:
        return float(self.estimates_at(gap).var())

    @property
    def rests_on_one(self) -> bool:
        """Whether the heaviest sample takes over, and the estimate would be lower without it."""
        return self.spread == "takeover" and self.estimate_without_heaviest < self.estimate_at(self.gap)

    @property
    def tail(self) -> float:
        """How far past the bells' peaks an axis must go for this data set, and every set's heaviest."""
        return float(max(-self.bin_edges[0], *(one.bin_edges[-1] - self.gap for one in self.data_sets)))

    @property
    def unseen(self) -> float:
        """The share of E[w²] that lies beyond the last sample."""
        return inside(square_share_beyond(float(self.positions[-1]), self.gap))

    @property
    def growth(self) -> float:
        return self.variance_at(self.gap) / self.variance_at(self.first_gap)

    @property
    def scatter(self) -> str:
        if self.estimates_at(self.gap).max() < self.gap - _FAR_SHORT:
            return "short"
        return "explodes" if self.growth >= _EXPLOSION else "mild"

    @cached_property
    def dots(self) -> Array:
        """The samples that are drawn: all, or evenly spaced ranks that include the heaviest."""
        ranks = np.linspace(0, self.samples - 1, min(self.samples, MOST_DOTS))
        return self.positions[ranks.round().astype(int)]

    @property
    def first_gap(self) -> float:
        """The mild gap at which weights are introduced."""
        return min(self.gap / 2, 1.0)

    @cached_property
    def example(self) -> int:
        """Which of the dots is weighted first."""
        return int(np.argmin(abs(self.dots - _EXAMPLE)))

    @cached_property
    def bin_edges(self) -> Array:
        first, last = np.floor(self.positions[[0, -1]] / BIN_WIDTH)
        return BIN_WIDTH * np.arange(first, last + 2)

    def bars_at(self, gap: float) -> Array:
        return weighted_histogram(self.positions, gap, self.bin_edges)

    def weight(self, x: float, gap: float) -> float:
        return float(np.exp(log_weights(x, gap)))

    def heaviest_share_at(self, gap: float) -> float:
        return inside(float(weight_shares(self.positions, gap)[-1])) if self.samples > 1 else 1

    def fraction_at(self, gap: ArrayLike) -> Array:
        return effective_fraction(gap)

    def samples_near(self, mean: float) -> int:
        """Within one standard deviation."""
        return int(np.count_nonzero(abs(self.positions - mean) < 1))

    @property
    def spread(self) -> str:
        if self.samples == 1:
            return "alone"
        dominates = self.outweighed >= max(2, self.samples / 2) and self.heaviest_share >= _TAKEOVER_SHARE
        if dominates and self.positions[-1] > _RARE:
            return "takeover"
        if self.outweighed >= 2:
            return "uneven"
        lightest, heaviest = weight_shares(self.positions[[0, -1]], self.gap)
        return "leaning" if heaviest > 2 * lightest else "even"

    def words(self) -> Words:
        return {
            "huddles": bool(abs(self.estimates_at(self.first_gap) - self.first_gap).max() < _HUDDLE),
            "scatter": self.scatter,
            "growth": roughly(self.growth),
            "exact_growth": large(estimate_variance(self.gap) / estimate_variance(self.first_gap)),
            "top_share": percent(self.heaviest_share_at(self.gap), 1),
            "rests": self.rests_on_one,
            "towers": reweighted_bell(self.gap, 2)[1] > _TOWER,
            "unseen": percent(self.unseen),
            "mostly_unseen": self.unseen > 0.5,
            "gap": typed(self.gap),
            "samples": whole(self.samples),
            "shown": whole(len(self.dots)),
            "all_shown": self.samples <= MOST_DOTS,
            "moves": self.gap >= NEGLIGIBLE_GAP,
            "scarcer": self.samples_near(self.gap) < self.samples_near(self.first_gap),
            "weights_differ": self.gap > 0 and self.samples > 1,
            "spread": self.spread,
            "outweighed": whole(self.outweighed),
            "effective": count(self.effective_samples),
            "under_one": self.effective_samples < 1,
            "fits": misplaced_mass(self.bars_at(self.first_gap), self.bin_edges, self.first_gap) < _CLOSE_FIT,
            "collapses": self.effective_fraction < 0.5,
        }


def compute(importance: Importance) -> Facts:
    return _drawn(importance.gap, importance.samples, importance.seed)


def _drawn(gap: float, samples: int, seed: int) -> Facts:
    positions = draw_samples(samples, seed)
    fraction = float(effective_fraction(gap))
    return Facts(
        gap=gap,
        samples=samples,
        effective_fraction=fraction,
        effective_samples=fraction * samples,
        estimated_samples=estimated_sample_size(positions, gap),
        heaviest_share=float(weight_shares(positions, gap)[-1]),
        outweighed=outweighed(positions, gap),
        positions=positions,
        seed=seed,
    )
