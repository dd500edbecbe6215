"""The base of every scene: beats, lines, and a clock that counts whole frames."""

import inspect
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import numpy as np
from manim import (
    LEFT,
    RIGHT,
    UP,
    Animation,
    Camera,
    ManimColor,
    Mobject,
    Scene,
    ValueTracker,
    VGroup,
    Wait,
    config,
    linear,
)

from lecturereel.kit.fades import hide, show, swap
from lecturereel.kit.layout import CAPTION_BAND, HEADING, STAGE
from lecturereel.kit.live import Sweep, follow, watch
from lecturereel.kit.shapes import Stroke, points_of
from lecturereel.kit.text import Text
from lecturereel.lecture.contents import contents_around
from lecturereel.lecture.spec import SceneSpec, stage
from lecturereel.script.captions import reading_delivery
from lecturereel.script.staging import Staging
from lecturereel.script.timeline import Beat, Cue, Timeline

FactsT = TypeVar("FactsT")

# In seconds. Together they keep any silence but a pause to think under two seconds.
LINE_GAP = 0.3
BEAT_REST = 0.45
HEADING_CHANGE = 0.35
MOTION_AFTER_WORDS = 0.6
SHORTEST_MOTION = 0.25
THINKING_TIME = 3.5
CLIP_REST = 0.4


