"""The handout: each beat's still beside its words, on white A4."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturereel.assets import FONTS
from lecturereel.errors import BuildError
from lecturereel.export.clip import Clip, beat_clips
from lecturereel.export.clip_store import ClipStore
from lecturereel.export.words import TEMPLATES, own_words
from lecturereel.plain_text import one_line
from lecturereel.reel import Reel
from lecturereel.theme import LIGHT


def write_handout(reel: Reel, target: Path, store: ClipStore) -> None:
    stills = {f"{number}.png": clip.still for number, clip in enumerate(beat_clips(reel))}
    lecture = {
        "title": one_line(reel.title),
        "lang": reel.lang,
        "words": own_words(reel.lang)["handout"],
        "colours": LIGHT.colours(),
        "scenes": [
            {
                "title": one_line(scene.title),
                "beats": [_beat(file, still) for file, still in stills.items() if still.scene is scene],
            }
            for scene in reel.scenes
        ],
    }
    data = json.dumps(lecture)
    recipe = b"".join([data.encode("ascii"), *(still.label.stamp() for still in stills.values())])
    target.write_bytes(store.fetch(recipe, lambda: _typeset(data, stills, store)))


@cache
def can_typeset(character: str) -> bool:
    """Whether any font of the handout has it. Typst's own fonts add mathematics to ours."""
    import typst

    source = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
    try:
        # Only for PDF/A does Typst report a missing glyph, where it otherwise draws an empty box.
        typst.compile(  # type: ignore[call-overload]  # its stubs want font paths of the source's type
            source,
            font_paths=[FONTS],
            ignore_system_fonts=True,
            sys_inputs={"text": character},
            pdf_standards="a-2b",
        )
    except typst.TypstError:
        return False
    return True


def _beat(file: str, still: Clip) -> dict[str, str]:
    assert still.beat
    return {
        "still": file,
        "title": one_line(still.beat.title),
        "alt": still.words.title,
        "script": still.words.notes,
    }


def _typeset(data: str, stills: dict[str, Clip], store: ClipStore) -> bytes:
    """The words reach Typst as JSON, so none of them is ever read as markup."""
    import typst

    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in zip(stills, store.clips(stills.values()), strict=True):
            (folder / file).write_bytes(content)
        source = folder / "handout.typ"
        source.write_bytes((TEMPLATES / source.name).read_bytes())
        try:
            return typst.compile(
                source,
                root=folder,
                font_paths=[FONTS],
                ignore_system_fonts=True,
                sys_inputs={"lecture": data},
            )
        except typst.TypstError as error:
            raise BuildError(f"Could not typeset the handout: {error.message}") from error
