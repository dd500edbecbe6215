"""KL with its arguments in either order, and what it charges a policy that drops answers."""

from manim import LEFT, ValueTracker, VGroup

from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box
from lecturereel.kit.live import follow
from lecturereel.kit.styles import HEADLINE, LABEL, styled
from lecturereel.script.display import amount, compare, relation
from lecturereel.theme import Theme
from scenes.narrowing.facts import Facts


class KlOrder(VGroup):
    def __init__(
        self, theme: Theme, band: Box, name: str, facts: Facts, pruned: ValueTracker, *, reverse: bool
    ) -> None:
        def draw(share: float) -> None:
            price = facts.price_of_pruning(share, reverse=reverse)
            self.price.set_text(" ".join(relation(amount(price if compare(price, 0) else 0))))

        words, middle, end = band.columns(1.9, 2.4, 1.9, gap=0.05)
        reference, policy = ('pi_"ref"', theme.p), ("pi", theme.q)
        first, second = (policy, reference) if reverse else (reference, policy)
        formula = Formula(theme, ('"KL"', theme.kl), "\\(", first, "||", second, "\\)", size=HEADLINE.size)
        self.title = dock(styled(theme, name, LABEL, theme.muted, width=words.width, lines=2), words, LEFT)
        self.formula = dock(formula, middle)
        self.price = styled(theme, "", HEADLINE, theme.kl, align=LEFT, width=end.width).at(end.side(LEFT))
        super().__init__(self.title, self.formula, follow(self.price, pruned, draw))
