"""A toy model's answers to one question, OR and AND of two distributions, and three stages of training."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from lecturereel.script.display import compare, whole
from lecturereel.script.words import Words
from lecturereel.tables import Seed, Table
from mathcore.geometry import m_geodesic, product
from mathcore.information import Array, entropy, normalise, softmax
from mathcore.sampling import frequencies, outcomes
from scenes.shared.tables import Geodesics
from scenes.shared.toy import ANSWERS, ASKED, GOOD, PRETRAINED, SEED, SOURCES

MOST_ASKED = 10_000
MANNERS = ("polite_short", "polite_long", "casual_short", "casual_long")
CONDITIONS = {"polite": (1, 1, 0, 0), "short": (1, 0, 1, 0)}
"""Which of those each condition lets through."""
EXAMPLES = np.array([0, 0.1, 0.9, 0, 0])
"""How often the fine-tuning data gives each answer."""
_FINE_TUNING = 0.5
_REWARDS = np.array([0, 3, 3, 0, 0])
_RULED_OUT = 0.05


class OrAnd(Table):
    """The ten answers that part 1 begins with."""

    seed: Seed = Field(SEED, description="Chooses the answers that are drawn; 0 to 4,294,967,296")


@dataclass(frozen=True)
class Facts:
    start: Array
    end: Array
    mixture: Array
    product: Array
    overlap: float
    """The sum of a·b, by which it is divided."""
    stages: Array
    """The model after pretraining, fine-tuning and reinforcement learning."""
    answers: list[str]
    good_answers: list[int]
    """Of ten, after each stage."""
    uniforms: Array = field(repr=False)

    def drawn(self, p: Array, count: int = ASKED) -> NDArray[np.intp]:
        return outcomes(p, self.uniforms[:count])

    def asked(self, progress: float) -> float:
        """How many answers have been drawn: ten at 0, `MOST_ASKED` at 1, and endlessly many beyond."""
        return round(ASKED * (MOST_ASKED / ASKED) ** progress) if progress <= 1 else np.inf

    def tally(self, progress: float) -> Array:
        """The frequencies of those answers, which reach the model's own at 2."""
        seen = frequencies(self.drawn(self.stages[0], int(self.asked(min(progress, 1)))), len(ANSWERS))
        return m_geodesic(seen, self.stages[0], max(progress - 1, 0))

    def wildcard(self, options: float) -> Array:
        """One of the first `options` genres at random."""
        return normalise(np.clip(options - np.arange(3), 0, 1))

    def conditioned(self, count: float) -> Array:
        """Four equally likely manners of reply, once this many conditions have been applied."""
        applied = np.clip(count - np.arange(len(CONDITIONS)), 0, 1)[:, None]
        return normalise(np.prod(1 - applied * (1 - np.array(list(CONDITIONS.values()))), axis=0))

    def multiplying(self, progress: float) -> Array:
        """a at 0, a·b at 1, and that rescaled at 2."""
        return self.start * self.end ** min(progress, 1) / self.overlap ** max(progress - 1, 0)

    def pooled(self, sources: float) -> Array:
        """The upper edge of each source's layer, as [source, answer], once this many have been added."""
        added = np.clip(sources - np.arange(len(SOURCES)), 0, 1)
        return np.cumsum(added[:, None] * SOURCES, axis=0) / SOURCES.sum()

    def training(self, stage: float) -> Array:
        """The model after pretraining (0), fine-tuning (1) and reinforcement learning (2), or in between."""
        if stage <= 1:
            return m_geodesic(self.stages[0], self.stages[1], stage)
        return _rewarded(self.stages[1], stage - 1)

    def reward_factors(self) -> Array:
        """What reinforcement learning multiplies each probability by, the rescaling included."""
        return self.stages[2] / self.stages[1]

    def allowed(self) -> list[list[int]]:
        """For a and b, the genres that it does not all but exclude."""
        return [np.flatnonzero(p > _RULED_OUT).tolist() for p in (self.start, self.end)]

    def words(self) -> Words:
        a, b, mixed, multiplied = entropy([self.start, self.end, self.mixture, self.product])
        before, _, after = self.good_answers
        return {
            "good": whole(before),
            "good_after": whole(after),
            "good_are": "all" if before == ASKED else "most" if before > ASKED / 2 else "few",
            "any_good": before > 0,
            "any_rude": "rude" in self.answers,
            "or_widens": compare(mixed, max(a, b)) > 0,
            "and_narrows": compare(multiplied, min(a, b)) < 0,
            "and_ties": compare(multiplied, min(a, b)) == 0,
            "both_allow_peak": all(self.product.argmax() in genres for genres in self.allowed()),
        }


def _rewarded(p: Array, progress: float) -> Array:
    return product(p, softmax(progress * _REWARDS))


def compute(or_and: OrAnd, geodesics: Geodesics) -> Facts:
    a, b = np.array(geodesics.start), np.array(geodesics.end)
    tuned = m_geodesic(PRETRAINED, EXAMPLES, _FINE_TUNING)
    stages = np.array([PRETRAINED, tuned, _rewarded(tuned, 1)])
    uniforms = np.random.default_rng(or_and.seed).random(MOST_ASKED)
    drawn = [outcomes(stage, uniforms[:ASKED]) for stage in stages]
    return Facts(
        start=a,
        end=b,
        mixture=m_geodesic(a, b, 0.5),
        product=product(a, b),
        overlap=float(a @ b),
        stages=stages,
        answers=[ANSWERS[index] for index in drawn[0]],
        good_answers=[int(GOOD[ten].sum()) for ten in drawn],
        uniforms=uniforms,
    )
