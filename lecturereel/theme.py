"""The colours. A lecture gives them its own meanings in its palette."""

from dataclasses import dataclass, fields

from lecturereel.errors import suggest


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
    accent: str
    """Look here: questions, needles and highlights."""
    blue: str
    orange: str
    teal: str
    violet: str
    pink: str
    red: str
    green: str
    palette: tuple[tuple[str, str], ...] = ()
    """The lecture's own colours by name. Each is an attribute too."""
    symbols: tuple[str, ...] = ()
    """The names in the palette that colour themselves in a formula."""

    def colours(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in COLOUR_NAMES} | dict(self.palette)

    def __getattr__(self, name: str) -> str:
        if name.startswith("_"):
            raise AttributeError(name)
        if (colour := dict(self.palette).get(name)) is None:
            raise AttributeError(f"this lecture has no colour '{name}'. {suggest(name, self.colours())}")
        return colour


COLOUR_NAMES = tuple(field.name for field in fields(Theme) if field.type is str and field.name != "name")

DARK = Theme(
    name="dark",
    background="#0f1218",
    panel="#1c222d",
    grid="#333c4b",
    muted="#aab4c4",
    ink="#f1f3f6",
    accent="#ffe66b",
    blue="#5cc4ee",
    orange="#ffb347",
    teal="#4fd6bd",
    violet="#c3a1ff",
    pink="#ff86b3",
    red="#ff7d6e",
    green="#8fdc7a",
)
LIGHT = Theme(
    name="light",
    background="#ffffff",
    panel="#eef1f6",
    grid="#ccd3de",
    muted="#485365",
    ink="#14181f",
    accent="#806400",
    blue="#074a94",
    orange="#b45500",
    teal="#00715f",
    violet="#6c3bcb",
    pink="#bd1a64",
    red="#c0281c",
    green="#2a7418",
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}
