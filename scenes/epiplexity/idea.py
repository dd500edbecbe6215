"""The scene's first beats: who is surprised, and the two parts of a description."""

from manim import DOWN, LEFT, RIGHT, UP, Circumscribe, ValueTracker, linear

from lecturereel.kit.docking import dock, glide, stack
from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.layout import STAGE
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep
from lecturereel.kit.meter import Meter
from lecturereel.kit.notes import card, swatch
from lecturereel.kit.styles import BODY, HEADLINE, NOTE
from lecturereel.script.display import whole
from scenes.epiplexity.curve import hatch_swatch
from scenes.epiplexity.facts import Facts
from scenes.epiplexity.observers import PIXELS, ChessBoard, Description, NoisePicture, program, square_in
from scenes.shared.scene import StoryScene

PICTURE, BESIDE = STAGE.columns(5.8, 7, gap=0.6)
CODE, UNLIMITED, LIMITED = BESIDE.rows(2.6, 1.3, 1.3, gap=0.3)
PARTS, *SAMPLES, FOOT = STAGE.rows(1, 2, 2, 0.35, gap=0.15)


class Idea(StoryScene[Facts]):
    def set_stage(self) -> None:
        self.painted = ValueTracker(PIXELS // 4)
        self.noise = dock(NoisePicture(self.theme, PICTURE, self.painted), STAGE)
        self.add(self.noise)

    def observer(self) -> None:
        theme, noise, painted = self.theme, self.noise, self.painted
        self.tell("open", Sweep(painted, PIXELS // 2, linear), run_time=2, until="end")
        self.tell("guess", Sweep(painted, PIXELS, linear), run_time=2, until="end")
        code = dock(program(theme, self.label, CODE.width), CODE, UP + LEFT)
        state = Meter(
            theme,
            "x =",
            painted,
            lambda now: whole(noise.states[min(int(now), PIXELS - 1)]),
            style=BODY,
            width=3,
        )
        with self.say("generator"):
            self.play(glide(noise, PICTURE), Sweep(painted, 0))
            self.cue("lines", show(code, state.next_to(code, DOWN, 0.3), shift=LEFT * 0.3), run_time=0.6)
            self.play(Sweep(painted, PIXELS, lambda t: t**3), run_time=2.5, until="end")
        with self.say("who"):
            sketch = dock(self.text("sketch", NOTE, width=CODE.width), CODE, DOWN + LEFT)
            self.play(swap(state, sketch), run_time=0.5)
            observers = (
                ("unlimited", UNLIMITED, lambda t: (0.04 * t, 0)),
                ("limited", LIMITED, lambda t: (0, t)),
            )
            for key, box, lengths in observers:
                (words, bar), grown = box.rows(1, 1, gap=0.05), ValueTracker(0)
                length = Description(theme, bar, grown, lengths)
                name = dock(self.text(key, BODY, width=words.width), words, LEFT)
                self.cue(key, during(0, 0.3, show(name, length)), Sweep(grown, 1), run_time=2)

    def chess(self) -> None:
        theme, self.board = self.theme, ChessBoard(self.theme, PICTURE)
        ideas = [
            card(theme, self.text(key, HEADLINE, theme.kl, width=5), theme.kl)
            for key in ("openings", "tactics", "strategy")
        ]
        rules = self.text("few_rules", BODY, theme.muted, width=BESIDE.width)
        dock(stack(rules, *ideas, gap=0.4), BESIDE)
        with self.say("opposite"):
            self.play(during(0, 0.6, self.hide_all()), during(0.4, 1, show(self.board)))
            self.play(self.board.moves(slice(4)), during(0.4, 0.6, show(rules)), run_time=2, until="end")
        with self.say("rich"):
            self.play(self.board.moves(slice(4, 6)), until="ideas")
            self.cue(
                "ideas",
                self.board.moves(slice(6, None)),
                in_turn(show(*ideas, shift=UP * 0.2), 0),
                run_time=2,
                until="end",
            )

    def length(self) -> None:
        theme, fitted = self.theme, [ValueTracker(0), ValueTracker(0)]
        icons, bars = zip(*(band.columns(2, 10.9, gap=0.5) for band in SAMPLES), strict=True)
        shrink = square_in(icons[0]).width / square_in(PICTURE).width
        dock(self.noise.scale(shrink), icons[0])
        lengths = (lambda t: (0.02 + 0.16 * t, 0.8), lambda t: (0.02 + 0.3 * t, 0.8 - 0.58 * t))
        noise, chess = (
            Description(theme, box.inset(0, 0.45, 0, 0.45), tracker, length)
            for box, tracker, length in zip(bars, fitted, lengths, strict=True)
        )
        parts, names = (
            Legend(
                theme,
                (swatch(theme.kl), self.label(model)),
                (hatch_swatch(theme), self.label(data)),
                style=HEADLINE,
                width=4.6,
            )
            for model, data in (("the_model", "the_rest"), ("epiplexity", "entropy"))
        )
        header = PARTS._replace(left=bars[0].left)
        cost = dock(self.text("cost", HEADLINE, theme.p, width=9.5), header, LEFT)
        with self.say("cost"):
            self.play(self.hide_all(keep=[self.board]), run_time=0.5)
            self.play(glide(self.board, icons[1], scale=shrink), during(0.6, 1, show(self.noise)))
            self.play(show(dock(self.text("sketch", NOTE, width=FOOT.width), FOOT, RIGHT)), run_time=0.4)
            self.cue("cost", show(cost, noise.data, chess.data, shift=RIGHT * 0.3))
        with self.say("write"):
            self.play(glide(cost, FOOT, LEFT, scale=0.75))
            self.cue("model", show(dock(parts, header, LEFT)[0], noise.model, chess.model))
            self.cue("data", show(parts[1], shift=RIGHT * 0.3), Circumscribe(chess.data, color=theme.accent))
        self.add(noise, chess)
        with self.say("trade"):
            self.play(Sweep(fitted[0], 1), run_time=1.5)
            self.play(Sweep(fitted[0], 0))
            self.cue("chess", Sweep(fitted[1], 1), run_time=2.5, until="end")
        with self.say("names"):
            self.play(hide(*parts), run_time=0.4)
            self.cue(
                "model",
                show(dock(names, header, LEFT)[0]),
                Circumscribe(chess.model, color=theme.accent),
                run_time=2,
            )
            self.cue("data", show(names[1]), Circumscribe(noise.data, color=theme.accent), run_time=2)
