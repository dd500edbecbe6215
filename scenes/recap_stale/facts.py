"""Which of the part's scenes were shown, and whether the lecture ends here."""

from scenes.parts import Recap
from scenes.tables import Outline


def compute(outline: Outline) -> Recap:
    return Recap.at(outline, "stale")
