"""One sample's weight, worked out from the two bells' heights above it."""

from manim import LEFT, RIGHT, VGroup

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke, cased
from lecturereel.kit.styles import BODY, TITLE, VALUE, styled
from lecturereel.script.display import significant
from lecturereel.theme import Theme
from mathcore.drift import density
from scenes.importance.facts import Facts
from scenes.importance.samples import Samples
from scenes.shared.bells import DATA, POLICY, Bells


class Example:
    def __init__(
        self, theme: Theme, box: Box, bells: Bells, samples: Samples, facts: Facts, name: str
    ) -> None:
        x, gap = float(facts.dots[facts.example]), facts.first_gap
        now, then = float(density(x, gap)), float(density(x))
        centre, radius = (each[facts.example] for each in samples.swarm(gap))
        self.ring = on(Layer.MARK, Stroke(theme.accent, 5).discs(centre, radius + 0.1))
        self.sticks = [
            on(Layer.MARK, cased(Stroke(color, 13), theme.background)).line(
                bells.point(x, [0, height]) + side * 0.08
            )
            for color, height, side in ((theme.q, now, RIGHT), (theme.p, then, LEFT))
        ]

        def fraction(sign: str, above: str, below: str) -> VGroup:
            top, bottom = (
                Formula(theme, part, size=VALUE.size) for part in ((above, theme.q), (below, theme.p))
            )
            bar = Stroke(theme.ink, 2.5).line([LEFT * 0.75, RIGHT * 0.75])
            stack(top, bar, bottom, gap=0.16)
            return VGroup(Formula(theme, sign, size=VALUE.size).next_to(bar, LEFT), bar, top, bottom)

        ratio = fraction("w =", POLICY, DATA)
        numbers = fraction("approx", f'"{significant(now)}"', f'"{significant(then)}"')
        self.result = Formula(theme, f'approx "{significant(facts.weight(x, gap), 1)}"', size=TITLE.size)
        self.name = styled(theme, name, BODY, width=box.width)
        dock(stack(self.name, stack(ratio, numbers, self.result, gap=0.4, align=RIGHT), gap=0.4), box)
        seat, weight = self.result.get_left() + LEFT * 0.65, facts.weight(x, gap)
        unit, disc = 0.45 / max(weight, 3) ** 0.5, Fill(theme.p)
        follow(disc, samples.picked, lambda share: disc.discs(seat, unit * (1 + share * (weight - 1)) ** 0.5))
        self.enlarged = VGroup(disc, Stroke(theme.accent, 4).discs(seat, unit))
        self.frame = [*ratio[:2], *numbers[:2]]
        self.above, self.below = ratio[2], ratio[3]
        self.heights = numbers[2], numbers[3]
        self.workings = [self.name, *ratio, *numbers, self.result, self.enlarged]
