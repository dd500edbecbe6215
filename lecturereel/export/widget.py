"""A scene's interactive step on the page, from the folder `widget/` inside the scene's own."""

from typing import Any, NamedTuple

from markupsafe import Markup

from lecturereel.errors import InputError, blaming
from lecturereel.export.templates import render
from lecturereel.lecture.spec import Given, SceneSpec
from lecturereel.tables import Outline
from lecturereel.toml_input import read_toml


class Widget(NamedTuple):
    words: dict[str, str]
    """With its `title`, and the `script` that goes with it."""
    data: Any
    """Computed by its data.py, for its JavaScript to look up."""
    html: Markup
    css: Markup
    js: Markup


def widget_of(spec: SceneSpec, given: Given, outline: Outline, lang: str) -> Widget | None:
    folder = spec.folder / "widget"
    if not (folder / "widget.html").is_file():
        return None
    words = read_toml(folder / "words.toml").get(lang, {})
    if not {"title", "script"} <= words.keys():
        raise InputError(f"{folder / 'words.toml'}: needs a title and a script under [{lang}].")
    with blaming(spec.folder), spec.running():
        data = spec.module("widget.data").compute(**spec.inputs(given, outline))
        files = [render(f"widget.{kind}", folder, say=words, widget=data) for kind in ("html", "css", "js")]
    return Widget(words, data, *map(Markup, files))
