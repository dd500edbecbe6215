"""A policy that a reward tilts away from its reference."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field

from lecturereel.script.display import amount, compare, digits_apart, typed, whole
from lecturereel.script.words import Label, Words
from lecturereel.tables import Number, Table, Triple
from mathcore.geometry import bend, m_geodesic
from mathcore.information import Array, entropy, kl, normalise
from mathcore.reward import factors, log_tilted, tilted
from scenes.shared.toy import ASKED, GOOD, KINDS, by_answer, ten_answers

_GENTLE = 0.5
"""The largest s·r of the slow first step, whose bars must fit the chart before they are rescaled."""
_UNIT_TRIANGLE = np.array([[0, 0], [0.5, np.sqrt(3) / 2], [1, 0]])
_LEAST_MARGIN = 0.025
_VISIBLE_BEND = 0.02
"""As a share of the close-up's side."""


class Narrowing(Table):
    """A reward tilts the model: π ∝ π_ref · exp(s · r), over good, wrong and rude answers."""

    start: Triple = Field([0.70, 0.12, 0.18], description="The reference π_ref; they sum to 1 or to 100")
    rewards: list[Annotated[Number, Field(ge=-100, le=100)]] = Field(
        [1, 0, -1], min_length=3, max_length=3, description="The reward r of each kind; -100 to 100"
    )
    strength: Number = Field(2, ge=0, le=100, description="How far s is turned up; 0 to 100")


@dataclass(frozen=True)
class Facts:
    start: Array
    rewards: Array
    strength: float
    policy: Array
    entropy: float
    start_entropy: float
    good_answers: list[int]
    """Of ten, before and after."""

    @property
    def gentle(self) -> float:
        """The strength of the first step."""
        return min(self.strength, _GENTLE / max(np.abs(self.rewards).max(), 1))

    @property
    def favourite(self) -> int:
        return int(self.rewards.argmax())

    @property
    def moves(self) -> bool:
        return bool(self.strength and np.ptp(self.rewards[self.start > 0]))

    @property
    def has_theta(self) -> bool:
        return bool(self.start.min() > 0)

    @property
    def path(self) -> Array:
        """The best policy for each strength, sampled most densely at the start, where it moves fastest."""
        return self.policy_at(self.strength * np.linspace(0, 1, 80) ** 2)

    @property
    def close_up(self) -> Array:
        """The three corners of a small triangle in the simplex that holds the whole path."""
        least = self.path.min(axis=0)
        least = np.maximum(least - max(0.12 * (1 - least.sum()), _LEAST_MARGIN), 0)
        return least + (1 - least.sum()) * np.eye(len(KINDS))

    @property
    def magnification(self) -> float:
        return float(1 / np.ptp(self.close_up[:, 0]))

    @property
    def bends(self) -> bool:
        return bend(self.path @ _UNIT_TRIANGLE) * self.magnification > _VISIBLE_BEND

    @property
    def entropy_digits(self) -> int:
        return digits_apart([self.start_entropy, self.entropy])

    def factors_at(self, strength: float) -> Array:
        return factors(self.rewards, strength)

    def reference(self, dropped: float = 0) -> Array:
        """π_ref, as the best-rewarded kind is taken out of it."""
        others = np.arange(len(KINDS)) != self.favourite
        rest = self.start * others
        return m_geodesic(self.start, normalise(rest if rest.any() else others), dropped)

    def pruned(self, share: float) -> Array:
        """A policy that gives up this share of all but the best-rewarded kind that the reference has."""
        kept = np.where(self.start > 0, self.rewards, -np.inf).argmax()
        return m_geodesic(self.start, np.eye(len(KINDS))[kept], share)

    def price_of_pruning(self, share: float, *, reverse: bool) -> float:
        """KL(π_ref‖π), in pretraining's order; or KL(π‖π_ref)."""
        policy = self.pruned(share)
        return float(kl(policy, self.start) if reverse else kl(self.start, policy))

    def policy_at(self, strength: ArrayLike, dropped: float = 0) -> Array:
        return tilted(self.reference(dropped), self.rewards, strength)

    def multiplying(self, progress: float) -> Array:
        """The first step: π_ref at 0, times the factors at 1, and rescaled at 2."""
        product = self.start * self.factors_at(self.gentle * min(progress, 1))
        return product / product.sum() ** max(progress - 1, 0)

    def entropy_at(self, strength: float) -> float:
        return float(entropy(self.policy_at(strength)))

    def log_odds_at(self, strength: ArrayLike) -> Array:
        """Of rude, and of wrong, against good."""
        logs = log_tilted(self.start, self.rewards, strength)
        return logs[..., [2, 1]] - logs[..., :1]

    def answers_at(self, strength: float, dropped: float = 0) -> NDArray[np.intp]:
        return ten_answers(by_answer(self.policy_at(strength, dropped)))

    def words(self) -> Words:
        before, after = self.good_answers
        change = compare(self.entropy, self.start_entropy) if self.moves else 0
        shown = [amount(value, self.entropy_digits) for value in (self.start_entropy, self.entropy)]
        return {
            **{f"reward_{kind[5:]}": typed(reward) for kind, reward in zip(KINDS, self.rewards, strict=True)},
            "strength": typed(self.strength),
            "turned": self.strength > 0,
            "moves": self.moves,
            "bends": self.bends,
            "path": "still" if not self.moves else "inside" if self.has_theta else "edge",
            "favourite": Label(KINDS[self.favourite]),
            "good": whole(before),
            "good_after": whole(after),
            "result": "all" if after == ASKED else ("fewer", "same", "more")[1 + compare(after, before)],
            "change": "slight" if change and shown[0] == shown[1] else ("down", "same", "up")[1 + change],
            "entropy_before": shown[0],
            "entropy_after": shown[1],
        }


def compute(narrowing: Narrowing) -> Facts:
    start, rewards = np.array(narrowing.start), np.array(narrowing.rewards, dtype=float)
    policy = tilted(start, rewards, narrowing.strength)
    return Facts(
        start=start,
        rewards=rewards,
        strength=float(narrowing.strength),
        policy=policy,
        entropy=float(entropy(policy)),
        start_entropy=float(entropy(start)),
        good_answers=[int(GOOD[ten_answers(by_answer(p))].sum()) for p in (start, policy)],
    )
