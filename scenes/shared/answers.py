"""The ten answers, on cards."""

from collections.abc import Callable, Iterable
from typing import Self

import numpy as np
from manim import LEFT, VGroup

from lecturereel.kit.layout import Box
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import BODY, VALUE, styled
from lecturereel.theme import Theme
from scenes.shared.toy import ANSWERS, ASKED, GOOD

_TICK = 0.15 * np.array([[[-1, 0], [-0.3, -0.8]], [[-0.3, -0.8], [1, 0.9]]])
_CROSS = 0.125 * np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]])


class AnswerCard(VGroup):
    """`face` is the card with its words; `verdict` is the coloured border with a tick or a cross."""

    def __init__(self, theme: Theme, box: Box, label: Callable[[str], str]) -> None:
        self._theme, self._label = theme, label
        self.panel, self.border, self.mark = (
            Fill(theme.panel).rounded(box),
            Stroke(theme.ink, 3),
            Stroke(theme.ink, 6),
        )
        self.words = styled(
            theme, "", BODY if box.width < 3.5 else VALUE, width=box.width - 0.95, align=LEFT
        ).at(box.inset(0.25).side(LEFT))
        self.face, self.verdict = VGroup(self.panel, self.words), VGroup(self.border.rounded(box), self.mark)
        super().__init__(self.face, self.verdict)

    def set_answer(self, answer: int) -> None:
        self.words.set_text(self._label(ANSWERS[answer]))
        centre = (self.panel.get_right() + LEFT * 0.4)[:2]
        self.mark.lines(centre + (_TICK if GOOD[answer] else _CROSS))
        color = self._theme.fresh if GOOD[answer] else self._theme.stale
        for stroke in (self.border, self.mark):
            stroke.set_stroke(color)


class TenAnswers(VGroup):
    def __init__(self, theme: Theme, box: Box, label: Callable[[str], str], columns: int = 2) -> None:
        rows = box.rows(*[1] * (ASKED // columns), gap=0.16)
        boxes = [cell for row in rows for cell in row.columns(*[1] * columns, gap=0.2)]
        self.cards = [AnswerCard(theme, cell, label) for cell in boxes]
        super().__init__(*self.cards)

    def set_answers(self, answers: Iterable[int]) -> Self:
        """By their places in `toy.ANSWERS`."""
        for card, answer in zip(self.cards, answers, strict=True):
            card.set_answer(answer)
        return self
