"""The formulas, from the mixture to the blend of log-odds, and how each turns into the next."""

from collections.abc import Callable

from manim import DOWN, LEFT, RIGHT, UP, Animation, VGroup, VMobject

from lecturereel.kit.fades import during, show
from lecturereel.kit.formula import Formula, Part
from lecturereel.kit.layout import STAGE, Box, Points
from lecturereel.kit.morph import fly, morph
from lecturereel.kit.notes import strike
from lecturereel.kit.shapes import Stroke, bounds, points_of
from lecturereel.kit.styles import BODY, DISPLAY, LABEL, TITLE, VALUE, styled
from lecturereel.theme import Theme

_REST, _SHARE = "(1 - t) thin", "t thin"
_RESCALED, _CONSTANT = "thin slash thin Z", "- log Z"
_ROMANCE, _BATTLE = "upright(R)", "upright(B)"
_LONG_LINE = 0.94 * VALUE.size
_TERMS = {index: index for index in (0, 3, 6)}
"""The terms in q, a and b, which keep their places from line to line."""


class PathFormulas:
    """What stands above the bars."""

    def __init__(self, theme: Theme, box: Box) -> None:
        def formula(*parts: Part) -> Formula:
            made = Formula(theme, *parts, size=TITLE.size).move_to(box.center)
            return made.shift(UP * (box.bottom + 0.25 - made.baseline))

        self.mixture = formula("q", "=", (_REST, theme.m), "a", "+", (_SHARE, theme.m), "b")
        exponents = ('""^(1 - t)', theme.e), ('""^t', theme.e)
        self.product = formula("q", "=", "a", exponents[0], "dot", "b", exponents[1], _RESCALED)
        self.mean = formula("q", "=", "sqrt(a dot b)", _RESCALED)
        self.full = formula("q", "=", "a dot b", _RESCALED)

    def gather(self, a: VMobject, b: VMobject) -> list[Animation]:
        """The mixture's a and b come from the points of those names."""
        *first, own_a, plus, share, own_b = self.mixture
        return [fly(a, own_a), fly(b, own_b), *during(0.5, 1, show(*first, plus, share))]

    def raise_shares(self) -> Animation:
        return morph(self.mixture, self.product, {3: 2, 4: 4, 6: 5})


class Derivation:
    """Its lines, one under another."""

    def __init__(self, theme: Theme, product: Formula, label: Callable[[str], str]) -> None:
        self._theme, self._product, self._label = theme, product, label
        top, second, third = (points_of(0, STAGE.top - depth) for depth in (0.45, 1.35, 2.55))
        aside = RIGHT * 1.0
        self.logs = self._line("log {}", second + aside, _CONSTANT)
        self.mixture = self._line("{}", third, shares=theme.m)
        for part, above in zip(self.mixture, self.logs, strict=False):
            part.align_to(above, RIGHT)
        self.mixture.shift(UP * 0.2)
        self.kinds = VGroup(self._name("e", theme.e, self.logs), self._name("m", theme.m, self.mixture))
        self.rows = [
            self._line(f"log {{}}_{genre}", at + aside, _CONSTANT)
            for genre, at in ((_ROMANCE, top), (_BATTLE, second))
        ]
        self.names = VGroup(
            *(
                self._name(key, theme.muted, row)
                for key, row in zip(("romance", "battle"), self.rows, strict=True)
            )
        )
        romance, battle = f"{{0}}_{_ROMANCE}", f"{{0}}_{_BATTLE}"
        self.difference = self._line(f"(log {romance} - log {battle})", third, size=_LONG_LINE)
        self.ratios = self._line(f"log {romance} / {battle}", third + DOWN * 1.25)
        self.blend = self._line("theta_{}", third + DOWN * 2.55)
        box = bounds(VGroup(*self.rows), 0.18)
        # Without brackets, the minus would belong to the left side alone.
        brackets = [
            Formula(theme, (source, theme.accent), size=DISPLAY.size).next_to(self.rows[1], side, buff=0.12)
            for source, side in ((r"- \(", LEFT), (r"\)", RIGHT))
        ]
        self.subtraction = VGroup(*brackets, Stroke(theme.muted, 3).line([box.at(-0.1, 0), box.at(1.02, 0)]))

    def _line(
        self, term: str, centre: Points, *rest: Part, shares: str = "", size: float = TITLE.size
    ) -> Formula:
        (q, a, b), shares = map(term.format, "qab"), shares or self._theme.e
        line = Formula(self._theme, q, "=", (_REST, shares), a, "+", (_SHARE, shares), b, *rest, size=size)
        return line.move_to(centre)

    def _name(self, key: str, color: str, line: Formula) -> VMobject:
        name = styled(self._theme, self._label(key), BODY, color, width=1.9, align=RIGHT)
        return name.at(points_of(self.logs.get_left()[0] - 1.75, line[1].get_y()))

    def take_logs(self) -> Animation:
        return morph(self._product, self.logs, {0: 0, 2: 3, 3: 2, 4: 4, 5: 6, 6: 5, 7: 7}, keep=True)

    def split(self) -> list[Animation]:
        upper, lower = self.rows
        return [morph(self.logs, upper, _TERMS, keep=True), morph(self.logs, lower, _TERMS)]

    def subtract(self) -> Animation:
        return morph(self.rows[1], self.difference, _TERMS, keep=True)

    def to_ratios(self) -> Animation:
        return morph(self.difference, self.ratios, _TERMS, keep=True)

    def to_theta(self) -> Animation:
        return morph(self.ratios, self.blend, _TERMS, keep=True)


class SecondAxis(VGroup):
    """θ₂ term by term, and beside each term the log Z that it brings. Those cancel."""

    def __init__(self, theme: Theme, box: Box, label: Callable[[str], str]) -> None:
        lines = box.rows(1, 1, 1, gap=0)
        signs = "theta_2 = log", "- 1/2 log", "- 1/2 log"
        genres, constants = ("slice_of_life", "battle", "romance"), (_CONSTANT, *["+ 1/2 log Z"] * 2)
        self.terms, self.constants, self.strikes = VGroup(), VGroup(), VGroup()
        for line, sign, genre, constant in zip(lines, signs, genres, constants, strict=True):
            joint = line.side(LEFT) + RIGHT * 1.2
            name = styled(theme, label(genre), LABEL, theme.q, width=1.3, align=LEFT)
            self.terms.add(Formula(theme, sign, size=BODY.size).move_to(joint, RIGHT))
            self.terms.add(name.at(joint + RIGHT * 0.12))
            brought = Formula(theme, ("->", theme.muted), (constant, theme.accent), size=BODY.size)
            self.constants.add(brought.move_to(joint + RIGHT * 1.45, LEFT))
            self.strikes.add(strike(theme, brought[1]))
        super().__init__(self.terms, self.constants, self.strikes)


def underline(color: str, part: VMobject) -> Stroke:
    box = bounds(part)
    return Stroke(color, 5).line([box.at(0, 0), box.at(1, 0)]).shift(DOWN * 0.12)


def frame(color: str, formula: VMobject) -> Stroke:
    return Stroke(color, 3.5).rounded(bounds(formula, 0.22))
