"""Reading and editing one slide of a deck that any program may have saved."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from zipfile import BadZipFile

from lxml import etree

from lecturereel.export.package import Element, Package
from lecturereel.export.words import ClipWords, fingerprint

_TITLES = ("title", "ctrTitle")
_MARGIN_PLACEHOLDERS = ("dt", "ftr", "sldNum")
# What programs give as a picture's alt text when it has none.
_FILE_NAME = re.compile(r".*\.(png|gif|mp4|webm)", re.IGNORECASE)


@dataclass(frozen=True)
class Slide:
    package: Package
    part: str
    number: int

    def pictures(self) -> Iterator["Picture"]:
        """Pictures and videos, also those inside groups and placeholders."""
        return (Picture(self, element) for element in self.package.tree(self.part).iter("{*}pic"))

    def media(self) -> list[str]:
        """The parts that it shows, as fills and backgrounds too, without the posters of videos."""
        posters = {picture.image for picture in self.pictures() if picture.video}
        shown = [picture.video or picture.image for picture in self.pictures()]
        return shown + [part for part in self.package.links(self.part).values() if part not in posters]

    def own_words(self, ours: Collection[str]) -> list[str]:
        """The kinds of text on the slide that have none of the fingerprints `ours`."""
        tree = self.package.tree(self.part)
        titles, margins = (list(self._bodies(self.part, *kinds)) for kinds in (_TITLES, _MARGIN_PLACEHOLDERS))
        boxes = [body for body in tree.iterfind(".//{*}sp/{*}txBody") if body not in titles + margins]
        texts = {
            "title": map(_text, titles),
            "text": map(_text, boxes),
            "table": map(_text, tree.iter("{*}tbl")),
            "notes": (_text(body) for _, body in self._notes_bodies()),
        }
        kinds = [kind for kind, each in texts.items() if any(t and fingerprint(t) not in ours for t in each)]
        has_figure = any(data.find("{*}tbl") is None for data in tree.iter("{*}graphicData"))
        return kinds + ["chart or diagram"] * has_figure

    @property
    def advances_by_itself(self) -> bool:
        return self.package.tree(self.part).find(".//{*}transition[@advTm]") is not None

    def refresh_words(self, old: dict[str, str], new: ClipWords) -> None:
        """Replace the title and the notes, each only if it is still as the fingerprints `old` say."""
        places = [("notes", part, body) for part, body in self._notes_bodies()]
        places += [("title", self.part, body) for body in self._bodies(self.part, *_TITLES)]
        for role, part, body in places:
            text = getattr(new, role)
            if fingerprint(_text(body)) == old.get(role) != fingerprint(text):
                self.package.edit(part)
                _set_text(body, text)

    def _notes_bodies(self) -> Iterator[tuple[str, Element]]:
        for part in self.package.links(self.part, "/notesSlide").values():
            yield from ((part, body) for body in self._bodies(part, "body"))

    def _bodies(self, part: str, *kinds: str) -> Iterator[Element]:
        for shape in self.package.tree(part).iter("{*}sp"):
            placeholder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
            if placeholder is not None and placeholder.get("type") in kinds:
                yield from shape.iterfind("{*}txBody")


@dataclass(frozen=True)
class Picture:
    slide: Slide
    element: Element

    @property
    def image(self) -> str:
        """The part that holds the picture, or a video's poster."""
        return self._linked("{*}blipFill/{*}blip")

    @property
    def video(self) -> str:
        """The part that holds the video. Empty for a plain picture or a linked video."""
        return self._linked(".//{*}media") or self._linked(".//{*}videoFile")

    @property
    def starts_by_itself(self) -> bool:
        """Whether the video plays as its slide appears, so that the audience never sees the poster."""
        tree = self.slide.package.tree(self.slide.part)
        for node in tree.iterfind(".//{*}video/{*}cMediaNode"):
            starts = node.iterfind("{*}cTn/{*}stCondLst/{*}cond")
            if self._is_target_of(node) and any(dict(start.attrib) == {"delay": "0"} for start in starts):
                return True
        first_step = tree.find(".//{*}cTn[@nodeType='mainSeq']/{*}childTnLst/{*}par")
        if first_step is None or first_step.find(".//{*}cTn[@nodeType='clickEffect']") is not None:
            return False
        return any(self._is_target_of(command) for command in first_step.iter("{*}cmd"))

    def own_settings(self, ours: Collection[str]) -> list[str]:
        """What the lecturer has fitted to this clip."""
        alt = self._properties.get("descr", "")
        found = {
            "alt text": alt and fingerprint(alt) not in ours and not _FILE_NAME.fullmatch(alt),
            "trim": self.element.find(".//{*}media/{*}trim") is not None,
            "bookmarks": self.element.find(".//{*}bmk") is not None,
        }
        return [name for name, is_found in found.items() if is_found]

    def refresh_alt(self, old: dict[str, str], new: ClipWords) -> None:
        properties = self._properties
        if fingerprint(properties.get("descr", "")) == old.get("alt") != fingerprint(new.alt):
            self._edit()
            properties.set("descr", new.alt)

    def set_poster(self, png: bytes) -> None:
        """In a part of its own: programs share one part among pictures that look alike."""
        package, part = self.slide.package, self.slide.part
        blip = self.element.find("{*}blipFill/{*}blip")
        attribute, old_id = next(_references(blip))
        tree = self._edit()
        blip.set(attribute, package.add_picture(part, old_id, png))
        if all(link != old_id for element in tree.iter("{*}*") for _, link in _references(element)):
            package.unlink(part, old_id)

    def retime(self, old: int, new: int) -> None:
        """Follow the video's change of length, in milliseconds, with what is timed to come after it."""
        for command in self.slide.package.tree(self.slide.part).iter("{*}cmd"):
            timer = command.find("{*}cBhvr/{*}cTn[@dur]")
            if timer is None or not self._is_target_of(command) or old == new:
                continue
            # Pausing and stopping take one nominal millisecond. A trimmed video is shorter than `old`.
            if (length := _milliseconds(timer.get("dur"))) <= 1:
                continue
            self._edit()
            timer.set("dur", str(max(1, length + new - old)))
            for step in list(command.iterancestors("{*}par"))[1:2]:
                for later in step.itersiblings("{*}par"):
                    for start in later.iterfind("{*}cTn/{*}stCondLst/{*}cond"):
                        if (delay := _milliseconds(start.get("delay", ""))) >= length:
                            start.set("delay", str(max(0, delay + new - old)))

    @property
    def _properties(self) -> Element:
        return self.element.find("{*}nvPicPr/{*}cNvPr")

    def _is_target_of(self, effect: Element) -> bool:
        return [target.get("spid") for target in effect.iter("{*}spTgt")] == [self._properties.get("id")]

    def _linked(self, path: str) -> str:
        links = self.slide.package.links(self.slide.part)
        found = (link for element in self.element.iterfind(path) for _, link in _references(element))
        return links.get(next(found, ""), "")

    def _edit(self) -> Element:
        return self.slide.package.edit(self.slide.part)


