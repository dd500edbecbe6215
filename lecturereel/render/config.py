"""Manim's global configuration for one render."""

import configparser
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from manim import config, logger
from manim._config.utils import ManimConfig, config_file_paths

from lecturereel.quality import Quality


def _factory_settings() -> ManimConfig:
    """Manim's own defaults, without the user's or the working folder's manim.cfg."""
    parser = configparser.ConfigParser()
    parser.read(config_file_paths()[0], encoding="utf-8")
    return ManimConfig().digest_parser(parser)


@contextmanager
def manim_config(quality: Quality) -> Iterator[None]:
    """Make Manim draw at `quality`, silently, with no cache and no files but private temporary ones."""
    before, level = config.copy(), logger.level
    with TemporaryDirectory(prefix="lecturereel-") as folder:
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
            yield
        finally:
            config.update(before)
            logger.setLevel(level)
