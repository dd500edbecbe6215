"""The base of every scene: beats, lines, and the heading and captions that go with them."""

import inspect
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, Generic, Self, TypeVar, cast

import numpy as np
from manim import (
    LEFT,
    RIGHT,
    UP,
    Animation,
    Camera,
    DefaultSectionType,
    Mobject,
    ValueTracker,
    linear,
)

from lecturereel.errors import InputError, suggest
from lecturereel.kit.background import following_background, on_background
from lecturereel.kit.carry import CarryingScene
from lecturereel.kit.fades import hide, show, swap
from lecturereel.kit.formula import Formula, Part
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import CAPTION_BAND, FRAME, HEADING, STAGE
from lecturereel.kit.live import Sweep, follow, watch
from lecturereel.kit.shapes import Stroke, points_of
from lecturereel.kit.sound import SoundingScene
from lecturereel.kit.styles import LABEL, VALUE, Style, styled
from lecturereel.kit.text import Text
from lecturereel.lecture.contents import contents_around
from lecturereel.lecture.spec import SceneSpec, stage
from lecturereel.render.config import chosen_background
from lecturereel.render.recorder import sounds_of, subcaptions_of
from lecturereel.render.screen import with_screen
from lecturereel.script.captions import reading_delivery
from lecturereel.script.marks import time_of_word
from lecturereel.script.staging import Staging
from lecturereel.script.timeline import Beat, Cue, Timeline

FactsT = TypeVar("FactsT")

# In seconds. Together they keep any silence but a pause to think under two seconds.
LINE_GAP = 0.3
BEAT_REST = 0.45
HEADING_CHANGE = 0.35
SHORTEST_MOTION = 0.25
THINKING_TIME = 3.5
CLIP_REST = 0.4


class _Staged(type):
    """Hands a scene its staging outside `__init__`, which a second base or the scene itself may replace."""

    def __call__(cls, renderer: Any = None, staging: Staging | None = None, **options: Any) -> Any:
        if staging is None:
            folder = Path(inspect.getfile(cls)).resolve().parent
            staging = stage(SceneSpec.at(folder, contents_around(folder)))
        scene: Any = object.__new__(cast(Any, cls))
        scene._take(staging)
        scene.__init__(renderer=renderer, **options)
        return scene


