"""The exporters' own words, and the words that go with a clip."""

import hashlib
import tomllib
from functools import cache
from typing import Any, NamedTuple

from lecturereel.assets import ASSETS
from lecturereel.plain_text import canonical, one_line
from lecturereel.reel import Footage
from lecturereel.script.timeline import Beat

TEMPLATES = ASSETS / "templates"


class ClipWords(NamedTuple):
    title: str
    alt: str
    notes: str


@cache
def own_words(lang: str) -> dict[str, Any]:
    return tomllib.loads((TEMPLATES / f"{lang}.toml").read_text(encoding="utf-8"))


def clip_words(scene: Footage, beat: Beat | None, lang: str) -> ClipWords:
    """The words for one beat, or for the whole scene."""
    own_title = beat.title if beat and beat.title != scene.title else ""
    title = one_line(f"{scene.title} · {own_title}" if own_title else scene.title)
    notes = one_line(" ".join(each.caption for each in ([beat] if beat else scene.timeline.beats)))
    return ClipWords(title, one_line(own_words(lang)["alt"].format(title=title, script=notes)), notes)


def fingerprint(text: str) -> str:
    """The same for texts that differ only as an office program may make them differ on saving."""
    return hashlib.sha256(canonical(text).encode("utf-8")).hexdigest()[:16]
