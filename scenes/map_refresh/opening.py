"""The first beat, in which the camera moves: from one shop out to the town, its map, and a year's change."""

from typing import TYPE_CHECKING

from manim import Circumscribe, MovingCameraScene, linear

from lecturereel.kit.camera import look_at
from lecturereel.kit.fades import during, hide, show
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep
from scenes.map_refresh import panels
from scenes.map_refresh.overlay import MappedTown
from scenes.shared.scene import StoryScene

if TYPE_CHECKING:
    from scenes.map_refresh.facts import Facts  # noqa: F401

SIDE, PANEL = STAGE.columns(6.9, 6.0, gap=0.5)
TOWN, TALLY = SIDE.rows(5.1, 0.6, gap=0.1)
NOTES, CHART = PANEL.rows(1.3, 4.3, gap=0.2)


class TownScene(StoryScene["Facts"], MovingCameraScene):
    def set_stage(self) -> None:
        theme = self.theme
        self.words, self.map = self.facts.words(), MappedTown(theme, TOWN.center, self.facts)
        self.life = self.map.playhead
        self.tally = panels.tally(theme, TALLY, self.label, self.map)
        (zoom := look_at(self, self.map.close_up.inset(-0.4, -0.3, -0.4, -0.3))).begin()
        zoom.finish()
        matte = panels.matte(theme, self.camera.frame)  # type: ignore[union-attr]
        self.add(self.map.town, matte)

    def town(self) -> None:
        theme, town = self.theme, self.map
        with self.say("open"):
            self.play(look_at(self, town.close_up), until="shop")
            self.cue("shop", Sweep(town.opened, 1), run_time=1.5)
            self.cue("town", look_at(self), run_time=2.5, until="end")
        with self.say("pins"):
            town.printed.set_value(0)
            self.play(show(town.sheet), run_time=0.4)
            self.play(Sweep(town.printed, 1, linear), run_time=1.5)
            self.cue("lay", Sweep(town.lifted, 0), run_time=2)
            self.cue("right", Sweep(town.checked, 1, linear), show(self.tally), run_time=1.3)
        with self.say("closes"):
            self.play(look_at(self, town.close_up), during(0, 0.3, hide(self.tally)), run_time=1.5)
            if self.words["pin_fails"]:
                self.cue("close", Sweep(town.first_closing, 1, linear), run_time=2.5, until="end")
            else:
                self.cue(
                    "close", Circumscribe(town.first_pin, color=theme.accent, buff=0.04, stroke_width=1.5)
                )
        self.one_year = panels.one_year(theme, PANEL, self.label, town)
        with self.say("year"):
            self.play(look_at(self), self.reveal_title(), run_time=1.5)
            self.play(show(self.one_year, self.tally), Sweep(self.life.clock, 0.2, linear))
            self.play(Sweep(self.life.clock, 1, linear), run_time=3, until="end")
        town.first_closing.set_value(0)
