"""The scenes that open a part and that look back on it."""

import math
from collections.abc import Callable, Mapping
from typing import ClassVar

from manim import DOWN, LEFT, ORIGIN, RIGHT, UP, Create, ValueTracker, VGroup, linear

from lecturereel.kit.fades import dim, during, hide, in_turn, show, swap, undim
from lecturereel.kit.layout import STAGE, Box
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.text import Text
from lecturereel.theme import Theme
from scenes.shared.emblem import Emblem
from scenes.shared.motifs import MOTIFS
from scenes.shared.parts import PartTitle, Recap
from scenes.shared.scene import HurriedScene

WORDS, PICTURE = Box(-6.5, -2.5, 6.6, 3.3).columns(5, 7, gap=0.4)
ABOVE_MOTTO = STAGE.inset(bottom=0.95)
_GAP = 0.2


class PartCard(HurriedScene[PartTitle]):
    """A part's number, name and question, beside its motifs."""

    headed = False
    part: ClassVar[str]

    def card(self) -> None:
        theme, width = self.theme, WORDS.width
        number = Text(self.label("number"), theme.accent, 48, bold=True, align=LEFT, width=width, lines=1)
        name = Text(
            self.script.beats["card"].title, theme.ink, 96, bold=True, align=LEFT, width=width, lines=2
        )
        rule = Stroke(theme.accent, 5).line([ORIGIN, RIGHT * 1.4])
        question = Text(self.label("question"), theme.muted, 44, align=LEFT, width=width, lines=3)
        VGroup(number, name, rule, question).arrange(DOWN, buff=0.36, aligned_edge=LEFT).move_to(
            WORDS.at(0, 0.5), LEFT
        )
        kinds = MOTIFS[self.part]
        area = PICTURE if len(kinds) > 1 else PICTURE.inset(bottom=0.6, top=0.6)
        motifs = [kind(theme, box) for kind, box in zip(kinds, area.rows(*[1] * len(kinds)), strict=True)]
        with self.say("ask"):
            self.play(show(number, name, shift=RIGHT * 0.3), show(*motifs), Create(rule), run_time=0.7)
            sweeps = in_turn([Sweep(motif.progress, 1) for motif in motifs], overlap=0.2)
            self.play(sweeps, during(0.35, 0.55, show(question)), run_time=4, until=1)


def tile_boxes(count: int, area: Box) -> list[Box]:
    """One row of up to three tiles, or two rows with the shorter one centred."""
    columns = count if count <= 3 else math.ceil(count / 2)
    rows = math.ceil(count / columns)
    width = min((area.width + _GAP) / columns, 8.0)
    height = min((area.height + _GAP) / rows, 1.1 * width)
    boxes = []
    for index in range(count):
        line, place = divmod(index, columns)
        left = area.center[0] + (place - min(columns, count - line * columns) / 2) * width + _GAP / 2
        top = area.center[1] + (rows / 2 - line) * height - _GAP / 2
        boxes.append(Box(left, top - height + _GAP, left + width - _GAP, top))
    return boxes


class Tile(VGroup):
    """An emblem on a panel, over its name. As `room` goes to 1 it moves from `box` to `later`."""

    def __init__(
        self,
        theme: Theme,
        kind: Callable[[Theme, Box], Emblem],
        name: str,
        box: Box,
        later: Box,
        room: ValueTracker,
    ) -> None:
        size = 40 if box.width > 4 else 32
        self._foot = 0.75 if size == 40 else 0.65
        self.emblem, self.later = kind(theme, self._inside(box)), self._inside(later)
        self.words = Text(name, theme.ink, size, bold=True, width=box.width - 0.16, lines=1)
        self.border, panel = Stroke(theme.accent, 4).rounded(box), Fill(theme.panel)
        super().__init__(panel, self.emblem)
        follow(panel, room, lambda share: panel.rounded(box.toward(later, share)))
        follow(
            self.words,
            room,
            lambda share: self.words.at(box.toward(later, share).at(0.5, 0) + UP * self._foot / 2),
        )

    def _inside(self, box: Box) -> Box:
        side = 0.09 * box.width
        return box.inset(side, self._foot + 0.05, side, 0.25)


class RecapCard(HurriedScene[Recap]):
    """One tile for each scene that was shown, playing as its takeaway is said; then the part's answer."""

    emblems: ClassVar[Mapping[str, Callable[[Theme, Box], Emblem]]]

    def recap(self) -> None:
        room = ValueTracker(0)
        glides = self._go_over_tiles(room) if self.facts.covered else self._sum_up()
        answer = self._banner("conclusion", 52)
        with self.say("answer"):
            self.play(Sweep(room, 1), [emblem.glide(box) for emblem, box in glides], run_time=0.6)
            self.play(show(answer, shift=UP * 0.2), run_time=0.6)
        self.tell("close", swap(answer, self._banner("motto", 64)) if self.facts.closes_lecture else [])

    def _banner(self, key: str, size: float) -> Text:
        words = Text(self.label(key), self.theme.accent, size, bold=True, width=STAGE.width, lines=1)
        return words.at(STAGE.at(0.5, 0) + UP * 0.35)

    def _go_over_tiles(self, room: ValueTracker) -> list[tuple[Emblem, Box]]:
        covered = self.facts.covered
        places = zip(
            covered, tile_boxes(len(covered), STAGE), tile_boxes(len(covered), ABOVE_MOTTO), strict=True
        )
        tiles = {
            scene: Tile(self.theme, self.emblems[scene], self.label(scene), box, later, room)
            for scene, box, later in places
        }
        with self.say("open"):
            self.play(in_turn(show(*tiles.values()), overlap=0.8), run_time=0.7)
            self.play(dim(*(tile.emblem for tile in tiles.values())), run_time=0.3)
        for scene, tile in tiles.items():
            with self.say(scene):
                self.play(undim(tile.emblem), show(tile.border, tile.words), run_time=0.3)
                self.play(Sweep(tile.emblem.progress, 1, linear), run_time=2.4, until=0.92)
                self.play(hide(tile.border), run_time=0.3)
        return [(tile.emblem, tile.later) for tile in tiles.values()]

    def _sum_up(self) -> list[tuple[Emblem, Box]]:
        """With no scene to look back on, the part's motifs stand for it."""
        kinds = MOTIFS[self.facts.part]
        boxes = STAGE.inset(0.3, 0.3, 0.3, 0.4).columns(*[1] * len(kinds))
        motifs = [kind(self.theme, box) for kind, box in zip(kinds, boxes, strict=True)]
        with self.say("open"):
            self.play(show(*motifs), run_time=0.5)
            self.play(
                in_turn([Sweep(motif.progress, 1) for motif in motifs], overlap=0.2), run_time=3, until=1
            )
        return [(motif, motif.box._replace(bottom=ABOVE_MOTTO.bottom)) for motif in motifs]
