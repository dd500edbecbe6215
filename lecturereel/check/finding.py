"""What `check` reports."""

from typing import NamedTuple


class Finding(NamedTuple):
    scene: str
    beat: str
    time: float | None
    """Seconds from the scene's start; None for a fault of the script."""
    fault: str

    def __str__(self) -> str:
        place = f"{self.scene}:{self.beat}" if self.beat else self.scene
        return f"{place}{'' if self.time is None else f' at {self.time:.1f} s'}: {self.fault}"
