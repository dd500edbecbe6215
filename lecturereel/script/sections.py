"""Beat ids for Manim's sections, whose names can be any text."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count

_LONGEST = 40


def section_id(name: str) -> str:
    """Safe in a file name and on the command line. Empty if the name has no letter or digit."""
    return re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", name))[:_LONGEST].strip("_-")


def section_ids(names: Sequence[str]) -> list[str]:
    """Distinct even where case is ignored. The first section of each name keeps that name."""
    stems = [section_id(name) for name in names]
    named = {stem.casefold() for stem in stems}
    taken: set[str] = set()
    ids = []
    for number, stem in enumerate(stems, start=1):
        if not stem or stem.casefold() in taken:
            numbered = (f"{stem or 'section'}_{n}" for n in count(2 if stem else number))
            stem = next(each for each in numbered if each.casefold() not in taken | named)
        taken.add(stem.casefold())
        ids.append(stem)
    return ids
