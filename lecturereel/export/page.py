"""The lecture as one folder that a browser shows offline, step by step."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lecturereel.assets import FONTS
from lecturereel.export.clip import Clip, beat_clips
from lecturereel.export.clip_store import ClipStore
from lecturereel.export.label import Label, read_label
from lecturereel.export.templates import render
from lecturereel.export.widget import Widget
from lecturereel.export.words import own_words
from lecturereel.reel import Reel

_FONT_FILES = ("Pretendard-Regular.otf", "Pretendard-Bold.otf", "LICENSE.txt")


def page_files(reel: Reel, store: ClipStore, widgets: Mapping[str, Widget] = {}) -> dict[str, bytes]:
    """By name inside the page's folder, the page itself last. A widget is the step after its scene."""
    clips = beat_clips(reel)
    media = {_address(each.label): each for clip in clips for each in (clip, clip.still)}
    files = dict(zip(media, store.clips(media.values()), strict=True))
    files |= {f"fonts/{name}": (FONTS / name).read_bytes() for name in _FONT_FILES}

    words = own_words(reel.lang)
    chapters: list[dict[str, Any]] = []
    placed: dict[str, Widget] = {}
    for scene in reel.scenes:
        chapters.append({"title": scene.title, "steps": [_step(c) for c in clips if c.scene is scene]})
        if widget := widgets.get(scene.id):
            address = f"{scene.id}-widget" if placed else "widget"
            placed[address], title = widget, widget.words["title"]
            step = {"id": address, "title": title, "script": widget.words["script"]}
            chapters.append({"title": title, "steps": [step]})
    html = render(
        "page.html", reel=reel, colours=reel.theme.colours(), words=words, chapters=chapters, widgets=placed
    )
    return files | {"index.html": html.encode("utf-8")}


def _step(clip: Clip) -> dict[str, str]:
    assert clip.beat
    return {
        "id": clip.stem,
        "title": clip.beat.title or clip.scene.title,
        "script": clip.words.notes,
        "alt": clip.words.alt,
        "video": _address(clip.label),
        "still": _address(clip.still.label),
    }


def _address(label: Label) -> str:
    name = re.sub(r"[^\w]", "-", label.name, flags=re.ASCII)
    return f"media/{name}-{hashlib.sha256(label.stamp()).hexdigest()[:10]}.{label.format}"


def is_page_media(path: Path) -> bool:
    """Only a file whose name follows from its own label was put here by us."""
    label = read_label(path.read_bytes()) if path.is_file() and re.search(r"-\w{10}$", path.stem) else None
    return label is not None and _address(label) == f"media/{path.name}"
