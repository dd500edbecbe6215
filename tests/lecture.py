"""Our own lecture, as tests use it."""

from lecturereel.lecture.catalog import LECTURE, built_in, stage
from lecturereel.theme import DARK, LIGHT, THEMES

__all__ = ["DARK", "LECTURE", "LIGHT", "THEMES", "built_in", "stage"]
