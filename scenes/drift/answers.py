"""The data: answers stacked under its bell."""

import numpy as np
from manim import ValueTracker, VGroup

from lecturereel.kit.layers import Layer, on
from lecturereel.kit.live import watch
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.theme import Theme
from scenes.drift.facts import DOT_SPACING, Facts
from scenes.shared.bells import Bells
from scenes.shared.swarm import crosses

_FALL = 0.25
"""The share of the sampling that one answer spends falling."""


class Answers(VGroup):
    """With `drawn` they fall into their columns, lowest first. With `judged`, stale ones become crosses."""

    def __init__(self, theme: Theme, bells: Bells, facts: Facts) -> None:
        self.drawn, self.judged = ValueTracker(0), ValueTracker(0)
        self._bells, self._facts = bells, facts
        self._fresh, self._stale = Fill(theme.p), Stroke(theme.stale, 4)
        super().__init__(self._fresh, self._stale)
        on(Layer.OUTLINE, self)
        watch(self, lambda: (self.drawn.get_value(), self.judged.get_value(), bells.area), self._stack)

    def _stack(self, drawn: float, judged: float, _: object) -> None:
        facts, bells = self._facts, self._bells
        places = bells.point(facts.answers, facts.answer_heights)
        across, up, _ = bells.point(DOT_SPACING, 2 * facts.answer_heights.min()) - bells.point(0)
        radius = 0.38 * min(across, up)
        scatter = np.random.default_rng(0).random(len(places)) * facts.answer_heights.min() * 2
        turn = (facts.answer_heights + scatter).argsort().argsort() / len(places)
        fallen = np.clip((drawn - turn * (1 - _FALL)) / _FALL, 0, 1)
        places[:, 1] += (bells.area.top + 0.1 - places[:, 1]) * (1 - fallen**2)
        left_behind = facts.stale_at(facts.final_mean)
        crossed = left_behind & (np.arange(len(places)) < judged * left_behind.sum())
        self._fresh.discs(places[~crossed], (radius * np.minimum(4 * fallen, 1))[~crossed])
        crosses(self._stale, places[crossed], 0.85 * radius)
