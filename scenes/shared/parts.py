"""The lecture's parts, and what the cards around them know about their place in the outline."""

from dataclasses import dataclass

from lecturereel.script.words import Words
from lecturereel.tables import Outline

PARTS = {
    "widening": (
        "or_and",
        "geodesics",
        "radio",
        "cross_entropy",
        "projection",
        "widening",
        "epiplexity",
        "forecasters",
        "missing_station",
    ),
    "stale": ("drift", "importance", "map_refresh", "rounds"),
}
"""The scenes that teach each part. Its title card is `part_<name>` and its recap is `recap_<name>`."""
_TITLE_CARDS = {f"part_{part}": part for part in PARTS}
_PART_OF = _TITLE_CARDS | {scene: part for part, scenes in PARTS.items() for scene in scenes}


def parts_in(scenes: list[str]) -> list[str]:
    """The parts that these scenes open or teach, in the order in which they begin."""
    return list(dict.fromkeys(_PART_OF[scene] for scene in scenes if scene in _PART_OF))


@dataclass(frozen=True)
class PartTitle:
    number: int

    @classmethod
    def at(cls, outline: Outline) -> "PartTitle":
        return cls(1 + sum(scene in _TITLE_CARDS for scene in outline.before))

    def words(self) -> Words:
        return {"number": str(self.number)}


@dataclass(frozen=True)
class Recap:
    part: str
    covered: list[str]
    """The part's scenes that came before the recap."""
    closes_lecture: bool
    all_parts_taught: bool

    @classmethod
    def at(cls, outline: Outline, part: str) -> "Recap":
        return cls(
            part=part,
            covered=[scene for scene in PARTS[part] if scene in outline.before],
            closes_lecture=not outline.after,
            all_parts_taught=all(set(scenes) & set(outline.before) for scenes in PARTS.values()),
        )

    def words(self) -> Words:
        return {
            **{scene: scene in self.covered for scene in PARTS[self.part]},
            "any": bool(self.covered),
            "last": self.closes_lecture,
            "both_parts": self.all_parts_taught,
        }
