"""Small things that annotate a picture: legends, cards, and the marks of a worked problem."""

from manim import DOWN, LEFT, VGroup, VMobject

from lecturereel.kit.layout import Box
from lecturereel.kit.shapes import Fill, Stroke, bounds
from lecturereel.kit.text import Text, row
from lecturereel.theme import Theme


def swatch(color: str, *, outline: bool = False, opacity: float = 1) -> VMobject:
    return (Stroke(color, 3.5) if outline else Fill(color, opacity)).rects(0, 0, 0.3, 0.22)


def line_swatch(color: str, *, dashed: bool = False) -> VMobject:
    return Stroke(color, 5, dashed=dashed).line([[0.0, 0.0], [0.57, 0.0]])


def card(theme: Theme, content: VMobject, border: str, margin: float = 0.2) -> VGroup:
    """`content` on a rounded panel: `card[0]` is the panel, `card[1]` its border, `card[2]` the content."""
    box = bounds(content, margin)
    return VGroup(Fill(theme.panel).rounded(box), Stroke(border, 2.5).rounded(box), content)


def question_card(theme: Theme, question: str, box: Box) -> VMobject:
    words = Text(question, theme.accent, 38, bold=True, width=box.width - 0.5, lines=2)
    return card(theme, words, theme.accent).move_to(box.center)


def verdict(theme: Theme, heading: str, body: VMobject, *, right: bool) -> VGroup:
    """A problem's answer, or its tempting wrong answer, as a card."""
    color = theme.green if right else theme.red
    title = row(Text("✓" if right else "?", color, 30, bold=True), Text(heading, color, 30, bold=True))
    return card(theme, VGroup(title, body).arrange(DOWN, buff=0.16, aligned_edge=LEFT), color)


def strike(theme: Theme, mobject: VMobject) -> Stroke:
    """A line through something that has turned out wrong. Draw it with `Create`."""
    box = bounds(mobject, 0.06)
    return Stroke(theme.red, 3).line([box.at(0, 0.42), box.at(1, 0.58)])
