"""The data, a rough model of it, and that model with one station pushed toward zero."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturereel.script.display import fixed
from lecturereel.script.words import Term, Words
from mathcore.information import Array, cross_entropy, entropy, kl, kl_terms, surprise
from mathcore.misfit import rough_model, with_probability
from scenes.shared.tables import Stations

PUSHED_TO = 0.001
TERM_DIGITS = 2
NARROWEST_COLUMN = 0.001
"""A share under this is too thin to see, so the axis need not reach its surprise."""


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

    def model_at(self, stage: float) -> Model:
        """From q = p at 0 to the rough model at 1, and on to the pushed one at 2, in equal ratios."""
        if stage <= 1:
            return _model(self.p, (1 - stage) * self.p + stage * self.q)
        probability = self.q[self.widest] ** (2 - stage) * PUSHED_TO ** (stage - 1)
        return _model(self.p, with_probability(self.q, self.widest, probability))

    def tallest_column(self, stage: float) -> float:
        visible = self.p >= NARROWEST_COLUMN
        return float(max(self.surprise[visible].max(), self.model_at(stage).surprise[visible].max()))

    def words(self) -> Words:
        return {
            "widest": Term(self.pushed_station),
            "cross_entropy": fixed(self.cross_entropy),
            "grows": fixed(self.cross_entropy) != fixed(self.data_entropy),
            "negative_terms": bool(self.kl_terms.min().round(TERM_DIGITS) < 0),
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
