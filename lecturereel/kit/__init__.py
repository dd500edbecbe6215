"""What any scene draws with."""

import sys
from pathlib import Path

from lecturereel.lecture.contents import FILE
from lecturereel.running.modules import LECTURE_PACKAGE, package_at

# `manim LECTURE/ID/scene.py` puts only the scene's folder on the path. Give the scene its lecture, as we do.
_lecture = Path(sys.path[0]).parent
if LECTURE_PACKAGE not in sys.modules and _lecture.is_absolute() and (_lecture / FILE).is_file():
    sys.modules[LECTURE_PACKAGE] = package_at(LECTURE_PACKAGE, _lecture)
