"""Our own lecture, as tests and benchmarks use it."""

from pathlib import Path

from lecturereel.lecture.catalog import load_catalog
from lecturereel.lecture.options import Options
from lecturereel.lecture.spec import stage

__all__ = ["CATALOG", "DARK", "LECTURE", "LIGHT", "ROOT", "THEMES", "built_in", "stage"]

ROOT = Path(__file__).resolve().parents[1]
CATALOG = load_catalog(Options())
LECTURE = tuple(CATALOG.usual_order)
THEMES = {name: CATALOG.contents.theme(name) for name in ("dark", "light")}
DARK, LIGHT = THEMES.values()


def built_in(scene_id):
    return CATALOG.specs[scene_id]
