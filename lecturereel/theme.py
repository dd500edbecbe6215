"""The colours. Each means one thing all through the lecture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    name: str
    background: str
    panel: str
    """Cards and the bodies of drawn things."""
    grid: str
    """Grid lines and other structure that must not compete. Never text."""
    muted: str
    """Axes and secondary text."""
    ink: str
    p: str
    """The data. Drawn as an outline."""
    q: str
    """The model or policy. Drawn solid."""
    m: str
    """Mixing, OR, widening. Drawn as a full line."""
    e: str
    """Multiplying, AND, narrowing. Drawn dashed."""
    kl: str
    """Loss that learning can remove."""
    stale: str
    """What has gone out of date, or is wrong."""
    fresh: str
    """What is still right."""
    accent: str
    """Look here: questions, needles and highlights."""


DARK = Theme(
    name="dark",
    background="#0f1218",
    panel="#1c222d",
    grid="#333c4b",
    muted="#aab4c4",
    ink="#f1f3f6",
    p="#5cc4ee",
    q="#ffb347",
    m="#4fd6bd",
    e="#c3a1ff",
    kl="#ff86b3",
    stale="#ff7d6e",
    fresh="#8fdc7a",
    accent="#ffe66b",
)
LIGHT = Theme(
    name="light",
    background="#ffffff",
    panel="#eef1f6",
    grid="#ccd3de",
    muted="#485365",
    ink="#14181f",
    p="#074a94",
    q="#b45500",
    m="#00715f",
    e="#6c3bcb",
    kl="#bd1a64",
    stale="#c0281c",
    fresh="#2a7418",
    accent="#806400",
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}
