"""When things are said: what a scene is told about its lines, and what it reports back."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cue:
    """One caption: a clause or two, in seconds."""

    text: str
    start: float
    end: float
    subcaption: bool = False
    """From Manim's `add_subcaption`. As in Manim, it is a subtitle and never drawn in the picture."""


@dataclass(frozen=True)
class Delivery:
    """How long one line takes to say or read. Its cues count from the line's start."""

    duration: float
    cues: tuple[Cue, ...]


@dataclass(frozen=True)
class Beat:
    """A rendered beat, in seconds from the scene's start. Both ends fall on frame boundaries."""

    id: str
    title: str
    caption: str
    """All of the beat's lines, as displayed."""
    start: float
    end: float


@dataclass(frozen=True)
class Timeline:
    """A rendered scene's beats, which cover it without gaps, and its captions."""

    beats: tuple[Beat, ...]
    cues: tuple[Cue, ...]
    line_starts: dict[str, float]
    """By line id, `beat.line`."""

    @property
    def duration(self) -> float:
        return self.beats[-1].end