class LectureScene(Scene, Generic[FactsT]):
    """Plays one method for each beat of the script, named after it. Run by `manim`, it takes the defaults."""

    def __init__(self, renderer: Any = None, staging: Staging | None = None) -> None:
        super().__init__(renderer=renderer, random_seed=0)
        if staging is None:
            folder = Path(inspect.getfile(type(self))).resolve().parent
            staging = stage(SceneSpec.at(folder, contents_around(folder)))
        self.facts: FactsT = staging.facts
        self.script, self.theme, self._staging = staging.script, staging.theme, staging
        self.label = self.script.label
        self.beat_id = ""
        self._fps = config.frame_rate
        self._frame = self._line_start = self._line_end = 0
        self._beats: list[Beat] = []
        self._cues: list[Cue] = []
        self._captions: dict[int, str] = {0: ""}
        self._line_starts: dict[str, float] = {}

    def setup(self) -> None:
        camera = cast(Camera, self.camera)
        camera.background_color = ManimColor(self.theme.background)
        if not self._staging.narrated:
            camera.frame_center = UP * 0.4  # a clip has no captions, so centre what is left
        self.heading = Text("", self.theme.ink)
        self.caption = Text("", self.theme.ink, 38, width=STAGE.width, lines=2).at(CAPTION_BAND.center)
        if self._staging.narrated and self._staging.captions:
            self.add_foreground_mobject(watch(self.caption, self._caption_now, self.caption.set_text))

    def _caption_now(self) -> tuple[str]:
        frame = round(self.time * self._fps)
        return (next(text for start, text in reversed(self._captions.items()) if start <= frame),)

    def construct(self) -> None:
        for beat_id, beat in self.script.beats.items():
            self.beat_id, start = beat_id, self._frame
            self.next_section(self.beat_id)
            self._captions[start] = ""
            if change := self._heading_change(beat.teaser or beat.title):
                self._play_for(self._frames(HEADING_CHANGE), change)
            self._hold_until(start + self._frames(HEADING_CHANGE))
            getattr(self, self.beat_id)()
            if change := self.reveal_title():
                self._play_for(self._frames(HEADING_CHANGE), change)
            self._hold_until(max(self._line_end + self._frames(BEAT_REST), self._frame + self._frames(0.15)))
            said = [line for line in self._line_starts if line.startswith(f"{self.beat_id}.")]
            written = [line for line in self.script.spoken if line.startswith(f"{self.beat_id}.")]
            if said != written:
                raise RuntimeError(f"the script has the lines {written}, but the beat said {said}")
            caption = " ".join(self.script.spoken[line] for line in said)
            self._beats.append(
                Beat(self.beat_id, beat.title, caption, start / self._fps, self._frame / self._fps)
            )

    @property
    def timeline(self) -> Timeline:
        return Timeline(tuple(self._beats), tuple(self._cues), self._line_starts)

    headed = True
    """Whether each beat's title is drawn at the top left. Title cards turn it off."""

    def _heading_change(self, title: str) -> list[Animation]:
        if not self.headed or title == self.heading.string:
            return []
        heading = Text(title, self.theme.ink, 46, bold=True, align=LEFT, width=HEADING.width - 2.6, lines=1)
        old, self.heading = self.heading, heading.at(HEADING.at(0, 0.5))
        return swap(old, heading)

    def reveal_title(self) -> list[Animation]:
        """Animations that put the beat's title in place of its teaser. Otherwise the beat's end does."""
        return self._heading_change(self.script.beats[self.beat_id].title)

    def _frames(self, seconds: float) -> int:
        return max(1, round(seconds * self._fps))

    @contextmanager
    def say(self, name: str) -> Iterator[None]:
        """Say a line of this beat while the block plays, then wait until it has been said."""
        text, line = self.script.beats[self.beat_id].lines[name], f"{self.beat_id}.{name}"
        if line in self._line_starts:
            raise RuntimeError(f"the line {line} is said twice")
        self._line_start = self._frame
        if text:
            self._line_starts[line] = start = self._frame / self._fps
        if text and self._staging.narrated:
            delivery = self._staging.deliveries.get(line) or reading_delivery(text, self.script.lang)
            self._line_end = self._frame + math.ceil(delivery.duration * self._fps)
            for cue in delivery.cues:
                self._cues.append(Cue(cue.text, start + cue.start, start + cue.end))
                self._captions[self._frame + round(cue.start * self._fps)] = cue.text
        yield
        if self._staging.narrated:
            self._hold_until(self._line_end + self._frames(LINE_GAP))
        elif self._frame > self._line_start:
            self.hold(CLIP_REST)

    def tell(self, name: str, *animations: Any, run_time: float = 1.0, until: float | None = None) -> None:
        """Say a line with one play, or none."""
        with self.say(name):
            if animations:
                self.play(*animations, run_time=run_time, until=until)

    def _frame_of_line(self, fraction: float) -> int:
        return self._line_start + round(fraction * (self._line_end - self._line_start))

    def wait_for(self, fraction: float) -> None:
        """Wait until this fraction of the line has been said, so that a motion lands on its words."""
        if self._staging.narrated:
            self._hold_until(self._frame_of_line(fraction))
        elif self._frame > self._line_start:
            self.hold(CLIP_REST)

    def play(
        self, *animations: Any, run_time: float = 1.0, until: float | None = None, **options: Any
    ) -> None:
        """Play animations, or lists of them, for `run_time`; or `until` this fraction of the line is said.

        A motion that would outlast its line is hurried, so that the voice never waits long for it.
        """
        frames = self._frames(run_time)
        if self._staging.narrated:
            if until is not None:
                frames = max(self._frame_of_line(until) - self._frame, frames // 2)
            spare = self._line_end + self._frames(MOTION_AFTER_WORDS) - self._frame
            frames = min(frames, max(spare, self._frames(SHORTEST_MOTION)))
        flat = [one for group in animations for one in (group if isinstance(group, list) else [group])]
        if flat:
            self._play_for(max(frames, 2), flat, **options)

    def _play_for(self, frames: int, animations: list[Any], **options: Any) -> None:
        # Half a frame short, because Manim rounds a run time up to whole frames.
        super().play(*animations, run_time=(frames - 0.5) / self._fps, **options)
        self._frame += frames

    def hold(self, seconds: float) -> None:
        """Keep the picture still."""
        self._hold_until(self._frame + self._frames(seconds))

    def wait(self, duration: float = 1.0, *_: Any, **__: Any) -> None:
        self.hold(duration)

    def _hold_until(self, end: int) -> None:
        for stop in [*(start for start in self._captions if start < end), end]:
            if stop > self._frame:
                self.update_mobjects(0)
                # Half a frame over, because Manim rounds a frozen wait down.
                still = Wait(run_time=(stop - self._frame + 0.5) / self._fps, frozen_frame=True)
                super().play(still)
                self.remove(cast(Mobject, still.mobject))
                self._frame = stop

    def think(self) -> None:
        """The pause after a question, with a clock running down. A clip leaves the pause to the lecturer."""
        if not self._staging.narrated:
            return
        left, ring = ValueTracker(1), Stroke(self.theme.accent, 7)
        centre = HEADING.at(1, 0.5) + LEFT * 0.22

        def draw(share: float) -> None:
            angles = np.linspace(0, 2 * np.pi * share, 40)
            ring.line(centre + 0.19 * points_of(-np.sin(angles), np.cos(angles)))

        words = Text(self.label("think"), self.theme.accent, 32, align=RIGHT, width=1.9, lines=1)
        clock = VGroup(follow(ring, left, draw), words.at(centre + LEFT * 0.38))
        self._play_for(self._frames(SHORTEST_MOTION), show(clock))
        self._play_for(self._frames(THINKING_TIME - 2 * SHORTEST_MOTION), [Sweep(left, 0, linear)])
        self._play_for(self._frames(SHORTEST_MOTION), hide(clock))
        self._line_end = self._frame - self._frames(BEAT_REST)
