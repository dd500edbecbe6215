"""A request for one beat or scene in one format."""

from dataclasses import dataclass, replace
from functools import cached_property

from lecturereel.digest import digest
from lecturereel.export.label import ClipFormat, Frame, Label, Narration, Variant
from lecturereel.export.words import ClipWords, clip_words, fingerprint
from lecturereel.provenance import Provenance
from lecturereel.reel import Footage, Reel
from lecturereel.script.timeline import Beat

_CAUSES = {"script": "words", "scene order": "scene order", "voice": "voice"}


@dataclass(frozen=True)
class Clip:
    reel: Reel
    scene: Footage
    beat: Beat | None
    """None for the whole scene."""
    format: ClipFormat = "mp4"
    loop: bool = False
    narration: Narration | None = None
    frame: Frame = "last"
    """The one that a still shows."""

    @property
    def start(self) -> float:
        return self.beat.start if self.beat else 0.0

    @property
    def end(self) -> float:
        return self.beat.end if self.beat else self.scene.timeline.duration

    @property
    def stem(self) -> str:
        return f"{self.scene.id}-{self.beat.id}" if self.beat else self.scene.id

    @property
    def still(self) -> "Clip":
        """The last frame, which has the final values."""
        return replace(self, format="png", loop=False)

    @cached_property
    def words(self) -> ClipWords:
        return clip_words(self.scene, self.beat, self.reel.lang)

    @cached_property
    def label(self) -> Label:
        reel, inputs = self.reel, self.scene.inputs
        return Label(
            scene=self.scene.id,
            beat=self.beat.id if self.beat else None,
            format=self.format,
            loop=self.loop,
            variant=Variant(
                lang=reel.lang, theme=reel.theme.name, quality=reel.quality.name, narration=self.narration
            ),
            key=self.scene.key,
            words={role: fingerprint(text) for role, text in self.words._asdict().items()},
            provenance=reel.provenances.get(self.scene.id, Provenance()),
            frame=self.frame,
            inputs={cause: digest(inputs[name])[:8] for name, cause in _CAUSES.items() if name in inputs},
        )


def clip_like(label: Label, reel: Reel, narration: Narration | None) -> Clip | None:
    """The reel's version of a labelled clip. None if it lacks the scene or the beat."""
    for scene in reel.scenes:
        for beat in (None, *scene.timeline.beats):
            if (scene.id, beat.id if beat else None) == (label.scene, label.beat):
                return Clip(reel, scene, beat, label.format, label.loop, narration, label.frame)
    return None


def beat_clips(reel: Reel) -> list[Clip]:
    """One clip for each beat, in order: the steps of a deck, a page or a handout."""
    return [Clip(reel, scene, beat) for scene in reel.scenes for beat in scene.timeline.beats]
