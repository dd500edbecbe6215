"""The question, the toy model that is asked it, and the ten answers that come out."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from manim import DOWN, RIGHT, UP, Animation, GrowFromPoint, VGroup

from lecturereel.kit.docking import dock
from lecturereel.kit.fades import in_turn, show
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box
from lecturereel.kit.notes import question_card
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import LABEL, styled
from lecturereel.theme import Theme
from scenes.shared.answers import TenAnswers
from scenes.shared.toy import GOOD


def network(theme: Theme, box: Box, name: str) -> VGroup:
    """A small neural network in a box, over its name."""
    inner = box.inset(0.45, 0.85, 0.45, 0.35)
    layers = [
        points_of(x, inner.center[1] + inner.height / 4 * (np.arange(count) - (count - 1) / 2))
        for x, count in zip(np.linspace(inner.left, inner.right, 4), (3, 5, 5, 3), strict=True)
    ]
    wires = [[start, end] for left, right in pairwise(layers) for start in left for end in right]
    return VGroup(
        Fill(theme.panel).rounded(box),
        Stroke(theme.muted, 2.5).rounded(box),
        Stroke(theme.muted, 1.5, opacity=0.45).lines(wires),
        Fill(theme.q_fill).discs(np.concatenate(layers), 0.1),
        dock(styled(theme, name, LABEL, width=box.width - 0.2), box.inset(bottom=0.2), DOWN),
    )


class Asking(VGroup):
    """The question and the model, at the left of `box`. `answers` fills the rest, and is shown separately."""

    def __init__(
        self, theme: Theme, box: Box, label: Callable[[str], str], name: str, drawn: Sequence[int]
    ) -> None:
        left, self.output = box.columns(1, 2.3, gap=1.2)
        asked, body, _ = left.rows(1.2, 3.2, 0.3, gap=0.55)
        self.question = question_card(theme, label("question"), asked.inset(-0.25, 0, -0.25))
        self.network, self._mouth = network(theme, body, name), body.side(RIGHT)
        arrows = Fill(theme.muted).arrows(
            [self.question.get_bottom() + DOWN * 0.12, self._mouth + RIGHT * 0.15],
            [body.side(UP) + UP * 0.12, self._mouth + RIGHT * 0.9],
            0.06,
        )
        self.drawn = drawn
        self.answers = TenAnswers(theme, self.output, label).set_answers(drawn)
        self.slots = on(Layer.BACK, Stroke(theme.grid, 2))
        self.slots.points = np.concatenate([card.panel.points for card in self.answers.cards])
        super().__init__(self.question, self.network, arrows)

    def answering(self, cards: slice) -> list[Animation]:
        return in_turn([GrowFromPoint(card.face, self._mouth) for card in self.answers.cards[cards]])

    def judging(self, *, good: bool) -> list[Animation]:
        pairs = zip(self.answers.cards, self.drawn, strict=True)
        return in_turn(show(*(card.verdict for card, answer in pairs if GOOD[answer] == good)))
