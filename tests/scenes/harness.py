"""What the tests of every scene share. `tables` is like a lecture file: {"widening": {"steps": 1}}."""

from dataclasses import dataclass, replace
from functools import cache

import av
import numpy as np
from manim import ManimColor

from lecturereel.check.languages import language_findings
from lecturereel.check.picture import inspect_picture
from lecturereel.kit.carry import ends_of
from lecturereel.kit.layout import FRAME
from lecturereel.kit.snapshot import Snapshot
from lecturereel.quality import QUALITIES, Quality
from lecturereel.render.config import manim_config
from lecturereel.render.probe import Probe, step_through
from lecturereel.render.video import render_video
from lecturereel.script.script import LANGUAGES
from lecturereel.values import plain
from tests.lecture import DARK, LIGHT, built_in, stage

HOSTILE_NAME = "#let $x$ <b>{0}"
LONG_KOREAN_NAMES = [f"아주 긴 이름을 가진 한국어 방송국 {number}" for number in range(1, 13)]


def facts_of(scene_id, tables={}):  # noqa: B006
    return stage(built_in(scene_id), tables).facts


def values_of(scene_id, tables={}):  # noqa: B006
    """What `lecturereel values` prints."""
    return plain(facts_of(scene_id, tables))


def lines_of(scene_id, tables={}, lang="en"):  # noqa: B006
    return stage(built_in(scene_id), tables, lang).script.spoken


def assert_passes_check(scene_id, tables):
    """In English on the dark theme and in Korean on the light one."""
    spec = built_in(scene_id)
    findings = list(language_findings(spec))
    for lang, theme in (("en", DARK), ("ko", LIGHT)):
        findings += inspect_picture(spec, stage(spec, tables, lang, theme)).findings
    assert not findings, "\n".join(map(str, findings))


def _cases(entry, words=None, path=()):
    """The path of every case in a script, or of those that `words` choose."""
    if not isinstance(entry, dict):
        return {path}
    keys = [key for key in entry if key != "when"]
    if words is not None and entry.get("when") in words:
        case = words[entry["when"]]
        case = str(case).lower() if isinstance(case, bool) else case
        keys = [case if case in entry else "other"]
    return set().union(*(_cases(entry[key], words, (*path, key)) for key in keys))


def assert_every_branch_is_reached(scene_id, parameter_sets):
    """Each case of each line is chosen by one of `parameter_sets`, and fills in both languages."""
    spec = built_in(scene_id)
    for lang in LANGUAGES:
        template = spec.template(lang)
        reached = [_cases(template, stage(spec, tables, lang).facts.words()) for tables in parameter_sets]
        unreached = _cases(template).difference(*reached)
        assert not unreached, f"{lang}: {sorted(unreached)}"


@dataclass
class Shot:
    """One decoded frame, and what `record(scene)` gave when it was drawn."""

    beat: str
    rgb: np.ndarray
    recorded: object
    centre: np.ndarray

    @property
    def pixels_per_unit(self):
        return self.rgb.shape[0] / FRAME.height

    def pixel(self, point):
        """(column, row) of a point of the frame."""
        height, width = self.rgb.shape[:2]
        x, y = (np.asarray(point)[:2] - self.centre[:2]) * self.pixels_per_unit
        return np.array([width / 2 + x, height / 2 - y])

    def mask(self, color, tolerance=40):
        return np.abs(self.rgb.astype(int) - ManimColor(color).to_int_rgb()).max(axis=-1) < tolerance

    def bar_height(self, foot, color):
        """In frame units: how far `color` reaches above the point `foot`, through gaps of a few pixels."""
        column, row = self.pixel(foot).round().astype(int)
        heights = np.flatnonzero(self.mask(color)[:row, column][::-1]) + 1
        breaks = np.flatnonzero(np.diff(heights, prepend=0, append=10**6) > 8)
        return (heights[breaks[0] - 1] if breaks[0] else 0) / self.pixels_per_unit

    def dot_offset(self, point, color, reach=0.2):
        """In pixels: from `point` to the centre of the `color` within `reach` units of it."""
        found = np.argwhere(self.mask(color))[:, ::-1] + 0.5 - self.pixel(point)
        near = found[np.hypot(*found.T) < reach * self.pixels_per_unit]
        return float(np.hypot(*near.mean(axis=0))) if len(near) else np.inf


def film(scene_id, tables, record, folder, fps=4):
    """Render a scene as a clip through the real encoder, and yield every decoded frame as a Shot.

    `record(scene)` runs for every frame: return the trackers' values and geometry that the frame must show.
    """
    spec, log = built_in(scene_id), []
    staging = replace(stage(spec, tables), narrated=False)

    def make_scene(renderer):
        scene = spec.scene_class()(renderer, staging)

        def logged(method):
            def run(*args, **options):
                method(*args, **options)
                entry = (scene.beat_id, record(scene))
                log.extend([entry] * (round(renderer.time * fps) - len(log)))

            return run

        renderer.render, renderer.play = logged(renderer.render), logged(renderer.play)
        return scene

    path = folder / f"{scene_id}.mp4"
    centre = render_video(make_scene, path, Quality("test", 960, 540, fps)).camera.frame_center
    with av.open(str(path)) as container:
        for frame, (beat, recorded) in zip(container.decode(video=0), log, strict=True):
            yield Shot(beat, frame.to_ndarray(format="rgb24"), recorded, centre)


@cache
def played(scene_id, lang):
    """At reading pace: the timeline, and the longest time for which only captions change, with its beat."""
    spec, freezes = built_in(scene_id), {}

    def look(scene, moment):
        if moment == "still":
            freezes[look.since] = scene.time + scene.duration - look.since, scene.beat_id
        else:
            look.since = scene.time

    look.since = 0
    with manim_config(QUALITIES["draft"]), spec.running():
        scene = spec.scene_class()(Probe(look), stage(spec, lang=lang))
        step_through(scene)
    assert Snapshot.from_bytes(ends_of(scene).opening).leaves
    return scene.timeline, max(freezes.values())


def longest_freeze(scene_id, lang):
    return played(scene_id, lang)[1]
