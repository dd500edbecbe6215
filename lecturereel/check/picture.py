"""Steps through one scene and collects the faults of its picture, and a still of each beat."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from manim import VMobject
from numpy.typing import NDArray

from lecturereel.check.faults import illegible, overlaps, trespasses, unknown_glyphs
from lecturereel.check.finding import Finding
from lecturereel.kit.scene import LectureScene
from lecturereel.kit.text import MARKER_POINTS, Lettering
from lecturereel.lecture.spec import SceneSpec
from lecturereel.quality import QUALITIES
from lecturereel.render.config import manim_config
from lecturereel.render.probe import Moment, Probe, displayed, picture, step_through
from lecturereel.script.staging import Staging


@dataclass
class Inspection:
    scene: str
    findings: list[Finding] = field(default_factory=list)
    stills: dict[str, NDArray[np.uint8]] = field(default_factory=dict)


def _visible(mobject: VMobject) -> bool:
    if isinstance(mobject, Lettering) and len(mobject.points) <= MARKER_POINTS:
        return False
    return bool(mobject.fill_rgbas[:, 3].any() or (mobject.stroke_width and mobject.stroke_rgbas[:, 3].any()))


def inspect_picture(spec: SceneSpec, staging: Staging, keep_stills: bool = False) -> Inspection:
    inspection = Inspection(spec.id)
    seen: set[tuple[object, ...]] = set()

    def look(scene: LectureScene[Any], moment: Moment) -> None:
        everything = displayed(scene)
        # What is flying or fading may cross other things on its way; what a tracker moves may not.
        animations = (scene.animations or []) if moment == "moving" else []
        in_transit = {member for animation in animations for member in animation.mobject.get_family()}
        shown = [m for m in everything if isinstance(m, VMobject) and m not in in_transit and _visible(m)]
        texts = [mobject for mobject in shown if isinstance(mobject, Lettering)]
        faults = [*trespasses(shown, scene.caption), *overlaps(texts), *unknown_glyphs(texts)]
        if moment == "still":
            faults += illegible(
                texts, picture(scene, [m for m in everything if not isinstance(m, Lettering)])
            )
            if keep_stills:
                inspection.stills[scene.beat_id] = picture(scene, everything)
        for key, fault in faults:
            if key not in seen:
                seen.add(key)
                inspection.findings.append(Finding(spec.id, scene.beat_id, scene.time, fault))

    scene_class = spec.scene_class()
    for beat in staging.script.beats:
        if not callable(getattr(scene_class, beat, None)):
            inspection.findings.append(Finding(spec.id, beat, None, "scene.py has no method for this beat"))
    if not inspection.findings:
        with manim_config(QUALITIES["draft"]):
            step_through(scene_class(Probe(look), staging))
    return inspection
