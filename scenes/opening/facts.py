"""The toy's ten answers; which parts follow, and in what order."""

from dataclasses import dataclass, field

from lecturereel.script.display import whole
from lecturereel.script.words import Label, Words
from lecturereel.tables import Outline
from scenes.shared.parts import parts_in
from scenes.shared.toy import GOOD, PRETRAINED, ten_answers


@dataclass(frozen=True)
class Facts:
    parts: list[str]
    answers: list[int] = field(repr=False)

    def words(self) -> Words:
        first, second, *_ = *self.parts, "none", "none"
        return {
            "good": whole(GOOD[self.answers].sum()),
            "lecture": Label("lecture"),
            "questions": ("none", "one", "two")[len(self.parts)],
            "first": first,
            "second": second,
        }


def compute(outline: Outline) -> Facts:
    return Facts(parts_in(outline.after, outline.parts), ten_answers(PRETRAINED).tolist())
