"""The part's number."""

from scenes.parts import PartTitle
from scenes.tables import Outline

READS = ("outline.before",)


def compute(outline: Outline) -> PartTitle:
    return PartTitle.at(outline)
