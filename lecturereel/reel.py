"""Finished scenes, as the build hands them to the joiner and the exporters."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lecturereel.provenance import Provenance
from lecturereel.quality import Quality
from lecturereel.script.timeline import Timeline
from lecturereel.theme import Theme


@dataclass(frozen=True)
class Footage:
    """One rendered scene in the cache."""

    id: str
    title: str
    video: Path
    """H.264 with a keyframe at every beat; with AAC audio and a subtitle track where there are any."""
    timeline: Timeline
    key: str
    """A digest of the video and its words."""
    rebuilt: bool
    inputs: dict[str, str] = field(default_factory=dict)
    """A digest of each thing that it was made from, the files that it read included."""


@dataclass(frozen=True)
class Reel:
    """The scenes of one run, in order."""

    title: str
    lang: str
    theme: Theme
    quality: Quality
    scenes: tuple[Footage, ...]
    parameters: dict[str, Any]
    provenances: dict[str, Provenance] = field(default_factory=dict)
    """By scene."""
