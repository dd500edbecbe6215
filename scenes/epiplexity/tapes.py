"""A stream's symbols, and under them the rules that the learner has found."""

from manim import LEFT, VGroup

from lecturereel.kit.layout import Box
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Text
from lecturereel.theme import Theme
from scenes.epiplexity.facts import Facts

_LINE_HEIGHT = 0.46


def rule_text(rule: tuple[str, str]) -> str:
    return "→".join(rule)


class Tape(VGroup):
    """A window on a stream."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, stream: int) -> None:
        self._theme, self._facts, self._stream, self.box = theme, facts, stream, box
        self._slots = box.inset(left=0.1, right=0.1).columns(*[1] * facts.tape_length, gap=0)
        self.cells = [Text("", theme.p, 60 if facts.lettered else 48).at(slot.center) for slot in self._slots]
        super().__init__(Fill(theme.panel).rounded(box), *self.cells)

    def read(self, start: int) -> None:
        for cell, symbol in zip(self.cells, self._facts.tape_at(self._stream, start), strict=True):
            cell.set_text(symbol)

    def ring(self, place: int) -> Stroke:
        """Round the symbol at `place` and the next."""
        pair = self._slots[place]._replace(right=self._slots[place + 1].right)
        return Stroke(self._theme.accent, 5).rounded(pair.inset(0, 0.05, 0, 0.05))


class RuleList(VGroup):
    """As many rules as fit in `lines` lines under the tape. The example's rule stands out."""

    def __init__(self, theme: Theme, tape: Box, lines: int, facts: Facts, stream: int) -> None:
        self._theme, self._facts, self._stream = theme, facts, stream
        columns = tape.inset(left=0.15).columns(*[1] * (11 if facts.lettered else 7), gap=0)
        heights = [tape.bottom - 0.32 - line * _LINE_HEIGHT for line in range(lines)]
        self.entries = [
            Text("", theme.q, 34, bold=True, align=LEFT).at(points_of(column.left, height))
            for height in heights
            for column in columns
        ]
        super().__init__(*self.entries)

    def fill_in(self, checkpoint: int) -> None:
        texts = [*map(rule_text, self._facts.rules_found(self._stream, checkpoint))]
        if len(texts) > len(self.entries):
            texts[len(self.entries) - 1 :] = ["…"]
        example = rule_text(self._facts.example_rule)
        for entry, text in zip(self.entries, texts + [""] * len(self.entries), strict=False):
            if text != entry.string:
                entry.set_text(text).set_fill(self._theme.ink if text == example else self._theme.q)