def slides_of(package: Package) -> list[Slide]:
    """In the order of the show."""
    for main in package.links("", "/officeDocument").values():
        presentation, parts = package.tree(main), package.links(main)
        if etree.QName(presentation).localname == "presentation":
            entries = presentation.iterfind("{*}sldIdLst/{*}sldId")
            links = (link for entry in entries for _, link in _references(entry))
            return [Slide(package, parts[link], number) for number, link in enumerate(links, start=1)]
    raise BadZipFile("it is another kind of document")


def _references(element: Element) -> Iterator[tuple[str, str]]:
    """The attributes that name a relationship, in the transitional namespace or the strict one."""
    return ((name, value) for name, value in element.items() if "/relationships}" in name and value)


def _milliseconds(value: str) -> int:
    return int(value) if value.isdecimal() else 0


def _text(body: Element) -> str:
    pieces = body.iter("{*}p", "{*}br", "{*}t")
    return "".join((piece.text or "") if piece.tag.endswith("}t") else "\n" for piece in pieces).strip()


def _set_text(body: Element, text: str) -> None:
    """As one paragraph, in the formatting of the old text's first run."""
    paragraph, *others = body.findall("{*}p")
    drawing = etree.QName(paragraph).namespace
    run = body.find("{*}p/{*}r")
    if run is None:
        run = paragraph.makeelement(etree.QName(drawing, "r"))
        etree.SubElement(run, etree.QName(drawing, "t"))
    run.find("{*}t").text = text
    paragraph[:] = [*paragraph.findall("{*}pPr"), run, *paragraph.findall("{*}endParaRPr")]
    for other in others:
        body.remove(other)
