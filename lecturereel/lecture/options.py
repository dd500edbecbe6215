"""What a caller asks of a run, as plain values. None leaves the choice to the lecture file."""

from dataclasses import dataclass
from pathlib import Path

DEFAULT_FILE = Path("lecture.toml")


@dataclass(frozen=True)
class Options:
    operands: tuple[str, ...] = ()
    """The scenes asked for."""
    lecture: Path | None = None
    """The folder of another lecture than ours."""
    own: tuple[Path, ...] = ()
    """Scenes to add to it: folders, or FILE.py[:CLASS]."""
    params: Path | None = None
    assignments: tuple[str, ...] = ()
    """Each is TABLE.KEY=VALUE."""
    lang: str | None = None
    quality: str | None = None
    theme: str | None = None
    voice: str | None = None
    voice_command: str | None = None
    captions: str | None = None
    out: Path | None = None
    cache: Path | None = None
    jobs: int | None = None
    commands: tuple[str, ...] = ()
    """Names that no scene may have."""

    @property
    def store(self) -> Path:
        from platformdirs import user_cache_path

        # A folder of our own, so that nothing of the user's is ever among the files that we prune.
        return Path(self.cache or user_cache_path("lecturereel")).absolute() / "lecturereel-store"

    @property
    def lecture_file(self) -> Path:
        """Where the lecture file is looked for. Unless it was named, it need not exist."""
        inside = self.lecture and self.lecture / DEFAULT_FILE
        return self.params or (inside if inside and inside.exists() else DEFAULT_FILE)
