"""What a scene is handed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lecturereel.script.script import Script
from lecturereel.script.timeline import Delivery
from lecturereel.theme import DARK, Theme


@dataclass(frozen=True)
class Staging:
    facts: Any
    script: Script
    theme: Theme = DARK
    narrated: bool = True
    """False for clips: no captions, and no waiting for words."""
    captions: bool = True
    """Whether captions are drawn in the picture."""
    deliveries: Mapping[str, Delivery] = field(default_factory=dict)
    """The voice's timing by `beat.line`. Without it, lines are paced for reading."""
