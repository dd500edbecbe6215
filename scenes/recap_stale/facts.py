"""What has been taught, and whether the lecture ends here."""

from lecturereel.tables import Outline
from scenes.shared.parts import Recap


def compute(outline: Outline) -> Recap:
    return Recap.at(outline, "stale")
