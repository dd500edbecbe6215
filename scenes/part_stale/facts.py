"""The part's number."""

from lecturereel.tables import Outline
from scenes.shared.parts import PartTitle

READS = ("outline.before",)


def compute(outline: Outline) -> PartTitle:
    return PartTitle.at(outline)
