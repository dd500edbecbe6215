"""Runs an unmodified Scene on one of our renderers, and tells its sections, sounds and subcaptions."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, NoReturn

from manim import Scene, config

from lecturereel.errors import InputError
from lecturereel.media.mix import Sound
from lecturereel.patching import patched
from lecturereel.render.plain_config import note, read_folder_config
from lecturereel.render.recorder import RecordingRenderer, sounds_of, subcaptions_of
from lecturereel.script.sections import section_ids
from lecturereel.script.timeline import Beat, Cue, Timeline

STILL_SECONDS = 1
"""How long a scene with no animation is shown, unless its sounds or subcaptions need longer."""
_UNNAMED = ("autocreated", "unnamed")


@dataclass
class _Section:
    source: object
    name: str
    frames: int = 0


class PlainRun:
    def __init__(self, file: Path, load: Callable[[], type[Scene]]) -> None:
        """`load` runs the file, and gives the class."""
        self._file, self._load = file, load
        self._sections: list[_Section] = []
        self._skipped: list[tuple[float, float]] = []

    def make_scene(self, renderer: RecordingRenderer) -> Scene:
        """Call it within `manim_config`, in the file's folder."""
        self._renderer, self._fps = renderer, round(config.frame_rate)
        after_code = read_folder_config(self._file)
        self.scene = self._construct(self._load(), after_code)
        self._follow(renderer)
        return self.scene

    def _construct(self, scene_class: type[Scene], after_code: Callable[[], None]) -> Scene:
        """With no arguments, as Manim does: a Scene's own __init__ need not pass any on."""
        init, scene = Scene.__init__, scene_class.__new__(scene_class)

        def with_renderer(one: Scene, renderer: Any = None, *arguments: Any, **options: Any) -> None:
            if one is scene and renderer is None:
                after_code()
                renderer = self._renderer
            init(one, renderer, *arguments, **options)

        with patched(Scene, "__init__", with_renderer):
            scene_class.__init__(scene)
        if getattr(scene, "renderer", None) is not self._renderer:
            raise InputError(
                f"{scene_class.__name__}.__init__ must call super().__init__(), and leave the renderer to it."
            )
        return scene

    def _follow(self, renderer: Any) -> None:
        play, finished, writer = renderer.play, renderer.scene_finished, renderer.file_writer
        next_section = writer.next_section
        renderer.skip_animations = renderer._original_skipping_status = self.scene.skip_animations

        def start_section(name: str, kind: str, skip_animations: bool) -> None:
            next_section(name, kind, skip_animations)
            # Manim notices only at the next play, and would drop a sound that opens this section.
            renderer.skip_animations = skip_animations or self.scene.skip_animations

        def follow_play(scene: Scene, *arguments: Any, **options: Any) -> None:
            section, start = self._section(), renderer.time
            play(scene, *arguments, **options)
            if renderer.skip_animations:
                self._skipped.append((start, renderer.time))
            else:
                section.frames += round((renderer.time - start) * self._fps)

        def finish(scene: Scene) -> None:
            if not self._frames:
                ends = [sound.end for sound in self._sounds()] + [cue.end for cue in self._cues()]
                self._section().frames = math.ceil(max([STILL_SECONDS, *ends]) * self._fps)
                renderer.hold_still(scene, self._section().frames)
            finished(scene)

        writer.next_section, renderer.play, renderer.scene_finished = start_section, follow_play, finish
        renderer.add_frame = _refuse_frames

    def _section(self) -> _Section:
        current = self._renderer.file_writer.sections[-1]
        if not self._sections or self._sections[-1].source is not current:
            self._sections.append(_Section(current, "" if current.name in _UNNAMED else str(current.name)))
        return self._sections[-1]

    @property
    def _frames(self) -> int:
        return sum(section.frames for section in self._sections)

    def _in_video(self, time: float) -> float:
        """The scene's clock runs on through skipped sections, which the video leaves out."""
        return time - sum(min(time, end) - start for start, end in self._skipped if start < time)

    def _sounds(self) -> list[Sound]:
        return [replace(sound, start=max(0, self._in_video(sound.start))) for sound in sounds_of(self.scene)]

    def _cues(self) -> list[Cue]:
        cues = sorted(subcaptions_of(self.scene), key=attrgetter("start"))
        return [replace(cue, start=self._in_video(cue.start), end=self._in_video(cue.end)) for cue in cues]

    @property
    def time(self) -> float:
        return self._in_video(self._renderer.time)

    @property
    def beat_id(self) -> str:
        """Of the section that is playing."""
        return section_ids([section.name for section in self._sections])[-1]

    def sounds(self) -> list[Sound]:
        """Call it once the scene has been rendered. It says what the video's end cuts off."""
        sounds, cues = self._sounds(), [cue for cue in self._cues() if cue.start < cue.end]
        for kind, ends in (("sound", [one.end for one in sounds]), ("subcaption", [one.end for one in cues])):
            if (excess := max(ends, default=0) - self._frames / self._fps) > 0.1:
                note(
                    f"{self.scene} ends {excess:.1f} s before a {kind} does, which is cut. Add a self.wait()."
                )
        return sounds

    def timeline(self) -> Timeline:
        duration = self._frames / self._fps
        cues = [replace(cue, end=min(cue.end, duration)) for cue in self._cues()]
        cues = [cue for cue in cues if cue.end - cue.start >= 0.001]
        # Skipped sections are numbered too, so that skipping one renames no other.
        ids = section_ids([section.name for section in self._sections])
        beats, frame = [], 0
        for beat_id, section in zip(ids, self._sections, strict=True):
            start, end = frame / self._fps, (frame := frame + section.frames) / self._fps
            caption = " ".join(cue.text for cue in cues if start <= cue.start + 0.001 < end)
            if section.frames:
                beats.append(Beat(beat_id, section.name.strip() or str(self.scene), caption, start, end))
        return Timeline(tuple(beats), tuple(cues), {})


def _refuse_frames(*_: Any, **__: Any) -> NoReturn:
    raise InputError("renderer.add_frame is not supported. Show the picture as an ImageMobject, and wait.")
