"""Steps through one scene and collects the faults of its picture, and a still of each beat."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np
from manim import DL, RIGHT, UP, Animation, AnimationGroup, Camera, Mobject, MovingCamera
from numpy.typing import NDArray

from lecturereel.check.crossings import crossings
from lecturereel.check.faults import (
    Fault,
    illegible,
    invisible,
    overlaps,
    trespasses,
    unknown_glyphs,
    white_shapes,
)
from lecturereel.check.finding import Finding
from lecturereel.check.seen import Seen, SeenText, is_text, seen_through
from lecturereel.kit.layout import FRAME
from lecturereel.kit.scene import LectureScene
from lecturereel.lecture.source import SceneSource
from lecturereel.lecture.spec import SceneSpec
from lecturereel.quality import QUALITIES
from lecturereel.render.config import manim_config
from lecturereel.render.glyph_marks import marking_glyphs
from lecturereel.render.plain import PlainRun
from lecturereel.render.probe import Moment, Probe, displayed, picture, step_through
from lecturereel.render.screen import PinningCamera, on_screen, with_screen
from lecturereel.script.staging import Staging


@dataclass
class Inspection:
    scene: str
    findings: list[Finding] = field(default_factory=list)
    beats: int = 0
    stills: dict[str, NDArray[np.uint8]] = field(default_factory=dict)


class _Inspector:
    def __init__(self, inspection: Inspection, keep_stills: bool) -> None:
        self._inspection, self._keep_stills = inspection, keep_stills
        self._reported: set[tuple[object, ...]] = set()
        self._landmarks = Mobject()
        self._landmarks.points = np.array([RIGHT, UP, DL])
        self._view = self._home = self._landmarks.points[:, :2]
        self._came_into_view: set[object] = set()
        self._out_of_view: dict[object, Finding] = {}

    @property
    def never_in_view(self) -> list[Finding]:
        return [finding for key, finding in self._out_of_view.items() if key not in self._came_into_view]

    def look(self, scene: LectureScene[Any], moment: Moment) -> None:
        camera, everything = cast(Camera, scene.camera), displayed(scene)
        before, self._view = self._view, on_screen(camera, self._landmarks)
        camera_rests = np.allclose(before, self._view)
        if moment == "moving" and not camera_rests:
            return
        # What is flying or fading may cross other things on its way; what a tracker moves may not.
        in_transit = _animated(scene.animations or []) if moment == "moving" else set()
        texts, shapes = seen_through(camera, (m for m in everything if m not in in_transit))
        framed = [*shapes, *texts]
        if isinstance(camera, PinningCamera):
            texts, shapes = self._in_view(scene, texts), [one for one in shapes if not one.is_out_of_view]
            # A camera that has moved is meant to crop the picture, though not its words.
            framed = [*(shapes if np.allclose(self._view, self._home) else ()), *texts]
        faults = [*trespasses(framed, scene.caption), *overlaps(texts), *unknown_glyphs(texts)]
        if moment == "still":
            faults += self._faults_at_rest(scene, everything, texts, shapes, camera_rests)
            if self._keep_stills:
                self._inspection.stills[scene.beat_id] = picture(scene, everything)
        self._report(scene, faults)

    def _report(self, scene: LectureScene[Any], faults: Iterable[Fault]) -> None:
        for key, fault in faults:
            finding = self._finding(scene, fault)
            if key not in self._reported and finding not in self._inspection.findings:
                self._inspection.findings.append(finding)
            self._reported.add(key)

    def _finding(self, scene: LectureScene[Any], fault: str) -> Finding:
        return Finding(self._inspection.scene, scene.beat_id, scene.time, fault)

    def _in_view(self, scene: LectureScene[Any], texts: list[SeenText]) -> list[SeenText]:
        """A text may lie out of view, as long as the camera visits it at some time."""
        for text in texts:
            if text.is_out_of_view:
                self._out_of_view.setdefault(
                    text.key, self._finding(scene, f"text {text.name} is off the frame")
                )
            else:
                self._came_into_view.add(text.key)
        return [text for text in texts if not text.is_out_of_view]

    def _faults_at_rest(
        self,
        scene: LectureScene[Any],
        everything: list[Mobject],
        texts: list[SeenText],
        shapes: list[Seen],
        camera_rests: bool,
    ) -> Iterator[Fault]:
        drawing = [mobject for mobject in everything if not is_text(mobject)]
        backdrop = picture(scene, drawing)
        yield from illegible(texts, backdrop)
        if camera_rests:
            yield from crossings(texts, _resting_lines(scene, shapes), backdrop)
        if white := white_shapes(shapes, texts):
            parts = {part for shape in white for part in shape.parts}
            yield from invisible(white, picture(scene, [one for one in drawing if one not in parts]))


def _resting_lines(scene: LectureScene[Any], shapes: list[Seen]) -> list[Seen]:
    """Without what runs on time, and without a magnifier's frame, which is meant to lie over its subject."""
    family = scene.get_mobject_family_members()
    exempt = {part for mobject in family if mobject.has_time_based_updater() for part in mobject.get_family()}
    if isinstance(scene.camera, MovingCamera):
        exempt.update(scene.camera.get_mobjects_indicating_movement())
    return [shape for shape in shapes if shape.key not in exempt]


class _PlainInspector(_Inspector):
    """A plain scene has its own style, and no heading or captions. Only its texts are judged, at rest."""

    def __init__(self, inspection: Inspection, keep_stills: bool, run: PlainRun) -> None:
        super().__init__(inspection, keep_stills)
        self._run = run

    def look(self, scene: Any, moment: Moment) -> None:
        if moment == "moving" or scene.renderer.skip_animations:
            return
        everything = displayed(scene)
        texts = self._in_view(scene, seen_through(scene.camera, everything)[0])
        self._report(scene, [*trespasses(texts, None), *overlaps(texts)])
        if self._keep_stills:
            self._inspection.stills[self._run.beat_id] = picture(scene, everything)

    def _finding(self, scene: Any, fault: str) -> Finding:
        return Finding(self._inspection.scene, self._run.beat_id, self._run.time, fault)


def _animated(animations: Iterable[Animation]) -> set[Mobject]:
    members: set[Mobject] = set()
    for animation in animations:
        members.update(cast(Mobject, animation.mobject).get_family())
        if isinstance(animation, AnimationGroup):
            members |= _animated(animation.animations)
    return members


def inspect_picture(spec: SceneSpec, staging: Staging, keep_stills: bool = False) -> Inspection:
    inspection = Inspection(spec.id, beats=len(staging.script.beats))
    with manim_config(QUALITIES["draft"]), marking_glyphs():
        inspector = _Inspector(inspection, keep_stills)
        step_through(spec.scene_class(staging.script.beats)(Probe(inspector.look), staging))
        inspection.findings += inspector.never_in_view
    return inspection


def inspect_plain(source: SceneSource, keep_stills: bool = False) -> Inspection:
    inspection, run = Inspection(source.id), PlainRun(source.path, source.scene_class)
    inspector = _PlainInspector(inspection, keep_stills, run)
    with manim_config(QUALITIES["draft"]), marking_glyphs():
        scene = run.make_scene(Probe(inspector.look))
        with_screen(cast(Camera, scene.camera), FRAME.width)
        step_through(scene)
    inspection.findings += inspector.never_in_view
    inspection.beats = len(run.timeline().beats)
    return inspection
