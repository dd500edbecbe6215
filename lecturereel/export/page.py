"""The lecture as one folder that a browser shows offline, step by step."""

import hashlib
import re
from pathlib import Path
from typing import Any, TypedDict

from lecturereel.assets import FONTS
from lecturereel.export.clip import Clip, beat_clips
from lecturereel.export.clip_store import ClipStore
from lecturereel.export.label import Label, read_label
from lecturereel.export.templates import render
from lecturereel.export.words import own_words
from lecturereel.files import replacing, write_text
from lecturereel.reel import Reel
from scenes.shared.tables import Drift

WIDGET_SCENE = "rounds"
_FONT_FILES = ("Pretendard-Regular.otf", "Pretendard-Bold.otf", "LICENSE.txt")


class Widget(TypedDict):
    """Tables from `widget_tables` in the widget's scene."""

    lecture: dict[str, Any]
    problem: dict[str, Any] | None
    """Problem 5 fixes the steps, tau and samples too, so it has its own unless they are the lecture's."""


def widget_for(drift: Drift) -> Widget:
    problem = Drift.model_construct()
    return Widget(lecture=_tables(drift), problem=None if dict(drift) == dict(problem) else _tables(problem))


def _tables(drift: Drift) -> dict[str, Any]:
    from scenes.rounds.facts import widget_tables

    return widget_tables(drift)


def write_page(reel: Reel, folder: Path, store: ClipStore, widget: Widget | None = None) -> Path:
    """The widget becomes the step after its scene. Returns the page's path."""
    clips = beat_clips(reel)
    media = {folder / _address(each.label): each for clip in clips for each in (clip, clip.still)}
    for path, content in zip(media, store.clips(media.values()), strict=True):
        _write_if_changed(path, content)
    for name in _FONT_FILES:
        _write_if_changed(folder / "fonts" / name, (FONTS / name).read_bytes())

    words = own_words(reel.lang)
    chapters: list[dict[str, Any]] = []
    for scene in reel.scenes:
        chapters.append({"title": scene.title, "steps": [_step(c) for c in clips if c.scene is scene]})
        if widget and scene.id == WIDGET_SCENE:
            title, script = words["widget"]["title"], words["widget"]["script"]
            chapters.append({"title": title, "steps": [{"id": "widget", "title": title, "script": script}]})
    page = folder / "index.html"
    html = render(
        "page.html", reel=reel, colours=reel.theme.colours(), words=words, chapters=chapters, widget=widget
    )
    # Media are named by their version, so the old page works until this line and the new one after it.
    write_text(page, html)
    for path in set((folder / "media").iterdir()) - media.keys():
        if _is_ours(path):
            path.unlink()
    return page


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


def _is_ours(path: Path) -> bool:
    """Only a file whose name follows from its own label was put here by us."""
    label = read_label(path.read_bytes()) if path.is_file() and re.search(r"-\w{10}$", path.stem) else None
    return label is not None and _address(label) == f"media/{path.name}"


def _write_if_changed(path: Path, content: bytes) -> None:
    if not path.is_file() or path.read_bytes() != content:
        with replacing(path) as partial:
            partial.write_bytes(content)
