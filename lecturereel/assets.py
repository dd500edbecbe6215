"""Where the files that ship with the engine are."""

from pathlib import Path

ENGINE = Path(__file__).resolve().parent
# A wheel keeps them inside the package, so that installing takes no other name.
_SHIPPED = ENGINE / "_shipped" if (ENGINE / "_shipped").is_dir() else ENGINE.parent

ASSETS = _SHIPPED / "assets"
FONTS = ASSETS / "fonts"
DEFAULT_LECTURE = _SHIPPED / "scenes"
