"""Which parts follow, and in what order."""

from dataclasses import dataclass

from lecturereel.script.words import Label, Words
from lecturereel.tables import Outline
from scenes.shared.parts import parts_in

READS = ("outline.after",)


@dataclass(frozen=True)
class Facts:
    parts: list[str]

    def words(self) -> Words:
        first, second, *_ = *self.parts, "none", "none"
        return {
            "lecture": Label("lecture"),
            "questions": ("none", "one", "two")[len(self.parts)],
            "first": first,
            "second": second,
        }


def compute(outline: Outline) -> Facts:
    return Facts(parts_in(outline.after))
