"""Parameters to numbers. No Manim here, so `lecturereel values` stays quick."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from lecturereel.script.display import compare, fixed, typed_percent
from lecturereel.script.words import Words
from lecturereel.tables import Number, Table
from mathcore.information import entropy


class Coin(Table):
    """A coin that starts fair and is then bent."""

    heads: Number = Field(0.9, ge=0, le=1, description="The bent coin's chance of heads")


@dataclass(frozen=True)
class Facts:
    fair: NDArray[np.float64]
    bent: NDArray[np.float64]
    entropy: float

    def coin_at(self, bend: float) -> NDArray[np.float64]:
        return self.fair + bend * (self.bent - self.fair)

    def entropy_at(self, bend: float) -> float:
        return float(entropy(self.coin_at(bend)))

    def words(self) -> Words:
        return {
            "heads": typed_percent(self.bent[0]),
            "before": fixed(self.entropy_at(0)),
            "after": fixed(self.entropy),
            "narrows": compare(self.entropy, self.entropy_at(0)) < 0,
        }


def compute(my_scene: Coin) -> Facts:
    """Each argument is the table of that name in the lecture file."""
    bent = np.array([my_scene.heads, 1 - my_scene.heads])
    return Facts(fair=np.array([0.5, 0.5]), bent=bent, entropy=float(entropy(bent)))
