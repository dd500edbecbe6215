"""Manim's global configuration for one render."""

import configparser
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import partialmethod
from tempfile import TemporaryDirectory
from typing import Any, cast

from manim import BLACK, Animation, ManimColor, Mobject, config, logger
from manim._config.utils import ManimConfig, config_file_paths
from manim.mobject.text.numbers import string_to_mob_map

from lecturereel.errors import InputError
from lecturereel.quality import Quality
from lecturereel.render.fonts import falling_back_on_our_font
from lecturereel.render.latex import explaining_latex


def _factory_settings() -> ManimConfig:
    """Manim's own defaults, without the user's or the working folder's manim.cfg."""
    parser = configparser.ConfigParser()
    parser.read(config_file_paths()[0], encoding="utf-8")
    return ManimConfig().digest_parser(parser)


_USE_QUALITY = "choose the size and the frame rate with --quality"
_USE_BEATS = "a scene is rendered whole; `lecturereel clip SCENE:BEAT` gives a part of it"
_USE_CLIP = "a scene is rendered as an MP4; `lecturereel clip --format` gives other formats"
_FIXED = {
    "pixel_width": _USE_QUALITY,
    "pixel_height": _USE_QUALITY,
    "frame_rate": _USE_QUALITY,
    "from_animation_number": _USE_BEATS,
    "upto_animation_number": _USE_BEATS,
    "format": _USE_CLIP,
    "video_codec": _USE_CLIP,
    "pixel_format": _USE_CLIP,
    "video_encoder_options": _USE_CLIP,
    "save_sections": _USE_BEATS,
    "dry_run": "`lecturereel check` runs a scene without rendering it",
    "output_file": "choose the folder with --out",
    "preview": "open the finished video in a player",
    "background_opacity": "an MP4 cannot be transparent",
    "renderer": "only Manim's Cairo renderer is supported",
}
"""Settings that a scene cannot change, and why."""
MOBJECT_INIT = Mobject.__init__
"""Manim keeps the original constructor of every subclass, but not this one."""
_given: ContextVar[dict[str, Any] | None] = ContextVar("given", default=None)
"""The settings as `manim_config` made them."""


def require_supported_config() -> None:
    if given := _given.get():
        for key, reason in _FIXED.items():
            if config[key] != given[key]:
                raise InputError(f"The scene sets config.{key}, which cannot be honoured: {reason}.")


def chosen_background() -> ManimColor | None:
    """`config.background_color`, if the scene's module has set it."""
    colour, given = config.background_color, _given.get()
    is_default = colour is given["background_color"] if given else colour == BLACK
    return None if is_default else colour


@contextmanager
def default_background(colour: str) -> Iterator[None]:
    """The background of any camera that a scene makes, such as a zoomed one."""
    before, config.background_color = config.background_color, ManimColor(colour)
    try:
        yield
    finally:
        config._d["background_color"] = before  # the same object, by which `chosen_background` knows it


def family_of(base: type) -> set[type]:
    return {base}.union(*map(family_of, base.__subclasses__()))


def _forget_defaults() -> None:
    """Undo what one scene leaves for the next in this process: `set_default`, and DecimalNumber's digits."""
    string_to_mob_map.clear()
    cast(Any, Mobject).__init__ = MOBJECT_INIT
    for kind in family_of(Mobject) | family_of(Animation):
        if isinstance(vars(kind).get("__init__"), partialmethod) and hasattr(kind, "_original__init__"):
            cast(Any, kind).set_default()


@contextmanager
def manim_config(quality: Quality) -> Iterator[None]:
    """Make Manim draw at `quality`, silently, with no cache and no files but private temporary ones."""
    before, level = config.copy(), logger.level
    with TemporaryDirectory(prefix="lecturereel-") as folder, explaining_latex(), falling_back_on_our_font():
        outer = _given.get()
        try:
            config.update(_factory_settings())
            config.update(
                {
                    "pixel_width": quality.width,
                    "pixel_height": quality.height,
                    "frame_rate": quality.fps,
                    "format": "none",
                    "media_dir": folder,
                    "disable_caching": True,
                    "notify_outdated_version": False,
                    "progress_bar": "none",
                    "verbosity": "CRITICAL",
                    "seed": 0,
                }
            )
            _given.set(
                {key: copy(config[key]) for key in _FIXED} | {"background_color": config.background_color}
            )
            yield
        finally:
            _given.set(outer)
            _forget_defaults()
            config.update(before)
            logger.setLevel(level)
