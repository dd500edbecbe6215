"""The scene that opens a part."""

from typing import ClassVar

from manim import LEFT, ORIGIN, RIGHT, Create

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.fades import during, in_turn, show
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep
from lecturereel.kit.shapes import Stroke
from lecturereel.kit.styles import DISPLAY, HEADLINE, styled
from scenes.shared.motifs import MOTIFS
from scenes.shared.parts import PartTitle
from scenes.shared.scene import StoryScene

WORDS, PICTURE = STAGE.inset(0.2, 0.3, 0.1, -0.3).columns(5, 7, gap=0.4)


class PartCard(StoryScene[PartTitle]):
    """A part's number, name and question, beside its motifs."""

    headed = False
    reading_lead = 0
    part: ClassVar[str]

    def set_stage(self) -> None:
        theme, width = self.theme, WORDS.width
        number = self.text("number", HEADLINE, theme.accent, align=LEFT, width=width)
        name = styled(theme, self.script.beats["card"].title, DISPLAY, align=LEFT, width=width, lines=2)
        self.rule = Stroke(theme.accent, 5).line([ORIGIN, RIGHT * 1.4])
        self.question = self.text(
            "question", HEADLINE._replace(bold=False), theme.muted, align=LEFT, width=width, lines=3
        )
        dock(stack(number, name, self.rule, self.question, gap=0.36, align=LEFT), WORDS, LEFT)
        kinds = MOTIFS[self.part]
        area = PICTURE if len(kinds) > 1 else PICTURE.inset(bottom=0.6, top=0.6)
        self.motifs = [
            kind(theme, box) for kind, box in zip(kinds, area.rows(*[1] * len(kinds)), strict=True)
        ]
        self.add(number, name, *self.motifs)
        self.carry(**{type(motif).__name__: motif for motif in self.motifs})

    def card(self) -> None:
        with self.say("ask"):
            sweeps = in_turn([Sweep(motif.progress, 1) for motif in self.motifs], overlap=0.2)
            self.play(
                sweeps, during(0.3, 0.5, [Create(self.rule), *show(self.question)]), run_time=4, until="end"
            )
