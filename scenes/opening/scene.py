"""The title over its three motions, which then gather under the questions that they stand for."""

from typing import TYPE_CHECKING

from manim import DOWN, UP, VGroup

from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.layout import Box
from lecturereel.kit.live import Sweep
from lecturereel.kit.shapes import Fill
from lecturereel.kit.text import Text
from scenes.shared.motifs import MOTIFS
from scenes.shared.scene import HurriedScene

if TYPE_CHECKING:
    from scenes.opening.facts import Facts  # noqa: F401

UNDER_TITLE, PANELS = Box(-6.6, -1.9, 6.6, 1.5), Box(-6.7, -2.75, 6.7, 2.7)
PANEL_WIDTHS = {"widening": 4, "stale": 3}


class Opening(HurriedScene["Facts"]):
    headed = False

    def welcome(self) -> None:
        theme = self.theme
        boxes = iter(UNDER_TITLE.columns(1, 1, 1.15, gap=0.35))
        self.motifs = {part: [kind(theme, next(boxes)) for kind in kinds] for part, kinds in MOTIFS.items()}
        motifs = [motif for group in self.motifs.values() for motif in group]
        self.verbs = VGroup(
            *(
                Text(self.label(verb), color, 44, width=motif.box.width, lines=1).at(
                    motif.box.at(0.5, 0) + DOWN * 0.45
                )
                for verb, color, motif in zip(
                    ("widen", "narrow", "wander"), (theme.m, theme.e, theme.q), motifs, strict=True
                )
            )
        )
        self.title = Text(self.script.beats["welcome"].title, theme.ink, 96, bold=True, width=13, lines=1)
        axis_names = [
            Text(self.label("answers"), theme.muted, 36, width=motif.box.width, lines=1).move_to(verb)
            for motif, verb in zip(motifs, self.verbs, strict=True)
        ]
        with self.say("greet"):
            self.play(show(self.title.at(UP * 2.75), shift=UP * 0.25), run_time=0.9)
            self.play(in_turn(show(*motifs)), in_turn(show(*axis_names)), run_time=1.2)
        with self.say("moves"):
            for index, (motif, name, verb) in enumerate(zip(motifs, axis_names, self.verbs, strict=True), 1):
                renamed = during(0, 0.5, swap(name, verb))
                self.play(Sweep(motif.progress, 1), renamed, run_time=1.5, until=0.1 + 0.3 * index)

    def questions(self) -> None:
        theme, parts = self.theme, self.facts.parts
        if not parts:
            self.tell("count")
            return
        panels = dict(
            zip(parts, PANELS.columns(*(PANEL_WIDTHS[part] for part in parts), gap=0.25), strict=True)
        )
        backs = VGroup(*(Fill(theme.panel).rounded(panel, 0.2) for panel in panels.values()))
        moves = []
        for part, motifs in self.motifs.items():
            if part not in panels:
                moves += during(0, 0.4, hide(*motifs))
                continue
            boxes = panels[part].inset(0.35, 0.4, 0.35, 1.75).columns(*[1] * len(motifs), gap=0.3)
            for motif, box in zip(motifs, boxes, strict=True):
                moves.append(motif.glide(box))
        with self.say("count"):
            shrink = self.title.animate.scale(min(1, 56 / self.title.size)).move_to(UP * 3.35)
            self.play(shrink, moves, during(0, 0.3, hide(*self.verbs)), run_time=0.9)
            self.bring_to_back(backs)
            self.play(show(backs), run_time=0.4)
        for line, (part, panel) in zip(("first", "second"), panels.items(), strict=False):
            words = Text(
                self.label(part), theme.accent, 48, bold=True, width=min(panel.width - 0.6, 9), lines=2
            )
            self.tell(line, show(words.at(panel.at(0.5, 1) + DOWN * 0.85), shift=UP * 0.2), run_time=0.6)
