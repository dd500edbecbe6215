"""Who is surprised; then three streams, one learner, and the area above the final loss."""

from functools import partial

from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Circumscribe,
    Create,
    Indicate,
    ReplacementTransform,
    ValueTracker,
    VGroup,
    linear,
)

from lecturereel.kit.docking import dock, glide, stack
from lecturereel.kit.fades import dim, during, hide, in_turn, show, swap
from lecturereel.kit.layout import HEADING, STAGE, Box
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow, watch
from lecturereel.kit.morph import fly
from lecturereel.kit.notes import line_swatch, question_card, swatch
from lecturereel.kit.shapes import Fill, Stroke, bounds
from lecturereel.kit.styles import BODY, DISPLAY, HEADLINE, LABEL, TITLE, VALUE, styled
from lecturereel.kit.text import Text, row
from lecturereel.script.display import whole
from scenes.epiplexity.curve import LearningCurve, hatch_swatch
from scenes.epiplexity.facts import NOISE, REPETITION, RULES, RUN_UP
from scenes.epiplexity.idea import Idea
from scenes.epiplexity.samples import FILES, file_card, picture_card
from scenes.epiplexity.tapes import RuleList, Tape

STREAMS = [band.rows(0.85, band.height - 0.85, gap=0) for band in STAGE.rows(1.6, 1.6, 2.6, gap=0)]
LARGE_PLOT, KEY = STAGE.columns(8.5, 4.5, gap=0.4)
NAMES, ESTIMATES, PANELS, FOOT = STAGE.rows(0.6, 0.7, 3.9, 0.55, gap=0.02)
_NAME_ROOM = 2.6