class LectureScene(CarryingScene, SoundingScene, Generic[FactsT], metaclass=_Staged):
    """Plays one method for each beat of the script, named after it. Run by `manim`, it takes the defaults."""

    headed = True
    """Whether each beat's title is drawn at the top left. Title cards turn it off."""
    reading_lead = 0.0
    """Without a voice, the seconds for which a line's caption is read before anything moves."""

    def __init__(self, renderer: Any = None, staging: Staging | None = None, **options: Any) -> None:
        options.setdefault("random_seed", 0)
        super().__init__(renderer=renderer, **options)

    def _take(self, staging: Staging) -> None:
        self.facts: FactsT = staging.facts
        self.script, self.theme, self._staging = staging.script, staging.theme, staging
        if (background := chosen_background()) is not None:
            self.theme = on_background(self.theme, background)
        self.label = self.script.label
        self.beat_id = ""
        self._line_start = self._line_end = 0
        self._cue_frames: dict[str, int] = {}
        self._beats: list[Beat] = []
        self._cues: list[Cue] = []
        self._captions: dict[int, str] = {0: ""}
        self._line_starts: dict[str, float] = {}

    def render(self, preview: bool = False) -> bool:
        # Not in `setup`, which scenes replace without calling their base's.
        camera = cast(Camera, self.camera)
        if type(camera) is not Camera or not math.isclose(camera.frame_width, FRAME.width):
            with_screen(camera, FRAME.width)
        elif not self._staging.narrated:
            camera.frame_center = UP * 0.4  # a clip has no captions, so centre what is left
        self.heading = Text("", self.theme.ink)
        self.caption = Text("", self.theme.ink, 42, width=STAGE.width, lines=2).at(CAPTION_BAND.center)
        on(Layer.WORDS, self.caption)
        self._overlay_theme = self.theme
        if self._staging.narrated and self._staging.captions:
            self._pin(watch(self.caption, self._caption_now, self.caption.set_text))
            self._unlisted.append(self.caption)
        with following_background(camera, self.theme, partial(setattr, self, "theme")):
            return super().render(preview)

    def _picture_changes(self) -> Iterable[int]:
        return self._captions

    def _caption_now(self) -> tuple[str]:
        frame = self._frame
        return (next(text for start, text in reversed(self._captions.items()) if start <= frame),)

    def construct(self) -> None:
        for beat_id, beat in self.script.beats.items():
            self.beat_id, start = beat_id, self._frame
            if not self._beats:
                self._open(beat.teaser or beat.title)
            self.next_section(self.beat_id)
            self._captions[start] = ""
            if change := self._heading_change(beat.teaser or beat.title):
                self._play_for(self._frames(HEADING_CHANGE), change)
            self._hold_until(start + self._frames(HEADING_CHANGE))
            getattr(type(self), beat_id)(self)  # an attribute, such as `caption`, may have the same name
            if change := self.reveal_title():
                self._play_for(self._frames(HEADING_CHANGE), change)
            self._hold_until(max(self._line_end + self._frames(BEAT_REST), self._frame + self._frames(0.15)))
            if beat_id == list(self.script.beats)[-1]:
                ends = [one.end for one in sounds_of(self)] + [cue.end for cue in subcaptions_of(self)]
                self._hold_until(math.ceil(max(ends, default=0) * self._fps))
            said = [line for line in self._line_starts if line.startswith(f"{self.beat_id}.")]
            written = [line for line in self.script.spoken if line.startswith(f"{self.beat_id}.")]
            if said != written:
                raise RuntimeError(f"the script has the lines {written}, but the beat said {said}")
            caption = " ".join(self.script.spoken[line] for line in said)
            self._beats.append(
                Beat(self.beat_id, beat.title, caption, start / self._fps, self._frame / self._fps)
            )
        if self._staging.narrated:
            self._hand_on(self.heading)

    def _open(self, title: str) -> None:
        if self._heading_change(title):
            self._unlisted.insert(0, self.heading)
        self.set_stage()
        if self._frame:
            raise RuntimeError("set_stage may only add to the picture. Play and wait in the first beat")
        if self._staging.narrated:
            self._lead_in(self.heading)

    @property
    def timeline(self) -> Timeline:
        cues = sorted(self._cues + subcaptions_of(self), key=attrgetter("start"))
        return Timeline(tuple(self._beats), tuple(cues), self._line_starts)

    def next_section(
        self,
        name: str = "unnamed",
        section_type: str = DefaultSectionType.NORMAL,
        skip_animations: bool = False,
    ) -> None:
        if skip_animations:
            raise InputError(
                f"{type(self).__name__}: next_section(skip_animations=True) would leave words without their "
                "picture. Remove it; `lecturereel clip SCENE:BEAT` gives one beat alone."
            )
        super().next_section(name, section_type)

    def _heading_change(self, title: str) -> list[Animation]:
        if not self.headed or title == self.heading.string:
            return []
        heading = Text(title, self.theme.ink, 46, bold=True, align=LEFT, width=HEADING.width - 2.6, lines=1)
        old, self.heading = self.heading, on(Layer.WORDS, heading).at(HEADING.at(0, 0.5))
        self._pin(heading)
        return swap(old, heading)

    def reveal_title(self) -> list[Animation]:
        """Animations that put the beat's title in place of its teaser. Otherwise the beat's end does."""
        return self._heading_change(self.script.beats[self.beat_id].title)

    @contextmanager
    def say(self, name: str) -> Iterator[None]:
        """Say a line of this beat while the block plays, then wait until it has been said."""
        text, line = self.script.beats[self.beat_id].lines[name], f"{self.beat_id}.{name}"
        if line in self._line_starts:
            raise RuntimeError(f"the line {line} is said twice")
        self._line_start, self._cue_frames = self._frame, {}
        if text:
            self._line_starts[line] = start = self._frame / self._fps
        if text and self._staging.narrated:
            delivery = self._staging.deliveries.get(line) or reading_delivery(text, self.script.lang)
            self._line_end = self._frame + math.ceil(delivery.duration * self._fps)
            for cue in delivery.cues:
                self._cues.append(Cue(cue.text, start + cue.start, start + cue.end))
                self._captions[self._frame + round(cue.start * self._fps)] = cue.text
            for cue_name, word in self.script.beats[self.beat_id].cues[name].items():
                seconds = time_of_word(delivery, word, self.script.lang)
                self._cue_frames[cue_name] = self._frame + round(seconds * self._fps)
            if line not in self._staging.deliveries:
                self._hold_until(
                    self._frame + round(min(self.reading_lead, delivery.duration / 3) * self._fps)
                )
        yield
        if self._staging.narrated:
            self._hold_until(self._line_end + self._frames(LINE_GAP))
        elif self._frame > self._line_start:
            self.hold(CLIP_REST)

    def tell(self, name: str, *animations: Any, **options: Any) -> None:
        """Say a line with one play, or none. The options are those of `play`."""
        with self.say(name):
            self.play(*animations, **options)

    def _frame_of_line(self, moment: str | float) -> int:
        """Of a cue, of "end", or of a fraction. A cue that this wording lacks has passed already."""
        if not isinstance(moment, str):
            return self._line_start + round(moment * (self._line_end - self._line_start))
        if moment != "end" and moment not in self.script.cue_names:
            raise LookupError(
                f"no line marks the cue {{@{moment}}}. {suggest(moment, self.script.cue_names)}"
            )
        return self._cue_frames.get(moment, self._line_end if moment == "end" else self._line_start)

    def cue(self, moment: str | float, *animations: Any, **options: Any) -> None:
        """Wait for the word that `{@moment}` marks in the line being said, then `play` any animations."""
        frame = self._frame_of_line(moment)
        if self._staging.narrated:
            self._hold_until(frame)
        elif self._frame > self._line_start:
            self.hold(CLIP_REST)
        if animations:
            self.play(*animations, **options)

    def wait_for(self, fraction: float) -> None:
        """Wait until this fraction of the line has been said."""
        self.cue(fraction)

    def play(
        self,
        *animations: Any,
        run_time: float | None = None,
        until: str | float | None = None,
        subcaption: str | None = None,
        subcaption_duration: float | None = None,
        subcaption_offset: float = 0,
        **options: Any,
    ) -> None:
        """Manim's `play`. `until` slows the motion, to end at a cue, or at the line's "end"."""
        if run_time is not None:
            options["run_time"] = run_time
        compiled, start = self.compile_animations(*animations, **options), self.time
        if not compiled:
            if subcaption:
                raise InputError(f"{self.beat_id}: subcaption= needs an animation. Use self.add_subcaption.")
            return
        seconds = self.get_run_time(compiled)
        wanted = self._frame_of_line(until) - self._frame if until and self._staging.narrated else 0
        for animation in compiled:
            animation.run_time *= max(1, (wanted - 0.5) / self._fps / seconds)
        self._play_as_manim(compiled)
        if subcaption:
            played = self.time - start
            duration = played if subcaption_duration is None else subcaption_duration
            self.add_subcaption(subcaption, duration, subcaption_offset - played)

    def text(self, key: str, style: Style = LABEL, color: str | None = None, **options: Any) -> Text:
        """A label of the script. The options are those of `styled`."""
        return styled(self.theme, self.label(key), style, color, **options)

    def math(self, *parts: Part, style: Style = VALUE) -> Formula:
        return Formula(self.theme, *parts, size=style.size)

    def hide_all(self, keep: Iterable[Mobject] = ()) -> list[Animation]:
        """Animations that fade out the whole picture, but for `keep`."""
        kept = {member for one in keep for member in one.get_family()}

        def others(mobject: Mobject) -> Iterator[Mobject]:
            if kept.isdisjoint(mobject.get_family()):
                yield mobject
            elif mobject not in kept:
                yield from (one for part in mobject.submobjects for one in others(part))

        gone = dict.fromkeys(one for mobject in self.mobjects for one in others(mobject))
        inner = {member for one in gone for member in one.get_family()[1:]}
        return hide(*(one for one in gone if one not in inner and not isinstance(one, ValueTracker)))

    def clear(self, keep: Iterable[Mobject] | None = None) -> Self:
        """With `keep`, fades the rest out. Without, it is Manim's, which empties the picture at once."""
        if keep is None:
            return super().clear()
        self.play(self.hide_all(keep), run_time=0.5)
        return self

    def get_moving_mobjects(self, *animations: Animation) -> list[Mobject]:
        """Manim draws these over all that is still, even their parts that belong on a lower layer."""
        moving, members = super().get_moving_mobjects(*animations), self.get_mobject_family_members()
        while True:
            parts = {part for mobject in moving for part in mobject.get_family()}
            first = next((index for index, one in enumerate(members) if one in parts), len(members))
            if parts.issuperset(members[first:]):
                return moving
            moving = list(dict.fromkeys([*members[first:], *moving]))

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
        follow(ring, left, draw)
        words.at(centre + LEFT * 0.38)
        self._pin(ring, words)
        self._play_for(self._frames(SHORTEST_MOTION), show(ring, words))
        self._play_for(self._frames(THINKING_TIME - 2 * SHORTEST_MOTION), [Sweep(left, 0, linear)])
        self._play_for(self._frames(SHORTEST_MOTION), hide(ring, words))
        self._line_end = self._frame - self._frames(BEAT_REST)
