"""Finished scenes, as the build hands them to the joiner and the exporters."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from lecturereel.provenance import Provenance
from lecturereel.quality import Quality
from lecturereel.script.timeline import Timeline
from lecturereel.theme import Theme

SnapshotT = TypeVar("SnapshotT")


class Ends(NamedTuple, Generic[SnapshotT]):
    """Where bridges meet a scene. A snapshot, if there is one, is its bytes or its name in the cache."""

    lead_in: int = 0
    """The frames that a bridge may replace. A keyframe follows them."""
    opening: SnapshotT | None = None
    closing: SnapshotT | None = None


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
    ends: Ends[str] = field(default_factory=Ends)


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
