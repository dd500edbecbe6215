"""A new PowerPoint deck: one beat to a slide, each clip starting by itself."""

import uuid
from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from lxml import etree
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.util import Emu, Pt

from lecturereel.errors import InputError
from lecturereel.export.clip import Clip, beat_clips
from lecturereel.export.clip_store import ClipStore
from lecturereel.export.package import Package, is_sealed
from lecturereel.export.templates import render
from lecturereel.export.words import own_words
from lecturereel.plain_text import one_line
from lecturereel.reel import Reel

WIDTH, HEIGHT = Emu(12_192_000), Emu(6_858_000)
_TITLE_ONLY_LAYOUT = 5


def refuse_edited(target: Path) -> None:
    """Raise unless writing a new deck to `target` would lose nothing."""
    if not target.is_file():
        return
    with suppress(BadZipFile), ZipFile(target) as archive:
        if is_sealed(archive):
            return
    raise InputError(
        f"{target} was saved by another program, and a new deck would lose those edits. To refresh its "
        "clips, give its path to `lecturereel slides --update`. For a new deck, move it or use --out."
    )


def write_deck(reel: Reel, target: Path, store: ClipStore) -> None:
    clips = beat_clips(reel)
    media = {each.label.stamp(): each for clip in clips for each in (clip, clip.still)}
    recipe = b"".join([b"deck", reel.title.encode("utf-8"), *media])
    with ZipFile(BytesIO(store.fetch(recipe, lambda: _skeleton(reel, clips)))) as skeleton:
        package = Package(skeleton)
        labels = package.labels()
        contents = store.clips([media[label.stamp()] for label in labels.values()])
        for part, content in zip(labels, contents, strict=True):
            package.put(part, content)
        package.save(target, sealed=True)


def _skeleton(reel: Reel, clips: list[Clip]) -> bytes:
    """The deck with bare labels in place of its media, which python-pptx would hash and deflate in vain."""
    deck = _empty_deck(reel)
    slide_ids = [_add_slide(deck, clip) for clip in clips]
    _list_notes_master(deck)
    sections = [
        {
            "name": one_line(scene.title),
            "id": str(uuid.uuid5(uuid.NAMESPACE_OID, scene.id)).upper(),
            "slides": [slide_id for _, slide_id in members],
        }
        for scene, members in groupby(zip(clips, slide_ids, strict=True), lambda pair: pair[0].scene)
    ]
    deck.element.append(parse_xml(render("sections.xml", sections=sections)))
    file = BytesIO()
    deck.save(file)
    return file.getvalue()


def _empty_deck(reel: Reel) -> Any:
    """python-pptx's 4:3 template, widened and in our colours, so that added slides match."""
    deck: Any = Presentation()
    master, stretch = deck.slide_master, WIDTH / deck.slide_width
    for page in (master, *master.slide_layouts):
        for attribute, path in (("x", ".//a:off"), ("cx", ".//a:xfrm/a:ext")):
            for element in page.element.xpath(path):
                element.set(attribute, str(round(int(element.get(attribute)) * stretch)))
    deck.slide_width, deck.slide_height = WIDTH, HEIGHT
    del deck.element.sldSz.attrib["type"]
    (miniature,) = deck.notes_master.element.xpath(".//p:sp[.//p:ph/@type='sldImg']")
    miniature.cy = Emu(miniature.cx * HEIGHT // WIDTH)

    theme_part = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme = etree.fromstring(theme_part.blob)
    colours = theme.find(f".//{qn('a:clrScheme')}")
    colours.getparent().replace(colours, etree.fromstring(render("colours.xml", theme=reel.theme)))
    theme_part.blob = etree.tostring(theme, encoding="UTF-8", standalone=True)

    # The template's thumbnail and printer settings describe some other deck.
    _drop(deck.part.package, RELATIONSHIP_TYPE.THUMBNAIL)
    _drop(deck.part, RELATIONSHIP_TYPE.PRINTER_SETTINGS)
    properties = deck.core_properties
    properties.title, properties.language = one_line(reel.title)[:255], own_words(reel.lang)["locale"]
    properties.comments = properties.last_modified_by = ""
    properties.created = properties.modified = datetime.now(UTC)
    return deck


def _drop(owner: Any, kind: str) -> None:
    owner.drop_rel(owner.relate_to(owner.part_related_by(kind), kind))


def _add_slide(deck: Any, clip: Clip) -> int:
    slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY_LAYOUT])
    # The clip draws the title and covers this one, which serves outlines, search and screen readers.
    _write(slide.shapes.title.text_frame, clip.words.title, clip).font.size = Pt(28)
    _write(slide.notes_slide.notes_text_frame, clip.words.notes, clip)

    video, poster, info = BytesIO(b"\0\0\0\0ftyp" + clip.label.stamp()), BytesIO(), PngInfo()
    info.add_text("lecturereel", clip.still.label.stamp())
    Image.new("1", (1, 1)).save(poster, "PNG", pnginfo=info)
    movie = slide.shapes.add_movie(video, 0, 0, WIDTH, HEIGHT, poster, "video/mp4")
    movie.name = clip.stem
    movie.element.nvPicPr.cNvPr.set("descr", clip.words.alt)

    # python-pptx's timing waits for a click. A slide may hold only one timing tree.
    timing = render("autoplay.xml", shape=movie.shape_id, milliseconds=round(1000 * (clip.end - clip.start)))
    slide.element.replace(slide.element.find(qn("p:timing")), parse_xml(timing))
    return int(slide.slide_id)


def _write(frame: Any, text: str, clip: Clip) -> Any:
    run = frame.paragraphs[0].add_run()
    run.text = text
    run.font._element.set("lang", own_words(clip.reel.lang)["locale"])
    return run


def _list_notes_master(deck: Any) -> None:
    """python-pptx leaves the notes master unlisted, and Keynote then refuses the deck."""
    link = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters = deck.element.makeelement(qn("p:notesMasterIdLst"))
    etree.SubElement(masters, qn("p:notesMasterId"), {qn("r:id"): link})
    deck.element.find(qn("p:sldMasterIdLst")).addnext(masters)
