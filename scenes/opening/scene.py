"""Ten answers from one model; then the title, its three motions, and the questions that they stand for."""

from typing import TYPE_CHECKING

from manim import DOWN, UP, Circumscribe, Indicate, VGroup

from lecturereel.kit.docking import dock, glide
from lecturereel.kit.fades import dim, during, hide, in_turn, show, swap
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import HEADING, STAGE
from lecturereel.kit.live import Sweep
from lecturereel.kit.shapes import Fill
from lecturereel.kit.styles import BODY, DISPLAY, HEADLINE, TITLE, styled
from scenes.shared.asking import Asking
from scenes.shared.motifs import MOTIFS
from scenes.shared.scene import StoryScene
from scenes.shared.toy import GOOD

if TYPE_CHECKING:
    from scenes.opening.facts import Facts  # noqa: F401

WHOLE = STAGE._replace(top=HEADING.top)
TITLE_ROW, UNDER_TITLE, VERBS = WHOLE.rows(2, 3.4, 0.8, gap=0.2)
SMALL_TITLE, PANELS = WHOLE.rows(1, 5.4, gap=0.15)
PANEL_WIDTHS = {"widening": 4, "stale": 3}


class Opening(StoryScene["Facts"]):
    headed = False

    def set_stage(self) -> None:
        self.asking = Asking(self.theme, PANELS, self.label, self.label("model"), self.facts.answers)
        self.add(self.asking, self.asking.slots)

    def answers(self) -> None:
        theme, asking = self.theme, self.asking
        with self.say("once"):
            self.play(Indicate(asking.network[3], 1.05, theme.accent))
            self.cue("question", Circumscribe(asking.question, color=theme.accent), until="answer")
            self.cue("answer", asking.answering(slice(1)))
        with self.say("again"):
            self.cue("again", asking.answering(slice(1, None)), run_time=3, until="end")
        with self.say("verdict"):
            self.play(asking.judging(good=True), until="bad")
            self.cue("bad", asking.judging(good=False), run_time=2, until="end")
        self.why = styled(theme, self.script.beats["answers"].title, TITLE, theme.accent, width=WHOLE.width)
        with self.say("why"):
            cards = zip(asking.answers.cards, self.facts.answers, strict=True)
            self.play(
                dim(*(card for card, answer in cards if GOOD[answer])),
                Indicate(asking.question, 1.08, theme.accent),
            )
            self.cue("why", show(dock(self.why, SMALL_TITLE), shift=DOWN * 0.2), run_time=1.5)

    def welcome(self) -> None:
        theme = self.theme
        boxes = iter(UNDER_TITLE.columns(1, 1, 1.15, gap=0.35))
        self.motifs = {part: [kind(theme, next(boxes)) for kind in kinds] for part, kinds in MOTIFS.items()}
        motifs = [motif for group in self.motifs.values() for motif in group]
        feet = VERBS.columns(1, 1, 1.15, gap=0.35)
        names = [dock(self.text("answers", BODY, theme.muted, width=box.width), box, UP) for box in feet]
        colors = {"widen": theme.m, "narrow": theme.e, "wander": theme.q}
        self.verbs = [
            dock(self.text(verb, HEADLINE, color, width=box.width), box, UP)
            for (verb, color), box in zip(colors.items(), feet, strict=True)
        ]
        self.title = dock(
            styled(theme, self.script.beats["welcome"].title, DISPLAY, width=WHOLE.width), TITLE_ROW
        )
        with self.say("greet"):
            self.play(hide(self.why), run_time=0.3)
            self.play(
                during(0, 0.9, self.hide_all()),
                during(0.3, 0.9, show(self.title, shift=UP * 0.25)),
                run_time=1.2,
            )
            self.cue("shape", in_turn(show(*motifs)), in_turn(show(*names)), run_time=1.2)
        with self.say("moves"):
            for cue, motif, name, verb in zip(colors, motifs, names, self.verbs, strict=True):
                self.cue(cue, Sweep(motif.progress, 1), during(0, 0.5, swap(name, verb)), run_time=1.5)

    def questions(self) -> None:
        theme, parts = self.theme, self.facts.parts
        if not parts:
            self.tell("count")
            return
        panels = dict(
            zip(parts, PANELS.columns(*(PANEL_WIDTHS[part] for part in parts), gap=0.25), strict=True)
        )
        backs = on(Layer.BACK, VGroup(*(Fill(theme.panel).rounded(panel, 0.2) for panel in panels.values())))
        moves = during(0, 0.3, hide(*self.verbs))
        for part, motifs in self.motifs.items():
            if part in panels:
                boxes = panels[part].inset(0.35, 0.4, 0.35, 1.75).columns(*[1] * len(motifs), gap=0.3)
                moves += [motif.glide(box) for motif, box in zip(motifs, boxes, strict=True)]
                self.carry(**{type(motif).__name__: motif for motif in motifs})
            else:
                moves += during(0, 0.4, hide(*motifs))
        shrink = glide(self.title, SMALL_TITLE, scale=min(1, TITLE.size / self.title.size))
        self.tell("count", shrink, moves, during(0.6, 1, show(backs)), run_time=1.3)
        for line, (part, panel) in zip(("first", "second"), panels.items(), strict=False):
            words = self.text(part, HEADLINE, theme.accent, width=min(panel.width - 0.6, 9), lines=2)
            dock(words, panel.inset(bottom=panel.height - 1.7))
            with self.say(line):
                self.play(
                    show(words, shift=UP * 0.2),
                    [Sweep(motif.progress, 0) for motif in self.motifs[part]],
                    run_time=0.7,
                )
                self.play(
                    in_turn([Sweep(motif.progress, 1) for motif in self.motifs[part]], 0.1),
                    run_time=2,
                    until="end",
                )
