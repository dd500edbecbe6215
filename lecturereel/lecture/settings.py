"""The [lecture] table."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from lecturereel.plain_text import chosen
from lecturereel.tables import Table


def _voice(name: str) -> str:
    return chosen(name, ["none"])


class Settings(Table):
    """How the lecture is rendered. An option on the command line wins over its key here."""

    lang: Literal["en", "ko"] = Field("en", description='"en" or "ko"')
    quality: Literal["draft", "720p30", "1080p30", "1080p60", "2160p60"] = Field(
        "1080p30", description='"draft", "720p30", "1080p30", "1080p60" or "2160p60"'
    )
    theme: Literal["dark", "light"] = Field("dark", description='"dark" or "light"')
    voice: Annotated[str, AfterValidator(_voice)] | None = Field(
        None,
        description='A Piper voice, an .onnx file, a folder of recordings, or "none". English has a default',
        examples=["none"],
    )
    captions: Literal["picture", "track"] | None = Field(
        None,
        description='"picture" or "track". By default a track with a voice, and in the picture without one',
        examples=["picture"],
    )
    scenes: list[Annotated[str, AfterValidator(str.strip)]] | None = Field(
        None, min_length=1, description="Which scenes to show, and in what order"
    )
