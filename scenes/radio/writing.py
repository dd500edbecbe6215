"""A real model at work: a prompt goes in, the next token's probabilities come out, and one token is added."""

from itertools import pairwise

import numpy as np
from manim import DL, LEFT, RIGHT, UL, Animation, ValueTracker, VGroup, linear

from lecturereel.kit.docking import dock
from lecturereel.kit.fades import during
from lecturereel.kit.layout import Box
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.morph import fly
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.styles import BODY, HEADLINE, NOTE, styled
from lecturereel.kit.text import Readout, row
from lecturereel.script.display import percent
from lecturereel.theme import Theme
from scenes.radio.facts import Passage

_LAYERS = (3, 5, 5, 3)
_PROMPT = HEADLINE._replace(bold=False)


class Network(VGroup):
    """The model, as layers of neurons. A pulse crosses them while `pulse` goes up by one."""

    def __init__(self, theme: Theme, box: Box, name: str) -> None:
        self.pulse = ValueTracker(0)
        head, body = box.inset(0.28, 0.3, 0.28, 0.15).rows(1, 5, gap=0.1)
        xs = np.linspace(body.left, body.right, len(_LAYERS))
        layers = [
            points_of(x, body.center[1] + (np.arange(count) - (count - 1) / 2) * body.height / 4.6)
            for x, count in zip(xs, _LAYERS, strict=True)
        ]
        self._links = [(before[:, None], after[None]) for before, after in pairwise(layers)]
        self._lit = Stroke(theme.q, 2.5)
        title = styled(theme, name, HEADLINE, theme.q, width=box.width - 0.2).at(head.center)
        self.body = VGroup(
            Fill(theme.panel).rounded(box, 0.25),
            Stroke(theme.q, 4).rounded(box, 0.25),
            *(Stroke(theme.muted, 1.2, opacity=0.55).segments(*link) for link in self._links),
            follow(self._lit, self.pulse, self._light),
            Fill(theme.q_fill).discs(np.concatenate(layers), 0.11),
        )
        super().__init__(self.body, title)

    def _light(self, pulse: float) -> None:
        layer, along = divmod(pulse % 1 * len(self._links), 1)
        starts, ends = self._links[int(layer)]
        self._lit.segments(*(starts + np.clip(1.6 * along - lag, 0, 1) * (ends - starts) for lag in (0.6, 0)))

    def think(self) -> Animation:
        return Sweep(self.pulse, self.pulse.get_value() + 1, linear)


class Page(VGroup):
    """A prompt on a card, with room for the `tokens` that the model will add."""

    def __init__(self, theme: Theme, box: Box, passage: Passage, source: str) -> None:
        inside = box.inset(0.25, 0.25, 0.25, 0.18)
        title = dock(styled(theme, source, NOTE, width=inside.width), inside, UL)
        prompt = styled(theme, passage.prompt, _PROMPT, width=inside.width, lines=2, align=LEFT)
        self.tokens = [styled(theme, token.strip(), HEADLINE, theme.q) for token in passage.tokens]
        written = row(*self.tokens, gap=0.14)
        for index, token in enumerate(passage.tokens):
            if not token.startswith(" "):
                written[index:].shift(LEFT * 0.14)
        dock(written, inside, DL)
        prompt.move_to(points_of(inside.left, (title.get_bottom()[1] + written.get_top()[1]) / 2), LEFT)
        first = bounds(self.tokens[0], 0.02)
        self.underline = Stroke(theme.accent, 5).line([first.at(0, 0), first.at(1, 0)])
        inlet = Fill(theme.muted).arrows(box.side(RIGHT) + RIGHT * 0.08, box.side(RIGHT) + RIGHT * 0.52)
        super().__init__(Fill(theme.panel).rounded(box), title, prompt, inlet)


class Odds(VGroup):
    """The likeliest next tokens. While `step` goes from n to n + 1, the bars of step n grow."""

    def __init__(self, theme: Theme, box: Box, passage: Passage) -> None:
        self.step, self._steps = ValueTracker(0), passage.steps
        names, self.area = box.inset(bottom=0.1, top=0.1).columns(1, 3, gap=0.12)
        self.area = self.area.inset(right=0.8)
        self.levels = np.array([one.center[1] for one in self.area.rows(*[1] * len(passage.steps[0]), gap=0)])
        self.names = [
            styled(theme, "", BODY, align=RIGHT).at(at) for at in points_of(names.right, self.levels)
        ]
        self.numbers = [Readout("", theme.q, BODY.size, align=LEFT) for _ in self.levels]
        self._bars = Fill(theme.q_fill)
        axis = Stroke(theme.muted, 2.5).line([self.area.side(UL), self.area.side(DL)])
        outlet = Fill(theme.muted).arrows(box.side(LEFT) + LEFT * 0.52, box.side(LEFT) + LEFT * 0.08)
        super().__init__(outlet, self._bars, axis, *self.names, *self.numbers)
        follow(self, self.step, self._draw)

    def _draw(self, step: float) -> None:
        index = max(int(np.ceil(step)) - 1, 0)
        tokens, odds = zip(*self._steps[index].items(), strict=True)
        ends = self.area.left + (step - index) * np.array(odds) * self.area.width
        self._bars.rects(self.area.left, self.levels - 0.17, ends, self.levels + 0.17)
        tips = points_of(ends + 0.1, self.levels)
        for name, number, token, p, tip in zip(self.names, self.numbers, tokens, odds, tips, strict=True):
            name.set_text(token.replace("\n", "\\n").strip() if step else "")
            number.set_text(percent(p) if step else "").at(tip)

    def predict(self, network: Network) -> list[Animation]:
        return [
            *during(0, 0.55, network.think()),
            *during(0.5, 1, Sweep(self.step, self.step.get_value() + 1)),
        ]

    def rewind(self) -> Animation:
        """Back to the first token's bars."""
        self.step.set_value(0)
        return Sweep(self.step, 1)

    def take(self, page: Page) -> Animation:
        """The likeliest token flies to the page."""
        return fly(self.names[0], page.tokens[round(self.step.get_value()) - 1])
