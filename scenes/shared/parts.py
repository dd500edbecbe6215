"""What the cards know about their place in the lecture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lecturereel.script.words import Words
from lecturereel.tables import Outline

QUESTIONS = ("widening", "stale")
"""The parts of contents.toml that ask a question. Each has the cards `part_<name>` and `recap_<name>`."""
_TITLE_CARDS = {f"part_{part}" for part in QUESTIONS}
_LESSONS = {
    "adds": ("or_and", "radio", "cross_entropy", "projection", "widening", "missing_station"),
    "multiplies": ("or_and", "narrowing"),
    "drift": ("drift", "importance", "rounds"),
    "importance": ("importance",),
    "refreshing": ("map_refresh", "rounds"),
}
"""What a recap may say, and the scenes that teach it. A new scene needs no entry."""


def parts_in(scenes: Sequence[str], parts: Mapping[str, Sequence[str]]) -> list[str]:
    """The parts that these scenes open or teach, in the order in which they begin."""
    part_of = {scene: part for part in QUESTIONS for scene in parts[part] if scene != f"recap_{part}"}
    return list(dict.fromkeys(part_of[scene] for scene in scenes if scene in part_of))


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
    """The part's scenes that came before the recap, and that it looks back on."""
    lessons: list[str]
    """What has been taught so far, in either part."""
    closes_lecture: bool
    all_parts_taught: bool
    leads_on: bool
    """Whether the part on stale data follows."""

    @classmethod
    def at(cls, outline: Outline, part: str) -> "Recap":
        shown = {scene for scenes in _LESSONS.values() for scene in scenes if scene in outline.before}
        return cls(
            part=part,
            covered=[scene for scene in outline.parts[part] if scene in shown],
            lessons=[lesson for lesson, scenes in _LESSONS.items() if shown.intersection(scenes)],
            closes_lecture=not outline.after,
            all_parts_taught=all(shown.intersection(outline.parts[one]) for one in QUESTIONS),
            leads_on=parts_in(outline.after, outline.parts)[:1] == ["stale"],
        )

    def words(self) -> Words:
        taught = {lesson: lesson in self.lessons for lesson in _LESSONS}
        return {
            **taught,
            "any": bool(self.covered),
            "last": self.closes_lecture,
            "both_parts": self.all_parts_taught,
            "price": taught["multiplies"] and self.leads_on,
        }
