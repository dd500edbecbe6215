"""The label inside every clip and still. It outlasts renaming, so that a deck can be brought up to date."""

import re
from io import BytesIO
from typing import Literal

from PIL import Image
from pydantic import BaseModel, ValidationError

from lecturereel.provenance import Provenance

ClipFormat = Literal["mp4", "webm", "gif", "png"]
Frame = Literal["first", "last"]

_MARK = b"lecturereel-clip-%d:"
_LABEL = re.compile(rb"lecturereel-clip-[12]:(\{[ -:<-\x7f]*)")  # ASCII up to a semicolon
# Anything else, such as an embedded document, may hold a labelled file without being one.
_SIGNATURES: dict[ClipFormat, re.Pattern[bytes]] = {
    "mp4": re.compile(rb"....ftyp", re.DOTALL),
    "webm": re.compile(rb"\x1a\x45\xdf\xa3"),
    "gif": re.compile(rb"GIF89a"),
    "png": re.compile(rb"\x89PNG"),
}


class Narration(BaseModel, frozen=True):
    voice: Literal["none", "lecture", "named"]
    """A named voice came from the command line. Its path or command stays out of files that others get."""
    captions: Literal["picture", "track"]


class Variant(BaseModel, frozen=True):
    """One of the versions in which a scene can be built."""

    lang: str
    theme: str
    quality: str
    narration: Narration | None


class Label(BaseModel, frozen=True):
    scene: str
    beat: str | None
    format: ClipFormat
    loop: bool
    variant: Variant
    key: str
    """The key of the footage that the clip was made from."""
    words: dict[str, str]
    """Fingerprints of the title, alt text and notes that go with it. They tell ours from edited ones."""
    provenance: Provenance | None = None
    """None in format 1, which also lacks what follows."""
    frame: Frame = "last"
    """The one that a still shows."""
    inputs: dict[str, str] = {}
    """Digests that only serve to say why the clip has changed, when no value has."""

    @property
    def name(self) -> str:
        return self.scene if self.beat is None else f"{self.scene}:{self.beat}"

    def stamp(self) -> bytes:
        text = self.model_dump_json(ensure_ascii=True, exclude_defaults=True).replace(";", r"\u003b")
        return _MARK % (2 if self.provenance else 1) + text.encode("ascii") + b";"

    def looks_like(self, older: "Label") -> bool:
        """Whether this version of a clip has the same picture, sound and words."""
        return (self.key, self.variant, self.words) == (older.key, older.variant, older.words)


def format_of(content: bytes) -> ClipFormat | None:
    """Judged by the first eight bytes."""
    return next((name for name, signature in _SIGNATURES.items() if signature.match(content)), None)


def read_label(content: bytes) -> Label | None:
    """The label of a file that we made, or None for any other file."""
    kind = format_of(content)
    found = _LABEL.search(_gif_comment(content) if kind == "gif" else content)
    try:
        label = Label.model_validate_json(found[1]) if found else None
    except ValidationError:
        return None
    return label if label and label.format == kind else None


def _gif_comment(content: bytes) -> bytes:
    # GIF stores a comment in pieces, so a search of the file would miss it.
    try:
        return bytes(Image.open(BytesIO(content), formats=["GIF"]).info.get("comment", b""))
    except (OSError, Image.DecompressionBombError):
        return b""
