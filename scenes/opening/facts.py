"""Which parts follow, and in what order."""

from dataclasses import dataclass

from scenes.parts import parts_in
from scenes.tables import Outline
from scenes.words import Label, Words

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
