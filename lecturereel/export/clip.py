"""A request for one beat or scene in one format."""

from dataclasses import dataclass, replace
from functools import cached_property

from lecturereel.export.label import ClipFormat, Label, Narration, Variant
from lecturereel.export.words import ClipWords, clip_words, fingerprint
from lecturereel.reel import Footage, Reel
from lecturereel.script.timeline import Beat


@dataclass(frozen=True)
class Clip:
    reel: Reel
    scene: Footage
    beat: Beat | None
    """None for the whole scene."""
    format: ClipFormat = "mp4"
    loop: bool = False
    narration: Narration | None = None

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
        reel = self.reel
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
        )


def beat_clips(reel: Reel) -> list[Clip]:
    """One clip for each beat, in order: the steps of a deck, a page or a handout."""
    return [Clip(reel, scene, beat) for scene in reel.scenes for beat in scene.timeline.beats]
