"""A plain Manim file's configuration: its own for the picture, and ours for the output."""

import math
import random
import sys
from collections.abc import Callable
from copy import copy
from pathlib import Path

import numpy as np
from manim import config
from manim._config.utils import ManimConfig, make_config_parser

from lecturereel.errors import InputError

_SIZE_AND_RATE = ("pixel_width", "pixel_height", "frame_rate")
_FILES = ("media_dir", "tex_dir", "text_dir", "output_file", "save_sections", "log_to_file", "dry_run")
_ENCODING = ("format", "video_codec", "pixel_format", "video_encoder_options", "disable_caching")
_DISPLAY = ("preview", "live_preview", "show_in_file_browser", "enable_gui", "progress_bar", "verbosity")


def note(text: str) -> None:
    print(f"lecturereel: {text}", file=sys.stderr, flush=True)


def read_folder_config(file: Path) -> Callable[[], None]:
    """Within `manim_config`, read the working folder's manim.cfg as Manim does.

    Gives a function to call once the file's code has had its say, which takes back what our options decide.
    """
    ours = {key: copy(config[key]) for key in (*_SIZE_AND_RATE, *_FILES, *_ENCODING, *_DISPLAY)}
    shape, seed = config.aspect_ratio, config.seed

    def take_back(setter: str) -> None:
        if not math.isclose(config.aspect_ratio, shape, rel_tol=0.01):
            raise InputError(
                f"{setter} asks for {config.pixel_width}x{config.pixel_height} pixels, which cannot be "
                "honoured: every --quality is 16:9."
            )
        config.update(ours)

    def after_code() -> None:
        asked = [f"config.{key}" for key in _SIZE_AND_RATE if config[key] != ours[key]]
        take_back("The scene")
        if asked:
            note(f"{file.name} sets {' and '.join(asked)}, but --quality decides the size and the rate.")

    config.update(ManimConfig().digest_parser(make_config_parser()))
    take_back("manim.cfg")
    config.input_file = file
    config.seed = seed if config.seed is None else config.seed
    random.seed(config.seed)  # for the module; each Scene seeds again
    np.random.seed(config.seed)
    return after_code
