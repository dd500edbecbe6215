"""The data, a rough model of it, and that model with one station pushed toward zero."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturereel.script.display import amount, compare
from lecturereel.script.words import Term, Words
from mathcore.geometry import m_geodesic
from mathcore.information import Array, cross_entropy, entropy, kl, kl_terms, surprise
from mathcore.misfit import rough_model, with_probability
from scenes.shared.tables import Stations

PUSHED_TO = 0.001
NARROWEST_COLUMN = 0.001
"""A share under this is too thin to see, so the axis need not reach its surprise."""
HALVINGS = (1, 1 / 2, 1 / 4, 1 / 8, 1 / 16)
_HEADROOM = 1.18
_LOWEST_CEILING = 3.15
_VISIBLE_GROWTH = 0.001
"""The last digit that is shown."""


class Model(NamedTuple):
    q: Array
    surprise: Array
    cross_entropy: float
    kl_terms: Array
    kl: float


def _model(p: Array, q: Array) -> Model:
    return Model(q, surprise(q), float(cross_entropy(p, q)), kl_terms(p, q), float(kl(p, q)))


@dataclass(frozen=True)
class Facts:
    names: list[str]
    p: Array
    surprise: Array
    data_entropy: float
    q: Array
    cross_entropy: float
    kl_terms: Array
    kl: float
    pushed_station: str
    """The one with the largest share."""
    pushed_q: Array
    pushed_cross_entropy: float
    pushed_kl: float

    @property
    def widest(self) -> int:
        return self.names.index(self.pushed_station)

    def surprise_of(self, probability: ArrayLike) -> Array:
        return surprise(probability)

    def probability_of(self, nats: ArrayLike) -> Array:
        return np.exp(np.negative(nats))

    def data_at(self, evenness: float) -> Array:
        """From all on the largest station at −1, through the data at 0, to equal shares at 1."""
        count = len(self.p)
        end = np.eye(count)[self.widest] if evenness < 0 else np.full(count, 1 / count)
        return m_geodesic(self.p, end, abs(evenness)) if evenness else self.p

    def entropy_at(self, evenness: float) -> float:
        return float(entropy(self.data_at(evenness)))

    def model_at(self, stage: float) -> Model:
        """From q = p at 0 to the rough model at 1, and on to the pushed one at 2, in equal ratios."""
        if stage <= 1:
            return _model(self.p, (1 - stage) * self.p + stage * self.q)
        probability = self.q[self.widest] ** (2 - stage) * PUSHED_TO ** (stage - 1)
        return _model(self.p, with_probability(self.q, self.widest, probability))

    def q_at(self, stage: float) -> Array:
        return self.model_at(stage).q

    def loss_at(self, stage: float) -> float:
        return self.model_at(stage).cross_entropy

    def kl_at(self, stage: float) -> float:
        return self.model_at(stage).kl

    def ceiling_at(self, stage: float) -> float:
        """The top of the surprise axis."""
        tallest = np.maximum(self.surprise, self.model_at(stage).surprise)[self.p >= NARROWEST_COLUMN].max()
        return max(float(tallest) * _HEADROOM, _LOWEST_CEILING)

    def tallest_bar(self, stage: float) -> float:
        return float(np.max([self.p, self.q, self.model_at(stage).q]))

    def signs_at(self, stage: float) -> list[int]:
        """For each station, 1 if the model's column is the taller, −1 if the data's is, or else 0."""
        return [compare(p, q) if p else 0 for p, q in zip(self.p, self.model_at(stage).q, strict=True)]

    def _columns(self) -> str:
        heights = self.surprise[self.p > 0]
        if heights.max() > self.ceiling_at(1):
            return "clipped"
        return "all" if len(heights) == len(self.p) else "one" if len(heights) == 1 else "some"

    def words(self) -> Words:
        return {
            "widest": Term(self.pushed_station),
            "step": amount(float(surprise(HALVINGS[1])), 2),
            "cross_entropy": amount(self.cross_entropy),
            "grows": self.kl >= _VISIBLE_GROWTH,
            "negative_terms": {-1, 1} <= set(self.signs_at(1)),
            "columns": self._columns(),
            "all_present": bool(self.p.all()),
        }


def compute(stations: Stations) -> Facts:
    p = np.array(stations.shares)
    widest = int(p.argmax())
    model = _model(p, rough_model(p))
    pushed = _model(p, with_probability(model.q, widest, PUSHED_TO))
    return Facts(
        names=stations.names,
        p=p,
        surprise=surprise(p),
        data_entropy=float(entropy(p)),
        q=model.q,
        cross_entropy=model.cross_entropy,
        kl_terms=model.kl_terms,
        kl=model.kl,
        pushed_station=stations.names[widest],
        pushed_q=pushed.q,
        pushed_cross_entropy=pushed.cross_entropy,
        pushed_kl=pushed.kl,
    )
