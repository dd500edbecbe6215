"""Colours that stay legible on whatever background a scene chooses."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from manim import WHITE, Camera, ManimColor, ParsableManimColor

from lecturereel.kit.contrast import MIN_CONTRAST, contrast
from lecturereel.patching import patched
from lecturereel.render.config import default_background
from lecturereel.render.ink import default_ink
from lecturereel.theme import DARK, LIGHT, Theme


def _is_legible(ink: ParsableManimColor, background: ParsableManimColor) -> bool:
    return bool(contrast(ManimColor(ink).to_rgb(), ManimColor(background).to_rgb()) >= MIN_CONTRAST)


def on_background(theme: Theme, background: ManimColor) -> Theme:
    """The theme with another background. If its ink would not show there, the opposite theme stands in."""
    if not _is_legible(theme.ink, background):
        opposite = DARK if _is_legible(DARK.ink, background) else LIGHT
        theme = replace(opposite, palette=theme.palette, symbols=theme.symbols)
    return replace(theme, background=background.to_hex())


@contextmanager
def following_background(camera: Camera, theme: Theme, on_change: Callable[[Theme], None]) -> Iterator[None]:
    """Start on the theme's background. Manim's default ink and `on_change` follow the camera's from there."""
    camera.background_color = ManimColor(theme.background)
    paint, inking = camera.init_background, ExitStack()

    def set_default_ink(theme: Theme) -> None:
        inking.close()
        if not _is_legible(WHITE, theme.background):
            inking.enter_context(default_ink(theme.ink))

    def repaint() -> None:
        paint()
        changed = on_background(theme, ManimColor(camera.background_color))
        set_default_ink(changed)
        on_change(changed)

    # Setting `background_color` calls `init_background`.
    with default_background(theme.background), inking, patched(camera, "init_background", repaint):
        set_default_ink(theme)
        yield