class Epiplexity(Idea):
    def streams(self) -> None:
        theme, facts = self.theme, self.facts
        start, places = facts.example
        self.step, read = ValueTracker(0), ValueTracker(start - RUN_UP)
        self.names, self.counts, self.lists, tapes = [], [], [], []
        for stream, (band, below) in enumerate(STREAMS):
            box = band.inset(left=_NAME_ROOM)
            self.names.append(dock(self.text(facts.streams[stream], HEADLINE, width=_NAME_ROOM), band, LEFT))
            tape, found = (
                Tape(theme, box, facts, stream),
                RuleList(theme, box, 3 if stream == RULES else 1, facts, stream),
            )
            tapes.append(watch(tape, lambda: (int(read.get_value()),), tape.read))
            self.lists.append(watch(found, self._checkpoint, found.fill_in))
            count = dock(
                styled(theme, "", LABEL, theme.q, align=LEFT, width=2.5), below.inset(top=0.15), UP + LEFT
            )
            self.counts.append(watch(count, self._checkpoint, partial(self._count, count, stream)))
        with self.say("three"):
            self.play(during(0, 0.6, self.hide_all()), during(0.4, 1, show(*tapes)))
            self.play(
                Sweep(read, start, linear),
                in_turn(show(*self.names, shift=RIGHT * 0.2), 0),
                run_time=2.5,
                until="end",
            )

        before, after = (styled(theme, symbol, DISPLAY, theme.accent) for symbol in facts.example_rule)
        arrow = Fill(theme.accent).arrows(LEFT, RIGHT, 0.07)
        dock(VGroup(before, arrow, after).arrange(buff=0.3), STREAMS[RULES][1].inset(left=_NAME_ROOM))
        usually = self.text("usually", BODY, theme.accent, width=2).next_to(arrow, UP, 0.1)
        with self.say("rule"):
            self.play(in_turn([Create(tapes[RULES].ring(place)) for place in places], 0.2))
            pair = tapes[RULES].cells[places[0] : places[0] + 2]
            self.play(*map(fly, pair, (before, after)), during(0.6, 1, show(arrow, usually)))
        clock = dock(styled(theme, "", BODY, theme.muted, align=RIGHT), HEADING, RIGHT)
        watch(
            clock,
            self._checkpoint,
            lambda at: clock.set_text(f"{self.label('step')} {whole(int(facts.stops[at]))}"),
        )
        with self.say("learn"):
            self.play(hide(before, arrow, after, usually), show(*self.counts, clock), run_time=0.5)
            self.add(*self.lists)
            self.play(Sweep(self.step, facts.steps, _slow_start), run_time=4, until="end")

    def curve(self) -> None:
        theme, facts = self.theme, self.facts
        large = self.large = self._curve(LARGE_PLOT, RULES)
        title, tally = LARGE_PLOT.rows(1, 9)[0].inset(left=2).columns(1, 1, gap=0.4)
        entries = (
            (line_swatch(theme.ink), self.label("first"), "L_i"),
            (line_swatch(theme.p, dashed=True), self.label("final"), "L_M"),
        )
        first, final = dock(Legend(theme, *entries, upright=True, style=BODY), KEY, UP + LEFT)
        with self.say("loss"):
            self.play(self.hide_all(keep=[self.names[RULES], self.counts[RULES]]), run_time=0.4)
            self.play(
                glide(self.names[RULES], title, RIGHT),
                glide(self.counts[RULES], tally, LEFT),
                Sweep(self.step, 0),
                during(0.6, 1, show(large.plot, first)),
                run_time=0.8,
            )
            self.add(follow(large.line, self.step, large.draw_until))
            self.play(Sweep(self.step, facts.steps, _slow_start), run_time=3, until="end")
        self.tell("final", Create(large.final[0]), show(final, large.final[1]), run_time=1.5)

        formula = self.math(
            ("S", theme.kl), "approx inline(sum_i)", "\\(", "L_i", "-", ("L_M", theme.p), "\\)"
        )
        marks = (swatch(theme.kl), "epiplexity"), (hatch_swatch(theme), "entropy")
        self.legend = above, below = [row(mark, self.text(key, HEADLINE, width=3.9)) for mark, key in marks]
        dock(stack(above, formula, gap=0.3, align=LEFT), KEY, LEFT)
        note = large.note(self.label("extra")) if facts.words()["area_is_structure"] else VGroup()
        with self.say("above"):
            self.play(show(large.structure), during(0.4, 1, show(note)), run_time=2)
            self.cue("area", fly(first[-1], formula[3]), fly(final[-1], formula[5]))
            self.play(show(above, *(formula[part] for part in (0, 1, 2, 4, 6))), self.reveal_title())
        dock(below, KEY.inset(bottom=0.6), DOWN + LEFT)
        self.tell("below", Create(large.noise), during(0.5, 0.8, show(below)), run_time=2, until="end")

    def areas(self) -> None:
        theme, facts, large = self.theme, self.facts, self.large
        panels = [self._curve(box, stream) for stream, box in enumerate(_columns(PANELS))]
        small, others, homes = panels[RULES], panels[:RULES], _columns(NAMES)
        small.draw_until(facts.steps)
        large.line.clear_updaters()
        self.estimates = [
            dock(self._estimate(text), box)
            for text, box in zip(facts.estimate_texts, _columns(ESTIMATES), strict=True)
        ]
        with self.say("shapes"):
            self.play(self.hide_all(keep=[large.structure, large.line, self.names[RULES]]), run_time=0.3)
            shrinking = map(
                ReplacementTransform, (large.structure, large.line), (small.structure, small.line)
            )
            self.play(*shrinking, glide(self.names[RULES], homes[RULES]), run_time=0.8)
            dock(row(*self.legend, gap=1.2), FOOT)
            names = map(dock, self.names[:RULES], homes)
            self.play(
                show(*(panel.plot for panel in panels), small.final, small.noise, *names, *self.legend),
                run_time=0.4,
            )
            for panel in others:
                drawn = ValueTracker(0)
                self.add(follow(panel.line, drawn, panel.draw_until))
                self.play(Sweep(drawn, facts.steps, _slow_start), run_time=1.2)
        rough = dock(self.text("rough", LABEL, theme.muted, width=5.5), HEADING, RIGHT)
        with self.say("result"):
            self.play(
                show(*(part for panel in others for part in (panel.structure, panel.noise, panel.final))),
                run_time=0.5,
            )
            self.play(in_turn(show(*self.estimates, shift=UP * 0.2)), show(rough), self.reveal_title())
            if facts.richest is not None:
                self.play(Indicate(self.estimates[facts.richest], 1.15, theme.accent))
        self.panels = panels

    def choosing(self) -> None:
        theme, facts = self.theme, self.facts
        scores, files = PANELS._replace(bottom=FOOT.bottom).rows(0.7, 3.6, gap=0.15)
        perplexities = [
            dock(styled(theme, self.label("perplexity", value=text), HEADLINE, theme.p, width=box.width), box)
            for text, box in zip(facts.perplexity_texts, _columns(scores), strict=True)
        ]
        self.cards = cards = [
            file_card(theme, box, self.label(f"like_{name}"), lines)
            for box, name, lines in zip(_columns(files), facts.streams, FILES, strict=True)
        ]
        name = self.text("perplexity_name", TITLE, theme.p, width=5)
        definition = dock(row(name, self.math(("= e^(L_M)", theme.p), style=TITLE)), files)
        with self.say("perplexity"):
            leaving = during(0, 0.5, self.hide_all(keep=[*self.names, *self.estimates]))
            self.play(
                leaving,
                [fly(panel.noise, text) for panel, text in zip(self.panels, perplexities, strict=True)],
                run_time=1.5,
            )
            self.cue("power", show(definition, shift=UP * 0.2))
        with self.say("pick"):
            meant = [perplexities[REPETITION]] if facts.picks_repetition else perplexities
            self.play([Circumscribe(one, color=theme.accent) for one in meant], run_time=2, until="end")
        with self.say("code"):
            self.play(swap(definition, VGroup(*cards)), run_time=0.8)
            self.cue("keys", Indicate(cards[NOISE][2:], 1.05, theme.accent), run_time=1.5)
            rim = Stroke(theme.kl, 5).rounded(bounds(cards[RULES]))
            self.cue("good", Create(rim), dim(*perplexities), self.reveal_title(), run_time=1.5)

    def paper(self) -> None:
        theme, (top, body, foot) = self.theme, STAGE.inset(0.4, 0, 0.4).rows(1, 3.7, 0.8, gap=0.15)
        left, middle, right = body.columns(5, 2, 5, gap=0.2)
        text = file_card(theme, left, self.label("text"), self.label("prose").split(" / "))
        credit = dock(self.text("credit", BODY, theme.muted, width=foot.width), foot)
        measure, sign = (
            dock(self.text("epiplexity", HEADLINE, theme.kl), top),
            self.math((">>", theme.kl), style=DISPLAY),
        )
        with self.say("finding"):
            self.play(
                during(0, 0.6, self.hide_all()),
                during(0.4, 1, show(credit, text, picture_card(theme, right, self.label("images")))),
            )
            self.cue(
                "more",
                show(measure, dock(sign, middle)),
                Create(Stroke(theme.kl, 5).rounded(left)),
                run_time=1.5,
            )

    def verdict(self) -> None:
        theme = self.theme
        with self.say("worth"):
            self.play(
                during(0, 0.5, self.hide_all()),
                during(0.4, 1, show(*self.names, *self.estimates, *self.cards)),
            )
            self.cue("structure", in_turn([Indicate(one, 1.15, theme.accent) for one in self.estimates]))
        above, below = STAGE.inset(2, 1.3, 2, 1.3).rows(1.4, 1, gap=0.4)
        loss = row(
            self.text("our_loss", HEADLINE, width=4), self.math("= - inline(sum) p log q", style=TITLE)
        )
        with self.say("ask"):
            self.play(during(0, 0.5, self.hide_all()), during(0.4, 1, show(dock(loss, above))))
            self.cue("skip", show(question_card(theme, self.label("skip"), below), shift=UP * 0.2))
        self.carry(loss=loss)

    def _estimate(self, text: str) -> VGroup:
        """No length is negative, so an estimate below zero stands for none."""
        theme = self.theme
        if not text.startswith("−"):
            return row(self.math(("S approx", theme.kl)), styled(theme, text, VALUE, theme.kl, width=2.8))
        measured = styled(theme, self.label("measured", value=text), LABEL, theme.muted, width=2.7)
        return row(self.math(("S approx 0", theme.kl)), measured)

    def _checkpoint(self) -> tuple[int]:
        return (self.facts.checkpoint_at(self.step.get_value()),)

    def _count(self, count: Text, stream: int, checkpoint: int) -> None:
        count.set_text(self.label("found", count=whole(len(self.facts.rules_found(stream, checkpoint)))))

    def _curve(self, box: Box, stream: int) -> LearningCurve:
        return LearningCurve(self.theme, box, self.facts, stream, self.label("step"), self.label("loss"))


def _columns(band: Box) -> list[Box]:
    return band.columns(1, 1, 1, gap=0.4)


def _slow_start(progress: float) -> float:
    return progress**3
